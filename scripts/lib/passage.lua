-- A timed move along a curve that is fixed to what the ability holds, so that it follows a body that
-- moves. The character still collides all the way, and the whole of it is state.
local gait = require "gait"
local grip = require "lib.grip"
local limbs = require "lib.limbs"

local passage = {}

local FASTEST = 12 -- m/s, when it catches up after being held back
local ROUNDING = 1e-4 -- of progress: less than this is not worth standing still for a tick
local FAR = 100 -- metres to the point that it faces

---@class passage.Move
---@field [integer] number[] keys of { progress, up, along }: metres from the feet, on the bearing
---@field bearing number
---@field facing? number the bearing to turn to, if that is another
---@field seconds number for a progress of 0 to 1
---@field from? number the progress at which it begins; 0
---@field let_go? number the progress at which the hands let go
---@field clip? integer `ability_int_data`

local function key_at(self, character, progress, up, along, bearing)
  local right, forward = gait.yaw.rotate(0, along, bearing)
  return { progress, character:point_on(self.held, right, up, forward) }
end

--- Takes hold of a body or a character, and fixes the curve to it.
---@param self table an ability with a grip's state
---@param character gait.Character
---@param on gait.Body|gait.Character
---@param move passage.Move
function passage.begin(self, character, on, move)
  grip.take(self, character, on)
  local path = { progress = move.from or 0, seconds = move.seconds, clip = move.clip or 0 }
  path.let_go = move.let_go
  path.face = key_at(self, character, 0, 0, FAR, move.facing or move.bearing)
  path.keys = { key_at(self, character, path.progress, 0, 0, 0) }
  for index, key in ipairs(move) do
    path.keys[index + 1] = key_at(self, character, key[1], key[2], key[3], move.bearing)
  end
  self.path = path
end

--- One coordinate of a Catmull-Rom spline, between keys b and c. A key is { progress, x, y, z }, in
--- the frame of what is held.
local function spline(a, b, c, d, axis, progress)
  local span = c[1] - b[1]
  local t, change = (progress - b[1]) / span, c[axis] - b[axis]
  local leaving = span * (c[axis] - a[axis]) / (c[1] - a[1])
  local arriving = span * (d[axis] - b[axis]) / (d[1] - b[1])
  local bow = (1 - t) * (leaving - change) - t * (arriving - change)
  return b[axis] + t * change + t * (1 - t) * bow
end

local function point_at(keys, progress)
  local index = 1
  while keys[index + 2] and keys[index + 1][1] < progress do
    index = index + 1
  end
  local b, c = keys[index], keys[index + 1]
  local a, d = keys[index - 1] or b, keys[index + 2] or c
  return spline(a, b, c, d, 2, progress),
    spline(a, b, c, d, 3, progress),
    spline(a, b, c, d, 4, progress)
end

--- Sets this tick's velocity to cover an offset, and takes the input away.
---@param character gait.Character
---@param dt number
---@param right number
---@param up number
---@param forward number
function passage.cover(character, dt, right, up, forward)
  local rate = math.min(1 / dt, FASTEST / math.sqrt(right * right + up * up + forward * forward))
  character:set_local_velocity(right * rate, up * rate, forward * rate)
  character:edit_input(0, 0)
end

--- Moves for one tick, and gives the animator the progress.
---@param self table
---@param character gait.Character
---@param dt number
---@return boolean going false once it is over, and the character at rest
function passage.advance(self, character, dt)
  local path = self.path --[[@as table]]
  if not path or path.progress >= 1 or not grip.holds(self, character) then
    self.path = false
    character:set_local_velocity(0, 0, 0)
    return false
  end
  path.progress = path.progress + dt / path.seconds
  if path.progress > 1 - ROUNDING then path.progress = 1 end
  if path.let_go and path.progress >= path.let_go then
    path.let_go = nil
    limbs.release(character, limbs.HANDS)
  end
  passage.cover(character, dt, character:offset_to(self.held, point_at(path.keys, path.progress)))
  local right, _, forward = character:offset_to(self.held, table.unpack(path.face, 2))
  character:turn(gait.yaw.of_input(right, forward))
  character:set_ability_data(self, path.clip, path.progress)
  return true
end

--- An ability's `update`: advances, and stops the ability at the end.
---@param self table
---@param character gait.Character
---@param dt number
function passage.finish(self, character, dt)
  if not passage.advance(self, character, dt) then character:stop(self, true) end
end

return passage
