-- Shakes and field-of-view kicks. They add up, die away, and change the picture alone.
local core = require "gait.core"
local data = require "gait.data"
local schema = require "gait.schema"

local pulses = {}

---@class gait.Pulse
---@field kind "shake"|"kick"
---@field degrees number
---@field seconds number
---@field elapsed number

local MAX_PULSES = 32
local DEGREES = { type = "number", min = -90, max = 90 }
local SECONDS = { type = "number", min = 0.001, max = 3600 }
local ATTACK = 0.15 -- the share of its time in which a pulse builds up

local sin = core.exact.sin

local function total_of(camera, kind)
  local total = 0
  for _, pulse in ipairs(camera.state.pulses or data.EMPTY) do
    local done = pulse.elapsed / pulse.seconds
    local level = math.min(done / ATTACK, (1 - done) / (1 - ATTACK))
    if pulse.kind == kind then total = total + pulse.degrees * level * level * (3 - 2 * level) end
  end
  return total
end

--- Ages them by a tick.
---@param camera gait.CameraRecord
---@param dt number
---@return number degrees to add to the field of view
function pulses.advance(camera, dt)
  local list = camera.state.pulses
  if not list then return 0 end
  for index = #list, 1, -1 do
    list[index].elapsed = list[index].elapsed + dt
    if list[index].elapsed >= list[index].seconds then table.remove(list, index) end
  end
  camera.state.pulses = list[1] and list
  return total_of(camera, "kick")
end

--- From -1 to 1. Two waves of unrelated rates do not look periodic, and draw no random numbers.
local function tremor(time, hertz)
  local angle = 2 * math.pi * hertz * time
  return 0.6 * sin(angle) + 0.4 * sin(1.618 * angle + hertz)
end

--- Last of all: it turns the eye without moving it, so that it can never enter a wall.
---@param camera gait.CameraRecord
function pulses.shake(camera)
  local degrees, handle = camera.state.pulses and total_of(camera, "shake") or 0, camera.handle
  if degrees == 0 then return end
  local time = handle.world.time
  handle.sway = handle.sway
    + core.vec(tremor(time, 7), tremor(time, 8.3), tremor(time, 5.9)) * degrees
end

for kind, usual_seconds in pairs { shake = 0.4, kick = 0.5 } do
  core.members.camera[kind] = function(handle, degrees, seconds)
    local state = core.record(handle, "camera").state
    local pulse = {
      kind = kind,
      degrees = schema.check(DEGREES, degrees, "degrees", nil, kind),
      seconds = schema.check(SECONDS, seconds or usual_seconds, "seconds", nil, kind),
      elapsed = 0,
    }
    state.pulses = state.pulses or {}
    if #state.pulses == MAX_PULSES then table.remove(state.pulses, 1) end
    table.insert(state.pulses, pulse)
  end
end

return pulses
