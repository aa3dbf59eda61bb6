-- Makes recorded input fit to read: what changes nothing is left out, and long numbers are rounded.
-- Each simplification is tried, and kept only if the player still takes the same path.
local Journal = require "gait.tools.time.journal"
local core = require "gait.core"
local data = require "gait.base.data"

local simplify = {}

local TOLERANCE = 0.002 -- metres

--- One tick's input: single events, and then a value for each control or action that varies smoothly.
---@class gait.Beat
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

local function beats_of(frames)
  local smooth, beats = smooth_names(frames), {}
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
    beats[index - 1] = { events = events, streams = streams }
  end
  return beats, smooth
end

--- Takes a world through one tick.
---@param world gait.World
---@param beat gait.Beat
function simplify.play(world, beat)
  local inputs = { table.unpack(beat.events) }
  for name, value in data.sorted(beat.streams) do
    inputs[#inputs + 1] = { core.controls[name] and "feed" or "input", name, value }
  end
  Journal.play(world, { tick = 0, inputs = inputs }, true)
end

local function path_of(world, first, beats)
  Journal.play(world, first, true)
  local path = {}
  for index, beat in ipairs(beats) do
    simplify.play(world, beat)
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

local function with_streams(beats, change)
  local changed = {}
  for index, beat in ipairs(beats) do
    local streams = {}
    for name, value in next, beat.streams do
      streams[name] = change(name, value)
    end
    changed[index] = { events = beat.events, streams = streams }
  end
  return changed
end

--- Whether the player takes the same path from one cut as from another.
---@param world gait.World it is played in, and left anywhere
---@param a gait.Frame
---@param b gait.Frame
---@param beats gait.Beat[]
---@return boolean
function simplify.start_alike(world, a, b, beats)
  local path = path_of(world, a, beats)
  local played, other = pcall(path_of, world, b, beats)
  return played and same_path(path, other)
end

---@param world gait.World it is played in, and left anywhere
---@param frames gait.Frame[] only the first is a cut
---@return gait.Beat[] one for each frame after the first
function simplify.beats(world, frames)
  local beats, smooth = beats_of(frames)
  if not next(smooth) then return beats end
  local path = path_of(world, frames[1], beats)
  local function try(change)
    local changed = with_streams(beats, change)
    local is_same = same_path(path, path_of(world, frames[1], changed))
    if is_same then beats = changed end
    return is_same
  end
  for needless in data.sorted(smooth) do
    try(function(name, value) return name ~= needless and value or nil end)
  end
  for digits = 2, 6 do
    local format = "%." .. digits .. "f"
    if try(function(_, value) return tonumber(format:format(value)) end) then break end
  end
  return beats
end

return simplify
