local jams = require "spec.motor.jams"
local yard = require "spec.motor.yard"

local SEEDS = tonumber(os.getenv "GAIT_SEEDS")
-- A person is 0.7 m wide, and needs 1 cm more.
local WIDTHS = SEEDS and { 0.72, 0.8, 0.9, 1, 1.15, 1.3, 1.41, 1.7 } or { 0.73, 1, 1.3 }
local COUNTS = SEEDS and { 2, 3, 5, 12, 24 } or { 2, 9 }

local function describe_case(case)
  local text = "%d walkers, %.2f m, seed %d, %d Hz"
  return text:format(case.count, case.width, case.seed, case.tick_rate)
end

local function in_order(places)
  local names = {}
  for name in pairs(places) do
    table.insert(names, name)
  end
  table.sort(names)
  return ipairs(names)
end

-- Every third seed has another tick rate, and every fourth has everyone push.
local function case_for(count, width, seed)
  local tick_rate = seed % 3 == 2 and ({ 30, 120 })[seed % 2 + 1] or 60
  local keys = { push_characters = seed % 4 == 3 }
  return { count = count, width = width, seed = seed, tick_rate = tick_rate, keys = keys }
end

describe("walkers all get through a", function()
  for _, name in in_order(jams.bottlenecks) do
    it(name, function()
      for _, width in ipairs(WIDTHS) do
        for _, count in ipairs(COUNTS) do
          for seed = 0, SEEDS or 3 do
            local case = case_for(count, width, seed)
            local time = jams.time_to_pass(jams.bottlenecks[name], case, 10 + 8 * count)
            assert.is_number(time, describe_case(case))
          end
        end
      end
    end)
  end
end)

describe("walkers come to rest at the", function()
  for _, name in in_order(jams.dead_ends) do
    it(name, function()
      for lanes, count in ipairs { 3, 10, 24 } do
        for seed = 0, SEEDS or 3 do
          local case = case_for(count, 1.15 * lanes, seed)
          case.lanes = lanes
          assert.is_true(
            jams.time_to_rest(jams.dead_ends[name], case, 20) < 14,
            describe_case(case)
          )
        end
      end
    end)
  end
end)

it("walkers that are put into each other at a door all get through it", function()
  local world, walkers = yard.new(), {}
  for side = -1, 1, 2 do
    world:box { center = { side * 20.5, 1.5, 0 }, size = { 40, 3, 0.3 } }
  end
  math.randomseed(1)
  for i = 1, 30 do
    local position = { 3 * math.random() - 1.5, 0, 0.6 + 2 * math.random() }
    walkers[i] = world:character { position = position, movement = "adventure" }
    walkers[i]:set_input { forward = 1 }
  end
  yard.run(world, 30, function()
    for _, walker in ipairs(walkers) do
      local x, _, z = walker:position_xyz()
      walker.look_yaw = z > 0 and walker:yaw_of(-x, 0, -z - 0.5) or 0
    end
  end)
  for _, walker in ipairs(walkers) do
    assert.is_true(walker.position.z < -1)
  end
end)

describe("in a corridor for one", function()
  local function corridor()
    local world = yard.new()
    for side = -1, 1, 2 do
      world:box { center = { side * 0.9, 1, 0 }, size = { 1, 2, 100 } }
    end
    return world
  end

  local function walker(world, z, yaw, mass)
    local character = world:character { position = { 0, 0, z }, yaw = yaw, mass = mass }
    character:set_input { forward = 1 }
    return character
  end

  it("the lighter of two walkers backs up, no faster than it walks", function()
    local world = corridor()
    local light, heavy = walker(world, 1, 0, 60), walker(world, -1, 180, 90)
    light.motor.speed = 0.5
    yard.run(world, 4, function() assert.is_true(light.speed < 0.501) end)
    assert.is_true(heavy.position.z > 1)
  end)

  it("one that cannot back up has its turn, and one who stands is never moved", function()
    local world = corridor()
    local first, second = walker(world, 1, 0), walker(world, -1, 180)
    local stander = world:character { position = { 0, 0, -2 } }
    yard.run(world, 8)
    assert.is_true(first.position.z > 3 and second.position.z > 2)
    assert.equal(-2, stander.position.z)
  end)
end)
