-- Ruins to climb: stairs, gaps, a beam and a ledge, up to a bell.
local gait = require "gait"
local scenery = require "lib.scenery"
local stage = require "lib.stage"
local tour = require "lib.tour"

local colors = scenery.colors
local START = { 0, 0, 10 }
local TREES = { { -15, -4 }, { 15, -8 }, { -16, -14 }, { 18, 5 }, { 2, -30 }, { -18, 9 } }

--- x, z, width and height of each pier, in the order in which they are climbed.
local PIERS = {
  { 0, -3.5, 5, 2 },
  { 0, -9.5, 3, 2.4 },
  { 5, -9.5, 3, 3 },
  { 5, -19, 3, 3 },
  { 0, -19, 3, 3.7 },
  { -6.5, -19, 6, 4.4 },
}

local function build_ruins(world)
  scenery.stairs(world, { at = { 0, 0, 3 }, count = 10, width = 3 })
  for index, pier in ipairs(PIERS) do
    local x, z, width, height = table.unpack(pier)
    local color = index % 2 == 0 and colors.sand or colors.stone
    scenery.block(world, { at = { x, 0, z }, size = { width, height, width }, color = color })
  end
  scenery.block(world, { at = { 5, 2.7, -14.25 }, size = { 0.5, 0.3, 6.5 }, color = colors.bark })
  scenery.arch(world, { at = { -7.5, 4.4, -19 }, yaw = 90, width = 3, height = 4 })
  world:sphere {
    name = "bell",
    layer = "target",
    center = { -7.5, 7.8, -19 },
    radius = 0.6,
    color = colors.amber,
  }
  for index = 0, 7 do
    local at = { index % 2 * 18 - 9, 0, 8 - index // 2 * 5 }
    scenery.block(world, { at = at, size = { 0.9, 2 + index * 5 % 7 * 0.5, 0.9 } })
  end
end

return gait.scene {
  summary = "Adventure movement, among ruins to climb.",
  help = {
    "Adventure: it runs the way that you point, seen from the camera. Climb to the bell.",
    "WASD  move    Mouse  look    Space  jump    Shift  sprint",
    "Right button  aim, and strafe    T  lock on to the bell",
  },

  setup = function(world)
    scenery.ground(world, 120)
    scenery.hill(world, { at = { 22, 0, -32 }, radius = 18, height = 7 })
    scenery.hill(world, { at = { -26, 0, -38 }, radius = 20, height = 9 })
    scenery.trees(world, TREES)
    build_ruins(world)
  end,

  spawn = function(self, world, number)
    local hero = world:character {
      "humanoid",
      name = stage.name_for(number),
      position = START,
      input_map = "default",
    }
    hero:bind("lock_on", { "key:t", "mouse:middle", "pad:rightstick" })
    local view = { "adventure", distance = 5, lock_on_layers = "target", lock_on_range = 40 }
    world:camera { character = hero, view = view, pitch = -12 }
    return hero
  end,

  update = function(self, world)
    for _, hero in ipairs(world:players()) do
      if hero:pressed "sprint" and hero.speed > 1 then hero.camera:kick(6, 0.8) end
      stage.rescue(hero, START)
    end
  end,

  events = {
    landed = function(self, character, speed)
      if speed > 7 and character.camera then character.camera:shake(math.min(speed / 8, 3)) end
    end,
  },

  demo = {
    tour.walk_to { 0, -3.5 },
    tour.walk_to({ 0, -9.5 }, tour.leap),
    tour.walk_to({ 5, -9.5 }, tour.leap),
    { 0.5 },
    tour.walk_to { 5, -11.5 },
    tour.walk_to { 5, -19 },
    tour.walk_to({ 0, -19 }, tour.leap),
    tour.walk_to({ -5, -19 }, tour.leap),
    { 1.5, look_x = 25 },
  },
}
