-- Turning a camera: by the look actions, or toward the target that it is locked on to.
local core = require "gait.core"
local problem = require "gait.problem"
local schema = require "gait.schema"

--- Metres. It pitches toward a nearer target as if that were this far off, so as not to dive.
local MIN_PITCH_DISTANCE = 1
--- The sine of the most that it turns aside to centre a target from over the shoulder: 30°.
local MAX_PARALLAX = 0.5
local CHEST_SHARE = 0.7 -- of a character's height

local function limit_pitch(camera, pitch)
  local shot = camera.view.current.shot
  return math.max(shot.min_pitch, math.min(shot.max_pitch, pitch))
end

local function target_of(camera)
  local target = camera.state.target
  if target and (core.type(target) == "vec" or not target.removed) then return target end
end

local function point_of(target)
  local kind = core.type(target)
  if kind == "character" then return target.position + target.up * (target.height * CHEST_SHARE) end
  return kind == "body" and target.position or target
end

--- The heading is found from the character, because a pivot at its side moves as the camera turns.
local function track(camera, target, dt)
  local handle, character, shot = camera.handle, camera.character.handle, camera.view.current.shot
  local point, up = point_of(target), character.up
  local offset = (point - character.position):flatten(up)
  local distance = offset:length()
  -- Straight above or below, its heading would whirl as the character moved.
  if distance < character.radius then return end
  local side = (handle.pivot - character.position):dot(character:direction_of(handle.yaw + 90))
  side = math.max(-MAX_PARALLAX * distance, math.min(side, MAX_PARALLAX * distance))
  local ahead = math.sqrt(distance * distance - side * side)
  local yaw = character:yaw_of(offset) - math.deg(core.exact.atan(side, ahead))
  local above = (point - handle.pivot):dot(up)
  local pitch = math.deg(core.exact.atan(above, math.max(ahead, MIN_PITCH_DISTANCE)))
  local time = shot.lock_on_time
  handle.yaw = core.yaw.smooth(handle.yaw, yaw, time, dt)
  handle.pitch = core.smooth(handle.pitch, limit_pitch(camera, pitch + shot.lock_on_tilt), time, dt)
end

local members = core.members.camera
local SECONDS = { type = "number", min = 0, max = 1e6 }

function members.look(handle, dt)
  local camera = core.record(handle, "camera")
  local target, shot = target_of(camera), camera.view.current.shot
  if target then return track(camera, target, schema.check(SECONDS, dt, "dt")) end
  core.follow_look(handle, shot.min_pitch, shot.max_pitch, dt)
end

function members.lock_on(handle, target)
  local camera, kind = core.record(handle, "camera"), core.type(target)
  if kind == "character" or kind == "body" then
    core.record(target, kind)
    if target.world ~= handle.world then problem.fail "that target belongs to another world" end
  elseif target then
    target = core.to_vec(target)
      or problem.fail(
        "lock_on takes a character, a body, a point or nil, not %s",
        core.show(target)
      )
  end
  camera.state.target = target or nil
end

members.target = { function(camera) return target_of(camera) or nil end }

--- The degrees of yaw and pitch that the next tick will add, for a picture to show already.
function core.members.world.pending_look(_, handle)
  local camera = core.record(handle, "camera")
  if not handle.follows_motion then return 0, 0 end
  local character, pitch = camera.character.handle, handle.pitch
  return core.motion(character, "look_x"),
    limit_pitch(camera, pitch + core.motion(character, "look_y")) - pitch
end
