-- A world's scene: finding its file, and running its setup.
local assets = require "gait.authoring.models.assets"
local blame = require "gait.authoring.scripts.blame"
local core = require "gait.core"
local data = require "gait.base.data"
local definitions = require "gait.authoring.scripts.definition"
local events = require "gait.world.events"
local files = require "gait.base.files"
local instances = require "gait.authoring.scripts.instance"
local mods = require "gait.authoring.mods"
local presets = require "gait.authoring.scripts.presets"

local scenes = {}

--- Building a level may take far longer than a callback.
local SETUP_SECONDS = 5

---@param path string
---@return boolean
local function is_lua(path) return path:lower():find "%.lua$" ~= nil end

--- The file that a scene argument means: a path, or the name of a project's scene or a shipped one.
---@param given string?
---@return string
function scenes.locate(given)
  given = given or files.is_file "scenes/main.lua" and "main" or "playground"
  if given:find "[./]" then return given end
  local names = files.scripts_in(files.join(files.home, "scenes"), files.scripts_in("scenes", {}))
  local path = names[given] or names[given:lower()]
  if path then return path end
  local format = "unknown scene '%s': there is no scenes/%s.lua%s"
  error(format:format(given, given, core.suggest(given, names)), 0)
end

local function is_shipped(folder) return core.real_path(folder) == files.join(files.home, "scenes") end

--- The folders in which a scene's own scripts may be: those of its project, and beside it.
---@param path string
---@param project string
---@return string[]
function scenes.folders(path, project)
  local folder, scripts = files.folder_of(path), files.join(project, "scripts")
  if not is_lua(path) then return { scripts } end
  if is_shipped(folder) then return { scripts, folder } end
  return { files.join(folder, "scripts"), files.join(files.parent_of(folder), "scripts"), folder }
end

--- The folder of a scene's project. A shipped scene or a model is played in any.
---@param path string
---@param chosen? string for those; by default, the working folder
---@return string
function scenes.project(path, chosen)
  local folder = files.folder_of(path)
  if not is_lua(path) or is_shipped(folder) then return chosen or "." end
  local name = files.name_of(core.real_path(folder) or folder)
  return name == "scenes" and files.parent_of(folder) or folder
end

local function load_script(world)
  local path, catalog = world.scene_path, world.catalog
  local name = files.name_of(path):gsub("%.[^.]*$", "")
  if is_lua(path) then return catalog:load("scene", name, path) end
  world.level_scene = world.level_scene or definitions.of(require "gait.world.level_scene"(path))
  return catalog:add(world.level_scene, name, name)
end

--- Brings the scene's instance up to a script, and to what the catalog sets for it.
---@param world gait.WorldRecord
---@param script gait.Script
function scenes.follow(world, script)
  world.scene = presets.new(script, script.name)
  core.set_scene(world.handle, script, world.scene.source)
end

--- Loads the scene's file into the present catalog.
---@param world gait.WorldRecord
---@return gait.Script
function scenes.script(world)
  return select(2, next(world.catalog.scripts.scene)) or load_script(world)
end

local function made_in_play(observer) return not observer.from_setup end

local function begin_building(world)
  local earlier = {}
  local made = world.handle
  for _, list in ipairs { made:bodies(), made:joints(), made:beams(), made:characters() } do
    for _, handle in ipairs(list) do
      local key = core.setup_key(handle)
      if key then earlier[key] = handle end
      if core.type(handle) == "character" or handle.mass then
        events.filter(handle, made_in_play)
      end
    end
  end
  events.filter(world.handle, made_in_play)
  world.labels, world.building = {}, { earlier = earlier, counts = {}, newest = {}, placed = {} }
  return earlier
end

--- It draws the same random numbers each time, and on a reload takes none from play.
local function run_setup(world, setup, is_first)
  local generator = core.reseed(world.handle, world.seed)
  local done, message, ran_away =
    core.protect(world.handle, SETUP_SECONDS, setup, world.handle, world.handle.scene)
  world.building = nil
  assets.release_models(world)
  if not is_first then core.reseed(world.handle, generator) end
  if done then return end
  local instance = instances.of(world.handle.scene) --[[@as gait.Instance]]
  message = blame.name(world.catalog.modules, blame.callback(instance, message, ran_away))
  local names_file = message:find "^[^\n]-:%d+:" or message:find(world.scene_path, 1, true)
  error(names_file and message or world.scene_path .. ": " .. message, 0)
end

local function nothing() end

--- Runs setup, and removes what an earlier run made and this one has not. Inside an entry; raises if
--- it fails, leaving the world half built.
---@param world gait.WorldRecord
function scenes.build(world)
  local script, is_first = scenes.script(world), world.scene == nil
  mods.check_scene_values(world.catalog)
  scenes.follow(world, script)
  local unmatched = begin_building(world)
  run_setup(world, script.definition.callbacks.setup or nothing, is_first)
  for _, handle in data.sorted(unmatched) do
    if not handle.removed then core.discard(handle) end
  end
  world.builds = world.builds + 1
  core.revise(world.handle)
end

return scenes
