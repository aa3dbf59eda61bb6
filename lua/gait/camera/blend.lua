-- Easing the picture from one view to the next.
--
-- The new view is in charge from the first tick. What is blended away is the gap between its picture
-- and the last one shown, taken about the pivot, so that the character stays in the frame throughout.
local core = require "gait.core"
local listeners = require "gait.character.listeners"

local blend = {}

---@class gait.Framing
---@field pivot gait.Vec from the character's feet
---@field arm gait.Vec from the pivot to the eye, in the picture's own axes
---@field angles gait.Vec yaw, pitch and roll

---@class gait.Blend
---@field elapsed number seconds
---@field from? gait.Framing the last picture, until the new view has made its first
---@field gap? gait.Framing from then on

--- The lens is all but there by the end of a blend.
local LENS_TIME_SHARE = 0.2

---@return gait.Framing
local function framing_of(camera)
  local handle = camera.handle
  return {
    pivot = handle.pivot - camera.character.handle.position,
    arm = handle.rotation:inverse() * (handle.position - handle.pivot),
    angles = handle.sway + core.vec(handle.yaw, handle.pitch, 0),
  }
end

local function gap_between(from, to)
  local yaw, pitch, roll = (from.angles - to.angles):unpack()
  local angles = core.vec(core.yaw.wrap(yaw), pitch, roll)
  return { pivot = from.pivot - to.pivot, arm = from.arm - to.arm, angles = angles }
end

--- Changes to the view with this key. Inside an entry.
---@param camera gait.CameraRecord
---@param key string
function blend.switch(camera, key)
  local view, state = camera.view:instance(key), camera.state
  if view == camera.view.current then return end
  -- Of several switches between two pictures, only the first starts from what was shown.
  if not (state.blend and state.blend.from) then
    state.blend = { elapsed = 0, from = framing_of(camera) }
  end
  camera.view:switch(view)
  listeners.refresh(camera.character)
end

--- Eases the field of view toward the view's own, whether a switch or a state has changed that.
--- A cut ends all easing.
---@param camera gait.CameraRecord
---@param dt number
---@return number degrees
function blend.lens(camera, dt)
  local state, cuts = camera.state, camera.handle.cut_count
  local shot = camera.view.current.shot --[[@as table]]
  if state.cuts ~= cuts then
    state.cuts, state.lens, state.blend = cuts, nil, nil
  end
  local wanted = shot.field_of_view
  local lens = core.smooth(state.lens or wanted, wanted, shot.blend_time * LENS_TIME_SHARE, dt)
  state.lens = math.abs(lens - wanted) < 0.01 and wanted or lens
  return state.lens
end

--- After the view has placed the camera.
---@param camera gait.CameraRecord
---@param dt number
function blend.apply(camera, dt)
  local running, handle = camera.state.blend, camera.handle
  if not running then return end
  local time = camera.view.current.shot.blend_time
  running.elapsed = running.elapsed + dt
  if running.elapsed >= time then
    camera.state.blend = nil
    return
  end
  local framing = framing_of(camera)
  local gap = running.gap or gap_between(running.from, framing)
  running.gap, running.from = gap, nil
  local left = 1 - running.elapsed / time
  local share = left * left * (3 - 2 * left)
  handle.sway = handle.sway + gap.angles * share
  handle.pivot = handle.pivot + gap.pivot * share
  handle.position = handle.pivot + handle.rotation * (framing.arm + gap.arm * share)
end

core.members.camera.blending = { function(camera) return camera.state.blend ~= nil end }

return blend
