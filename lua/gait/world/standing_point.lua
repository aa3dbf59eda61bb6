-- Finds a good place to start in a level that marks none: on a floor, with room all round.
local core = require "gait.core"
local gait = require "gait.authoring.scripts.api"

local HEADINGS = 8
local STRIDE, MAX_STRIDES = 0.9, 10 -- metres, and how many of them are tried along a heading
local KNEE, GIRTH, HEADROOM = 0.5, 0.5, 2.5
local UP, DOWN = gait.vec(0, 1, 0), gait.vec(0, -1, 0)

---@param heading integer in eighths of a turn
---@return gait.Vec
local function direction_of(heading)
  return gait.quat(DOWN, heading * 360 / HEADINGS) * gait.vec(0, 0, -1)
end

--- How many strides there is ground for, before a wall or a drop.
---@param world gait.World
---@param from gait.Vec
---@param direction gait.Vec
---@return integer
local function count_strides(world, from, direction)
  for stride = 1, MAX_STRIDES do
    local knee = from + UP * KNEE
    local ground = not world:raycast(knee, direction, STRIDE)
      and world:raycast(knee + direction * STRIDE, DOWN, 2 * KNEE)
    if not ground then return stride - 1 end
    from = ground.point
  end
  return MAX_STRIDES
end

--- Scores a place by its room. One with headroom and a stride each way beats any without.
---@param world gait.World
---@param point gait.Vec
---@return number score
---@return number yaw of the heading with most room ahead, and some behind for a camera
local function judge(world, point)
  local strides, total, min_strides = {}, 0, MAX_STRIDES
  for heading = 0, HEADINGS - 1 do
    strides[heading] = count_strides(world, point, direction_of(heading))
    total, min_strides = total + strides[heading], math.min(min_strides, strides[heading])
  end
  local best, best_room = 0, -1
  for heading = 0, HEADINGS - 1 do
    local room = 2 * strides[heading] + strides[(heading + HEADINGS // 2) % HEADINGS]
    if room > best_room then
      best, best_room = heading, room
    end
  end
  local covered =
    world:spherecast(point + UP * (KNEE + GIRTH), GIRTH, UP, HEADROOM - KNEE - 2 * GIRTH)
  local score = total / (HEADINGS * MAX_STRIDES)
    + (min_strides > 0 and 2 or 0)
    + (covered and 0 or 4)
  return score, best * 360 / HEADINGS
end

---@param points gait.Vec[]
---@return gait.Vec middle
---@return number spread the mean distance from it
local function middle_of(points)
  local sum, spread = gait.vec(0, 0, 0), 0
  for _, point in ipairs(points) do
    sum = sum + point
  end
  for _, point in ipairs(points) do
    spread = spread + (point - sum / #points):length() / #points
  end
  return sum / #points, spread
end

---@param world gait.World
---@param level gait.Body a mesh from a file
---@return gait.Vec? position nil if nothing in it is level enough to stand on
---@return number? yaw
return function(world, level)
  local points = core.sample_floors(level.model)
  if #points == 0 then return nil end
  for index, point in ipairs(points) do
    points[index] = level:to_world(point * level.scale)
  end
  local middle, spread = middle_of(points)
  local best, best_yaw, best_score = nil, nil, -math.huge
  for _, point in ipairs(points) do
    local score, yaw = judge(world, point)
    local distance = (point - middle):length()
    score = score - 0.3 * distance / (distance + spread + 1)
    if score > best_score then
      best, best_yaw, best_score = point, yaw, score
    end
  end
  return best, best_yaw
end
