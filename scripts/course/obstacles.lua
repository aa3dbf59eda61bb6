-- Geometry that is known to trouble character controllers. Each obstacle is a list of bodies, to be
-- met by walking along +X from the origin. It stands on a floor at y = 0 unless it says otherwise.
local shapes = require "course.shapes"

local block, prism, wall = shapes.block, shapes.prism, shapes.wall
local WIDTH = 4

local obstacles = {}

---@param degrees number
---@return number metres along for each metre up
local function run_of(degrees) return 1 / math.tan(math.rad(degrees)) end

--- A floor and a wall at z = 0.37, both of 1 m cubes. It is its own floor.
---@param length integer
---@param seam number a seam in the floor runs along this z
---@return course.Body[]
function obstacles.cubes(length, seam)
  local bodies = {}
  for x = -1, length do
    for z = seam - 1, seam + 1 do
      table.insert(bodies, block({ x, -1, z }, { x + 1, 0, z + 1 }))
    end
    for y = 0, 2 do
      table.insert(bodies, block({ x, y, 0.37 }, { x + 1, y + 1, 1.37 }))
    end
  end
  return bodies
end

--- The same of unwelded 0.25 m triangles, and of any `extra` faces.
---@param length integer
---@param seam number
---@param extra? course.Vector[][]
---@return course.Body[]
function obstacles.tiles(length, seam, extra)
  local columns, along = 4 * (length + 2), { 0.25, 0, 0 }
  local faces = shapes.tiles({ -1, 0, seam - 1 }, { 0, 0, 0.25 }, along, 8, columns)
  local upright = shapes.tiles({ -1, 0, 0.37 }, { 0, 0.25, 0 }, along, 12, columns)
  for _, list in ipairs { upright, extra or {} } do
    table.move(list, 1, #list, #faces + 1, faces)
  end
  return { shapes.mesh(faces) }
end

--- Faces in the plane y = 0 that have no area or next to none, or that lie on each other.
---@param length integer
---@return course.Vector[][]
function obstacles.degenerate_faces(length)
  local faces = {}
  for x = 0, length do
    local a, b, c = { x, 0, -0.2 }, { x + 0.3, 0, 0.2 }, { x + 0.6, 0, -0.1 }
    local sliver = { { x, 0, 0.01 }, { x, 0, 0.01 + 1e-6 }, { x + 10, 0, 0.01 } }
    local line = { a, { x + 0.15, 0, 0 }, b }
    for _, face in ipairs { { a, a, a }, { a, b, b }, line, { a, b, c }, { a, b, c }, sliver } do
      table.insert(faces, face)
    end
  end
  return faces
end

--- Two walls that meet at (5, 0, 0).
---@param degrees number between them
---@param length number of each
---@return course.Body[]
function obstacles.corner(degrees, length)
  return { wall(5, 0, 180 - degrees / 2, length, -1), wall(5, 0, 180 + degrees / 2, length, 1) }
end

--- Two slopes of 60° that meet along the Z axis. It needs no floor.
---@param length number
---@return course.Body[]
function obstacles.crease(length)
  local height = 2.5
  local x = height * run_of(60)
  return {
    prism({ { -x, 0 }, { -x, height }, { 0, 0 } }, length),
    prism({ { 0, 0 }, { x, height }, { x, 0 } }, length),
  }
end

--- A ramp that starts at x = 2 and ends on a flat top.
---@param degrees number
---@param height number
---@param top? number its length
---@param width? number
---@return course.Body[]
function obstacles.ramp(degrees, height, top, width)
  local crest = 2 + height * run_of(degrees)
  local back = crest + (top or 6)
  return { prism({ { 2, 0 }, { crest, height }, { back, height }, { back, 0 } }, width or WIDTH) }
end

--- A slope through the origin that rises along +X. It needs no floor.
---@param degrees number
---@return course.Body[]
function obstacles.slope(degrees)
  local turn = math.rad(degrees)
  local center = { math.sin(turn) / 2, -math.cos(turn) / 2, 0 }
  return {
    { shape = "box", center = center, size = { 40, 1, 40 }, axis = { 0, 0, 1 }, degrees = degrees },
  }
end

--- A floor that turns at x = 2 into a descent of 45°, 10 m long. It needs no other floor.
---@return course.Body[]
function obstacles.descent()
  local drop = 10 * math.sqrt(0.5)
  return {
    prism({ { -2, -drop }, { -2, 0 }, { 2, 0 }, { 2 + drop, -drop } }, WIDTH),
    block({ -2, -drop - 1, -WIDTH / 2 }, { 20, -drop, WIDTH / 2 }),
  }
end

--- A box whose face is at x = 2.
---@param height number
---@param length? number
---@return course.Body[]
function obstacles.step(height, length)
  return { block({ 2, 0, -WIDTH / 2 }, { 2 + (length or 6), height, WIDTH / 2 }) }
end

--- A flat ceiling from x = -1.
---@param height number
---@param length number
---@return course.Body[]
function obstacles.ceiling(height, length)
  return { block({ -1, height, -WIDTH / 2 }, { length - 1, height + 0.2, WIDTH / 2 }) }
end

--- A step of 0.2 m under a ceiling.
---@param height number of the ceiling
---@return course.Body[]
function obstacles.covered_step(height)
  return { obstacles.step(0.2)[1], obstacles.ceiling(height, 9)[1] }
end

--- Ten stairs from x = 2, each 0.18 m up and 0.28 m along, and a landing.
---@param width number
---@param landing number its length
---@return course.Body[]
function obstacles.stairs(width, landing)
  local bodies = {}
  for i = 0, 9 do
    local low = { 2 + 0.28 * i, 0.18 * i, -width / 2 }
    bodies[i + 1] = block(low, { 4.52 + landing, 0.18 * (i + 1), width / 2 })
  end
  return bodies
end

--- A wall 1 cm thick.
---@param x number
---@return course.Body[]
function obstacles.thin_wall(x) return { block({ x, 0, -WIDTH / 2 }, { x + 0.01, 3, WIDTH / 2 }) } end

--- A wall with no thickness at all.
---@param x number
---@return course.Body[]
function obstacles.sheet(x)
  local z = WIDTH / 2
  return { shapes.mesh { { { x, 0, -z }, { x, 0, z }, { x, 3, z }, { x, 3, -z } } } }
end

--- A floor that ends at x = 0, 2 m above another. It needs no other floor.
---@return course.Body[]
function obstacles.ledge()
  return {
    block({ -3, -2, -WIDTH / 2 }, { 0, 0, WIDTH / 2 }),
    block({ -3, -3, -WIDTH / 2 }, { 5, -2, WIDTH / 2 }),
  }
end

--- A block from x = 2 to 5, with 1.2 m of room under it.
---@return course.Body[]
function obstacles.overhang() return { block({ 2, 1.2, -WIDTH / 2 }, { 5, 3, WIDTH / 2 }) } end

--- Two boxes with faces at x = 2, and a slot between them along z = 0.
---@param width number
---@param length? number
---@return course.Body[]
function obstacles.slot(width, length)
  local back = 2 + (length or 6)
  return {
    block({ 2, 0, -WIDTH / 2 }, { back, 3, -width / 2 }),
    block({ 2, 0, width / 2 }, { back, 3, WIDTH / 2 }),
  }
end

return obstacles
