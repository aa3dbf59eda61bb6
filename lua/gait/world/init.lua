-- Making a world.
local Catalog = require "gait.authoring.scripts.catalog"
local core = require "gait.core"
local data = require "gait.base.data"
local files = require "gait.base.files"
local memory_attribution = require "gait.authoring.scripts.memory_attribution"
local library = require "gait.world.library"
local mods = require "gait.authoring.mods"
local new_record = require "gait.authoring.world_record"
local archetypes = require "gait.authoring.character.archetypes"
local problem = require "gait.base.problem"
local scenes = require "gait.world.scene"
local schema = require "gait.base.schema"
local tuning = require "gait.world.tuning"

require "gait.world.methods"
require "gait.world.profiler"

local worlds = {}

--- What the library keeps of a world: its files and their code. All that play changes is the core's.
---@class gait.WorldRecord
---@field handle gait.World
---@field seed integer
---@field on_error? fun(message: string)
---@field folders string[] where scripts are looked for
---@field project? string the folder of the scene's project
---@field roots string[] the folders in which scripts that are not a mod's may name files
---@field mod_folders string[] beyond those in the project's mods/
---@field tuning_path? string
---@field tuning_edits gait.SheetValues those not saved, each a list of one value or none
---@field follows_tuning? boolean it is a server's, and cannot be changed here
---@field own_files table<string, true> see gait.authoring.scripts.file_access
---@field origins? table<any, gait.Origin> where each handle's object was made, kept only for a check
---@field catalog gait.Catalog
---@field scene? gait.Preset
---@field scene_path? string
---@field options table what it was made with
---@field journals? table<gait.Journal, true>
---@field profiler? gait.Profiler
---@field loaded_hash? string as its scene's setup first left it
---@field builds integer how often the scene's setup has run
---@field scene_meshes? string the hashes of those that a client holds for the server's bodies
---@field level_scene? gait.Definition
---@field building? gait.Building while the scene's setup runs
---@field players table<integer, gait.Character> by number: those who have joined and not left
---@field player_templates? gait.PlayerTemplate[] of a scene with no `spawn`, once one has joined or left
---@field labels table[]
---@field observers? gait.Observer[]
---@field added? table what the newest call has added, and how to take each back
---@field last_change? gait.Origin of a chain of changes that is being cut off
---@field offenders gait.Holder[] to be stopped at the end of the phase
---@field unreported string[]
---@field assets table<string, gait.Asset> by path
---@field spare_assets gait.Asset[] those whose models are to be let go
---@field mesh_sources table<integer, gait.MeshSource> by the hash of a mesh
---@field supply_mesh? fun(hash: integer, source: gait.MeshFile?, shape: string): integer? replaces `assets.load_again`
---@field old_meshes integer how many of those there were when they were last gone through
---@field new_meshes integer how many have been made since
---@field animator_lists table<string, { content: string, lists: gait.AnimatorLists }> by script
---@field animations table<gait.Rig, table<gait.AnimatorLists, gait.Animation>> with weak keys
---@field stamps table<string, string|false> of the model files that a reload watches
---@field failed? gait.FailedReload
---@field reloads integer
---@field scratch? gait.ScratchRecord where its links are proved, until its catalog changes
---@field closer? table see gait.authoring.closing

local OPTIONS = {
  tick_rate = data.merge({ default = 60 }, core.world_fields.tick_rate),
  gravity = data.merge({ default = 9.81 }, core.world_fields.gravity),
  threads = { type = "integer", min = 1, max = 256 },
  seed = { type = "integer", default = 1 },
  scripts = { type = "names", default = {} },
  mods = { type = "names", default = {} },
  rig = { type = "string" },
  project = { type = "string" },
  tuning = { type = "string", optional = true },
  on_error = { type = "function" },
  keep_models = { type = "boolean", default = false },
}
worlds.OPTIONS = OPTIONS

worlds.DEFAULTS = schema.options(OPTIONS, nil, "gait.world")

local function folders_for(given, more)
  local folders = {}
  for _, folder in ipairs(given) do
    if not files.is_folder(folder) then
      problem.raise(nil, folder, "the scripts folder '%s' is not there", folder)
    end
    folders[#folders + 1] = folder
  end
  for _, folder in ipairs(more) do
    if files.is_folder(folder) and not data.index_of(folders, folder) then
      folders[#folders + 1] = folder
    end
  end
  folders[#folders + 1] = files.join(files.home, "scripts")
  return folders
end

local function roots_of(folders, project)
  local roots = { project }
  for _, folder in ipairs(folders) do
    local is_scripts = files.name_of((folder:gsub("/$", ""))) == "scripts"
    roots[#roots + 1] = is_scripts and files.join(folder, "..") or folder
  end
  return roots
end

---@param given table? the options of `gait.world`
---@param where string what errors call them
---@param scene_folders string[] of scripts, searched after those given
---@param project? string
---@return gait.WorldRecord
function worlds.create(given, where, scene_folders, project)
  local options = schema.options(OPTIONS, given, where)
  if options.project and not files.is_folder(options.project) then
    problem.raise(nil, "project", "the project folder '%s' is not there", options.project)
  end
  if options.tuning == nil then options.tuning = project and files.find_in(project, tuning.FILE) end
  local world = new_record {
    options = options,
    seed = options.seed,
    on_error = options.on_error,
    folders = folders_for(options.scripts, scene_folders),
    project = project,
    mod_folders = options.mods,
    tuning_path = options.tuning or nil,
  }
  world.roots = roots_of(world.folders, project)
  local threads = options.threads or core.cores()
  world.handle =
    core.world(world, library, options.tick_rate, options.gravity, threads, options.seed)
  world.catalog = Catalog.new(world)
  memory_attribution.watch(world)
  mods.load(world.catalog)
  tuning.load(world.catalog)
  archetypes.invalidate(world)
  return world
end

---@param options? gait.WorldOptions
---@return gait.World
function worlds.new(options)
  if schema.options(OPTIONS, options, "gait.world").project then
    problem.raise(nil, "project", "only a scene is played in a project; use gait.load")
  end
  return worlds.create(options, "gait.world", {}).handle
end

--- A world whose scene has yet to be built.
---@param path string
---@param options? gait.WorldOptions
---@return gait.WorldRecord
function worlds.for_scene(path, options)
  local project = scenes.project(path, schema.options(OPTIONS, options, "gait.load").project)
  local world = worlds.create(options, "gait.load", scenes.folders(path, project), project)
  world.scene_path = path
  return world
end

---@param scene? string
---@param options? gait.WorldOptions
---@return gait.World
function worlds.load(scene, options)
  local path =
    scenes.locate(scene ~= nil and schema.check({ type = "string" }, scene, "scene") or nil)
  local world = worlds.for_scene(path, options)
  core.enter(world.handle, scenes.build, world)
  local is_plain, hash = pcall(world.handle.hash, world.handle)
  world.loaded_hash = is_plain and hash or nil
  return world.handle
end

--- A second world from the same scene and options. Its scripts' faults are raised.
---@param handle gait.World
---@return gait.World
function worlds.twin(handle)
  local world = core.record(handle, "world")
  local options = data.merge({}, world.options)
  options.on_error, options.keep_models = nil, nil
  return world.scene_path and worlds.load(world.scene_path, options) or worlds.new(options)
end

return worlds
