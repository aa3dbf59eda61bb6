-- Writes text FBX. Lengths are in the file's unit, which is a centimetre unless `settings` differ.
local writer = {}

local TICKS_PER_SECOND = 46186158000
local CUBE_FACES = { 0, 1, 3, -3, 4, 6, 7, -6, 0, 4, 5, -2, 2, 3, 7, -7, 0, 2, 6, -5, 1, 5, 7, -4 }

local function array(name, numbers)
  return ("%s: *%d {\na: %s\n}\n"):format(name, #numbers, table.concat(numbers, ","))
end

--- A property is a number, three numbers, or the text of its record after the name.
local function properties(given)
  local lines = {}
  for name, value in pairs(given or {}) do
    if type(value) == "table" then value = '"Vector3D", "", "",' .. table.concat(value, ",") end
    if type(value) == "number" then
      value = ('"%s", "", "",%s'):format(math.type(value) == "float" and "double" or "int", value)
    end
    lines[#lines + 1] = ('P: "%s", %s\n'):format(name, value)
  end
  table.sort(lines)
  return "Properties70: {\n" .. table.concat(lines) .. "}\n"
end

local function translation(at, sign)
  return { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, sign * at[1], sign * at[2], sign * at[3], 1 }
end

local File = {}
File.__index = File

function writer.new(settings)
  local file = setmetatable({ objects = {}, links = {}, settings = { TimeMode = 6 } }, File)
  for name, value in pairs(settings or {}) do
    file.settings[name] = value
  end
  return file
end

function File:link(id, owner, property)
  local format = property and 'C: "OP",%d,%d, "%s"\n' or 'C: "OO",%d,%d\n'
  table.insert(self.links, format:format(id, owner, property))
end

--- Gives its id.
function File:object(key, name, kind, body, owner, property)
  local id = #self.objects + 1
  self.objects[id] = ('%s: %d, "%s", "%s" {\nVersion: 232\n%s}\n'):format(key, id, name, kind, body)
  if owner then self:link(id, owner, property) end
  return id
end

function File:node(name, given, parent, kind)
  return self:object("Model", "Model::" .. name, kind or "Null", properties(given), parent or 0)
end

function File:bone(name, at, parent)
  return self:node(name, { ["Lcl Translation"] = at }, parent, "LimbNode")
end

--- A node with a cube of 100 units about its origin. Gives the node and the geometry.
function File:cube(name, given, parent)
  local corners = {}
  for corner = 0, 7 do
    for bit = 2, 0, -1 do
      corners[#corners + 1] = (corner >> bit & 1) * 100 - 50
    end
  end
  local node = self:node(name, given, parent, "Mesh")
  local body = array("Vertices", corners)
    .. array("PolygonVertexIndex", CUBE_FACES)
    .. 'LayerElementMaterial: 0 {\nMappingInformationType: "AllSame"\n'
    .. 'ReferenceInformationType: "IndexToDirect"\n'
    .. array("Materials", { 0 })
    .. '}\nLayer: 0 {\nLayerElement: {\nType: "LayerElementMaterial"\nTypedIndex: 0\n}\n}\n'
  return node, self:object("Geometry", "Geometry::", "Mesh", body, node)
end

function File:material(node, given, image)
  local body = 'ShadingModel: "phong"\n' .. properties(given)
  local material = self:object("Material", "Material::Paint", "", body, node)
  if image then
    body = ('RelativeFilename: "%s"\n'):format(image)
    self:object("Texture", "Texture::Skin", "", body, material, "DiffuseColor")
  end
end

--- Each cluster is { bone, at = where it was bound, corners = those that it moves }. `mesh_at` is
--- where the geometry's node was.
function File:skin(geometry, clusters, mesh_at)
  mesh_at = mesh_at or { 0, 0, 0 }
  local skin = self:object("Deformer", "Deformer::", "Skin", "", geometry)
  for _, cluster in ipairs(clusters) do
    local weights, at = {}, cluster.at
    for index in ipairs(cluster.corners or {}) do
      weights[index] = 1
    end
    local from_mesh = { at[1] - mesh_at[1], at[2] - mesh_at[2], at[3] - mesh_at[3] }
    local body = (
      cluster.corners and array("Indexes", cluster.corners) .. array("Weights", weights) or ""
    )
      .. array("Transform", translation(from_mesh, -1))
      .. array("TransformLink", translation(at, 1))
    self:link(cluster[1], self:object("Deformer", "SubDeformer::", "Cluster", body, skin))
  end
end

--- A clip of one second. Each curve is { node, property, axis, first value, last value }.
function File:clip(name, curves)
  local stack = self:object("AnimationStack", "AnimStack::" .. name, "", "")
  local layer = self:object("AnimationLayer", "AnimLayer::", "", "", stack)
  for _, curve in ipairs(curves) do
    local node, property, axis, first, last = table.unpack(curve)
    local holder = self:object("AnimationCurveNode", "AnimCurveNode::", "", "", layer)
    self:link(holder, node, property)
    local keys = array("KeyTime", { 0, TICKS_PER_SECOND })
      .. array("KeyValueFloat", { first, last })
    self:object("AnimationCurve", "AnimCurve::", "", keys, holder, "d|" .. axis)
  end
end

function File:text()
  return "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
    .. ("GlobalSettings: {\n%s}\n"):format(properties(self.settings))
    .. ("Objects: {\n%s}\n"):format(table.concat(self.objects))
    .. ("Connections: {\n%s}\n"):format(table.concat(self.links))
end

--- Gives the path.
function File:save(folder, name) return folder:write(name or "model.fbx", self:text()) end

return writer
