-- Turns real time into ticks, for a world that must keep up with another.

--- Of play, in one go. The other end has not waited, so far more is made up than in play alone.
local MAX_CATCH_UP_SECONDS = 1

---@class gait.net.Metronome
---@field fraction number of the next tick that has passed
---@field private rate number
local Metronome = {}
Metronome.__index = Metronome

---@param tick_rate number
---@return gait.net.Metronome
function Metronome.new(tick_rate) return setmetatable({ rate = tick_rate, fraction = 0 }, Metronome) end

---@param seconds number
---@return integer ticks that have fallen due
function Metronome:advance(seconds)
  local due = self.fraction + math.min(seconds, MAX_CATCH_UP_SECONDS) * self.rate
  self.fraction = due % 1
  return math.floor(due)
end

---@return number
function Metronome:seconds_to_next() return (1 - self.fraction) / self.rate end

return Metronome
