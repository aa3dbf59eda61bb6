-- A park in which to try every movement type and view, among characters that run the same scripts.
local gait = require "gait"
local scenery = require "lib.scenery"
local stage = require "lib.stage"
local tour = require "lib.tour"

local colors = scenery.colors
local START = { 0, 0, 13 }

local ROUNDS = {
  { { 0, 0.5 }, { 0, -6 }, { 14, -6 }, { 14, 3 }, { 5, 3 }, color = colors.amber, pace = 1 },
  { { 4, 7 }, { 4, 1.5 }, { -4, 1.5 }, { -4, 7 }, color = colors.teal },
  { { -9, 9 }, { -18, 12 }, { -12, 16 }, color = colors.plum },
  { { 8, 9 }, { 18, 6 }, { 24, 14 }, { 14, 19 }, kind = "horse", near = 4 },
}

local function build_terrace(world)
  scenery.block(world, { at = { 0, -0.48, 7 }, size = { 13, 0.5, 17 }, color = colors.sand })
  scenery.block(world, { at = { 0, 0, -7.6 }, size = { 9, 1.8, 7 } })
  scenery.stairs(world, { at = { 0, 0, -0.5 }, count = 9, width = 5 })
  scenery.arch(world, { at = { 0, 1.8, -8.5 }, width = 3.4, height = 3.4 })
  scenery.ramp(
    world,
    { at = { 12.5, 0, -6 }, yaw = -90, size = { 3, 1.8, 8 }, color = colors.teal }
  )
  for step, color in ipairs { colors.amber, colors.coral, colors.plum, colors.blue } do
    local at = { -14.6 + 2.1 * step, 0, 4 - 2.6 * step }
    scenery.block(
      world,
      { at = at, size = { 1.8, 0.45 * step, 1.8 }, yaw = 15 * step, color = color }
    )
  end
end

local function build_rides(world)
  local function platform(name, center, size, color)
    return world:box { name = name, center = center, size = size, color = color, moving = true }
  end
  scenery.block(world, { at = { -14, 0, -12 }, size = { 4, 5, 4 }, color = colors.slate })
  scenery.block(world, { at = { -1, 0, -19 }, size = { 4, 5, 4 }, color = colors.slate })
  platform("lift", { -14, 0.05, -8.4 }, { 3, 0.3, 3 }, colors.amber)
  platform("ferry", { -14, 4.85, -15.6 }, { 3, 0.3, 3 }, colors.coral)
  platform("turntable", { 9.5, 0.1, -1.2 }, { 4, 0.3, 4 }, colors.blue).angular_velocity =
    { 0, 30, 0 }
  local tunnel = { at = { -12, 0, 6 }, yaw = 90, width = 1.6, height = 1.35, depth = 3 }
  scenery.arch(world, tunnel)
end

local function build_park(world)
  scenery.ground(world, 120)
  scenery.hill(world, { at = { 24, 0, -28 }, radius = 16, height = 6 })
  scenery.hill(world, { at = { -30, 0, -32 }, radius = 20, height = 8 })
  scenery.hill(world, { at = { 0, 0, -44 }, radius = 15, height = 4 })
  -- stylua: ignore
  scenery.trees(world, {
    { -20, -4 }, { 19, -7 }, { 8, -17 }, { -23, 6 }, { 26, -1 }, { -20, -17 }, { -8, -26 },
    { 24, -28, 6 }, { -22, 18 }, { 31, 8 }, { 7, -28 }, { 4, 27 }, { -9, 25 },
  })
end

return gait.scene {
  summary = "A park in which to try every movement type and view.",
  help = { "WASD  move     Mouse  look     Space  jump     Shift  sprint" },
  state = { legs = {} },

  setup = function(world)
    build_park(world)
    build_terrace(world)
    build_rides(world)
    local hero =
      world:character { "humanoid", name = "hero", position = START, input_map = "default" }
    world:camera { character = hero, view = { "adventure", distance = 5 }, pitch = -10 }
    for index, round in ipairs(ROUNDS) do
      local position = { round[1][1], 0.05, round[1][2] }
      world:character {
        round.kind or "humanoid",
        name = "walker" .. index,
        position = position,
        color = round.color,
        yaw = round.kind and 70,
      }
    end
  end,

  update = function(self, world)
    stage.shuttle(world:find "lift", { 0, 4.8, 0 }, 8)
    stage.shuttle(world:find "ferry", { 9.4, 0, -3.4 }, 8)
    for index, round in ipairs(ROUNDS) do
      self.legs[index] = stage.patrol(world:find("walker" .. index), round, self.legs[index] or 2)
    end
    stage.rescue(world.player, START)
  end,

  demo = {
    tour.walk_to { 0, -6 },
    tour.walk_to({ 13, -6 }, { sprint = true }),
    tour.walk_to { 13, 4 },
    tour.walk_to { 2, 12 },
    tour.walk_to { 0, 9 },
    { 1 },
  },
}
