-- Bodies as plain data, from which obstacles are put together.
local shapes = {}

---@alias course.Vector number[]

---@class course.Body
---@field shape gait.Shape
---@field center? course.Vector
---@field size? course.Vector
---@field axis? course.Vector a box, capsule or cylinder is turned about this by `degrees`
---@field degrees? number
---@field radius? number
---@field height? number
---@field vertices? course.Vector[] of a mesh or a hull
---@field triangles? integer[][]
---@field heights? (number|false)[][] the rows of a height field, about its `center`
---@field spacing? number

--- The box between two corners.
---@param low course.Vector
---@param high course.Vector
---@return course.Body
function shapes.block(low, high)
  local center, size = {}, {}
  for i = 1, 3 do
    center[i], size[i] = (low[i] + high[i]) / 2, high[i] - low[i]
  end
  return { shape = "box", center = center, size = size, axis = { 0, 1, 0 }, degrees = 0 }
end

--- A wall 3 m high whose face runs from (x, z) along a heading, in degrees from +X toward +Z.
---@param x number
---@param z number
---@param heading number
---@param length number
---@param side 1|-1 1 puts its thickness on the side of greater heading
---@return course.Body
function shapes.wall(x, z, heading, length, side)
  local dx, dz, thickness = math.cos(math.rad(heading)), math.sin(math.rad(heading)), 0.2
  local along, aside = length / 2, side * thickness / 2
  return {
    shape = "box",
    center = { x + dx * along - dz * aside, 1.5, z + dz * along + dx * aside },
    size = { length, 3, thickness },
    axis = { 0, 1, 0 },
    degrees = -heading,
  }
end

--- A capsule or a cylinder, which stands upright unless it is to lie along X or Z.
---@param shape "capsule"|"cylinder"
---@param center course.Vector
---@param radius number
---@param height number
---@param along? "x"|"z"
---@return course.Body
function shapes.round(shape, center, radius, height, along)
  return {
    shape = shape,
    center = center,
    radius = radius,
    height = height,
    axis = along == "x" and { 0, 0, 1 } or { 1, 0, 0 },
    degrees = along and 90 or 0,
  }
end

--- The hull of an outline of { x, y } corners, drawn out along Z.
---@param outline number[][]
---@param width number
---@return course.Body
function shapes.hull(outline, width)
  local vertices = {}
  for _, corner in ipairs(outline) do
    table.insert(vertices, { corner[1], corner[2], -width / 2 })
    table.insert(vertices, { corner[1], corner[2], width / 2 })
  end
  return { shape = "hull", vertices = vertices }
end

--- A height field about a point on the X axis.
---@param x number
---@param size number[] along X and Z, in whole numbers of `spacing`
---@param spacing number
---@param height_at fun(x: number, z: number): number|false from that point; false for a hole
---@return course.Body
function shapes.field(x, size, spacing, height_at)
  local heights = {}
  for row = 0, size[2] // spacing do
    heights[#heights + 1] = {}
    for column = 0, size[1] // spacing do
      local height = height_at(column * spacing - size[1] / 2, row * spacing - size[2] / 2)
      table.insert(heights[#heights], height)
    end
  end
  return { shape = "heightfield", center = { x, 0, 0 }, heights = heights, spacing = spacing }
end

--- From a height field's center to its first sample.
---@param field course.Body
---@return course.Vector
function shapes.corner_of(field)
  local half = field.spacing / 2
  return { (1 - #field.heights[1]) * half, 0, (1 - #field.heights) * half }
end

--- A mesh of convex faces, none of which shares a vertex with another.
---@param faces course.Vector[][]
---@return course.Body
function shapes.mesh(faces)
  local vertices, triangles = {}, {}
  for _, face in ipairs(faces) do
    local first = #vertices + 1
    for i, corner in ipairs(face) do
      table.insert(vertices, corner)
      if i > 2 then table.insert(triangles, { first, first + i - 2, first + i - 1 }) end
    end
  end
  return { shape = "mesh", vertices = vertices, triangles = triangles }
end

--- A convex outline of { x, y } corners, which runs clockwise, drawn out along Z.
---@param outline number[][]
---@param width number
---@return course.Body
function shapes.prism(outline, width)
  local near, far, faces, z = {}, {}, {}, width / 2
  for i, a in ipairs(outline) do
    local b = outline[i % #outline + 1]
    near[#outline + 1 - i], far[i] = { a[1], a[2], z }, { a[1], a[2], -z }
    faces[i] = { { a[1], a[2], -z }, { a[1], a[2], z }, { b[1], b[2], z }, { b[1], b[2], -z } }
  end
  table.insert(faces, near)
  table.insert(faces, far)
  return shapes.mesh(faces)
end

--- The triangles of a grid of squares, each a face of its own.
---@param corner course.Vector
---@param u course.Vector one square's side
---@param v course.Vector its other side; u × v is the front
---@param columns integer along u
---@param rows integer along v
---@return course.Vector[][]
function shapes.tiles(corner, u, v, columns, rows)
  local function at(i, j)
    local point = {}
    for k = 1, 3 do
      point[k] = corner[k] + u[k] * i + v[k] * j
    end
    return point
  end
  local faces = {}
  for i = 0, columns - 1 do
    for j = 0, rows - 1 do
      table.insert(faces, { at(i, j), at(i + 1, j), at(i + 1, j + 1) })
      table.insert(faces, { at(i, j), at(i + 1, j + 1), at(i, j + 1) })
    end
  end
  return faces
end

return shapes
