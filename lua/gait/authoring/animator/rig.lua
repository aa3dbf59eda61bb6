-- A character's `rig`: checking what its author wrote, and loading the files that it names.
local assets = require "gait.authoring.models.assets"
local core = require "gait.core"
local data = require "gait.base.data"
local file_access = require "gait.authoring.scripts.file_access"
local files = require "gait.base.files"
local portable = require "gait.authoring.portable"
local problem = require "gait.base.problem"
local schema = require "gait.base.schema"

local rigs = {}

--- Plain data, which is in snapshots and hashes. So each path is a portable name, and a shipped rig
--- goes by its own.
---@class gait.RigSpec
---@field shipped? string
---@field path? string
---@field scale? number
---@field height? number
---@field yaw? number
---@field root? string
---@field humanoid? gait.JointCorrection[]
---@field hide? string[]
---@field clips gait.ClipSource[]
---@field props { path: string, joint: string }[]

---@alias gait.JointCorrection { joint: string, name: string? } a standard joint, and the model's

---@class gait.ClipSource
---@field path string
---@field name? string
---@field renames? { from: string, to: string }[]
---@field humanoid? gait.JointCorrection[]
---@field fills_gaps? boolean its clips give way to those that the rig has

---@class gait.ModelFacts
---@field triangles integer
---@field min gait.Vec
---@field max gait.Vec
---@field height number of a rig
---@field root integer
---@field meshes integer[] the joints that hold them
---@field humanoid? { name: string, joint: integer?, found: integer? }[] `found` is what the name gives
---@field humanoid_fault? string why a rig is not one
---@field joints { name: string, parent: integer?, bone: boolean, extras: string? }[]
---@field clips { name: string, duration: number }[]

---@class gait.Rig
---@field name string of its file
---@field stamps table<string, string|false> of all that it was read from
---@field model userdata
---@field facts gait.ModelFacts
---@field clips table<string, { name: string, duration: number }>
---@field joints table<string, table>

local SPARE_RIGS = 8

local STRING, TABLE = { type = "string" }, { type = "raw_table" }
local SCALE = { type = "number", min = 1e-6, max = 1e6 }
local RIG = {
  STRING,
  file = STRING,
  scale = SCALE,
  height = { type = "number", min = 1e-3, max = 1e4 },
  yaw = { type = "number", min = -360, max = 360 },
  root = STRING,
  humanoid = TABLE,
  hide = { type = "names" },
  clips = TABLE,
  props = TABLE,
}
local CLIPS = { STRING, file = STRING, name = STRING, joints = TABLE, humanoid = TABLE }
local PROP = {
  STRING,
  file = STRING,
  joint = STRING,
  position = { type = "vec" },
  rotation = { type = "quat" },
  scale = SCALE,
}

--- Rigs that some world still uses, by their spec and where its files are.
---@type table<string, gait.Rig>
local loaded = setmetatable({}, { __mode = "v" })

--- Each spec, encoded. Many characters share the one in their character file.
---@type table<gait.RigSpec, string>
local keys = setmetatable({}, { __mode = "k" })

local function shipped_names()
  local names = {}
  for _, file in ipairs(core.list_folder(files.rigs)) do
    if file:find "%.glb$" then names[file:sub(1, -5)] = true end
  end
  return names
end

--- Reads "file", { "file", ... } or { file = "file", ... }.
local function read_source(world, declarations, given, where, origin)
  local source =
    schema.check_table(declarations, type(given) == "string" and { given } or given, where, origin)
  local file = source.file or source[1]
  if not file then problem.raise(origin, "rig", "%s needs a 'file'", where) end
  source.path = portable.name(world, assets.locate(world, file, origin), file)
  source.file, source[1] = nil, nil
  return source, file
end

--- A name with no ending is that of a shipped rig.
local function is_shipped(file, origin)
  if file:find "[./]" then return false end
  local names = shipped_names()
  return names[file] or problem.unknown(origin, "shipped rig", file, names)
end

---@param name string
---@return string path its portable one
function rigs.shipped_path(name)
  return portable.in_project(".", files.join(files.rigs, name .. ".glb"))
end

local function read_corrections(given, origin)
  local corrections = {}
  for joint, name in data.sorted(given or data.EMPTY) do
    if not core.humanoid_joints[joint] then
      problem.unknown(origin, "humanoid joint", tostring(joint), core.humanoid_joints)
    end
    name = name and schema.check(STRING, name, joint, origin, "humanoid") or nil
    table.insert(corrections, { joint = joint, name = name })
  end
  return corrections[1] and corrections or nil
