-- Side-on play on a path that circles a tower.
local gait = require "gait"
local scenery = require "lib.scenery"
local stage = require "lib.stage"
local tour = require "lib.tour"

local colors = scenery.colors
local RADIUS = 12

--- Degrees round the circle, and height, of each block on the way.
local BLOCKS = { { 30, 0.8 }, { 70, 0.9 }, { 92, 1.7 }, { 114, 2.4 }, { 136, 1.6 } }

-- The one-way lift, which rises out of the path.
local LIFT = { degrees = 322, reach = { 0, 3.2, 0 }, period = 5.5 }

--- The point so many degrees round the tower, going rightward as seen from outside.
local function round_at(degrees, radius)
  return { radius * math.sin(math.rad(degrees)), 0, radius * math.cos(math.rad(degrees)) }
end

local PATH = {}
for degrees = 0, 360, 15 do
  table.insert(PATH, round_at(degrees % 360, RADIUS))
end

--- A one-way plank, with the middle of its top so far round and so high.
local function plank(world, degrees, top, keys)
  local turn = gait.quat({ 0, 1, 0 }, degrees)
  return world:box {
    center = gait.vec(round_at(degrees, RADIUS)) + { 0, top - 0.08, 0 },
    size = { keys.length or 3, 0.16, 2 },
    rotation = turn * gait.quat({ 0, 0, 1 }, keys.slope or 0),
    one_way = true,
    moving = keys.name ~= nil,
    name = keys.name,
    color = keys.color,
  }
end

local function build_one_way_platforms(world)
  plank(world, 267, 0.65, { length = 4, slope = 21, color = colors.amber })
  for storey = 0, 2 do
    plank(world, 283, 1.37 + storey, { color = storey == 1 and colors.teal or colors.amber })
  end
  plank(world, LIFT.degrees, -0.1, { name = "lift", color = colors.coral })
end

local function build_course(world)
  local palette = { colors.coral, colors.amber, colors.teal, colors.blue, colors.plum }
  for degrees = 0, 350, 10 do
    local at = gait.vec(round_at(degrees, RADIUS)) - { 0, 0.48 + degrees % 20 / 2000, 0 }
    scenery.block(world, { at = at, yaw = -degrees, size = { 2.3, 0.5, 2 }, color = colors.sand })
  end
  for index, block in ipairs(BLOCKS) do
    local degrees, size, color = block[1], { 3, block[2], 2 }, palette[index % #palette + 1]
    local at = round_at(degrees, RADIUS)
    scenery.block(world, { at = at, yaw = -degrees, size = size, color = color })
  end
  scenery.hill(world, { at = round_at(225, RADIUS), radius = 6, height = 1.8 })
  for storey = 0, 2 do
    local at, width = { 0, 3 * storey, 0 }, 9 - 2.5 * storey
    scenery.block(world, { at = at, yaw = 30 * storey, size = { width, 3, width } })
  end
  local places = {}
  for degrees = 20, 340, 64 do
    local at = round_at(degrees, 8)
    table.insert(places, { at[1], at[3] })
  end
  scenery.trees(world, places)
end

--- A step of the demo, which runs to the right until it is so far round, and may leap obstacles.
local function run_to(degrees, leaps)
  local place = round_at(degrees, RADIUS)
  return {
    15,
    function(world)
      local _, distance = stage.way_to(world.player, { place[1], place[3] })
      local jump = leaps and tour.leap(world.player).jump
      return distance > 0.5 and { horizontal = 1, jump = jump } or nil
    end,
  }
end

-- Steps of the demo, each with time to land.
local JUMP, DROP = { 0.9, jump = true }, { 0.8, jump = true, forward = -1 }
local PAUSE = { 0.1 }

return gait.scene {
  summary = "Pseudo-3D movement and its view, round a tower.",
  help = {
    "Pseudo-3D: side-on play, along a curved path.",
    "A D  move    Space  jump    S + Space  drop through a plank    Shift  sprint    Wheel  zoom",
  },

  setup = function(world)
    scenery.ground(world, 140)
    build_course(world)
    build_one_way_platforms(world)
  end,

  spawn = function(self, world, number)
    local hero = world:character {
      "humanoid",
      name = stage.name_for(number),
      position = { 0, 0.03, RADIUS },
      yaw = 90,
      movement = { "pseudo3d", path = PATH },
      add_abilities = { { "drop_through", before = "jump" } },
      input_map = "default",
    }
    world:camera { character = hero, view = "pseudo3d" }
    return hero
  end,

  update = function(self, world)
    local home = gait.vec(round_at(LIFT.degrees, RADIUS)) - { 0, 0.18, 0 }
    stage.shuttle(world:find "lift", home, LIFT.reach, LIFT.period)
  end,

  -- stylua: ignore
  demo = {
    run_to(180, true), run_to(283), { 0.3 },
    JUMP, PAUSE, JUMP, PAUSE,
    DROP, PAUSE, DROP, PAUSE, DROP, PAUSE,
    run_to(LIFT.degrees),
    tour.hold_until({}, function(hero) return hero.position.y > 2.5 end),
    DROP, PAUSE,
    run_to(0), { 1, horizontal = -1 }, { 0.5 },
  },
}
