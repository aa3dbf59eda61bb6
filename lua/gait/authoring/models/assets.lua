-- Model files and height maps, and the meshes made from them. A model is larger than its mesh and is of no
-- use to a tick, so a world lets go of it once its bodies are made.
local core = require "gait.core"
local data = require "gait.base.data"
local file_access = require "gait.authoring.scripts.file_access"
local files = require "gait.base.files"
local portable = require "gait.authoring.portable"
local problem = require "gait.base.problem"
local schema = require "gait.base.schema"

local assets = {}

local FEW_MESHES = 16

--- One version of a model file.
---@class gait.Asset
---@field path string
---@field name? string its portable one, which is slow to find for each of a level's many hulls
---@field stamps table<string, string|false> of the file, and of those that it names
---@field model? userdata
---@field was_read? boolean
---@field meshes table<string, integer> hashes, by recipe

--- What a collision mesh was made from.
---@class gait.MeshSource
---@field asset? gait.Asset
---@field is_listed? boolean instead of that: it was given as lists, in play
---@field corners? string of such a mesh's triangles
---@field is_drawn? boolean the asset is a model, in the same frame as the mesh
---@field nodes? integer[]
---@field subset? userdata the model of those nodes, once it has been asked for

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
  file_access.check(world, path, origin)
  return path
end

local function stamps_of(paths)
  local stamps = {}
  for _, path in ipairs(paths) do
    stamps[path] = files.stamp(path)
  end
  return stamps
end

---@param stamps table<string, string|false>
---@return boolean
function assets.are_current(stamps)
  for path, stamp in next, stamps do
    if files.stamp(path) ~= stamp then return false end
  end
  return true
end

--- Returns the stamps of a model's own files and of those that it turns out to name, and what `load`
--- gave. As far as it can, it takes them beforehand, so that a save during the reading is not missed.
---@param paths string[] its own
---@param earlier table<string, string|false>? what this gave for the version before
---@param load fun(source: any): userdata?, string?, string[]?
---@param source any
---@return table<string, string|false> stamps
---@return userdata? model
---@return string? message
function assets.read(paths, earlier, load, source)
  local own, before = stamps_of(paths), stamps_of(core.sorted_keys(earlier or data.EMPTY))
  local model, message, named = load(source)
  local stamps = stamps_of(model and core.model_files(model) or named or core.sorted_keys(before))
  for path in next, stamps do
    if before[path] ~= nil then stamps[path] = before[path] end
  end
  return data.merge(stamps, own), model, message
end

local function asset_at(world, path)
  local asset = world.assets[path]
  if not asset then file_access.admit(world, path) end
  if not (asset and assets.are_current(asset.stamps)) then
    asset = { path = path, stamps = asset and asset.stamps or {}, meshes = {} }
    world.assets[path] = asset
  elseif world.building then
    data.merge(world.stamps, asset.stamps)
  end
  return asset
end

--- A file that is read again for another mesh, as for a prop at many scales, is kept from then on.
local function model_of(world, asset, is_repeat)
  if asset.model then return asset.model end
  local stamps, model, message =
    assets.read({ asset.path }, asset.stamps, core.load_model, asset.path)
  asset.stamps = stamps
  if world.building then data.merge(world.stamps, stamps) end
  if not model then problem.raise(nil, "file", "%s", message) end
  if not (asset.was_read and not is_repeat or world.options.keep_models) then
    table.insert(world.spare_assets, asset)
  end
  asset.model, asset.was_read = model, true
  return model
end

--- The stamps of all the model files that a world has read, or has looked for in vain.
---@param world gait.WorldRecord
---@return table<string, string|false>
function assets.stamps(world)
  local stamps = {}
  for _, asset in next, world.assets do
    data.merge(stamps, asset.stamps)
  end
  return data.merge(stamps, world.stamps)
end

--- Good until `assets.release_models`.
---@param world gait.WorldRecord
---@param path string
---@return userdata
function assets.model(world, path) return model_of(world, asset_at(world, path)) end

local function release(holder, key)
  if holder[key] then core.release_model(holder[key]) end
  holder[key] = nil
end

--- Forgets the files of meshes that the core has let go. Doing so takes as long as there are meshes, so
--- once there are many it is done less often.
local function forget_unused(world)
  local sources, in_use, count = world.mesh_sources, {}, 0
  if world.new_meshes < world.old_meshes // FEW_MESHES then return end
  for hash, source in next, sources do
    if core.has_mesh(world.handle, hash) then
      in_use[source.asset or source], count = true, count + 1
    end
  end
  for hash, source in next, sources do
    if not core.has_mesh(world.handle, hash) then
      release(source, "subset")
      if source.asset and not in_use[source.asset] then release(source.asset, "model") end
      sources[hash] = nil
    end
  end
  world.old_meshes, world.new_meshes = count, 0
end

---@param world gait.WorldRecord
---@param hash integer
---@param source gait.MeshSource
function assets.note_source(world, hash, source)
  local earlier = world.mesh_sources[hash]
  if earlier then release(earlier, "subset") end
  world.mesh_sources[hash], world.new_meshes = source, world.new_meshes + 1
end

--- Lets go of meshes that `core.hold_meshes` has kept, and of what they were made from.
---@param world gait.WorldRecord
---@param hashes string
function assets.release_meshes(world, hashes)
  core.release_meshes(world.handle, hashes)
  world.old_meshes = 0
  forget_unused(world)
end

--- Frees the models that are not kept; in a scene's setup, that waits for its end.
---@param world gait.WorldRecord
function assets.release_models(world)
  if world.building then return end
  while world.spare_assets[1] do
    release(table.remove(world.spare_assets), "model")
  end
  if world.new_meshes > 0 then forget_unused(world) end
