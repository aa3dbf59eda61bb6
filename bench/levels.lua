-- The levels that are measured on: generated ones, and model files.
local Triangles = require "bench.triangles"
local gait = require "gait"
local native = require "bench.native"

local levels = {}

---@class bench.Level
---@field name string
---@field mesh { vertices: bench.Vector[], triangles: integer[][] }
---@field vertices string packed
---@field indices string packed
---@field bottom number

---@param name string
---@param triangles bench.Triangles
---@return bench.Level
local function level_of(name, triangles)
  local vertices, indices = triangles:pack()
  local bottom = math.huge
  for _, vertex in ipairs(triangles.vertices) do
    bottom = math.min(bottom, vertex[2])
  end
  return {
    name = name,
    mesh = { vertices = triangles.vertices, triangles = triangles.triangles },
    vertices = vertices,
    indices = indices,
    bottom = bottom,
  }
end

---@param x number
---@param z number
---@return number
function levels.hill_height(x, z)
  local hills = 3 * math.sin(x / 9) * math.cos(z / 11) + math.sin(x / 3.7 + z / 4.3)
  return hills + 0.15 * math.sin(x * 1.3) * math.sin(z * 1.7)
end

--- A square of hills, in cells of 0.5 m.
local function hills(low, high)
  local function at(x, z) return { x, levels.hill_height(x, z), z } end
  local triangles = Triangles.new()
  for x = low, high - 0.5, 0.5 do
    for z = low, high - 0.5, 0.5 do
      triangles:face { at(x, z), at(x, z + 0.5), at(x + 0.5, z + 0.5), at(x + 0.5, z) }
    end
  end
  return triangles
end

---@return bench.Level
function levels.terrain() return level_of("terrain", hills(-64, 64)) end

local BLOCK, KERB, TERRACE, BUILDING = 20, 0.15, 1.65, 6

