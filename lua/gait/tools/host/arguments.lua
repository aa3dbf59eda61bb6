-- The command-line arguments that commands share. The build reads their declarations before there is
-- a native module, so the library is required only where it is used.
local arguments = {}

local MAX_THREADS, MAX_TICKS, MAX_LAG = 256, 1000000000, 2000

arguments.DEFAULT_PORT, arguments.MAX_PORT = 7777, 65535

--- What a client cannot do: its server decides what happens, and who looks like what.
local OFFLINE_ONLY = { "rig", "record", "input", "unchecked", "spec" }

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

---@return fun(text: string): number?, string?
local function number_up_to(option, max)
  return function(text)
    local number = tonumber(text)
    if number and number >= 0 and number <= max then return number end
    return nil, ("%s takes a number from 0 to %d, not '%s'"):format(option, max, text)
  end
end

--- A converter for argparse.
---@param text string
---@return string? host
---@return string? message
function arguments.host(text)
  local is_name = text:find "^[%w_][%w_.-]*$" and text:find "%a"
  local parts = { text:match "^(%d+)%.(%d+)%.(%d+)%.(%d+)$" }
  local is_number = parts[1] ~= nil
  for _, part in ipairs(parts) do
    is_number = is_number and tonumber(part) <= 255
  end
  if is_name or is_number then return text end
  return nil, ("'%s' is neither a host's name nor an IPv4 address, such as 127.0.0.1"):format(text)
end

local function server_address(text)
  local name, digits = text:match "^(.*):(.*)$"
  local port = digits and digits:find "^%d+$" and math.tointeger(tonumber(digits))
  if digits and not (port and port >= 1 and port <= arguments.MAX_PORT) then
    return nil, ("--join takes HOST:PORT, with a port from 1 to 65535, not '%s'"):format(text)
  end
  local host, message = arguments.host(name or text)
  if not host then return nil, "--join takes HOST:PORT, and " .. message end
  return { host = host, port = port or arguments.DEFAULT_PORT }
end

---@param command table an argparse command
---@param help string
function arguments.declare_ticks(command, help)
  command
    :option("--ticks", help)
    :argname("N")
    :convert(arguments.whole_number("--ticks", 0, MAX_TICKS))
end

---@param command table an argparse command
function arguments.declare_mods(command)
  command:option("--mod", "Load a mod's folder too. May be repeated."):argname("DIR"):count "*"
end

---@param command table an argparse command
function arguments.declare_scene(command)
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
end

--- For the commands that have a player.
---@param command table an argparse command
function arguments.declare(command)
  arguments.declare_scene(command)
  command:option("--rig", "Give the player this model, fitted to its height."):argname "FILE"
  command:option("--record", "Write a recording of the play."):argname "FILE.gaitplay"
  command:option("--trace", "Write the player's state on every tick."):argname "FILE.csv"
  command
    :option("--join", "Join the gait serve at this address.")
    :argname("HOST:PORT")
    :convert(server_address)
  command
    :option("--lag", "With --join, add this much to the round trip.")
    :argname("MS")
    :convert(number_up_to("--lag", MAX_LAG))
  command
    :option("--loss", "With --join, lose this share of packets, each way.")
    :argname("PERCENT")
    :convert(number_up_to("--loss", 100))
end

--- Which of those options do not go together, if any.
---@param options table
---@return string? message
function arguments.conflict(options)
  for _, key in ipairs(options.join and OFFLINE_ONLY or { "lag", "loss" }) do
    if options[key] then
      return (options.join and "--%s cannot be used with --join" or "--%s needs --join"):format(key)
    end
  end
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
