-- Flat ground with a walker, and ways to judge a path without the navmesh.
local gait = require "gait"

local yard = {}

--- The walker has no abilities, and so no links.
function yard.new(size, keys, origin)
  origin = gait.vec(origin or { 0, 0, 0 })
  local world = gait.world()
  world:box { center = origin + { 0, -0.5, 0 }, size = { size, 1, size } }
  local description = { movement = "combat", position = origin }
  for key, value in pairs(keys or {}) do
    description[key] = value
  end
  return world, world:character(description)
end

--- A wall right across a yard at z = -3, with a gap whose middle is at `x`.
function yard.wall(world, x, gap, rotation)
  rotation = rotation or gait.quat({ 0, 1, 0 }, 0)
  for _, side in ipairs { -1, 1 } do
    local center = rotation * gait.vec(x + side * (gap / 2 + 50), 1.5, -3)
    world:box { center = center, size = { 100, 3, 0.3 }, rotation = rotation }
  end
end

function yard.length(path)
  local length = 0
  for i = 2, #path do
    length = length + path[i]:distance(path[i - 1])
  end
  return length
end

--- Whether the motor gets there by heading straight for each point in turn.
function yard.walks(walker, path)
  for _, point in ipairs(path) do
    local ticks = 60 + 40 * point:distance(walker.position)
    repeat
      local way = point - walker.position
      local distance = math.sqrt(way.x ^ 2 + way.z ^ 2)
      if distance < 0.1 and math.abs(way.y) < 0.5 then break end
      walker.look_yaw = walker:yaw_of(way)
      walker.yaw = walker.look_yaw
      walker:set_input { forward = math.min(1, 0.2 + 2 * distance) }
      walker:step()
      ticks = ticks - 1
      if ticks < 0 then return false end
    until false
  end
  walker:set_input { forward = 0 }
  return true
end

return yard
