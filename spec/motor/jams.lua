-- Bottlenecks and dead ends, and crowds that walk into them with no thought for each other.
local gait = require "gait"
local yard = require "spec.motor.yard"

local jams = {}

-- Its face runs from one point to another, seen from above, and it is thick to the given side.
local function wall(world, x1, z1, x2, z2, side)
  local along = gait.vec(x2 - x1, 0, z2 - z1)
  local back = gait.vec(along.z, 0, -along.x) * (side / along:length())
  world:box {
    center = gait.vec(x1, 1.5, z1) + along / 2 + back * 0.15,
    size = { 0.3, 3, along:length() },
    rotation = gait.quat({ 0, 1, 0 }, math.deg(math.atan(along.x, along.z))),
  }
end

-- The same on both sides of the Z axis, going toward +Z or away from that axis.
local function walls(world, x1, z1, x2, z2)
  wall(world, x1, z1, x2, z2, 1)
  wall(world, -x1, z1, -x2, z2, -1)
end

local function door(world, width) walls(world, width / 2, 0.15, 60, 0.15) end

local function corridor(world, width) walls(world, width / 2, -60, width / 2, 60) end

local function straight_on() return 0, -1 end

local function toward(goal_x, goal_z)
  return function(x, z) return goal_x - x, goal_z - z end
end

local function through_door(x, z)
  if z > 0 then return -x, -z - 0.5 end
  return 0, -1
end

-- Walkers start at +Z and go to -Z, but for every other one where a place is `two_way`. `steer` gives
-- the way to go from a place, and is turned about for those. `lanes` limits how many start abreast.
jams.bottlenecks = {
  door = { build = door, steer = through_door },
  ["door, with a goal far beyond it"] = { build = door, steer = toward(0, -4), passed = -1 },
  ["door, from both sides"] = { build = door, steer = through_door, two_way = true },
  funnel = {
    build = function(world, width) walls(world, width / 2, 0, width / 2 + 12, 12) end,
    steer = straight_on,
    start = 5,
  },
  corner = {
    build = function(world, width)
      door(world, width)
      wall(world, width / 2, -0.15 - width, width / 2, 0, 1)
      wall(world, -60, -0.15 - width, width / 2, -0.15 - width, 1)
    end,
    steer = function(x, z)
      if z > 0 then return -x, -z - 0.5 end
      return -1, -0.5
    end,
    has_passed = function(x, z) return z < 0 and x < -2 end,
  },
  ["corridor for two, head on"] = {
    build = function(world, width) corridor(world, width + 0.71) end,
    steer = straight_on,
    two_way = true,
    lanes = 1,
    passed = -8,
  },
  ["corridor for two, head on, with goals on its middle line"] = {
    build = function(world, width) corridor(world, width + 0.71) end,
    steer = toward(0, -40),
    two_way = true,
    lanes = 1,
    passed = -8,
  },
  ["corridor for one, head on"] = {
    build = function(world, width) walls(world, width / 2, -2, width / 2, 2) end,
    steer = function(x, z) return -x, z > 2.2 and 1.5 - z or -1 end,
    two_way = true,
    lanes = 1,
    passed = -3,
  },
}

local function room(world, width)
  walls(world, width / 2, 0, width / 2, 60)
  wall(world, -width / 2, 0, width / 2, 0, 1)
end

jams.dead_ends = {
  ["end wall"] = { build = room, steer = straight_on },
  ["corner of a room"] = { build = room, steer = function() return 0.6, -1 end },
  ["end wall, with a goal beyond it"] = { build = room, steer = toward(0, -3) },
  ["end wall, with a goal on it"] = { build = room, steer = toward(0, 0) },
  ["funnel that is too narrow"] = {
    build = function(world) walls(world, 0.3, 0, 12, 12) end,
    steer = straight_on,
    start = 5,
  },
}

-- With a seed of 0 the walkers start in exact symmetry. `keys` are further ones for each.
local function begin(place, case)
  local world, walkers = yard.new(case.tick_rate), {}
  place.build(world, case.width)
  math.randomseed(case.seed)
  local function scatter() return case.seed == 0 and 0 or 0.3 * (math.random() - 0.5) end
  local sides = place.two_way and 2 or 1
  local lanes = place.lanes or case.lanes or math.ceil(math.sqrt(case.count / sides))
  for i = 0, case.count - 1 do
    local side, rank = i % sides == 0 and 1 or -1, i // sides
    local x = (rank % lanes - (lanes - 1) / 2) * 1.05 + (lanes > 1 and scatter() or scatter() / 20)
    local z = (place.start or 3) + rank // lanes * 1.05 + scatter()
    local keys = { position = { side * x, 0, side * z }, movement = "adventure" }
    for key, value in pairs(case.keys or {}) do
      keys[key] = value
    end
    walkers[i + 1] = { character = world:character(keys), side = side }
    walkers[i + 1].character:set_input { forward = 1 }
  end
  return world, walkers
end

-- Gives where it is, as if it had started at +Z.
local function steer(place, walker)
  local character, side = walker.character, walker.side
  local x, _, z = character:position_xyz()
  local way_x, way_z = place.steer(side * x, side * z)
  character.look_yaw = character:yaw_of(side * way_x, 0, side * way_z)
  return side * x, side * z
end

-- The seconds until all have passed a bottleneck, or nil if they have not within `limit`. Those that
-- have passed leave.
function jams.time_to_pass(place, case, limit)
  local world, walkers = begin(place, case)
  while world.time < limit do
    for i = #walkers, 1, -1 do
      local x, z = steer(place, walkers[i])
      if place.has_passed and place.has_passed(x, z) or z < (place.passed or -4) then
        table.remove(walkers, i).character:remove()
      end
    end
    if #walkers == 0 then return world.time end
    world:step()
  end
  return nil, walkers
end

-- The time of the last tick on which anyone in a dead end moved by 0.1 mm, within `limit` seconds.
function jams.time_to_rest(place, case, limit)
  local world, walkers = begin(place, case)
  local last = 0
  while world.time < limit do
    for _, walker in ipairs(walkers) do
      local x, z = steer(place, walker)
      if walker.x and math.abs(x - walker.x) + math.abs(z - walker.z) > 1e-4 then
        last = world.time
      end
      walker.x, walker.z = x, z
    end
    world:step()
  end
  return last
end

return jams
