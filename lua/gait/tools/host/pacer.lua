-- Times frames, keeps them from outrunning the display, and notices a machine that cannot keep up.
local windows = require "gait.window"

local SLOW_FRAME = 1 / 50 -- seconds
local SLOW_FRAMES_BORNE = 20 -- more slow frames than quick ones, before `struggling`

---@class gait.host.Pacer
---@field struggling boolean set for good, once most frames have been slow for a while
---@field private period number seconds between the display's frames
---@field private frame_start number
---@field private slow_frames integer
local Pacer = {}
Pacer.__index = Pacer

---@param refresh_rate number
---@return gait.host.Pacer
function Pacer.new(refresh_rate)
  local now = windows.clock()
  return setmetatable(
    { period = 1 / refresh_rate, frame_start = now, slow_frames = 0, struggling = false },
    Pacer
  )
end

--- Waits for the next frame, if presenting the last one did not. It wakes a little early, so that
--- it never makes a frame miss the display's own beat.
---@return number seconds since the last frame began
function Pacer:wait()
  windows.sleep(self.frame_start + 0.95 * self.period - windows.clock())
  local now = windows.clock()
  local seconds = now - self.frame_start
  self.frame_start = now

  local slow = seconds > math.max(SLOW_FRAME, 1.2 * self.period)
  self.slow_frames = math.max(0, self.slow_frames + (slow and 1 or -1))
  self.struggling = self.struggling or self.slow_frames > SLOW_FRAMES_BORNE
  return seconds
end

return Pacer
