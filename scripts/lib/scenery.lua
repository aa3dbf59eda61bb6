-- Things to furnish a scene with. Each takes the world and a table; `at` is the middle of its foot,
-- and `yaw` the way that it faces, or for stairs and ramps the way up.
local gait = require "gait"

local vec = gait.vec

local scenery = {}

local colors = {
  grass = { 0.45, 0.66, 0.36 },
  leaf = { 0.27, 0.54, 0.33 },
  blossom = { 0.95, 0.66, 0.7 },
  bark = { 0.47, 0.33, 0.24 },
  sand = { 0.89, 0.8, 0.62 },
  stone = { 0.86, 0.84, 0.8 },
  slate = { 0.42, 0.48, 0.56 },
  coral = { 0.92, 0.44, 0.34 },
  amber = { 0.98, 0.74, 0.25 },
  teal = { 0.2, 0.66, 0.66 },
  blue = { 0.3, 0.5, 0.86 },
  plum = { 0.6, 0.4, 0.75 },
}
scenery.colors = colors

---@class scenery.Placing
---@field at gait.VecLike
---@field yaw? number
---@field color? gait.VecLike

local function facing(spot) return gait.quat({ 0, 1, 0 }, -(spot.yaw or 0)) end

--- A box in the spot's own frame, with the middle of its foot at `foot`.
local function part(world, spot, foot, size, color)
  local rotation = facing(spot)
  local center = spot.at + rotation * vec(foot[1], foot[2] + size[2] / 2, foot[3])
  return world:box { center = center, size = size, rotation = rotation, color = spot.color or color }
end

--- A square of grass whose top is at y = 0.
---@param world gait.World
---@param size number
function scenery.ground(world, size)
  world:box { center = { 0, -1, 0 }, size = { size, 2, size }, color = colors.grass }
end

---@param world gait.World
---@param spot scenery.Placing|{ size: number[] }
---@return gait.Body
function scenery.block(world, spot) return part(world, spot, { 0, 0, 0 }, spot.size, colors.stone) end

--- Steps 0.2 m up and 0.4 m along, the first of which begins at `at`.
---@param world gait.World
---@param spot scenery.Placing|{ count: integer, width: number }
function scenery.stairs(world, spot)
  for step = 1, spot.count do
    part(world, spot, { 0, 0, 0.2 - 0.4 * step }, { spot.width, 0.2 * step, 0.4 }, colors.stone)
  end
end

--- A wedge whose thin end is at `at`.
---@param world gait.World
---@param spot scenery.Placing|{ size: number[] }
function scenery.ramp(world, spot)
  local x, y, z = spot.size[1] / 2, spot.size[2], -spot.size[3]
  world:mesh {
    position = spot.at,
    rotation = facing(spot),
    color = spot.color or colors.stone,
    vertices = { { -x, 0, 0 }, { x, 0, 0 }, { x, y, z }, { -x, y, z }, { x, 0, z }, { -x, 0, z } },
    triangles = { { 1, 2, 3 }, { 1, 3, 4 }, { 2, 5, 3 }, { 1, 4, 6 }, { 5, 6, 4 }, { 5, 4, 3 } },
  }
end

--- Two posts and a lintel, round an opening `width` by `height`.
---@param world gait.World
---@param spot scenery.Placing|{ width: number, height: number, depth: number? }
function scenery.arch(world, spot)
  local depth, post = spot.depth or 0.6, 0.6
  for side = -1, 1, 2 do
    local x = side * (spot.width + post) / 2
    part(world, spot, { x, 0, 0 }, { post, spot.height, depth }, colors.coral)
  end
  local lintel = { spot.width + 3 * post, 0.5, depth + 0.2 }
  part(world, spot, { 0, spot.height, 0 }, lintel, colors.coral)
end

--- Posts and two rails, across the way that it faces.
---@param world gait.World
---@param spot scenery.Placing|{ length: number, height: number? }
function scenery.fence(world, spot)
  local height, bays = spot.height or 1.1, math.ceil(spot.length / 3)
  for post = 0, bays do
    local x = spot.length * (post / bays - 0.5)
    part(world, spot, { x, 0, 0 }, { 0.18, height + 0.1, 0.18 }, colors.stone)
  end
  for rail = 1, 2 do
    part(world, spot, { 0, height * rail / 2 - 0.12, 0 }, { spot.length, 0.12, 0.08 }, colors.stone)
  end
end

--- A tree at each { x, z }, or { x, z, y }; every third is in blossom.
---@param world gait.World
---@param places number[][]
function scenery.trees(world, places)
  for index, place in ipairs(places) do
    local spot = { at = vec(place[1], place[3] or 0, place[2]), yaw = 40 * index }
    local radius = 1.5 + index * 7 % 5 * 0.15
    local color = index % 3 == 0 and colors.blossom or colors.leaf
    local crown = spot.at + vec(0, 2.7 + radius, 0)
    part(world, spot, { 0, -0.5, 0 }, { 0.45, 3.8, 0.45 }, colors.bark)
    world:sphere { center = crown, radius = radius, color = color }
    world:sphere { center = crown + facing(spot) * vec(1.2, -0.5, 0), radius = 1.1, color = color }
  end
end

--- A round hill that meets the ground without a crease.
---@param world gait.World
---@param spot scenery.Placing|{ radius: number, height: number }
function scenery.hill(world, spot)
  local rings, spokes = 12, 32
  local vertices, triangles = {}, {}
  for ring = 0, rings do
    local radius = spot.radius * ring / rings
    local y = spot.height * (1 + math.cos(math.pi * ring / rings)) / 2 - 0.01
    for spoke = 1, spokes do
      local angle = 2 * math.pi * spoke / spokes
      table.insert(vertices, { radius * math.sin(angle), y, radius * math.cos(angle) })
      local here, beside = #vertices, ring * spokes + spoke % spokes + 1
      if ring > 0 then table.insert(triangles, { here, beside, here - spokes }) end
      if ring > 1 then table.insert(triangles, { beside, beside - spokes, here - spokes }) end
    end
  end
  local color = spot.color or colors.grass
  world:mesh { position = spot.at, vertices = vertices, triangles = triangles, color = color }
end

return scenery
