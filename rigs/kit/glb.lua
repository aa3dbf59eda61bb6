-- Writes a rig as binary glTF.
local json = require "dkjson"
local rotation = require "rigs.kit.rotation"
local vec = require "rigs.kit.vec"

---@class rigs.Clip
---@field name string
---@field duration number seconds
---@field keys integer how many even steps to sample it in
---@field pose fun(t: number): rigs.Pose

---@class rigs.Rig
---@field joints rigs.Skeleton
---@field mesh rigs.Mesh
---@field colors { [1]: string, [2]: integer }[] names and sRGB values
---@field clips rigs.Clip[]

local COMPONENT_TYPES = { B = 5121, H = 5123, f = 5126 }
local WIDTHS = { SCALAR = 1, VEC3 = 3, VEC4 = 4, MAT4 = 16 }
local ZERO = vec(0, 0, 0)

-- libm's last bits vary by processor. Rounding to 2^-16 keeps them out of the file.
local function round(value) return math.floor(value * 65536 + 0.5) / 65536 end

local function append(list, ...) table.move({ ... }, 1, select("#", ...), #list + 1, list) end

-- Gives the item's index as glTF counts it.
local function add(list, item)
  list[#list + 1] = item
  return #list - 1
end

local File = {}
File.__index = File

-- Equal data is stored once. Keys share one buffer view, which keeps the JSON short.
function File:accessor(values, kind, format, own_view)
  local packed = {}
  for i, value in ipairs(values) do
    packed[i] = string.pack("<" .. format, format == "f" and round(value) or value)
  end
  local bytes = table.concat(packed)
  if not self.stored[kind .. bytes] then
    local accessor =
      { componentType = COMPONENT_TYPES[format], count = #values // WIDTHS[kind], type = kind }
    if own_view then
      accessor.bufferView =
        add(self.gltf.bufferViews, { buffer = 0, byteOffset = self.size, byteLength = #bytes })
    else
      accessor.bufferView, accessor.byteOffset = 0, self.size
      self.gltf.bufferViews[1].byteLength = self.size + #bytes
    end
    append(self.chunks, bytes, string.rep("\0", -#bytes % 4))
    self.size = self.size + #bytes + -#bytes % 4
    self.stored[kind .. bytes] = add(self.gltf.accessors, accessor)
  end
  return self.stored[kind .. bytes]
end

function File:bound(index, values)
  local accessor = self.gltf.accessors[index + 1]
  accessor.min, accessor.max = {}, {}
  for i, value in ipairs(values) do
    local axis = (i - 1) % WIDTHS[accessor.type] + 1
    accessor.min[axis] = math.min(accessor.min[axis] or math.huge, round(value))
    accessor.max[axis] = math.max(accessor.max[axis] or -math.huge, round(value))
  end
  return index
end

-- These give a joint's keys, or nothing if it rests throughout.
local function translations(joint, poses)
  local values, moves = {}, false
  for _, pose in ipairs(poses) do
    local shift = pose.shift[joint.name] or ZERO
    local offset = joint.offset + shift
    moves = moves or shift:length() > 1e-5
    append(values, offset.x, offset.y, offset.z)
  end
  return moves and values
end

local function rotations(joint, poses)
  local values, moves, last, sign = {}, false, rotation.none, 1
  for _, pose in ipairs(poses) do
    local q = pose.turn[joint.name] or rotation.none
    if q.x * last.x + q.y * last.y + q.z * last.z + q.w * last.w < -1e-6 then sign = -sign end
    moves, last = moves or math.abs(q.w) < 1 - 1e-9, q
    append(values, q.x * sign, q.y * sign, q.z * sign, q.w * sign)
  end
  return moves and values
end

function File:animation(joints, clip)
  local times, poses = {}, {}
  for i = 0, clip.keys do
    times[i + 1] = clip.duration * i / clip.keys
    poses[i + 1] = clip.pose(times[i + 1])
  end
  local input = self:bound(self:accessor(times, "SCALAR", "f"), times)
  local animation = { name = clip.name, channels = {}, samplers = {} }
  local function channel(joint, path, kind, values)
    if values then
      local sampler =
        add(animation.samplers, { input = input, output = self:accessor(values, kind, "f") })
      add(animation.channels, { sampler = sampler, target = { node = joint.index, path = path } })
    end
  end
  for _, joint in ipairs(joints) do
    channel(joint, "translation", "VEC3", translations(joint, poses))
    channel(joint, "rotation", "VEC4", rotations(joint, poses))
  end
  add(self.gltf.animations, animation)
end

function File:material(name, srgb)
  local factor = { 0, 0, 0, 1 }
  for i = 1, 3 do
    factor[i] = round((((srgb >> (24 - 8 * i) & 255) / 255 + 0.055) / 1.055) ^ 2.4)
  end
  return add(
    self.gltf.materials,
    { name = name, pbrMetallicRoughness = { baseColorFactor = factor, metallicFactor = 0 } }
  )
end

function File:primitive(corners, material)
  local index_of, indices, positions, normals, joints, weights = {}, {}, {}, {}, {}, {}
  for i, vertex in ipairs(corners) do
    if not index_of[vertex] then
      index_of[vertex] = #positions // 3
      local position, normal = vertex.position, vertex.normal:unit()
      append(positions, position.x, position.y, position.z)
      append(normals, normal.x, normal.y, normal.z)
      append(joints, vertex.joints[1], vertex.joints[2], 0, 0)
      append(weights, 1 - vertex.fraction, vertex.fraction, 0, 0)
    end
    indices[i] = index_of[vertex]
  end
  return {
    material = material,
    indices = self:accessor(indices, "SCALAR", "H", true),
    attributes = {
      POSITION = self:bound(self:accessor(positions, "VEC3", "f", true), positions),
      NORMAL = self:accessor(normals, "VEC3", "f", true),
      JOINTS_0 = self:accessor(joints, "VEC4", "B", true),
      WEIGHTS_0 = self:accessor(weights, "VEC4", "f", true),
    },
  }
end

function File:skin(joints)
  local nodes, indices, matrices = self.gltf.nodes, {}, {}
  for i, joint in ipairs(joints) do
    local offset, rest = joint.offset, joint.rest
    indices[i] = add(
      nodes,
      { name = joint.name, translation = { round(offset.x), round(offset.y), round(offset.z) } }
    )
    append(matrices, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -rest.x, -rest.y, -rest.z, 1)
    if joint.parent then
      local parent = nodes[joint.parent.index + 1]
      parent.children = parent.children or {}
      add(parent.children, joint.index)
    end
  end
  return {
    joints = indices,
    skeleton = 0,
    inverseBindMatrices = self:accessor(matrices, "MAT4", "f", true),
  }
end

-- The order of `pairs` changes from run to run, so each object is given its own.
local function sort_keys(value)
  local names = {}
  for key, child in pairs(value) do
    if type(key) == "string" then names[#names + 1] = key end
    if type(child) == "table" then sort_keys(child) end
  end
  table.sort(names)
  return setmetatable(value, { __jsonorder = names })
end

---@param rig rigs.Rig
---@return string bytes
return function(rig)
  local gltf = {
    asset = { version = "2.0", generator = "Gait" },
    accessors = {},
    animations = {},
    bufferViews = { { buffer = 0 } },
    materials = {},
    nodes = {},
  }
  local file = setmetatable({ gltf = gltf, chunks = {}, size = 0, stored = {} }, File)
  for _, clip in ipairs(rig.clips) do
    file:animation(rig.joints, clip)
  end
  local primitives = {}
  for i, color in ipairs(rig.colors) do
    primitives[i] = file:primitive(rig.mesh[color[1]], file:material(color[1], color[2]))
  end
  gltf.meshes, gltf.skins = { { primitives = primitives } }, { file:skin(rig.joints) }
  gltf.scene, gltf.scenes =
    0, { { nodes = { 0, add(gltf.nodes, { name = "body", mesh = 0, skin = 0 }) } } }
  gltf.buffers = { { byteLength = file.size } }

  local text = json.encode(sort_keys(gltf)) --[[@as string]]
  text = text .. string.rep(" ", -#text % 4)
  return string.pack("<c4I4I4", "glTF", 2, 28 + #text + file.size)
    .. string.pack("<I4c4", #text, "JSON")
    .. text
    .. string.pack("<I4c4", file.size, "BIN")
    .. table.concat(file.chunks)
end
