-- Plays at random with every shipped ability, movement type and view, and the example moves. What
-- it does on a tick, the files that it saves included, follows from the seed and the tick alone, so
-- it can do it again.
local core = require "gait.core"
local data = require "gait.base.data"
local gait = require "gait"
local shipped = require "spec.shipped"
local spec = require "gait.spec"

local Monkey = {}
Monkey.__index = Monkey

local TICKS_BETWEEN_SAVES = 400
local STATES = { "mud", "moon", "calm" }
local GRAVITIES = { { 0, -1, 0 }, { 0, -1, 0 }, { 0.3, -1, 0.2 } }

local ABILITIES, MOVEMENTS, VIEWS = shipped "abilities", shipped "movement", shipped "views"
local EXAMPLES = "examples/moves/scripts"
for _, name in ipairs { "combo", "grapple", "hurt", "rail_grind", "zip_line" } do
  table.insert(ABILITIES, name)
end

-- It takes all that an ability can, and then fails in one callback or another.
local CLUMSY = [[
local function trip(chance) if math.random() < chance then error "tripped" end end
return require("gait").ability {
  action = "clumsy", concurrent = %s, timeout = 1.5, sets_state = "moon",
  motor = { use_gravity = false, align_up_to_gravity = false }, animator = { flailing = true },
  on_start = function(self, character) character:override(self, "speed", 9) trip(0.1) end,
  update = function(self, character, dt)
    character:override_gravity(self, 1, -1, 0)
    character:ease_up(-1, 1, 0, 0.1, dt)
    trip(0.005)
  end,
  on_stop = function(self, character) character:start "jump" trip(0.1) end,
}]]

local SUBJECT = [[
return require("gait").character {
  rig = %s, movement = "adventure", abilities = { "%s" },
  shared = { health = 1000 },
  items = { { name = "bow" }, { name = "axe", force_root_motion_position = true } },
  states = {
    { "calm", blocks = "mud", abilities = { jump = { enabled = false }, aim = { concurrent = false } } },
    { "mud", motor = { speed = 2, height = 1.5 }, abilities = { quick_stop = { max_input_count = 4 } } },
    { "moon", motor = { gravity_scale = 0.3 }, abilities = { jump = { air_jumps = 2, fall_gravity = 2 } } },
  },
}]]

--- A function that gives whole numbers from 1 to n.
local function dice(...)
  local key, count = table.concat({ ... }, " "), 0
  return function(n)
    count = count + 1
    return core.hash_bytes(key .. " " .. count) % n + 1
  end
end

Monkey.dice = dice

