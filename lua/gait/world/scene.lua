-- A world's scene: finding its file, and running its setup and what it does for players.
local assets = require "gait.authoring.models.assets"
local blame = require "gait.authoring.scripts.blame"
local core = require "gait.core"
local data = require "gait.base.data"
local definitions = require "gait.authoring.scripts.definition"
local events = require "gait.world.events"
local faults = require "gait.authoring.scripts.faults"
local files = require "gait.base.files"
local instances = require "gait.authoring.scripts.instance"
local mods = require "gait.authoring.mods"
local presets = require "gait.authoring.scripts.presets"
local schema = require "gait.base.schema"
local setup = require "gait.world.setup"

local scenes = {}

--- Building a level may take far longer than a callback.
local SETUP_SECONDS = 5

local LINES = { type = "names" }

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

local function new_building(earlier)
  return { earlier = earlier, counts = {}, newest = {}, placed = {} }
end

local function begin_building(world)
  local earlier = {}
  for _, handle in ipairs(setup.objects(world)) do
    local key = core.setup_key(handle)
    if key then earlier[key] = handle end
    if core.type(handle) == "character" or handle.mass then events.filter(handle, made_in_play) end
  end
  events.filter(world.handle, made_in_play)
  world.labels, world.building = {}, new_building(earlier)
  return earlier
end

local function end_building(world)
  world.building = nil
  assets.release_models(world)
end

local function callbacks_of(world)
  return world.scene and world.scene.script.definition.callbacks or data.EMPTY
end

--- Calls the scene's callback of that name, if it has one. A failure is raised, and names the file.
---@return any
local function call(world, name, seconds, ...)
  local callback = callbacks_of(world)[name]
  if not callback then return nil end
  local done, result, ran_away = core.protect(world.handle, seconds, callback, ...)
  if done then return result end
  local instance = instances.of(world.handle.scene) --[[@as gait.Instance]]
  local message = blame.name(world.catalog.modules, blame.callback(instance, result, ran_away))
  local names_file = message:find "^[^\n]-:%d+:" or message:find(world.scene_path, 1, true)
  error(names_file and message or world.scene_path .. ": " .. message, 0)
end

---@param world gait.WorldRecord
---@return boolean
function scenes.has_spawn(world) return callbacks_of(world).spawn ~= nil end

--- While building.
---@return gait.Character
local function run_spawn(world, number)
  world.building.player = number
  local handle = world.handle
  local character = call(world, "spawn", SETUP_SECONDS, handle.scene, handle, number)
  if core.type(character) == "character" and not character.removed and character.input_map then
    return character
  end
  local line = debug.getinfo(callbacks_of(world).spawn, "S").linedefined
  local format = "%s:%d: `spawn` must return the player's character, with an input_map"
  error(format:format(world.scene_path, line), 0)
end

--- Gives the players' characters by number. A world starts with one player.
local function run_setup(world, is_first)
  call(world, "setup", SETUP_SECONDS, world.handle, world.handle.scene)
  if not scenes.has_spawn(world) then
    return is_first and { world.handle.player } or world.players
  end
  local players = {}
  for number in data.sorted(is_first and { true } or world.players) do
    players[number] = run_spawn(world, number)
  end
  return players
end

--- Runs setup and each player's spawn, and removes what an earlier run made and this one has not.
--- They draw the same random numbers each time, and on a reload take none from play. Inside an entry;
--- raises if it fails, leaving the world half built.
---@param world gait.WorldRecord
function scenes.build(world)
  local script, is_first = scenes.script(world), world.scene == nil
  mods.check_scene_values(world.catalog)
  scenes.follow(world, script)
  local unmatched = begin_building(world)
  local generator = core.reseed(world.handle, world.seed)
  local done, result = pcall(run_setup, world, is_first)
  end_building(world)
  if not is_first then core.reseed(world.handle, generator) end
  if not done then error(result, 0) end
  for _, handle in data.sorted(unmatched) do
    if not handle.removed then core.discard(handle) end
  end
  world.players, world.builds = result, world.builds + 1
  core.revise(world.handle)
end

--- A client's bodies and characters are the server's, so it keeps none of those that this makes. It
--- gains the scene's labels, observers, inline definitions and meshes. Inside an entry; it may raise.
---@param world gait.WorldRecord
function scenes.build_on_client(world)
  local handle, existing = world.handle, data.set(setup.objects(world))
  scenes.follow(world, scenes.script(world))
  events.filter(handle, made_in_play)
  world.labels, world.building = {}, new_building {}
  local done, message = pcall(run_setup, world, true)
  end_building(world)
  local meshes, earlier = core.meshes_in_use(handle), world.scene_meshes
  core.hold_meshes(handle, meshes, handle)
  world.scene_meshes = meshes
  if earlier then assets.release_meshes(world, earlier) end
  for _, made in ipairs(setup.objects(world)) do
    if not (existing[made] or made.removed) then core.discard(made) end
  end
  core.revise(handle)
  if not done then error(message, 0) end
end

--- For a player who joins in play. Inside an entry; if it fails, it raises and has made nothing.
---@param world gait.WorldRecord
---@param number integer
---@return gait.Character
function scenes.spawn(world, number)
  world.building = new_building {}
  local done, result = pcall(run_spawn, world, number)
  end_building(world)
  if done then return result end
  setup.remove_for_player(world, number)
  error(result, 0)
end

--- A failure is reported like any script's, and does not keep the player from leaving.
---@param world gait.WorldRecord
---@param character gait.Character
---@param number integer
function scenes.tell_of_leaving(world, character, number)
  local done, message = pcall(call, world, "leave", nil, world.handle.scene, character, number)
  if not done then faults.note(world, message) end
end

--- The lines to show to a player. A failure of `player_help` is shown in their place.
---@param world gait.WorldRecord
---@param player gait.Character?
---@return string[]
function scenes.help(world, player)
  local scene = assert(world.handle.scene)
  if not player then return scene.help end
  local done, lines = pcall(call, world, "player_help", nil, scene, player)
  if not done then return { lines:match "^[^\n]*" } end
  return schema.accept(LINES, lines or scene.help)
    or { "`player_help` must return a list of strings" }
end

return scenes
