-- Generated levels that are hard on a camera. With an even seed each is one mesh, and with an odd
-- seed a body for each block. Each returns the corners of the box in which play starts.
local gait = require "gait"

local levels = {}

local FACES =
  { { 1, 2, 4, 3 }, { 5, 7, 8, 6 }, { 1, 5, 6, 2 }, { 3, 4, 8, 7 }, { 1, 3, 7, 5 }, { 2, 6, 8, 4 } }

--- Adds blocks, each a table of keys for `world:box`, as one mesh.
function levels.as_mesh(world, blocks)
  local vertices, triangles = {}, {}
  for _, block in ipairs(blocks) do
    local first, half = #vertices, gait.vec(block.size) / 2
    for corner = 0, 7 do
      local x, y, z = (corner & 4) / 2 - 1, (corner & 2) - 1, (corner & 1) * 2 - 1
      local offset = (block.rotation or gait.quat()) * gait.vec(x * half.x, y * half.y, z * half.z)
      table.insert(vertices, offset + block.center)
    end
    for _, face in ipairs(FACES) do
      table.insert(triangles, { first + face[1], first + face[2], first + face[3] })
      table.insert(triangles, { first + face[1], first + face[3], first + face[4] })
    end
  end
  world:mesh { vertices = vertices, triangles = triangles }
end

function levels.as_bodies(world, blocks)
  for _, block in ipairs(blocks) do
    world:box(block)
  end
end

local function between(low, high) return low + (high - low) * math.random() end

local function generator(fill)
  return function(world, seed)
    math.randomseed(seed)
    local blocks = { { center = { 0, -0.5, 0 }, size = { 120, 1, 120 } } }
    fill(function(center, size, yaw)
      local rotation = gait.quat({ 0, 1, 0 }, yaw or 0)
      table.insert(blocks, { center = center, size = size, rotation = rotation })
    end)
    levels[seed % 2 == 0 and "as_mesh" or "as_bodies"](world, blocks)
    return gait.vec(-15, -0.2, -15), gait.vec(15, 0, 15)
  end
end

--- Posts, pillars, rails and lengths of wall, in the open.
levels.colonnade = generator(function(add)
  for index = 1, 150 do
    local x, z, yaw = between(-24, 24), between(-24, 24), between(0, 180)
    local thin, wide = between(0.05, 0.29), between(0.3, 1.5)
    if index % 10 < 5 then
      add({ x, 2.5, z }, { thin, 5, thin }, yaw)
    elseif index % 10 < 7 then
      add({ x, 2, z }, { wide, 4, wide }, yaw)
    elseif index % 10 < 9 then
      add({ x, between(1, 3), z }, { 4, thin, thin }, yaw)
    else
      add({ x, 1.5, z }, { 5, 3, thin }, yaw)
    end
  end
end)

--- Rooms of 6 m, with a door in most walls and a low ceiling over some.
levels.rooms = generator(function(add)
  local function wall(x, z, is_along_x)
    local door, at, thickness = between(1, 2), between(-1.5, 1.5), between(0.1, 0.5)
    local function piece(from, to, bottom)
      local middle, y = (from + to) / 2, (bottom + 3.5) / 2
      local center = is_along_x and { x + middle, y, z } or { x, y, z + middle }
      add(center, { to - from, 3.5 - bottom, thickness }, is_along_x and 0 or 90)
    end
    piece(-3, at - door / 2, 0)
    piece(at - door / 2, at + door / 2, 2.1)
    piece(at + door / 2, 3, 0)
  end
  for x = -18, 18, 6 do
    for z = -18, 18, 6 do
      if math.random(4) > 1 then wall(x, z + 3, true) end
      if math.random(4) > 1 then wall(x + 3, z, false) end
      if math.random(3) == 1 then add({ x, between(2.1, 3.4), z }, { 6, 0.2, 6 }) end
    end
  end
end)

return levels
