-- Steering, for the movement types that turn at a rate rather than toward a heading.
local steering = {}

--- At full stick: a degree in each 1/60 s.
local DEGREES_PER_SECOND = 60

--- Follows the motor's `rotation_speed`, so that one value slows every kind of turn.
---@param character gait.Character
---@param stick number to the right; more than 1 steers no harder
---@return number degrees per second
function steering.by(character, stick)
  stick = stick > 1 and 1 or stick < -1 and -1 or stick
  return stick * DEGREES_PER_SECOND * character.steering_scale
end

--- Steers toward the look source as hard as a full stick, and stops exactly on it.
---@param character gait.Character
---@return number degrees per second
function steering.to_look(character) return character:steer_to_look(DEGREES_PER_SECOND) end

return steering
