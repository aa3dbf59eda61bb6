-- Trips between places that a walker has reached by walking. GAIT_TRIPS is how many on each level.
local data = require "gait.base.data"
local explore = require "spec.navigation.explore"
local gait = require "gait"
local levels = require "spec.navigation.levels"
local trips = require "spec.navigation.trips"

local GIVEN = tonumber(os.getenv "GAIT_TRIPS" or "")
local COUNT, SEED = GIVEN or 20, tonumber(os.getenv "GAIT_TRIPS_SEED" or "") or 11
local WALKER = { "humanoid", rig = false }
local QUICK_RANGE = 16 -- metres

--- Returns a line about each trip that has not arrived.
local function failures(name, build)
  local world = gait.world()
  local options = build(world, SEED)
  options.seed, options.range = SEED, GIVEN and options.range or QUICK_RANGE
  local places = explore.places(world, options)
  assert.is_true(#places > 100)
  local lines = {}
  for _, trip in ipairs(trips.play(world, explore.trips(places, COUNT), WALKER)) do
    lines[#lines + 1] = trips.describe(trip)
    assert(trip.outcome ~= "hung", lines[#lines])
  end
  if GIVEN then print(("%s: %d of %d trips arrived"):format(name, COUNT - #lines, COUNT)) end
  return lines
end

describe("trips", function()
  for name, build in data.sorted(data.merge({}, levels.generated, levels.third_party)) do
    if name == "rubble" then
      -- Many of its places are on top of boulders that a walker gets up from one direction only.
      it("all end, over rubble", function() failures(name, build) end)
    else
      it("all end, and at least 99% arrive: " .. name, function()
        local lines = failures(name, build)
        assert(#lines <= COUNT // 100, table.concat(lines, "\n"))
      end)
    end
  end
end)