---@return "building"|"terrace"|"square"
local function lot_at(x, z)
  return ({ "building", "terrace", "square" })[(x // BLOCK + 2 * (z // BLOCK)) % 3 + 1]
end

--- The heights of a town cell's low-x and high-x edges.
local function cell_heights(x, z)
  local u, v, lot = x % BLOCK, z % BLOCK, lot_at(x, z)
  if u < 4 or v < 4 then return 0, 0 end
  if u < 6 or u >= 18 or v < 6 or v >= 18 or lot == "square" then return KERB, KERB end
  if lot == "building" then return BUILDING, BUILDING end
  if u >= 10 then return TERRACE, TERRACE end
  local rise = v < 12 and (TERRACE - KERB) / 4 or 0
  return KERB + rise * (u - 6), KERB + rise * (u - 5)
end

--- An upright prism on an outline that runs anticlockwise seen from above.
local function add_prism(triangles, outline, bottom, top)
  local lid = {}
  for i, from in ipairs(outline) do
    local to = outline[i % #outline + 1]
    lid[i] = { from[1], top, from[2] }
    triangles:face {
      lid[i],
      { from[1], bottom, from[2] },
      { to[1], bottom, to[2] },
      { to[1], top, to[2] },
    }
  end
  triangles:face(lid)
end

--- A cell's top, and the walls between it and its neighbours at higher x and z.
local function add_cell(triangles, x, z)
  local low, high = cell_heights(x, z)
  local a, b, c, d = { x, low, z }, { x, low, z + 1 }, { x + 1, high, z + 1 }, { x + 1, high, z }
  triangles:face { a, b, c, d }
  local east, south_low, south_high = cell_heights(x + 1, z), cell_heights(x, z + 1)
  triangles:face { d, c, { x + 1, east, z + 1 }, { x + 1, east, z } }
  triangles:face { c, b, { x, south_low, z + 1 }, { x + 1, south_high, z + 1 } }
end

local function add_stairs(triangles, x, z)
  for step = 1, 8 do
    local to = x + 10 - 0.3 * (8 - step)
    local outline = { { to - 0.3, z + 12 }, { to - 0.3, z + 18 }, { to, z + 18 }, { to, z + 12 } }
    add_prism(triangles, outline, KERB, KERB + (TERRACE - KERB) * step / 8)
  end
end

local function add_pillars(triangles, x, z)
  for pillar = 0, 15 do
    local outline = {}
    for i = 1, 8 do
      local angle = math.rad(45 * i)
      outline[i] = {
        x + 7.5 + pillar % 4 * 3 + 0.3 * math.sin(angle),
        z + 7.5 + pillar // 4 * 3 + 0.3 * math.cos(angle),
      }
    end
    add_prism(triangles, outline, KERB, 4)
  end
end

--- 100 m square in cells of 1 m: roads, kerbs, buildings, pillars, and terraces with stairs and ramps.
---@return bench.Level
function levels.town()
  local triangles = Triangles.new()
  for x = 0, 99 do
    for z = 0, 99 do
      add_cell(triangles, x, z)
      if x % BLOCK == 0 and z % BLOCK == 0 then
        if lot_at(x, z) == "terrace" then add_stairs(triangles, x, z) end
        if lot_at(x, z) == "square" then add_pillars(triangles, x, z) end
      end
    end
  end
  return level_of("town", triangles)
end

--- A prism whose top is below its bottom, so that its walls face in and its lid is the floor.
local function walled_floor(width)
  local triangles = Triangles.new()
  add_prism(triangles, { { 0, 0 }, { 0, width }, { width, width }, { width, 0 } }, 3, 0)
  return triangles
end

--- A walled floor strewn with blocks at all angles, a block for each 6 m².
---@param name string
---@param width number
---@param seed integer
---@return bench.Level
function levels.rubble(name, width, seed)
  math.randomseed(seed)
  local triangles, random = walled_floor(width), math.random
  for _ = 1, width * width // 6 do
    local block, x, z = Triangles.new(), 0.2 + random(), 0.2 + random()
    add_prism(block, { { -x, -z }, { -x, z }, { x, z }, { x, -z } }, -1, 0.6 * random() ^ 2)
    local turn = gait.quat({ 0, 1, 0 }, 360 * random()) * gait.quat({ 1, 0, 0 }, 40 * random())
    local center = gait.vec(width * random(), 0, width * random())
    for _, corners in ipairs(block.triangles) do
      local face = {}
      for i, corner in ipairs(corners) do
        face[i] = { (center + turn * gait.vec(block.vertices[corner])):unpack() }
      end
      triangles:face(face)
    end
  end
  return level_of(name, triangles)
end

--- A square floor, with walls round it.
---@param width number
---@return bench.Level
function levels.yard(width) return level_of("yard", walled_floor(width)) end

--- The same, with hills for a floor.
---@param width number
---@return bench.Level
function levels.hilly_yard(width)
  local triangles = hills(0, width + 0.5)
  add_prism(triangles, { { 0, 0 }, { 0, width }, { width, width }, { width, 0 } }, 8, -5)
  return level_of("hilly yard", triangles)
end

---@param path string
---@return bench.Level? level
---@return string? message
function levels.from_file(path)
  local corners, message = native.model_corners(path)
  if not corners then return nil, message end
  local triangles = Triangles.new()
  for at = 1, #corners, 36 do
    local face = {}
    for i = 1, 3 do
      local x, y, z = string.unpack("fff", corners, at + 12 * (i - 1))
      face[i] = { x, y, z }
    end
    triangles:face(face)
  end
  return level_of(path:match "([^/]-)%.?[^/.]*$", triangles)
end

--- The triangles that face up steeply enough to walk on, with a running total of their area.
local function floors_of(mesh)
  local floors, area = {}, 0
  for _, triangle in ipairs(mesh.triangles) do
    local a, b, c =
      mesh.vertices[triangle[1]], mesh.vertices[triangle[2]], mesh.vertices[triangle[3]]
    local ux, uy, uz, vx, vy, vz =
      b[1] - a[1], b[2] - a[2], b[3] - a[3], c[1] - a[1], c[2] - a[2], c[3] - a[3]
    local x, y, z = uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx
    if y > math.sqrt(x * x + z * z) then
      area = area + y
      table.insert(floors, { a, b, c, until_area = area })
    end
  end
  return floors, area
end

local function point_on(floors, area)
  local low, high, wanted = 1, #floors, math.random() * area
  while low < high do
    local middle = (low + high) // 2
    if floors[middle].until_area < wanted then
      low = middle + 1
    else
      high = middle
    end
  end
  local a, b, c = table.unpack(floors[low])
  local u, v, point = math.sqrt(math.random()), math.random(), {}
  for i = 1, 3 do
    point[i] = a[i] * (1 - u) + (b[i] * (1 - v) + c[i] * v) * u
  end
  return point
end

--- Places with room to stand, spread evenly over the walkable ground; the same on every call.
---@param level bench.Level
---@param count integer
---@return bench.Vector[]
function levels.standing_points(level, count)
  math.randomseed(1)
  local floors, area = floors_of(level.mesh)
  local world, points = gait.world {}, {}
  world:mesh(level.mesh)
  for _ = 1, area > 0 and 100 * count or 0 do
    local x, y, z = table.unpack(point_on(floors, area))
    if #world:overlap_capsule({ x, y + 0.55, z }, { x, y + 1.65, z }, 0.37) == 0 then
      table.insert(points, { x, y + 0.2, z })
      if #points == count then return points end
    end
  end
  error(level.name .. " has too little ground to stand on", 0)
end

return levels
