-- Shapes as lines over the rendered world.
local core = require "gait.core"

local wireframe = {}

local vec = core.vec
local X, Y, Z = vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)
local SEGMENTS = 24 -- in a whole circle
local WIDTH = 1.2 -- pixels
local TRIANGLE_REACH = 1 -- metres round a point of a mesh or a height field

--- From the direction `u` toward `v`, which both have the radius as their length.
local function arc(window, center, u, v, turns, color)
  local before = center + u
  for step = 1, SEGMENTS * turns do
    local angle = 2 * math.pi * step / SEGMENTS
    local point = center + u * math.cos(angle) + v * math.sin(angle)
    window:world_line(before, point, color, WIDTH)
    before = point
  end
end

--- Returns its axis, and two radii that are perpendicular to that and to each other.
local function cylinder(window, from, to, radius, color)
  local axis = from:distance(to) > 1e-4 and (to - from):unit() or Y
  local u = axis:cross(math.abs(axis.x) < 0.9 and X or Z):unit() * radius
  local v = axis:cross(u)
  arc(window, from, u, v, 1, color)
  arc(window, to, u, v, 1, color)
  for _, side in ipairs { u, v, -u, -v } do
    window:world_line(from + side, to + side, color, WIDTH)
  end
  return axis, u, v
end

---@param window gait.Window
---@param from gait.Vec
---@param to gait.Vec
---@param radius number
---@param color integer
function wireframe.capsule(window, from, to, radius, color)
  local axis, u, v = cylinder(window, from, to, radius, color)
  for _, side in ipairs { u, v } do
    arc(window, from, side, axis * -radius, 0.5, color)
    arc(window, to, side, axis * radius, 0.5, color)
  end
end

---@param window gait.Window
---@param center gait.Vec
---@param size gait.Vec
---@param rotation gait.Quat
---@param color integer
function wireframe.box(window, center, size, rotation, color)
  local sides = { rotation * (X * size.x), rotation * (Y * size.y), rotation * (Z * size.z) }
  local first = center - (sides[1] + sides[2] + sides[3]) / 2
  for index, side in ipairs(sides) do
    local u, v = sides[index % 3 + 1], sides[(index + 1) % 3 + 1]
    for _, start in ipairs { first, first + u, first + v, first + u + v } do
      window:world_line(start, start + side, color, WIDTH)
    end
  end
end

--- What a body collides as. Of a mesh or a height field, that is the part near a point.
---@param window gait.Window
---@param body gait.Body
---@param point gait.Vec
---@param color integer
function wireframe.body(window, body, point, color)
  local shape, center, up = body.shape, body.position, body.rotation * Y
  if shape == "box" then
    wireframe.box(window, center, body.size --[[@as gait.Vec]], body.rotation, color)
  elseif shape == "cylinder" then
    local half = up * (body.height / 2)
    cylinder(window, center - half, center + half, body.radius, color)
  elseif shape == "sphere" or shape == "capsule" then
    local half = up * (body.height / 2 - body.radius)
    wireframe.capsule(window, center - half, center + half, body.radius, color)
  else
    local corners =
      core.triangles_near(body, point, shape == "hull" and body.size:length() or TRIANGLE_REACH)
    for index, corner in ipairs(corners) do
      window:world_line(corner, corners[index % 3 == 0 and index - 2 or index + 1], color, WIDTH)
    end
  end
end

return wireframe
