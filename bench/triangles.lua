-- Collects triangles, welding corners that are equal, in the forms that Gait and its peers take.

---@alias bench.Vector number[]

---@class bench.Triangles
---@field vertices bench.Vector[]
---@field triangles integer[][]
---@field private numbers table<string, integer> each vertex's number, by its packed floats
local Triangles = {}
Triangles.__index = Triangles

---@return bench.Triangles
function Triangles.new()
  return setmetatable({ vertices = {}, triangles = {}, numbers = {} }, Triangles)
end

---@param corner bench.Vector
---@return integer
function Triangles:vertex(corner)
  local key = string.pack("fff", corner[1] + 0.0, corner[2] + 0.0, corner[3] + 0.0)
  if not self.numbers[key] then
    table.insert(self.vertices, corner)
    self.numbers[key] = #self.vertices
  end
  return self.numbers[key]
end

--- Adds a convex face, anticlockwise seen from outside.
---@param corners bench.Vector[]
function Triangles:face(corners)
  local first = self:vertex(corners[1])
  for i = 3, #corners do
    local second, third = self:vertex(corners[i - 1]), self:vertex(corners[i])
    if first ~= second and second ~= third and third ~= first then
      table.insert(self.triangles, { first, second, third })
    end
  end
end

---@param mesh { vertices: bench.Vector[], triangles: integer[][] }
---@return string vertices packed, with a float to spare
---@return string indices packed, counting from 0
function Triangles.pack(mesh)
  local vertices, indices = {}, {}
  for i, v in ipairs(mesh.vertices) do
    vertices[i] = string.pack("fff", v[1], v[2], v[3])
  end
  for i, t in ipairs(mesh.triangles) do
    indices[i] = string.pack("I4I4I4", t[1] - 1, t[2] - 1, t[3] - 1)
  end
  return table.concat(vertices) .. string.pack("f", 0), table.concat(indices)
end

return Triangles
