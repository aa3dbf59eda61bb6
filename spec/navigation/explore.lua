-- Finds the places that a walker can reach by walking there, and so knows nothing of the navmesh.
local gait = require "gait"

local explore = {}

local TRIES = 7 -- directions from each place
local SETTLE_TICKS = 90

--- Whether the walker gets a stride further, in a straight line, and ends on its feet.
local function walk(walker, from, toward, stride)
  local yaw = walker:yaw_of(toward)
  walker:teleport(from, yaw)
  walker.look_yaw = yaw
  walker.velocity = { 0, 0, 0 }
  walker:set_input { forward = 1 }
  local fell = false
  for _ = 1, math.ceil(stride * 6) + 2 do
    walker:step(3)
    fell = fell or not walker.grounded
    if (walker.position - from):length() >= stride then break end
  end
  walker:set_input { forward = 0 }
  for _ = 1, walker.grounded and 0 or SETTLE_TICKS / 3 do
    walker:step(3)
    if walker.grounded then break end
  end
  return walker.grounded, fell
end

--- A region is a set of places between which the walker has gone both ways. It was entered from its
--- `parent`, by a drop or a slide that it could not walk back up.
--- `options` has `start`, `stride`, `range` from the start, `seed`, `drops`, and `walker`, which has
--- more keys for its description.
function explore.places(world, options)
  local description = { position = options.start, movement = "combat" }
  for key, value in pairs(options.walker or {}) do
    description[key] = value
  end
  local walker = world:character(description)
  walker:step(10)
  math.randomseed(options.seed or 1)
  local stride, start = options.stride, walker.position
  local places, seen = {}, {}
  local function key_of(point)
    local offset = point - start
    return (offset.x // stride * 4096 + offset.z // stride) * 4096 + (offset.y + 0.2) // 0.6
  end
  local function add(point, region)
    seen[key_of(point)] = true
    places[#places + 1] = { point = point, region = region }
    region[#region + 1] = point
  end
  add(start, {})
  for _, place in ipairs(places) do
    local turn = math.random()
    for try = 1, TRIES do
      local angle = (try + turn) / TRIES * 2 * math.pi
      local toward = gait.vec(math.cos(angle), 0, math.sin(angle))
      local landed, fell = walk(walker, place.point, toward, stride)
      local point = walker.position
      if landed and not seen[key_of(point)] and point:distance(start) < options.range then
        local back = place.point - point
        local returned = not fell
          and walk(walker, point, back, back:length() - 0.15)
          and walker.position:distance(place.point) < 0.3
        if returned or options.drops then
          add(point, returned and place.region or { parent = place.region })
        end
      end
    end
  end
  walker:remove()
  return places
end

--- A list of { from, to }. The walker has gone from each `from` to its `to`, by some way.
function explore.trips(places, count)
  local trips = {}
  for index = 1, count do
    local goal = places[math.random(#places)]
    local region, total = goal.region, #goal.region
    local chosen = region
    while region.parent do
      region = region.parent
      total = total + #region
      if math.random(total) <= #region then chosen = region end
    end
    trips[index] = { from = chosen[math.random(#chosen)], to = goal.point }
  end
  return trips
end

return explore
