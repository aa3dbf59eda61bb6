-- A smooth curve through a list of points, for side-on play. It is a loop if its last point is its
-- first, and otherwise runs straight on from each end.
local gait = require "gait"

local path = {}

local REFINEMENTS = 3

--- The declaration of a `path` parameter.
---@param help string
---@return table
function path.parameter(help) return { false, type = "points", help = help } end

local function point_at(points, index)
  local count = #points
  if points[1] == points[count] then return points[(index - 1) % (count - 1) + 1] end
  return points[math.max(1, math.min(count, index))]
end

--- One coordinate of a Catmull-Rom curve between b and c, and its rate of change.
local function spline(a, b, c, d, t)
  local linear, square, cube = (c - a) / 2, a - 2.5 * b + 2 * c - d / 2, 1.5 * (b - c) + (d - a) / 2
  return b + t * (linear + t * (square + t * cube)), linear + t * (2 * square + 3 * t * cube)
end

--- The curve's point and tangent, a fraction of the way from one point to the next.
local function curve_at(points, index, fraction)
  local ax, ay, az = point_at(points, index - 1):unpack()
  local bx, by, bz = point_at(points, index):unpack()
  local cx, cy, cz = point_at(points, index + 1):unpack()
  local dx, dy, dz = point_at(points, index + 2):unpack()
  local x, along_x = spline(ax, bx, cx, dx, fraction)
  local y, along_y = spline(ay, by, cy, dy, fraction)
  local z, along_z = spline(az, bz, cz, dz, fraction)
  return x, y, z, along_x, along_y, along_z
end

--- How many times the second vector fits along the first.
local function fraction_along(x, y, z, along_x, along_y, along_z)
  local squared = along_x * along_x + along_y * along_y + along_z * along_z
  return squared > 0 and (x * along_x + y * along_y + z * along_z) / squared or 0
end

local function within(fraction) return math.max(0, math.min(1, fraction)) end

--- Where it is nearest to a point, were it made of straight lines; nil if it has no length.
local function nearest_on_polyline(points, x, y, z)
  local best, best_fraction, min_squared = nil, 0, math.huge
  for index = 1, #points - 1 do
    local ax, ay, az = points[index]:unpack()
    local bx, by, bz = points[index + 1]:unpack()
    ax, ay, az, bx, by, bz = x - ax, y - ay, z - az, bx - ax, by - ay, bz - az
    local fraction = within(fraction_along(ax, ay, az, bx, by, bz))
    ax, ay, az = ax - bx * fraction, ay - by * fraction, az - bz * fraction
    local squared = ax * ax + ay * ay + az * az
    if squared < min_squared and points[index] ~= points[index + 1] then
      best, best_fraction, min_squared = index, fraction, squared
    end
  end
  return best, best_fraction
end

--- How the path runs where it passes the character.
---@param points gait.Vec[]|false
---@param character gait.Character
---@return number? yaw its heading, toward its later points; nil if there is no path
---@return number aside how many metres it lies to the right of the character, facing that way
function path.locate(points, character)
  if not points then return nil, 0 end
  local x, y, z = character:position_xyz()
  local index, fraction = nearest_on_polyline(points, x, y, z)
  if not index then return nil, 0 end
  local px, py, pz, along_x, along_y, along_z = curve_at(points, index, fraction)
  for _ = 1, REFINEMENTS do
    fraction = within(fraction + fraction_along(x - px, y - py, z - pz, along_x, along_y, along_z))
    px, py, pz, along_x, along_y, along_z = curve_at(points, index, fraction)
  end
  local yaw = character:yaw_of(along_x, along_y, along_z)
  local right, _, ahead = character:to_local(px - x, py - y, pz - z)
  return yaw, (gait.yaw.rotate(right, ahead, character.yaw - yaw))
end

return path
