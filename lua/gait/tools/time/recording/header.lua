-- How a recording's world was loaded, and finding its scene again from any folder.
local core = require "gait.core"
local data = require "gait.base.data"
local files = require "gait.base.files"
local portable = require "gait.authoring.portable"
local scenes = require "gait.world.scene"
local simulation_version = require "gait.tools.time.simulation_version"
local tuning = require "gait.world.tuning"
local worlds = require "gait.world"

local headers = {}

--- Its paths lead from the working folder. As it is stored, they are portable names.
---@class gait.RecordingHeader
---@field scene? string for gait.load
---@field options gait.WorldOptions for gait.load: those that affect play and are not the defaults
---@field mods string[] as in those
---@field release string
---@field simulation? integer the simulation version; format 1 has none
---@field starts_as_loaded? boolean nothing had happened since the scene's setup

local NUMBERS = { "tick_rate", "gravity", "seed" }

local function mapped(list, change)
  local changed = {}
  for index, item in ipairs(list or changed) do
    changed[index] = change(item)
  end
  return changed[1] and changed or nil
end

--- The options that affect play, with each of their paths changed.
local function with_paths(options, change)
  local changed = {
    mods = mapped(options.mods, change),
    scripts = mapped(options.scripts, change),
    rig = options.rig and change(options.rig),
    tuning = options.tuning and change(options.tuning),
  }
  for _, key in ipairs(NUMBERS) do
    changed[key] = options[key] ~= worlds.DEFAULTS[key] and options[key] or nil
  end
  return changed
end

--- A scene goes by its name where that finds it, so that a shipped one is found on any machine.
local function header_for(scene, project, options, versions)
  local name = scene and files.name_of(scene):match "^([^.]*)%.lua$"
  local is_named = name and select(2, pcall(scenes.locate, name)) == scene
  local needs_project = scene and scenes.project(scene, project) ~= scenes.project(scene)
  options.project = needs_project and project or nil
  return {
    scene = is_named and name or scene,
    options = options,
    mods = options.mods or {},
    release = versions.release,
    simulation = versions.simulation,
    starts_as_loaded = versions.starts_as_loaded,
  }
end

local VERSIONS = { release = core.version, simulation = simulation_version }

local function options_of(record, change)
  local options, project = data.merge({}, record.options), record.project
  if project and options.tuning == files.find_in(project, tuning.FILE) then options.tuning = nil end
  return with_paths(options, change)
end

--- What another world needs in order to play this one's frames.
---@param world gait.World
---@return gait.RecordingHeader
function headers.of(world)
  local record = core.record(world, "world")
  return header_for(record.scene_path, record.project, options_of(record, tostring), VERSIONS)
end

local function folder_of_recording(path) return files.folder_of(core.real_path(path) or path) end

--- The same, as it is stored in a recording.
---@param world gait.World
---@param path string the recording's
---@return table
function headers.stored(world, path)
  local record = core.record(world, "world")
  local project = record.project or "."
  local function name_of(file)
    return portable.in_project(
      project,
      file,
      files.is_absolute(file) and core.real_path(file) or file
    )
  end
  return data.merge({ mods = {} }, options_of(record, name_of), VERSIONS, {
    scene = record.scene_path and name_of(record.scene_path),
    project = files.relative(project, folder_of_recording(path)),
    starts_as_loaded = world:hash() == record.loaded_hash,
  })
end

local function add_with_parents(folders, folder)
  folder = core.real_path(folder)
  while folder and not data.index_of(folders, folder) do
    folders[#folders + 1], folder = folder, files.folder_of(folder)
  end
end

--- Where the project may be, the likeliest first. Format 1 does not say where it was.
local function possible_projects(stored, path)
  local folders, beside = {}, folder_of_recording(path)
  if not stored.project then add_with_parents(folders, beside) end
  add_with_parents(folders, ".")
  add_with_parents(folders, beside)
  local as_made = stored.project and core.real_path(files.join(beside, stored.project))
  if as_made and files.is_folder(as_made) then table.insert(folders, 1, as_made) end
  return mapped(
    folders,
    function(folder)
      return files.really_within(folder, ".") and files.relative(folder, ".") or folder
    end
  ) or {}
end

--- The first of those that have the scene and the most of the other files.
local function best_project(folders, scene, content_hashes)
  local best, best_count = nil, -1
  for _, folder in ipairs(folders) do
    local count = (not scene or files.is_file(portable.path_in_project(folder, scene))) and 0 or -1
    for name, content_hash in next, count == 0 and content_hashes or data.EMPTY do
      if content_hash and files.is_file(files.join(folder, name)) then count = count + 1 end
    end
    if count > best_count then
      best, best_count = folder, count
    end
  end
  return best
end

--- The names that a scene may now have, the likeliest first. A model, or any scene of format 1, was
--- named from the working folder, which may have been above what has since moved.
local function possible_names(scene)
  -- In format 1, a bare name is of the project's scene or a shipped one.
  if not scene:find "[./]" then return { ("scenes/%s.lua"):format(scene) } end
  local names = {}
  repeat
    names[#names + 1] = scene
    scene = not scene:find "^scenes/[^/]*$" and scene:match "/(.*)"
  until not scene
  return names
end

--- Returns the project's folder and the scene, or a guess if that is nowhere to be found.
local function find_scene(stored, path, content_hashes)
  local folders, scene = possible_projects(stored, path), stored.scene
  if not scene then return best_project(folders, nil, content_hashes) or ".", nil end
  local names = possible_names(scene)
  for _, name in ipairs(names) do
    local project = best_project(folders, name, content_hashes)
    if project then return project, portable.path_in_project(project, name) end
  end
  local is_known, known = pcall(scenes.locate, scene)
  return ".", portable.path_in_project(".", is_known and known or names[1])
end

--- A stored header, with the paths at which its files are now.
---@param stored table
---@param path string the recording's
---@param content_hashes gait.ContentHashes? of the files that it read
---@param chosen? string the path of a scene to play instead of its own
---@return gait.RecordingHeader
function headers.locate(stored, path, content_hashes, chosen)
  local folder, scene = find_scene(stored, path, content_hashes)
  if chosen and stored.project then folder = scenes.project(chosen, folder) end
  local options = with_paths(
    stored,
    function(name) return portable.path_in_project(folder, name) end
  )
  return header_for(chosen or scene, folder, options, stored)
end

---@param header gait.RecordingHeader
---@return string? difference how the Gait that made it differs from this one, if it does
function headers.other_version(header)
  if header.release ~= core.version then
    return ("another release of Gait (%s; this is %s)"):format(header.release, core.version)
  elseif not header.simulation then
    return "an earlier release of Gait"
  elseif header.simulation ~= simulation_version then
    local format = "another build of Gait (simulation version %d; this has %d)"
    return format:format(header.simulation, simulation_version)
  end
end

return headers
