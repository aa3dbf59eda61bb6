-- Numbers kept beside each frame of a history, for plots that can be scrubbed with it.
local data = require "gait.base.data"

---@class gait.Samples
---@field names string[] those that scripts have plotted, in the order first seen
---@field private series table<string, table<integer, number>> by name, then by frame
---@field private history gait.History
---@field private first integer
local Samples = {}
Samples.__index = Samples

local MAX_NAMES = 16

--- Scripts' plots are kept under their names with this before them.
local SCRIPTED = "."

---@param history gait.History
---@return gait.Samples
function Samples.new(history)
  local series = { speed = {}, yaw = {}, height = {} }
  return setmetatable(
    { history = history, series = series, names = {}, first = history.first },
    Samples
  )
end

--- After the history has recorded a tick.
---@param character gait.Character?
---@param plots table<string, number>
---@param measures? table<string, number> of the connection to a server
function Samples:record(character, plots, measures)
  local series, history = self.series, self.history
  local at = history.at
  -- After a rewind this frame's number has been used before, and old frames are forgotten.
  for _, values in next, series do
    values[at] = nil
    for number = self.first, history.first - 1 do
      values[number] = nil
    end
  end
  self.first = history.first
  for name, value in next, measures or data.EMPTY do
    series[name] = series[name] or {}
    series[name][at] = value
  end
  if not character then return end
  series.speed[at], series.yaw[at] = character.speed, character.yaw
  series.height[at] = select(2, character:position_xyz())
  for name, value in next, plots do
    if not series[SCRIPTED .. name] and #self.names < MAX_NAMES then
      series[SCRIPTED .. name], self.names[#self.names + 1] = {}, name
    end
    if series[SCRIPTED .. name] then series[SCRIPTED .. name][at] = value end
  end
end

--- Scripts that have been saved may no longer plot what they did.
function Samples:forget_scripts()
  for _, name in ipairs(self.names) do
    self.series[SCRIPTED .. name] = nil
  end
  self.names = {}
end

---@param name string "speed", "yaw" or "height"; or a measure's, which gives nil if there is none
---@return table<integer, number>
function Samples:of(name) return self.series[name] end

---@param name string one of `names`
---@return table<integer, number>
function Samples:of_script(name) return self.series[SCRIPTED .. name] end

return Samples
