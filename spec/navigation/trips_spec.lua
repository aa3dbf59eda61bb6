-- Trips between places that a walker has reached by walking. GAIT_TRIPS is how many on each level.
local data = require "gait.base.data"
local explore = require "spec.navigation.explore"
local gait = require "gait"
local levels = require "spec.navigation.levels"
local trips = require "spec.navigation.trips"

local GIVEN = tonumber(os.getenv "GAIT_TRIPS" or "")
local COUNT, SEED = GIVEN or 40, tonumber(os.getenv "GAIT_TRIPS_SEED" or "") or 11
local QUICK_RANGE = 16 -- metres

local function check(build)
  local world = gait.world()
  local options = build(world, SEED)
  options.seed, options.range = SEED, GIVEN and options.range or QUICK_RANGE
  local places = explore.places(world, options)
  assert.is_true(#places > 100)
  local failed = trips.play(world, explore.trips(places, COUNT), { "humanoid", rig = false })
  local lines = {}
  for index, trip in ipairs(failed) do
    lines[index] = trips.describe(trip)
    assert(trip.outcome ~= "hung", lines[index])
  end
  if GIVEN then print(("%d of %d trips arrived"):format(COUNT - #failed, COUNT)) end
  assert(#failed <= math.ceil(COUNT / 100), table.concat(lines, "\n"))
end

describe("at least 99% of trips arrive, and none hangs:", function()
  for name, build in data.sorted(levels.generated) do
    it(name, function() check(build) end)
  end
  for name, build in data.sorted(levels.third_party) do
    it(name, function() check(build) end)
  end
end)
