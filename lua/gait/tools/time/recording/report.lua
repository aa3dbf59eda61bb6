-- What playing a recording has shown, in sentences for its user.
local files = require "gait.base.files"

local report = {}

local MAX_NAMED = 10

--- How far the player has been from where it was recorded, in metres.
---@class gait.Drift
---@field first? integer the first tick at which it was elsewhere
---@field most number
---@field most_tick integer
---@field last number

--- Ticks that were played under other files than their own, and went differently.
---@class gait.UncheckedTicks
---@field from integer
---@field to integer
---@field changes gait.FileChange[]

--- Such as "a.lua has changed, and b.obj is missing".
---@param changes gait.FileChange[]
---@return string
function report.changes(changes)
  local parts = {}
  for index = 1, math.min(#changes, MAX_NAMED) do
    local path = changes[index].path
    local is_near = files.within(path, ".")
    parts[index] = ("%s %s"):format(
      is_near and files.relative(path, ".") or path,
      changes[index].what
    )
  end
  if #changes > MAX_NAMED then
    parts[#parts + 1] = ("%d more differ"):format(#changes - MAX_NAMED)
  end
  if parts[2] then parts[#parts] = "and " .. parts[#parts] end
  return table.concat(parts, ", ")
end

--- Why a tick may have gone differently.
---@param changes gait.FileChange[]
---@return string
function report.causes(changes)
  return report.changes(changes) .. "; --unchecked plays the same input with the current files"
end

report.NO_CAUSE = "none of its files has changed, so look for a script that keeps data outside its"
  .. " declared state (gait check finds those), or a program that changed the world other than by input"

---@param ticks gait.UncheckedTicks
---@return string
function report.unchecked(ticks)
  local format = "ticks %d to %d could not be checked, as it spans a save and %s"
  return format:format(ticks.from, ticks.to, report.changes(ticks.changes))
end

---@param drift gait.Drift?
---@return string
function report.drift(drift)
  if not drift then return "it holds no path of this player to compare with" end
  if not drift.first then return "the player's path moved by 0.000 m: it is exactly as recorded" end
  local format = "the player's path moved by up to %.3f m, at tick %d; it first moved at tick %d,"
    .. " and ended %.3f m away"
  return format:format(drift.most, drift.most_tick, drift.first, drift.last)
end

return report
