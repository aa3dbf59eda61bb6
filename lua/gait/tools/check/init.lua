-- Finds set-up mistakes without anyone's playing. docs/check.md lists them.
local Findings = require "gait.tools.check.findings"
local animation = require "gait.authoring.character.animation"
local check_world = require "gait.tools.check.world"
local core = require "gait.core"
local data = require "gait.base.data"
local definitions = require "gait.authoring.scripts.definition"
local files = require "gait.base.files"
local kinds = require "gait.authoring.scripts.kinds"
local scenes = require "gait.world.scene"
local worlds = require "gait.world"

local check = { format = Findings.format }

---@class gait.CheckOptions
---@field mods? string[] beyond the project's own

--- One run of the check.
---@class gait.CheckRun
---@field findings gait.Findings
---@field mods string[]
---@field seen table<string, true> the real paths of the scripts that a scene has used

local MAX_DEPTH = 8

--- By the name of a folder of scripts.
local KINDS = {}
for kind, declared in pairs(kinds) do
  if declared.folder then KINDS[declared.folder] = kind end
end

local function options_for(run, path, level, advice)
  local function on_error(message) run.findings:add_raised(message, path, level, advice) end
  return { mods = run.mods, threads = 1, on_error = on_error }
end

local function check_scene(run, path)
  local world = worlds.for_scene(path, options_for(run, path))
  world.origins = {}
  core.enter(world.handle, scenes.build, world)
  for _, scripts in next, world.catalog.scripts do
    for _, script in next, scripts do
      if script.path then run.seen[core.real_path(script.path)] = true end
    end
  end
  check_world(world, run.findings)
end

--- A character that has nothing but the script.
local function try_alone(world, kind, name)
  local handle = world.handle
  handle:box { center = { 0, -0.5, 0 }, size = { 100, 1, 100 } }
  local character = handle:character {
    kind == "character" and name or nil,
    movement = kind == "movement" and name or nil,
    abilities = kind == "ability" and { name } or nil,
    input_map = kind == "input_map" and name or nil,
  }
  if kind == "view" then handle:camera { character = character, view = name } end
  return character
end

--- The scripts folder that a file is in, and the project or mod that has that folder.
local function home_of(path)
  local folder = files.folder_of(path)
  local scripts = KINDS[files.name_of(core.real_path(folder))] and files.parent_of(folder) or folder
  for _ = 1, MAX_DEPTH do
    if files.name_of(core.real_path(folder)) == "scripts" then
      return folder, files.parent_of(folder)
    end
    folder = files.parent_of(folder)
  end
  return scripts, scripts
end

local function is_mod(folder) return files.is_file(files.find_in(folder, "mod.json")) end

--- A world with the project's scripts and mods, and no scene. A mod outside a `mods` folder is tried
--- on the project in the working folder.
local function world_for(run, path, scripts, owner)
  local options = options_for(run, path, "warning", ", when tested alone on a default character")
  if is_mod(owner) then
    local parent = files.parent_of(owner)
    options.mods = data.merge({}, run.mods, { [#run.mods + 1] = owner })
    owner = files.name_of(core.real_path(parent)):lower() == "mods" and files.parent_of(parent)
      or "."
    scripts = files.join(owner, "scripts")
  end
  local world = worlds.create(options, "gait check", { scripts }, owner)
  world.origins = {}
  return world
end

local function check_script(run, path)
  if run.seen[core.real_path(path)] then return end
  local world = world_for(run, path, home_of(path))
  local name, folder = files.name_of(path):sub(1, -5), core.real_path(files.folder_of(path))
  local definition = definitions.of(world.catalog.modules:run(path))
  local kind = KINDS[files.name_of(folder)] or definition and definition.kind
  if not (kind and kinds[kind].folder) then return end
  local script = world.catalog:load(kind, name, path)
  if kind == "animator" then return animation.lists_of(world.catalog, script, {}) end
  local character = try_alone(world, kind, name)
  for _, made in ipairs { character, character.camera } do
    world.origins[made] = script.definition.origin
  end
  check_world(world, run.findings)
end

local function check_mod(run, folder) check_world(world_for(run, folder, nil, folder), run.findings) end

local function gather_file(path, found)
  if files.name_of(path):lower():find "^mod%." and is_mod(files.folder_of(path)) then
    return table.insert(found.mods, files.folder_of(path))
  end
  local is_script = path:lower():find "%.lua$"
    and files.is_file(path)
    and not (files.read_source(path) or ""):find "gait[\"')]*%.scene%f[^%w_]"
  table.insert(is_script and found.scripts or found.scenes, path)
end

local function gather_files(folder, found)
  for _, path in ipairs(files.scripts_under(folder, MAX_DEPTH)) do
    if not files.is_folder(path) then gather_file(path, found) end
  end
end

--- Adds what a path stands for to the lists of scenes, mods and other scripts.
local function gather(path, found)
  if not files.is_folder(path) then return gather_file(path, found) end
  local scene_folder, scripts = files.join(path, "scenes"), files.join(path, "scripts")
  if is_mod(path) then table.insert(found.mods, path) end
  if files.is_folder(scene_folder) or files.is_folder(scripts) then
    gather_files(scene_folder, found)
    gather_files(scripts, found)
    local installed = files.find_in(path, "mods")
    for _, name in ipairs(core.list_folder(installed)) do
      local folder = files.join(installed, name)
      if files.is_folder(folder) then gather(folder, found) end
    end
  elseif not is_mod(path) then
    gather_files(path, found)
  end
end

local function check_each(run, paths, check_one)
  for _, path in ipairs(paths) do
    local done, raised = pcall(check_one, run, path)
    if not done then run.findings:add_raised(raised, path) end
  end
end

--- Checks scenes, scripts, models, mods, projects and folders of any of those. Scripts that no scene
--- among them uses are tried alone.
---@param paths string[]
---@param options? gait.CheckOptions
---@return gait.Finding[] findings by file and line
---@return integer files how many were checked
function check.paths(paths, options)
  local run = { findings = Findings.new(), mods = options and options.mods or {}, seen = {} }
  local found = { scenes = {}, mods = {}, scripts = {} }
  for _, path in ipairs(paths) do
    gather(path, found)
  end
  check_each(run, found.scenes, check_scene)
  check_each(run, found.mods, check_mod)
  check_each(run, found.scripts, check_script)
  return run.findings:list(), #found.scenes + #found.mods + #found.scripts
end

return check
