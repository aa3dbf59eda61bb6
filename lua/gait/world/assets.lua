-- Model files, read once for as long as they do not change.
local core = require "gait.core"
local data = require "gait.data"
local files = require "gait.files"
local problem = require "gait.problem"
local reach = require "gait.scripting.reach"

local assets = {}

---@class gait.Asset
---@field stamp string|false
---@field model? userdata
---@field meshes table<string, integer> hashes, by scale and nodes

local function resolve(world, path, origin)
  if not origin then return path end
  local beside = files.join(files.folder_of(origin.file), path)
  if world.catalog.modules.texts[origin.file] then return beside end
  return not files.is_file(path) and files.is_file(beside) and beside or path
end

--- Where a path leads, if that is somewhere its author may name. In a script it is relative to that
--- file. In the program that embeds Gait it is relative to the working folder, or failing that to the
--- program's file.
---@param world gait.WorldRecord
---@param path string
---@param origin? gait.Origin
---@return string
function assets.locate(world, path, origin)
  origin = origin or problem.here()
  path = resolve(world, path, origin)
  reach.check(world, path, origin)
  return path
end

---@param world gait.WorldRecord
---@param path string
---@return userdata
function assets.model(world, path)
  local asset, stamp = world.assets[path], files.stamp(path)
  if world.building then world.stamps[path] = stamp end
  if not asset or asset.stamp ~= stamp or not asset.model then
    asset = { stamp = stamp, meshes = {} }
    world.assets[path] = asset
    local message
    asset.model, message = core.load_model(path)
    if not asset.model then problem.raise(nil, "file", "%s", message) end
  end
  return asset.model
end

--- The collision mesh of a model file, or of some of its nodes, by its hash.
---@param world gait.WorldRecord
---@param path string
---@param scale number
---@param nodes? integer[]
---@return integer
function assets.mesh(world, path, scale, nodes)
  local model, key = assets.model(world, path), core.encode(world.handle, { scale + 0.0, nodes })
  local meshes = world.assets[path].meshes
  if not meshes[key] then
    model = nodes and core.model_subset(model, data.set(nodes)) or model
    local hash, message = core.add_model_mesh(world.handle, model, scale)
    if not hash then problem.raise(nil, "file", "%s: %s", path, message) end
    meshes[key], world.models[hash] = hash, model
  end
  return meshes[key]
end

return assets
