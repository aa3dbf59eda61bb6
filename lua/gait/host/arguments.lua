-- The command-line arguments that commands share. The build reads their declarations before there is
-- a native module, so the library is required only where it is used.
local arguments = {}

local MAX_THREADS = 256

--- A spec replaces no file, and a recording only another recording; they see to that themselves.
local OUTPUTS = { "record", "trace", "plot", "screenshot" }

--- The endings of the files that Gait reads.
local SOURCES =
  { lua = true, gltf = true, glb = true, vrm = true, obj = true, fbx = true, gaitplay = true }

--- A converter for argparse.
---@param option string
---@param min integer
---@param max integer
---@return fun(text: string): integer?, string?
function arguments.whole_number(option, min, max)
  return function(text)
    local number = math.tointeger(tonumber(text))
    if number and number >= min and number <= max then return number end
    return nil, ("%s takes a whole number from %d to %d, not '%s'"):format(option, min, max, text)
  end
end

---@param command table an argparse command
function arguments.declare_mods(command)
  command:option("--mod", "Load a mod's folder too. May be repeated."):argname("DIR"):count "*"
end

---@param command table an argparse command
function arguments.declare(command)
  command
    :argument(
      "scene",
      "A Lua file, a scene's name, or a model file. (default: main, or playground)"
    )
    :args "?"
  command
    :option("--threads", "How many threads move characters. (default: one for each core)")
    :argname("N")
    :convert(arguments.whole_number("--threads", 1, MAX_THREADS))
  arguments.declare_mods(command)
  command:option("--record", "Write a recording of the play."):argname "FILE.gaitplay"
  command:option("--trace", "Write the player's state on every tick."):argname "FILE.csv"
end

--- The file that the scene argument means.
---@param scene string?
---@return string? path
---@return string? message
function arguments.scene_file(scene)
  local found, path = pcall(require("gait.world.scene").locate, scene)
  if not found then return nil, path end
  if not require("gait.files").stamp(path) then return nil, path .. ": no such file" end
  return path
end

--- The one name that a file has, or will have once it is written; nil if its folder is missing.
local function destination_of(path)
  local core, files = require "gait.core", require "gait.files"
  local folder = core.real_path(files.folder_of(path))
  return core.real_path(path) or folder and files.join(folder, files.name_of(path))
end

--- `users` tells what each file is already wanted for, and gains this one.
local function fault_in_output(key, path, users)
  local kind, destination = require("gait.core").file_info(path), destination_of(path)
  if not destination then return "cannot be written: there is no such folder" end
  if users[destination] then return ("--%s would write over %s"):format(key, users[destination]) end
  if kind == "file" and key ~= "record" and SOURCES[path:lower():match "%.(%a+)$"] then
    return ("--%s would write over it; name a file for the output"):format(key)
  end
  -- A device, such as /dev/null, can take any number.
  if kind ~= "other" then users[destination] = "the output of --" .. key end
end

--- Finds, before a run that may be long, an output that would be lost or would lose something.
--- `gait run --trace level.obj` is an easy slip, and must not cost the level.
---@param options table
---@return string? message
function arguments.fault_in_outputs(options)
  local input = options.input and destination_of(options.input)
  local users = input and { [input] = "the input" } or {}
  for _, key in ipairs(OUTPUTS) do
    local fault = options[key] and fault_in_output(key, options[key], users)
    if fault then return options[key] .. ": " .. fault end
  end
end

return arguments
