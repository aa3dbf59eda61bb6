-- Bodies as plain data, from which obstacles are put together.
local shapes = {}

---@alias course.Vector number[]

---@class course.Body
---@field shape "box"|"sphere"|"mesh"
---@field center? course.Vector
---@field size? course.Vector
---@field axis? course.Vector a box is turned about this by `degrees`
---@field degrees? number
---@field radius? number
---@field vertices? course.Vector[]
---@field triangles? integer[][]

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
