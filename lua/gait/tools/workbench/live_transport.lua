-- Stands in for the transport in a world that has joined a server. Time there can only go on, so its
-- history numbers the frames for the plots, and keeps none.

local SECONDS = 60

---@class gait.LiveHistory
---@field world gait.World
---@field first integer
---@field last integer
---@field at integer
---@field keyframe_bytes integer
local LiveHistory = {}
LiveHistory.__index = LiveHistory

function LiveHistory:record()
  self.at = self.at + 1
  self.first, self.last = math.max(1, self.at - math.floor(SECONDS * self.world.tick_rate)), self.at
end

function LiveHistory.cut_at() end
function LiveHistory.close() end

---@class gait.LiveTransport
---@field history gait.LiveHistory
---@field paused false
---@field rate 1
---@field private refuse fun()
local LiveTransport = {}
LiveTransport.__index = LiveTransport

---@param world gait.World
---@param refuse fun() tells the user that time cannot be moved
---@return gait.LiveTransport
function LiveTransport.new(world, refuse)
  local history = { world = world, first = 1, last = 1, at = 1, keyframe_bytes = 0 }
  local self =
    { history = setmetatable(history, LiveHistory), paused = false, rate = 1, refuse = refuse }
  return setmetatable(self, LiveTransport)
end

function LiveTransport:wind() self.refuse() end
function LiveTransport.let_go() end

---@param seconds number
---@return number
function LiveTransport.advance(_, seconds) return seconds end

return LiveTransport
