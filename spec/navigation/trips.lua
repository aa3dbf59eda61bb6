-- Sends characters on trips with `navigate`, all at once, and without meeting each other.
local trips = {}

local SECONDS = 180

--- Returns the trips that have not arrived, each with its `outcome`, `reason` and last `position`.
function trips.play(world, list, description)
  local walkers, left, failed = {}, #list, {}
  for index, trip in ipairs(list) do
    local keys = { position = trip.from, collide_characters = false }
    for key, value in pairs(description) do
      keys[key] = value
    end
    local walker = world:character(keys)
    walker:on("navigation_finished", function(outcome, reason)
      local off = walker.position - trip.to
      local is_there = math.sqrt(off.x ^ 2 + off.z ^ 2) < 1 and math.abs(off.y) < 1
      trip.outcome = outcome == "arrived" and not is_there and "arrived elsewhere" or outcome
      trip.reason, trip.position = reason, walker.position
      left = left - 1
      walker:remove()
    end)
    walker:ability("navigate").destination = trip.to
    assert(walker:start "navigate")
    walkers[index], trip.outcome = walker, "hung"
  end
  for _ = 1, SECONDS do
    if left > 0 then world:step(60) end
  end
  for index, trip in ipairs(list) do
    if trip.outcome == "hung" then trip.position = walkers[index].position end
    if trip.outcome ~= "arrived" then failed[#failed + 1] = trip end
  end
  return failed
end

function trips.describe(trip)
  local text = "%s (%s) at %s, from %s to %s"
  return text:format(trip.outcome, trip.reason, trip.position, trip.from, trip.to)
end

return trips
