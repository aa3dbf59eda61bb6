-- Makes recorded input fit to read: what changes nothing is left out, and long numbers are rounded.
-- Each simplification is tried, and kept only if the player still takes the same path.
local Journal = require "gait.tools.time.journal"
local core = require "gait.core"
local data = require "gait.base.data"

local simplify = {}

local TOLERANCE = 0.002 -- metres

--- One tick's input: single events, and then a value for each control or action that varies smoothly.
---@class gait.TickInput
---@field events gait.Input[]
---@field streams table<string, number>

---@param name string
---@return boolean
function simplify.is_relative(name) return (core.controls[name] or data.EMPTY).relative == true end

--- The controls and actions that are more than on or off.
local function smooth_names(frames)
  local names = {}
  for _, frame in ipairs(frames) do
    for _, input in ipairs(frame.inputs or data.EMPTY) do
      local kind, name, value = table.unpack(input)
      local control = kind == "feed" and core.controls[name]
      if control then
        names[name] = control.relative or control.position or control.analogue
      elseif kind == "input" and type(value) == "number" and value % 1 ~= 0 then
        names[name] = true
      end
    end
  end
  return names
end

local function tick_inputs_of(frames)
  local smooth, tick_inputs = smooth_names(frames), {}
  for index = 2, #frames do
    local events, streams = {}, {}
    for _, input in ipairs(frames[index].inputs or data.EMPTY) do
      local _, name, value, pad = table.unpack(input)
      if smooth[name] and (pad or 1) == 1 then
        if type(value) == "boolean" then value = value and 1 or 0 end
        streams[name] = value + (simplify.is_relative(name) and streams[name] or 0)
      else
        events[#events + 1] = input
      end
    end
    tick_inputs[index - 1] = { events = events, streams = streams }
  end
  return tick_inputs, smooth
end

--- Takes a world through one tick.
---@param world gait.World
---@param tick_input gait.TickInput
function simplify.play(world, tick_input)
  local inputs = { table.unpack(tick_input.events) }
  for name, value in data.sorted(tick_input.streams) do
    inputs[#inputs + 1] = { core.controls[name] and "feed" or "input", name, value }
  end
  Journal.play(world, { tick = 0, inputs = inputs }, true)
end

local function path_of(world, first, tick_inputs)
  Journal.play(world, first, true)
  local path = {}
  for index, tick_input in ipairs(tick_inputs) do
    simplify.play(world, tick_input)
    local player = world.player
    path[index] = player and player.position + player.forward or false
  end
  return path
end

local function same_path(a, b)
  for index, point in ipairs(a) do
    local other = b[index]
    if not (point == other or point and other and point:distance(other) < TOLERANCE) then
      return false
    end
  end
  return true
end

local function with_streams(tick_inputs, change)
  local changed = {}
  for index, tick_input in ipairs(tick_inputs) do
    local streams = {}
    for name, value in next, tick_input.streams do
      streams[name] = change(name, value)
    end
    changed[index] = { events = tick_input.events, streams = streams }
  end
  return changed
end

--- Whether the player takes the same path from one cut as from another.
---@param world gait.World it is played in, and left anywhere
---@param a gait.Frame
---@param b gait.Frame
---@param tick_inputs gait.TickInput[]
---@return boolean
function simplify.start_alike(world, a, b, tick_inputs)
  local path = path_of(world, a, tick_inputs)
  local played, other = pcall(path_of, world, b, tick_inputs)
  return played and same_path(path, other)
end

---@param world gait.World it is played in, and left anywhere
---@param frames gait.Frame[] only the first is a cut
---@return gait.TickInput[] one for each frame after the first
function simplify.tick_inputs(world, frames)
  local tick_inputs, smooth = tick_inputs_of(frames)
  if not next(smooth) then return tick_inputs end
  local path = path_of(world, frames[1], tick_inputs)
  local function try(change)
    local changed = with_streams(tick_inputs, change)
    local is_same = same_path(path, path_of(world, frames[1], changed))
    if is_same then tick_inputs = changed end
    return is_same
  end
  for needless in data.sorted(smooth) do
    try(function(name, value) return name ~= needless and value or nil end)
  end
  for digits = 2, 6 do
    local format = "%." .. digits .. "f"
    if try(function(_, value) return tonumber(format:format(value)) end) then break end
  end
  return tick_inputs
end

return simplify