end

--- How a mesh is made from a file. With no `shape`, it is the triangles of a model.
---@class gait.MeshRecipe
---@field shape? "hull"|"heightfield"
---@field scale? number of a model
---@field nodes? integer[] the only ones of the model to take
---@field origin? gait.Vec of the body, in the model
---@field rotation? gait.Quat likewise
---@field spacing? number of a height map
---@field height_scale? number likewise

--- What a snapshot says of a mesh that came from a file.
---@class gait.MeshFile: gait.MeshRecipe
---@field file string
---@field stand_in? integer

local function add_from_model(world, model, source)
  if source.shape == "hull" then return core.add_model_hull(world.handle, model, source) end
  if source.shape then return core.add_model_heightfield(world.handle, model, source) end
  local subset = source.nodes and core.model_subset(model, data.set(source.nodes))
  local hash, message = core.add_model_mesh(world.handle, subset or model, source)
  if subset then core.release_model(subset) end
  return hash, message
end

local function add_from_height_map(world, asset, source)
  asset.stamps = stamps_of { asset.path }
  if world.building then data.merge(world.stamps, asset.stamps) end
  return core.add_heightmap(world.handle, asset.path, source)
end

--- The recipe for a body's keys.
---@param shape "mesh"|"hull"|"heightfield"
---@param keys { scale: number?, spacing: number?, height_scale: number? }
---@return gait.MeshRecipe
function assets.recipe(shape, keys)
  if shape == "heightfield" then
    return { shape = shape, spacing = keys.spacing or 1, height_scale = keys.height_scale or 1 }
  end
  return { shape = shape == "hull" and shape or nil, scale = keys.scale or 1 }
end

--- The hash of the mesh that a file makes; or nil and the cause, unless it is a broken model.
---@param world gait.WorldRecord
---@param path string
---@param recipe gait.MeshRecipe
---@return integer?
---@return string? message
function assets.try_mesh(world, path, recipe)
  local asset = asset_at(world, path)
  local key =
    core.encode(world.handle, data.merge({}, recipe, { scale = (recipe.scale or 1) + 0.0 }))
  local known = asset.meshes[key]
  if known and core.has_mesh(world.handle, known) then return known end
  asset.name = asset.name or portable.name(world, path, path)
  local source = data.merge({ file = asset.name }, recipe)
  local hash, message
  if recipe.spacing then
    hash, message = add_from_height_map(world, asset, source)
  else
    hash, message = add_from_model(world, model_of(world, asset, known), source)
  end
  if not hash then return nil, message end
  local is_drawn = not (recipe.spacing or recipe.origin)
  asset.meshes[key] = hash
  assets.note_source(world, hash, { asset = asset, nodes = recipe.nodes, is_drawn = is_drawn })
  return hash
end

--- As `try_mesh`, but it raises.
---@param world gait.WorldRecord
---@param path string
---@param recipe gait.MeshRecipe
---@return integer
function assets.mesh(world, path, recipe)
  local hash, message = assets.try_mesh(world, path, recipe)
  if not hash then problem.raise(nil, "file", "%s: %s", path, message) end
  return hash --[[@as integer]]
end

--- The hash of the mesh that such a file holds now.
---@param world gait.WorldRecord
---@param source gait.MeshFile
---@return integer
function assets.mesh_of_file(world, source)
  local recipe = data.merge({}, source)
  recipe.file = nil
  if not recipe.spacing then
    recipe.scale = schema.check(core.body_keys.scale, source.scale or 1, "scale")
  end
  local hash = assets.mesh(world, portable.path(world, source.file), recipe)
  assets.release_models(world)
  return hash
end

--- For a snapshot that needs a mesh which the world lacks.
---@param world gait.WorldRecord
---@param hash integer
---@param source gait.MeshFile?
---@param shape string of the body that needs it
---@return integer? stand_in
function assets.load_again(world, hash, source, shape)
  if source and source.stand_in then return source.stand_in end
  if world.supply_mesh then return world.supply_mesh(hash, source, shape) end
  if source then assets.mesh_of_file(world, source) end
end

--- The model of a mesh, with its materials. There is none if the mesh came from no model, or if the
--- model has been let go and its file is no longer as it was.
---@param world gait.WorldRecord
---@param hash integer?
---@return userdata?
function assets.model_of_mesh(world, hash)
  local source = world.mesh_sources[hash]
  local asset = source and source.is_drawn and source.asset
  if not asset then return nil end
  if not asset.model and assets.are_current(asset.stamps) then
    asset.model = core.load_model(asset.path)
  end
  if not (asset.model and source.nodes) then return asset.model end
  source.subset = source.subset or core.model_subset(asset.model, data.set(source.nodes))
  return source.subset
end

--- Some nodes of a model file, in the frame of a body that is drawn as them.
---@class gait.ModelPart
---@field file string
---@field nodes integer[]
---@field origin gait.Vec in the model
---@field rotation gait.Quat
---@field scale number

local function load_part(world, part)
  local asset, key =
    asset_at(world, portable.path(world, part.file)), core.encode(world.handle, part)
  asset.parts = asset.parts or {}
  asset.parts[key] = asset.parts[key]
    or core.model_subset(
      model_of(world, asset, true),
      data.set(part.nodes),
      part.origin,
      part.rotation,
      part.scale
    )
  return asset.parts[key]
end

--- There is none if its file cannot be read.
---@param world gait.WorldRecord
---@param part gait.ModelPart
---@return userdata?
function assets.model_of_part(world, part)
  local is_loaded, model = pcall(load_part, world, part)
  return is_loaded and model or nil
end

return assets
