-- A timed move through points that are fixed to what the ability holds, so that it follows a body that
-- moves. Motion warping does the moving: it bends the root motion of the ability's clip, if there is
-- any, through those points. The character still collides all the way, and the whole of it is state.
local gait = require "gait"
local grip = require "lib.grip"
local limbs = require "lib.limbs"

local passage = {}

local FASTEST = 12 -- m/s, when it catches up after being held back
local LIMIT = 1000 -- metres that it may add to the clip, which is as good as any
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

--- Takes hold of a body or a character, and fixes the points to it.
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
  character:warp_motion(nil)
end

--- Warps from the progress that it has reached. A key is { progress, x, y, z }, in the frame of what
--- is held.
local function warp(self, character, path)
  local through = {}
  for index, key in ipairs(path.keys) do
    through[index] = { key[1], { table.unpack(key, 2) } }
  end
  character:warp_motion(self.held, {
    offset = table.remove(through)[2],
    through = through,
    seconds = path.seconds,
    phase = path.progress,
    limit = LIMIT,
    max_speed = FASTEST,
  })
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
    character:warp_motion(nil)
    character:set_local_velocity(0, 0, 0)
    return false
  end
  if not character.warping then warp(self, character, path) end
  path.progress = path.progress + dt / path.seconds
  if path.progress > 1 - ROUNDING then path.progress = 1 end
  if path.let_go and path.progress >= path.let_go then
    path.let_go = nil
    limbs.release(character, limbs.HANDS)
  end
  character:edit_input(0, 0)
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
