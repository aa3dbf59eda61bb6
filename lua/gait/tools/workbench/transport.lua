-- Who moves time: play at some rate, single steps, and winding through the history.
local History = require "gait.tools.time.history"

local SECONDS, MAX_FRAMES = 60, 20000 -- of history
local RATES = { 1, 1 / 2, 1 / 4, 1 / 10 }

--- A key that has been held this long winds on, at a rate that grows with each second more.
local WIND_DELAY, WIND_GROWTH, MAX_WIND_RATE = 0.3, 1.5, 8

---@class gait.TransportHooks
---@field step fun() plays one new tick
---@field before_tick fun() called before each tick that is played again
---@field resume fun() called before the first new tick after a rewind

---@class gait.Transport
---@field history gait.History
---@field paused boolean
---@field rate number seconds of play in a second
---@field private hooks gait.TransportHooks
---@field private wanted? integer the frame to be at by the next frame
---@field private rewound? boolean
---@field private winding? { direction: integer, seconds: number, frames: number }
local Transport = {}
Transport.__index = Transport

---@param world gait.World
---@param hooks gait.TransportHooks
---@return gait.Transport
function Transport.new(world, hooks)
  local seconds = math.min(SECONDS, MAX_FRAMES / world.tick_rate)
  local self =
    { history = History.new(world, { seconds = seconds }), hooks = hooks, paused = false, rate = 1 }
  return setmetatable(self, Transport)
end

function Transport:toggle_pause() self.paused = not self.paused end

function Transport:next_rate()
  for index, rate in ipairs(RATES) do
    if rate == self.rate then
      self.rate = RATES[index % #RATES + 1]
      return
    end
  end
end

--- Pauses at a frame. One past the last is a new tick.
---@param number integer
function Transport:go_to(number)
  self.paused, self.wanted = true, math.max(self.history.first, number)
end

---@param frames integer
function Transport:step(frames) self:go_to((self.wanted or self.history.at) + frames) end

--- Steps one frame, and winds on for as long as it is held.
---@param direction integer 1 or -1
---@param held boolean
function Transport:wind(direction, held)
  if held then
    self.winding = { direction = direction, seconds = 0, frames = 0 }
    self:step(direction)
  elseif self.winding and self.winding.direction == direction then
    self.winding = nil
  end
end

function Transport:let_go() self.winding = nil end

---@private
function Transport:keep_winding(seconds)
  local winding, history = self.winding, self.history
  if not winding then return end
  winding.seconds = winding.seconds + seconds
  if winding.seconds < WIND_DELAY then return end
  local is_new = winding.direction > 0 and history.at == history.last
  local rate = is_new and 1
    or math.min(MAX_WIND_RATE, 1 + WIND_GROWTH * (winding.seconds - WIND_DELAY))
  winding.frames = winding.frames + seconds * rate * self.rate * history.world.tick_rate
  local frames = math.floor(winding.frames)
  winding.frames = winding.frames - frames
  self:step(winding.direction * frames)
end

---@private
function Transport:resume()
  if self.rewound then self.hooks.resume() end
  self.rewound = false
end

--- Once a frame. Returns the seconds of play that are due, or false while it is paused.
---@param seconds number since the last frame
---@return number|false
function Transport:advance(seconds)
  self:keep_winding(math.min(seconds, 0.1))
  local history, wanted = self.history, self.wanted
  self.wanted = nil
  if wanted and math.min(wanted, history.last) ~= history.at then
    self.rewound = true
    self.hooks.before_tick()
    history:seek(wanted, self.hooks.before_tick)
  end
  for _ = history.last + 1, wanted or 0 do
    self:resume()
    self.hooks.step()
  end
  if self.paused then return false end
  self:resume()
  return seconds * self.rate
end

return Transport
