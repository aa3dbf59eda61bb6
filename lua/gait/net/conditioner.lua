-- One direction of a bad network: it delays, loses, repeats and reorders packets, by a seed.
local schema = require "gait.base.schema"

---@class gait.Conditions
---@field lag? number milliseconds, one way
---@field jitter? number up to so many milliseconds more, which reorders packets
---@field loss? number percent
---@field duplication? number percent
---@field reordering? number the percent that are held back by a further 20 to 50 milliseconds
---@field seed? integer

--- Its conditions may be changed at any time.
---@class gait.Conditioner: gait.Conditions
---@field private state integer
---@field private waiting { at: number, bytes: string, tag: any }[] in order of arrival
local Conditioner = {}
Conditioner.__index = Conditioner

local conditioner = {}

local MILLISECONDS = { type = "number", min = 0, max = 60000, default = 0 }
local PERCENT = { type = "number", min = 0, max = 100, default = 0 }
conditioner.OPTIONS = {
  lag = MILLISECONDS,
  jitter = MILLISECONDS,
  loss = PERCENT,
  duplication = PERCENT,
  reordering = PERCENT,
  seed = { type = "integer", default = 1 },
}

local MIN_HOLD, MAX_HOLD = 20, 50 -- milliseconds
local MAX_WAITING = 65536 -- packets; as at a router, the rest are lost
local TOLERANCE = 1e-9 -- seconds, so that a lag of whole ticks takes just so many

---@param conditions? gait.Conditions
---@return gait.Conditioner
function conditioner.new(conditions)
  local self = schema.options(conditioner.OPTIONS, conditions, "a conditioner")
  self.state, self.waiting = self.seed, {}
  return setmetatable(self, Conditioner)
end

--- From 0 to 1, by SplitMix64, so that no one else's random numbers change.
---@private
---@return number
function Conditioner:random()
  self.state = self.state + 0x9e3779b97f4a7c15
  local bits = (self.state ~ self.state >> 30) * 0xbf58476d1ce4e5b9
  bits = (bits ~ bits >> 27) * 0x94d049bb133111eb
  return ((bits ~ bits >> 31) >> 11) / (1 << 53)
end

---@private
---@param percent number
---@return boolean
function Conditioner:happens(percent) return self:random() * 100 < percent end

---@param now number seconds, by any clock
---@param bytes string
---@param tag? any given back with it
function Conditioner:push(now, bytes, tag)
  if self:happens(self.loss) or #self.waiting >= MAX_WAITING then return end
  for _ = 1, self:happens(self.duplication) and 2 or 1 do
    local delay = self.lag + self.jitter * self:random()
    if self:happens(self.reordering) then
      delay = delay + MIN_HOLD + (MAX_HOLD - MIN_HOLD) * self:random()
    end
    local packet, place = { at = now + delay / 1000, bytes = bytes, tag = tag }, #self.waiting + 1
    while place > 1 and self.waiting[place - 1].at > packet.at do
      place = place - 1
    end
    table.insert(self.waiting, place, packet)
  end
end

--- Takes those that have arrived: `for bytes, tag in conditioner:due(now) do`.
---@param now number
---@return fun(): string?, any
function Conditioner:due(now)
  return function()
    local first = self.waiting[1]
    if not first or first.at > now + TOLERANCE then return nil end
    table.remove(self.waiting, 1)
    return first.bytes, first.tag
  end
end

return conditioner
