-- Making a world.
local Catalog = require "gait.scripting.catalog"
local Roster = require "gait.world.roster"
local abilities = require "gait.character.abilities"
local cameras = require "gait.world.cameras"
local core = require "gait.core"
local data = require "gait.data"
local events = require "gait.world.events"
local faults = require "gait.scripting.faults"
local files = require "gait.files"
local hoards = require "gait.scripting.hoards"
local instances = require "gait.scripting.instance"
local mods = require "gait.mods"
local pending = require "gait.world.pending"
local problem = require "gait.problem"
local scenes = require "gait.world.scene"
local schema = require "gait.schema"
local tuning = require "gait.tuning"

require "gait.world.methods"
require "gait.world.probe"

local worlds = {}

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
---@field origins? table<table, gait.Origin> where each record was made, kept only for a check
---@field catalog gait.Catalog
---@field code any[] the hooks below, then the callbacks that the simulation calls
---@field next_code integer
---@field free_code integer[]
---@field characters gait.Roster
---@field bodies gait.Roster
---@field cameras gait.CameraRecord[]
---@field players gait.Player[]
---@field controls table<string, number> those that are not at rest
---@field scene? gait.Instance
---@field scene_path? string
---@field options table what it was made with
---@field journals? table<gait.Journal, true>
---@field probe? gait.Probe
---@field builds integer how often the scene's setup has run
---@field level_scene? gait.Definition
---@field building? gait.Building while the scene's setup runs
---@field labels table[]
---@field listening gait.Instance[]
---@field observers? gait.Observer[]
---@field payloads table<integer, table> the arguments of events on their way
---@field last_payload integer
---@field delivering? boolean
---@field sender? gait.Origin of the event that is being delivered, where it may be blamed
---@field added? table what the newest call has added, and how to take each back
---@field pending gait.Change[]
---@field last_round? boolean of the pending changes, so any more are cut off
---@field timed table<gait.Instance, true>
---@field next_timer number no timer is due before this time
---@field unreported string[]
---@field assets table<string, gait.Asset> by path
---@field spare_assets gait.Asset[] those whose models are to be let go
---@field mesh_sources table<integer, gait.MeshSource> by the hash of a mesh
---@field animator_lists table<string, { content: string, lists: gait.AnimatorLists }> by script
---@field animations table<gait.Rig, table<gait.AnimatorLists, gait.Animation>> with weak keys
---@field stamps table<string, string|false> of the model files that a reload watches
---@field boolean_parameters table<string, true> the animator parameters that are declared as such
---@field given_parameters table<string, boolean> those that have been set: whether ever to a boolean
---@field failed? gait.FailedReload
---@field reloads integer
---@field revision integer

local OPTIONS = {
  tick_rate = { type = "number", min = 1, max = 10000, default = 60 },
  gravity = { type = "number", min = 0, max = 1e4, default = 9.81 },
  threads = { type = "integer", min = 1, max = 256 },
  seed = { type = "integer", default = 1 },
  scripts = { type = "names", default = {} },
  mods = { type = "names", default = {} },
  tuning = { type = "string", optional = true },
  on_error = { type = "function" },
  keep_models = { type = "boolean", default = false },
}

--- In the order of src/script/runtime/entry.h.
local function hooks()
  return {
    scenes.begin_tick,
    cameras.rotate_all,
    cameras.place_all,
    pending.flush,
    events.deliver,
    abilities.toggled,
    function(self, message, ran_away)
      faults.suspend(instances.of(self) --[[@as gait.Instance]], message, ran_away)
    end,
    faults.report,
    false,
  }
end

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
  if options.tuning == nil then options.tuning = project and files.find_in(project, tuning.FILE) end
  local world = {
    options = options,
    seed = options.seed,
    on_error = options.on_error,
    folders = folders_for(options.scripts, scene_folders),
    project = project,
    mod_folders = options.mods,
    tuning_path = options.tuning or nil,
    tuning_edits = {},
    code = hooks(),
    free_code = {},
    cameras = {},
    players = {},
    controls = {},
    labels = {},
    listening = {},
    payloads = {},
    last_payload = 0,
    pending = {},
    timed = {},
    next_timer = math.huge,
    unreported = {},
    assets = {},
    spare_assets = {},
    mesh_sources = {},
    animator_lists = {},
    animations = setmetatable({}, { __mode = "k" }),
    stamps = {},
    boolean_parameters = { moving = true, grounded = true, aiming = true },
    given_parameters = {},
    builds = 0,
    reloads = 0,
    revision = 0,
  }
  world.roots = roots_of(world.folders, project)
  world.next_code = #world.code + 1
  local threads = options.threads or core.cores()
  world.handle =
    core.world(world, world.code, options.tick_rate, options.gravity, threads, options.seed)
  world.characters, world.bodies = Roster.new(world, "character"), Roster.new(world, "body")
  world.catalog = Catalog.new(world)
  hoards.watch(world)
  mods.load(world.catalog)
  tuning.load(world.catalog)
  return world
end

---@param options? gait.WorldOptions
---@return gait.World
function worlds.new(options) return worlds.create(options, "gait.world", {}).handle end

--- A world whose scene has yet to be built.
---@param path string
---@param options? gait.WorldOptions
---@return gait.WorldRecord
function worlds.for_scene(path, options)
  local world = worlds.create(options, "gait.load", scenes.folders(path), scenes.project(path))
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