local function pick(roll, list) return list[roll(#list)] end

local function somewhere(roll) return { roll(17) - 9, roll(4) / 2, roll(17) - 9 } end

function Monkey.new(seed)
  local self = setmetatable({ seed = seed, folder = spec.folder() }, Monkey)
  self:save_files(0)
  return self
end

function Monkey:__close() self.folder:remove() end

--- Each save puts the abilities in a new order, and leaves out a few that no state names.
function Monkey:ability_list(roll)
  local list = { "clumsy" }
  for _, name in ipairs(ABILITIES) do
    if roll(8) > 1 or SUBJECT:find(name .. " = ") then table.insert(list, roll(#list + 1), name) end
  end
  return list
end

function Monkey:save_files(tick)
  local save = tick // TICKS_BETWEEN_SAVES
  local roll = dice(self.seed, "save", save)
  local list = self:ability_list(roll)
  local rig = self.seed % 2 == 0 and '"humanoid"' or "false"
  self.folder:write("characters/subject.lua", SUBJECT:format(rig, table.concat(list, '", "')))
  self.folder:write("abilities/clumsy.lua", CLUMSY:format(roll(2) == 1) .. " -- " .. save)
end

--- An empty world, in which only the clumsy script may fail.
function Monkey:world(tick_rate)
  return gait.world {
    scripts = { self.folder.path, EXAMPLES },
    tick_rate = tick_rate or ({ 60, 30, 144 })[self.seed % 3 + 1],
    on_error = function(message) assert(message:find "tripped", message) end,
  }
end

function Monkey:furnished_world()
  local world = self:world()
  local function trigger(center, layer, more)
    world:sphere(data.merge({ center = center, radius = 3, trigger = true, layer = layer }, more))
  end
  world:box { center = { 0, -0.5, 0 }, size = { 4000, 1, 4000 } }
  world:box { center = { 0, 0, -6 }, size = { 8, 1, 8 }, rotation = gait.quat({ 1, 0, 0 }, 25) }
  world:box { center = { 6, 1.7, 0 }, size = { 3, 1, 6 } }
  world:box { center = { -9, 2, 0 }, size = { 1, 4, 12 } }
  world:box { center = { 0, 0.6, 8 }, size = { 4, 1.2, 2 }, angular_velocity = { 0, 20, 0 } }
  trigger({ -5, 2, -5 }, "gravity", { surface = { pull = { -0.4, -1, 0 } } })
  trigger({ -5, 0, 5 }, "interactable", { surface = { stand_at = { -5, 0, 5 }, yaw = 30 } })
  trigger({ 5, 0, 5 }, "default", { state = "mud" })
  trigger({ 6, 0, -6 }, "water")
  trigger({ -8, 2, 0 }, "ladder")
  trigger({ -9, 2, 5 }, "climbable")
  trigger({ 0, -2.5, 4 }, "launch_pad")
  trigger({ 9, 0, 9 }, "bumper")
  for layer, height in data.sorted { rail = 0.4, zip_line = 2.9 } do
    local zigzag = {}
    for x = -8, 8 do
      table.insert(zigzag, { x, height + x / 40, x % 2 * 16 - 8 })
    end
    local surface = { spline = gait.spline(zigzag) }
    trigger({ 0, 0, 0 }, layer, { radius = 14, surface = surface, angular_velocity = { 0, 5, 0 } })
  end
  world:camera { character = world:character { "subject", name = "player" } }
  world:character { "subject", name = "other", position = { 2, 0, 2 } }
  return world
end

local function buttons_of(character)
  local buttons = {}
  for _, ability in ipairs(character.abilities) do
    buttons[#buttons + 1] = ability.action or nil
  end
  return buttons
end

--- Each is done about once in so many ticks.
-- stylua: ignore
local DEEDS = {
  { 15, function(character, roll)
    character:set_input { horizontal = roll(3) - 2, forward = (roll(5) - 3) / 2 }
  end },
  { 40, function(character) character:set_input { horizontal = 0, forward = 0 } end },
  { 4, function(character, roll) character:set_input(pick(roll, buttons_of(character)), roll(3) == 1) end },
  { 30, function(character, roll) character.look_yaw = roll(360) end },
  { 12, function(character, roll) character:start(pick(roll, character.abilities)) end },
  { 12, function(character, roll) character:stop(pick(roll, character.abilities), roll(2) == 1) end },
  { 20, function(character, roll) character:why(pick(roll, character.abilities)) end },
  { 30, function(character, roll) pick(roll, character.abilities).enabled = roll(4) > 1 end },
  { 50, function(character, roll) character:set_state(pick(roll, STATES), roll(2) == 1) end },
  { 80, function(character, roll) character:set_movement(pick(roll, MOVEMENTS)) end },
  { 80, function(character, roll) return character.camera and character.camera:set_view(pick(roll, VIEWS)) end },
  { 40, function(character, roll) character.dead = roll(8) == 1 end },
  { 100, function(character, roll) character.time_scale = pick(roll, { 1, 1, 1, 0.05, 0.5, 2 }) end },
  { 150, function(character) character.hit_stop = 0.1 end },
  { 90, function(character, roll) character:teleport(somewhere(roll)) end },
  { 200, function(character, roll) character.gravity_direction = pick(roll, GRAVITIES) end },
  { 300, function(character, roll) character:set_items { { name = pick(roll, { "bow", "club" }) } } end },
  { 300, function(character, roll) character:set_items(roll(2) == 1 and {} or { { name = "a" }, { name = "b" } }) end },
  { 60, function(character, roll)
    local mover = character:ability "move_towards"
    if mover then mover.destination = somewhere(roll) end
  end },
  { 60, function(character, roll)
    local turner, world = character:ability(pick(roll, { "rotate_towards", "target_orbit" })), character.world
    local targets = { false, somewhere(roll), pick(roll, world:bodies()), pick(roll, world:characters()) }
    if turner then turner.target = pick(roll, targets) end
  end },
  { 60, function(character, roll)
    local navigate, world = character:ability "navigate", character.world
    if not navigate then return end
    navigate.destination = somewhere(roll)
    navigate.target = pick(roll, { false, false, pick(roll, world:bodies()), pick(roll, world:characters()) })
    character:start(navigate)
  end },
  { 150, function(character, roll)
    local box, bound = character:ability "restrict_position", roll(2) == 1 and roll(9)
    if not box then return end
    box.min_x_position, box.max_z_position = bound and -bound, bound
    box.body = roll(3) == 1 and character.ground_body
  end },
}

--- Does the deeds of a tick.
function Monkey:act(characters, tick)
  local roll = dice(self.seed, tick)
  for _, character in ipairs(characters) do
    for _, deed in ipairs(DEEDS) do
      if roll(deed[1]) == 1 then deed[2](character, roll) end
    end
  end
end

--- Does a tick's deeds, and steps.
function Monkey:play(world)
  -- These are no character's deeds: restoring a character does not undo them.
  local roll = dice(self.seed, world.tick, "time")
  if roll(150) == 1 then world.time_scale = pick(roll, { 1, 1, 0.3 }) end
  if roll(200) == 1 then world.hit_stop = 0.1 end
  self:act(world:characters(), world.tick)
  world:step()
  if world.tick % TICKS_BETWEEN_SAVES ~= 0 then return end
  self:save_files(world.tick)
  assert(world:reload())
end

return Monkey
