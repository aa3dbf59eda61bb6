-- The command-line arguments that commands share. The build reads their declarations before there is
-- a native module, so the library is required only where it is used.
local arguments = {}

local MAX_THREADS = 256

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
  command:option("--rig", "Give the player this model, fitted to its height."):argname "FILE"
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
  if not require("gait.base.files").stamp(path) then return nil, path .. ": no such file" end
  return path
end

return arguments
