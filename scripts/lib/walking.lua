-- Steering a character from an ability, whatever its movement type. Each function sets this tick's
-- input and turn, and gives what is left to do, or nothing once it is there.
local gait = require "gait"

local walking = {}

local BRAKING = 8 -- the share of what is left that it covers in a second
local SIDLE = 0.6 -- metres from its goal, within which it may step sideways
local REST = 0.1 -- m/s

--- Where a place is from the character: to its right, above it and ahead.
local function offset(character, place)
  local x, y, z = character:position_xyz()
  return character:to_local(place.x - x, place.y - y, place.z - z)
end

--- A place on another floor is not reached by standing over or under it.
local function distance(character, right, up, forward)
  up = math.max(math.abs(up) - character.height / 2, 0)
  return math.sqrt(right * right + up * up + forward * forward)
end

--- Turns and travels toward a place that is given from the character.
---@param character gait.Character
---@param right number
---@param forward number
---@param strength number
---@param yaw? number|false the heading to face instead
function walking.head(character, right, forward, strength, yaw)
  local bearing = gait.yaw.of_input(right, forward)
  character:turn(yaw and gait.yaw.delta(character.yaw, yaw) or bearing)
  character:edit_input(character:input_toward(character.yaw + bearing, strength))
end

---@param character gait.Character
---@param place gait.Vec
---@param pace number
---@param reach number metres
---@return number? metres
function walking.pass(character, place, pace, reach)
  local right, up, forward = offset(character, place)
  walking.head(character, right, forward, pace)
  local left = distance(character, right, up, forward)
  return left > reach and left or nil
end

---@param character gait.Character
---@param place gait.Vec
---@param pace number
---@param tolerance number metres
---@param yaw number|false the heading to turn to on the last steps
---@return number? metres
function walking.stop_at(character, place, pace, tolerance, yaw)
  local motor, right, up, forward = character.motor, offset(character, place)
  local left = distance(character, right, up, forward)
  if left <= tolerance and character.speed < REST then return nil end
  -- It steers the place at which it would come to rest, so that it does not overshoot.
  local across, _, along = character:local_velocity()
  local coasting = character.grounded and 1 / math.max(motor.damping, 1) or 0
  local short = math.sqrt(right * right + forward * forward)
    - coasting * math.sqrt(across * across + along * along)
  local strength = math.min(pace, BRAKING * math.max(short, 0) / math.max(motor.speed, 0.01))
  local sidles = left < (motor.sideways_multiplier > 0 and SIDLE or tolerance)
  walking.head(character, right, forward, strength, sidles and (yaw or character.yaw))
  return left
end

---@param character gait.Character
---@param yaw number|false
---@param tolerance number degrees
---@return number? degrees
function walking.face(character, yaw, tolerance)
  local left = yaw and gait.yaw.delta(character.yaw, yaw) or 0
  character:edit_input(0, 0)
  character:turn(left)
  return math.abs(left) > tolerance and math.abs(left) or nil
end

return walking
