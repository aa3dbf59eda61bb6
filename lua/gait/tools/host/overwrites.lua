-- Which files a run's outputs may not replace. `gait run --trace level.obj` is an easy slip, and must
-- not cost the level.
local assets = require "gait.authoring.models.assets"
local atomic_write = require "gait.base.atomic_write"
local core = require "gait.core"
local data = require "gait.base.data"
local files = require "gait.base.files"

local overwrites = {}

--- A spec replaces no file, and sees to that itself.
local OUTPUTS = { "record", "trace", "plot", "screenshot" }

--- The endings of the files that Gait reads, and the one output that may replace each, if any.
local SOURCES = { gaitplay = "record" }
for ending in ("lua gltf glb vrm bin obj mtl fbx bvh snapshot"):gmatch "%S+" do
  SOURCES[ending] = "none"
end
for ending in ("png jpg jpeg webp tga bmp"):gmatch "%S+" do
  SOURCES[ending] = "screenshot"
end

--- The one name that a file has, or will have once it is written; nil if its folder is missing.
local function destination_of(path)
  local folder = core.real_path(files.folder_of(path))
  return core.real_path(path) or folder and files.join(folder, files.name_of(path))
end

--- Gait finds files whatever the case of their letters, and some file systems do. Hard links have one
--- stamp.
local function is_same_file(a, b)
  local stamp, destination = files.stamp(a), destination_of(a)
  return stamp and stamp == files.stamp(b)
    or destination and destination:lower() == (destination_of(b) or ""):lower()
end

--- A recording tells by its content what it may replace.
local function is_source(key, destination)
  local name = files.name_of(destination):lower()
  local owner = name == "mod.json" and "none" or SOURCES[name:match "%.(%w+)$"]
  return key ~= "record" and owner and owner ~= key and files.is_file(destination)
end

--- `users` tells what each file is already wanted for, and gains this one.
local function fault_in_output(key, path, users)
  local destination = destination_of(path)
  -- A device, such as /dev/null, can take any number.
  if core.file_info(path) == "other" then return nil end
  if not destination then return path .. ": cannot be written: there is no such folder" end
  for other, use in data.sorted(users) do
    if is_same_file(path, other) then
      return ("%s: --%s would write over %s"):format(path, key, use)
    end
  end
  if is_source(key, destination) then
    return ("%s: --%s would write over it; name a file for the output"):format(path, key)
  end
  users[path] = "the output of --" .. key
  local pending, message = atomic_write.open(path)
  if pending then pending.discard() end
  return message
end

--- With those that it has looked for in vain, as an output would then be taken for one.
local function inputs_of(handle)
  local world = core.record(handle, "world")
  return data.merge(assets.stamps(world), world.catalog.modules.texts)
end

local function fault_in_reading(key, path, inputs)
  for input in data.sorted(inputs) do
    if is_same_file(path, input) then
      local cause = files.stamp(path) and "it is there already" or "its name is taken"
      return ("%s: %s; --%s would write over %s, which the scene reads"):format(
        path,
        cause,
        key,
        input
      )
    end
  end
end

--- Finds an output that would be lost or would lose something: before a run that may be long, and
--- again once a world has read its files.
---@param options table
---@param world? gait.World
---@return string? message
function overwrites.find(options, world)
  local users, inputs = {}, world and inputs_of(world) or data.EMPTY
  if options.input then users[options.input] = "the input" end
  if options.spec then users[options.spec] = "the output of --spec" end
  for _, key in ipairs(OUTPUTS) do
    local path = options[key]
    local fault = path
      and (fault_in_reading(key, path, inputs) or fault_in_output(key, path, users))
    if fault then return fault end
  end
end

return overwrites
