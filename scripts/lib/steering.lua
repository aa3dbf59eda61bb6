-- Steering, for the movement types that turn at a rate rather than toward a heading.
local steering = {}

--- At full stick: a degree in each 1/60 s.
local DEGREES_PER_SECOND = 60

local function within(value, limit)
  return value > limit and limit or value < -limit and -limit or value
end

--- Follows the motor's `rotation_speed`, so that one value slows every kind of turn.
---@param character gait.Character
---@param stick number to the right; more than 1 steers no harder
---@return number degrees per second
function steering.by(character, stick)
  return within(stick, 1) * DEGREES_PER_SECOND * character.steering_scale
end

--- Steers toward the look source as hard as a full stick, and stops exactly on it.
---@param character gait.Character
---@param dt number
---@return number degrees per second
function steering.to_look(character, dt)
  return within(character:turn_to_look() / dt, steering.by(character, 1))
end

return steering