end

local function read_clips(world, given, origin)
  local source, file = read_source(world, CLIPS, given, "a file of clips", origin)
  if is_shipped(file, origin) then source.path = rigs.shipped_path(file) end
  source.humanoid = read_corrections(source.humanoid, origin)
  source.renames = {}
  for from, to in data.sorted(source.joints or data.EMPTY) do
    table.insert(
      source.renames,
      { from = tostring(from), to = schema.check(STRING, to, from, origin) }
    )
  end
  source.joints = nil
  return source
end

local function read_prop(world, given, origin)
  local prop, file = read_source(world, PROP, given, "a prop", origin)
  if not prop.joint then problem.raise(origin, file, "a prop needs a 'joint'") end
  return prop
end

local function read_list(world, list, key, read, origin)
  if list and not data.is_list(list) then
    problem.raise(origin, key, "'%s' must be a list: { { file = ... } }", key)
  end
  local items = {}
  for index, item in ipairs(list or items) do
    items[index] = read(world, item, origin)
  end
  return items
end

--- A copy of a spec, with each of its paths changed.
---@param spec gait.RigSpec
---@param change fun(path: string): string
---@return gait.RigSpec
function rigs.with_paths(spec, change)
  local copy = data.copy(spec)
  copy.path = copy.path and change(copy.path)
  for _, sources in ipairs { copy.clips, copy.props } do
    for _, source in ipairs(sources) do
      source.path = change(source.path)
    end
  end
  return copy
end

--- The spec with the paths at which its files are now, and a list of those, the rig's own first.
local function locate(world, spec)
  local paths = { not spec.path and files.join(files.rigs, spec.shipped .. ".glb") or nil }
  local source = rigs.with_paths(spec, function(name)
    paths[#paths + 1] = portable.path(world, name)
    return paths[#paths]
  end)
  source.path = paths[1]
  for _, path in ipairs(paths) do
    file_access.admit(world, path)
  end
  return source, paths
end

local function by_name(items)
  local named = {}
  for _, item in ipairs(items) do
    if item.name ~= "" then named[item.name] = named[item.name] or item end
  end
  return named
end

local function load_files(world, source, paths, earlier, origin)
  local stamps, model, message = assets.read(paths, earlier, core.load_rig, source)
  data.merge(world.stamps, stamps)
  if not model then problem.raise(origin, "rig", "%s", message) end
  local facts = core.describe_model(model)
  local joints = by_name(facts.joints)
  for _, standard in ipairs(facts.humanoid or data.EMPTY) do
    joints[standard.name] = facts.joints[standard.found]
  end
  return {
    name = files.name_of(paths[1]),
    stamps = stamps,
    model = model,
    facts = facts,
    clips = by_name(facts.clips),
    joints = joints,
  }
end

--- Each catalog looks at a rig's files once, and has its world watch them.
---@param catalog gait.Catalog
---@param spec gait.RigSpec
---@param origin gait.Origin?
---@return gait.Rig
function rigs.load(catalog, spec, origin)
  local world = catalog.world
  local key = keys[spec] or core.encode(world.handle, spec)
  keys[spec] = key
  if catalog.rigs[key] then return catalog.rigs[key] end
  local source, paths = locate(world, spec)
  local located_key = core.encode(world.handle, source)
  local rig = loaded[located_key]
  if not (rig and assets.are_current(rig.stamps)) then
    rig = load_files(world, source, paths, rig and rig.stamps, origin)
  end
  data.merge(world.stamps, rig.stamps)
  catalog.rigs[key], loaded[located_key] = rig, rig
  table.insert(catalog.newest_rigs, 1, rig)
  catalog.newest_rigs[SPARE_RIGS + 1] = nil
  return rig
end

---@param catalog gait.Catalog
---@param given any
---@param origin gait.Origin?
---@return gait.RigSpec|false
function rigs.read(catalog, given, origin)
  if given == false then return false end
  local world = catalog.world
  local spec, file = read_source(world, RIG, given, "rig", origin)
  if is_shipped(file, origin) then
    spec.shipped, spec.path = file, nil
  end
  if spec.height and spec.scale then
    problem.raise(origin, "height", "give a rig a 'height' or a 'scale', not both")
  end
  spec.humanoid = read_corrections(spec.humanoid, origin)
  spec.clips = read_list(world, spec.clips, "clips", read_clips, origin)
  spec.props = read_list(world, spec.props, "props", read_prop, origin)
  rigs.load(catalog, spec, origin)
  return spec
end

return rigs
