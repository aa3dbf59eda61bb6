-- The shipped rigs on stairs and slopes, moved either by the motor or by their own clips.
local gait = require "gait"
local scenery = require "lib.scenery"
local stage = require "lib.stage"
local tour = require "lib.tour"

local colors = scenery.colors
local START = { -3, 0, 6 }

local controls = gait.input_map {
  "default",
  name = "rigs",
  root_motion = { "key:m", "pad:dpup" },
  swap = { "key:tab", "pad:back" },
}

local function build(world)
  scenery.ground(world, 100)
  scenery.stairs(world, { at = { -3, 0, 0 }, count = 7, width = 4 })
  scenery.block(world, { at = { -3, 0, -5.4 }, size = { 4, 1.4, 5.2 } })
  scenery.ramp(world, { at = { -3, 0, -11 }, yaw = 180, size = { 4, 1.4, 3 }, color = colors.teal })
  scenery.hill(world, { at = { 8, 0, -14 }, radius = 8, height = 1.6 })
  scenery.trees(world, { { -9, -3 }, { -11, -14 }, { -2, -26 }, { 25, -10 }, { -10, 9 } })
  for index, name in ipairs { "motor", "root motion" } do
    local x = 2.4 * index - 2
    scenery.block(world, { at = { x, 0, -3 }, size = { 0.12, 2, 0.12 }, color = colors.slate })
    world:sphere { name = name, center = { x, 2.2, -3 }, radius = 0.25 }
    world:label { position = { x, 2.9, -3 }, text = name }
  end
end

-- The humanoid's clips do not steer, so the motor always turns it. The horse's do.
local function choose_mover(world, root_motion)
  for _, character in ipairs(world:characters()) do
    character.motor.use_root_motion_position = root_motion
  end
  world:find("horse").motor.use_root_motion_rotation = root_motion
  world:find("motor").color = root_motion and colors.slate or colors.amber
  world:find("root motion").color = root_motion and colors.amber or colors.slate
end

--- With the one character that no player has: the horse, or the humanoid of whoever has the horse.
local function swap(player)
  local horse = player.world:find "horse"
  if player ~= horse and horse.input_map then return end
  for _, other in ipairs(player.world:characters()) do
    if not other.input_map then
      player:set_input_map(nil)
      player:clear_input()
      return other:set_input_map(controls)
    end
  end
end

return gait.scene {
  summary = "The humanoid and the horse, by motor or by root motion.",
  help = {
    "WASD  move     Shift  sprint     Space  jump     C  crouch",
    "M  motor or root motion     Tab  humanoid or horse",
  },

  setup = function(world)
    build(world)
    local horse = world:character { "horse", name = "horse", position = { 0, 0, 2 }, yaw = 60 }
    world:camera { character = horse, view = { "adventure", distance = 6 }, pitch = -14 }
    choose_mover(world, false)
  end,

  spawn = function(self, world, number)
    local name = stage.name_for(number)
    local hero = world:character { "humanoid", name = name, position = START, input_map = controls }
    world:camera { character = hero, view = { "adventure", distance = 5 }, yaw = 15, pitch = -10 }
    hero.motor.use_root_motion_position = world:find("horse").motor.use_root_motion_position
    return hero
  end,

  update = function(self, world)
    for _, player in ipairs(world:players()) do
      stage.rescue(player, START)
      if player:pressed "root_motion" then
        choose_mover(world, not player.motor.use_root_motion_position)
      end
      -- On release, or the other character would find the key down and swap straight back.
      if player:released "swap" then return swap(player) end
    end
  end,

  demo = {
    tour.walk_to { -3, -13 },
    { 1, ["key:m"] = 1 },
    tour.walk_to { -3, 4 },
    { 1, ["key:tab"] = 1 },
    tour.steer_to("horizontal", { 8, -2 }),
    tour.steer_to("horizontal", { 8, -20 }, { sprint = true }),
    { 1.5 },
  },
}
