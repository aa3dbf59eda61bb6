-- Obstacles of any size and lean, whose near top edge is at z = 0. The athlete comes from +Z.
local gait = require "gait"

local obstacles = {}

local function tan(degrees) return math.tan(math.rad(degrees)) end

--- The z of a wall's face at a height. A lean above 0 is away from the athlete.
function obstacles.face_at(size, y) return (size.height - y) * tan(size.lean or 0) end

--- A wall with a level top, from `size.bottom` or the ground. `keys` are any others of a body.
function obstacles.wall(world, size, keys)
  local top, bottom, back = size.height, size.bottom or 0, -(size.thickness or 6)
  local foot = obstacles.face_at(size, bottom)
  local mesh = keys or {}
  mesh.vertices, mesh.triangles = {}, { { 1, 5, 3 }, { 1, 7, 5 }, { 2, 4, 6 }, { 2, 6, 8 } }
  local outline =
    { { bottom, foot }, { bottom, back + math.min(foot, 0) }, { top, back }, { top, 0 } }
  for index, corner in ipairs(outline) do
    table.insert(mesh.vertices, { -(size.width or 60) / 2, corner[1], corner[2] })
    table.insert(mesh.vertices, { (size.width or 60) / 2, corner[1], corner[2] })
    local left, next_left = 2 * index - 1, 2 * (index % 4) + 1
    table.insert(mesh.triangles, { left, next_left, next_left + 1 })
    table.insert(mesh.triangles, { left, next_left + 1, left + 1 })
  end
  return world:mesh(mesh)
end

--- A ladder against that edge. Its trigger runs from `size.foot` to `size.rails` past the top. With
--- `size.rungs`, it has a solid of that thickness too.
function obstacles.ladder(world, size)
  local function box(low, high, width, thickness, keys)
    local middle = (low + high) / 2
    keys.center = { 0, middle, obstacles.face_at(size, middle) }
    keys.size = { width, (high - low) / math.cos(math.rad(size.lean or 0)), thickness }
    keys.rotation = gait.quat({ 1, 0, 0 }, -(size.lean or 0))
    return world:box(keys)
  end
  local foot = size.foot or 0
  box(foot, size.height + size.rails, 0.8, size.trigger, { trigger = true, layer = "ladder" })
  if size.rungs > 0 then box(foot, size.height + math.min(size.rails, 0), 0.6, size.rungs, {}) end
end

--- Deep water in front of the wall, with its surface at y = 0.
function obstacles.pool(world)
  world:box { center = { 0, -3, 9 }, size = { 60, 6, 24 }, trigger = true, layer = "water" }
end

--- A roof over the ground from z = 0 on.
function obstacles.roof(world, size)
  world:box { center = { 0, size.height + 2, -size.thickness / 2 }, size = { 60, 4, size.thickness } }
end

return obstacles
