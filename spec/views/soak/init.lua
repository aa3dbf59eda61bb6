-- Seeded random play under a camera, on every kind of level, watched by the judge.
local Comfort = require "spec.views.soak.comfort"
local Judge = require "spec.views.soak.judge"
local assets = require "spec.assets"
local gait = require "gait"
local generated = require "spec.views.soak.levels"
local shipped = require "spec.shipped"

local soak = {}

local STINT = 300 -- ticks between one random starting place and the next
local FALL_LIMIT = 15 -- metres

--- Each third-person view that follows the character, with a movement type that it suits.
soak.STYLES = {
  { name = "adventure", view = "adventure", movement = "adventure" },
  { name = "combat", view = "combat", movement = "combat" },
  { name = "rpg", view = "rpg", movement = "rpg" },
  { name = "top_down", view = "top_down", movement = "top_down" },
  { name = "pseudo3d", view = "pseudo3d", movement = { "pseudo3d", allow_depth_movement = true } },
  {
    name = "a designer's own",
    movement = "adventure",
    view = gait.view {
      name = "own",
      rotate = function(_, camera, _, dt) camera:look(dt) end,
      place = function(_, camera) camera:orbit(1.9, -0.5, 3.5) end,
    },
  },
}

local function any(size) return (math.random() * 2 - 1) * size end

local function in_new_world(name, build)
  local function open(seed)
    local world = gait.world { threads = 1 }
    return world, build(world, seed)
  end
  return { name = name, open = open }
end

--- Each level's `open(seed)` gives a world, and the corners of the box in which play starts.
function soak.levels()
  local levels = {}
  for _, name in ipairs { "colonnade", "rooms" } do
    table.insert(levels, in_new_world(name, generated[name]))
  end
  for _, file in ipairs(assets.folder and assets.LEVELS or {}) do
    local function build(world)
      return world:mesh({ file = assets.folder .. "/levels/" .. file }):bounds()
    end
    table.insert(levels, in_new_world(file, build))
  end
  for _, name in ipairs(shipped "../scenes") do
    local function open()
      local world = gait.load(name, { threads = 1 })
      local start = world.player.position
      return world, start - { 20, 3, 30 }, start + { 20, 8, 10 }
    end
    table.insert(levels, { name = name, open = open, is_scene = true })
  end
  return levels
end

--- A random place with a floor and with room to stand, indoors or out.
local function standing_place(world, low, high)
  for _ = 1, 1000 do
    local size = high - low
    local from = low
      + { size.x * math.random(), (size.y + 2) * math.random(), size.z * math.random() }
    local floor = world:raycast(from, { 0, -1, 0 }, size.y + 2)
    if floor and floor.distance > 0 and floor.normal.y > 0.8 then
      local feet = floor.point + { 0, 0.1, 0 }
      if not world:overlap_capsule(feet + { 0, 0.4, 0 }, feet + { 0, 1.5, 0 }, 0.4)[1] then
        return feet
      end
    end
  end
end

--- What a player holds for a moment: nothing, a run, a slow look, or a flick of the mouse.
local function random_input()
  local input = { sprint = math.random(3) == 1, jump = math.random(6) == 1 }
  input.crouch, input.lock_on = math.random(15) == 1, math.random(12) == 1
  if math.random(6) > 1 then
    input.horizontal, input.forward = gait.yaw.rotate(0, 1, any(180))
  end
  local look = ({ 0, 0, 0, 40, 200, 900 })[math.random(6)]
  input.look_x, input.look_y, input.rotate = any(look), any(look / 4), look > 0
  input.turn = math.random(3) == 1 and any(1) or 0
  return input, look > 200 and math.random(2, 10) or math.random(8, 70)
end

--- Adds to `tally` its `ticks`, each fault by name, and the measures of comfort.
--- `tally.first` describes the first fault.
function soak.play(level, style, seed, ticks, tally)
  local world, low, high = level.open(seed)
  math.randomseed(seed)
  local hero = world.player or world:character { "humanoid", rig = false }
  hero:set_movement(style.movement)
  local camera = world:camera { character = hero, view = style.view }
  local left, start, judge, comfort, input = 0, hero.position, nil, nil, nil
  for tick = 0, ticks - 1 do
    if tick % STINT == 0 or hero.position.y < start.y - FALL_LIMIT then
      start = standing_place(world, low, high) or start
      hero:teleport(start, any(180))
      camera.yaw, camera.pitch = any(180), any(15) - 15
      world:step()
      judge = Judge.new(camera)
      comfort = Comfort.new(judge, tally)
    end
    if left == 0 then
      input, left = random_input()
      hero:set_input(input)
    end
    left = left - 1
    world:step()
    local fault = judge:watch(input.look_x / world.tick_rate, input.look_y / world.tick_rate)
    comfort:watch()
    if fault then
      tally[fault] = (tally[fault] or 0) + 1
      tally.first = tally.first
        or ("%s: %s, %s, seed %d, tick %d"):format(fault, level.name, style.name, seed, tick)
    end
    if tally.each then tally.each(tick, judge, fault, input) end
  end
  tally.ticks = (tally.ticks or 0) + ticks
  return tally
end

return soak
