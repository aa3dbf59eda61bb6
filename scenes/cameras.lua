-- A walk past posts, through a cottage and along a gorge, to a ring with three guards in it.
local gait = require "gait"
local scenery = require "lib.scenery"
local stage = require "lib.stage"
local tour = require "lib.tour"

local colors = scenery.colors
local START = { 0, 0, 14 }
local GUARDS = { { -4, 0, -62 }, { 0.5, 0, -65 }, { 5, 0, -61 } }

local function build_posts(world)
  for index = 0, 11 do
    local at = { index % 6 * 2.4 - 6, 0, 10 - index // 6 * 4 }
    scenery.block(world, { at = at, size = { 0.25, 3.5, 0.25 }, color = colors.bark })
  end
  scenery.fence(world, { at = { -8, 0, 8 }, yaw = 90, length = 12 })
end

--- Walls with a door in the front and the back, under a low roof.
local function build_cottage(world)
  for side = -1, 1, 2 do
    scenery.block(world, { at = { side * 4.85, 0, -4 }, size = { 0.3, 2.8, 7.7 } })
    for _, z in ipairs { 0, -8 } do
      scenery.block(world, { at = { side * 2.9, 0, z }, size = { 4.2, 2.8, 0.3 } })
    end
    scenery.block(world, { at = { 0, 2.2, side * 4 - 4 }, size = { 1.6, 0.6, 0.3 } })
  end
  scenery.block(world, { at = { 0, 2.8, -4 }, size = { 10.6, 0.2, 9 }, color = colors.coral })
end

local function add_zone(world, name, center, size, view, priority)
  world:box {
    name = name,
    center = center,
    size = size,
    trigger = true,
    visible = false,
    view = view,
    priority = priority,
  }
end

--- A rail runs beside the path, and a fixed camera beyond the gate takes over from it.
local function build_gorge(world)
  for index = 0, 5 do
    local size = { 4, 5 + index * 3 % 4, 5 }
    scenery.block(
      world,
      { at = { -5 - index % 2, 0, -17 - 5 * index }, size = size, color = colors.sand }
    )
  end
  scenery.arch(world, { at = { 0, 0, -46 }, width = 3.5, height = 4.5 })
  local path = gait.spline { { 2, 3, -10 }, { 5, 3.5, -20 }, { 6, 2.5, -30 }, { 5, 3, -40 } }
  local rail = { "rail", path = path, lead = -1 }
  add_zone(world, "gorge", { 0, 3, -28 }, { 6, 6, 26 }, rail)
  local gate = { "fixed", position = { 1, 1.2, -50 }, field_of_view = 50, blend_time = 0 }
  add_zone(world, "gate", { 0, 3, -42 }, { 6, 6, 8 }, gate, 1)
end

return gait.scene {
  summary = "What a camera does among posts and walls, in zones, and locked on.",
  help = {
    "Cameras: posts, a cottage, a rail in the gorge, a fixed camera at the gate, and three guards.",
    "WASD  move    Mouse  look    Space  jump    Shift  sprint",
    "T or middle button  lock on, or recentre    Flick the mouse  next target",
  },

  setup = function(world)
    scenery.ground(world, 160)
    scenery.trees(world, { { 14, -4 }, { -14, -8 }, { 15, -34 }, { -12, -66 }, { 12, -70 } })
    build_posts(world)
    build_cottage(world)
    build_gorge(world)
    for index, position in ipairs(GUARDS) do
      local name = "guard " .. index
      world:character {
        "humanoid",
        name = name,
        position = position,
        yaw = 180,
        color = colors.coral,
      }
    end
  end,

  spawn = function(self, world, number)
    local hero = world:character {
      "humanoid",
      name = stage.name_for(number),
      position = START,
      input_map = "default",
    }
    hero:bind("lock_on", { "key:t", "mouse:middle", "pad:rightstick" })
    local view = { "adventure", look_ahead = 0.15, recenters = true, recenter_wait = 3 }
    world:camera { character = hero, view = view, pitch = -10 }
    return hero
  end,

  update = function(_, world) stage.rescue_players(world, START) end,

  demo = {
    tour.walk_to { 0, 8 },
    { 0.8, horizontal = 1 },
    { 0.8, horizontal = -1 },
    tour.walk_to { 0, 2 },
    tour.walk_to { 0, -2 },
    { 0.7, horizontal = -1 },
    { 1, forward = -1 },
    tour.walk_to { 0, -6 },
    tour.walk_to { 0, -12 },
    tour.walk_to { 0, -56 },
    { 0.1, lock_on = true },
    { 1, forward = 1 },
    { 0.1, look_x = 300 },
    { 1.5, horizontal = 0.5 },
    { 1 },
  },
}
