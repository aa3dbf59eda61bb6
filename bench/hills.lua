-- A level of any size: gentle hills in cells of 1 m, centred on the origin.

---@param triangles integer about how many it should have
---@return string glb
---@return integer triangles
return function(triangles)
  local half = math.ceil(math.sqrt(triangles / 2) / 2)
  local side, positions, indices = 2 * half + 1, {}, {}
  for x = -half, half do
    local row, cells = {}, {}
    for z = -half, half do
      local at = (x + half) * side + z + half
      row[#row + 1] = string.pack("<fff", x, math.sin(x / 3) * math.cos(z / 4), z)
      if x < half and z < half then
        local across = at + side
        cells[#cells + 1] =
          string.pack("<I4I4I4I4I4I4", at, at + 1, across + 1, at, across + 1, across)
      end
    end
    positions[#positions + 1], indices[#indices + 1] = table.concat(row), table.concat(cells)
  end
  local points, corners = table.concat(positions), table.concat(indices)
  local json = ([[{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
    "meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":1}]}],
    "buffers":[{"byteLength":%d}],"bufferViews":[{"buffer":0,"byteLength":%d},
    {"buffer":0,"byteOffset":%d,"byteLength":%d}],
    "accessors":[{"bufferView":0,"componentType":5126,"count":%d,"type":"VEC3"},
    {"bufferView":1,"componentType":5125,"count":%d,"type":"SCALAR"}]}]]):format(
    #points + #corners,
    #points,
    #points,
    #corners,
    #points // 12,
    #corners // 4
  )
  json = json .. (" "):rep(-#json % 4)
  local chunks = string.pack("<I4c4", #json, "JSON")
    .. json
    .. string.pack("<I4c4", #points + #corners, "BIN")
    .. points
    .. corners
  return string.pack("<c4I4I4", "glTF", 2, 12 + #chunks) .. chunks, #corners // 12
end
