-- A side view of the athlete, through LuaJIT's FFI. After `./dev build`, run `love examples/love`.
-- With --no-window it walks to the right for three seconds, and prints where it has got to.
-- luacheck: globals love
---@diagnostic disable: undefined-global
local ffi = require "ffi"

-- The FFI reads C, but has no preprocessor. A game would ship what this prints, and the library.
local root = love.filesystem.getSource() .. "/../../"
local preprocess = "cc -E -P -I '%ssrc/include' -include gait/world.h -x c /dev/null"
ffi.cdef(assert(io.popen(preprocess:format((root:gsub("'", [['\'']]))))):read "*a")
local gait = ffi.load(root .. "build/lib/libgait.so")

local TICK, PIXELS_PER_METRE = 1 / 60, 60
--- Each is x, y, width and height, in metres, from its lower left corner.
local BLOCKS =
  { { -20, -1, 60, 1 }, { 3, 0, 12, 0.25 }, { 3.5, 0.25, 11.5, 0.25 }, { 13, 0.5, 2, 1.8 } }

local world, hero
local unplayed = 0

local function check(status)
  if status ~= gait.GAIT_OK then error(ffi.string(gait.gait_world_error(world)), 2) end
end

local function tick(right, jump)
  check(gait.gait_character_set_action(world, hero, "horizontal", right))
  check(gait.gait_character_set_action(world, hero, "jump", jump))
  check(gait.gait_world_step(world))
end

local function walk_unseen()
  for _ = 1, 180 do
    tick(1, 0)
  end
  local state = ffi.new "GaitCharacterState"
  check(gait.gait_character_state(world, hero, state))
  print(("x = %.0f, y = %.1f"):format(state.position.x, state.position.y))
  love.event.quit()
end

function love.load()
  local made, id = ffi.new "GaitWorld *[1]", ffi.new "GaitCharacterId[1]"
  check(gait.gait_world_create(nil, made))
  world = ffi.gc(made[0], gait.gait_world_destroy)
  for _, block in ipairs(BLOCKS) do
    local body = gait.gait_body_def_default()
    body.position = { block[1] + block[3] / 2, block[2] + block[4] / 2, 0 }
    body.size = { block[3], block[4], 20 }
    check(gait.gait_world_add_body(world, body, nil))
  end
  local character = gait.gait_character_def_default()
  character.file = "athlete"
  check(gait.gait_world_add_character(world, character, id))
  hero = id[0]
  if not love.window then walk_unseen() end
end

local function key(name) return love.keyboard.isDown(name) and 1 or 0 end

function love.update(dt)
  unplayed = math.min(unplayed + dt, 0.25)
  while unplayed >= TICK do
    unplayed = unplayed - TICK
    tick(key "right" - key "left", key "space")
  end
end

--- A joint's x and y in the world, from its place in the character's frame.
local function joint_place(drawn, index)
  local matrix, y, w = drawn.joints[index].matrix, drawn.rotation.y, drawn.rotation.w
  local x = matrix[12] * (w * w - y * y) + matrix[14] * 2 * w * y
  return drawn.position.x + x, drawn.position.y + matrix[13]
end

function love.draw()
  local drawn = ffi.new "GaitDrawnCharacter"
  check(gait.gait_character_interpolate(world, hero, unplayed / TICK, drawn))
  love.graphics.print("Arrows to run, and Space to jump or climb", 10, 10)
  love.graphics.translate(love.graphics.getWidth() / 2, love.graphics.getHeight() * 0.8)
  love.graphics.scale(PIXELS_PER_METRE, -PIXELS_PER_METRE)
  love.graphics.translate(-drawn.position.x, 0)
  love.graphics.setLineStyle "rough"
  love.graphics.setLineWidth(0.04)
  for _, block in ipairs(BLOCKS) do
    love.graphics.rectangle("line", block[1], block[2], block[3], block[4])
  end
  for index = 0, tonumber(drawn.joint_count) - 1 do
    local parent = drawn.joints[index].parent
    if parent > 0 then
      local x, y = joint_place(drawn, index)
      love.graphics.line(x, y, joint_place(drawn, parent))
    end
  end
end
