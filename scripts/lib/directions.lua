-- The sixteen directions in which a character can set off or stop, as its animator numbers them.
local gait = require "gait"

local directions = {}

--- Clockwise from forward, 45° apart.
local SECTORS = { [0] = 1, 3, 5, 8, 6, 7, 4, 2 }

--- Whether input is more than a stick that rests a little off centre.
---@param x number
---@param y number
---@return boolean
function directions.is_moving(x, y) return x * x + y * y >= 0.01 end

---@param x number
---@param y number
---@param threshold number
---@return boolean
function directions.is_running(x, y, threshold)
  return math.abs(x) > threshold or math.abs(y) > threshold
end

--- 1 forward, 2 forward left, 3 forward right, 4 left, 5 right, 6 backward, 7 backward left,
--- 8 backward right; and 8 more for a run.
---@param x number
---@param y number
---@param threshold number input above this is a run
---@return integer
function directions.of(x, y, threshold)
  local sector = math.floor(gait.yaw.of_input(x, y) / 45 + 0.5) % 8
  return SECTORS[sector] + (directions.is_running(x, y, threshold) and 8 or 0)
end

--- The average of the input history, cut down to the speed that the character really has.
---@param character gait.Character
---@return number x
---@return number y
function directions.achieved(character)
  local x, y = character:average_input()
  -- Clips may have any speed, and only an obstacle takes from it.
  if character.motor.use_root_motion_position and not character.touching_wall then return x, y end
  local across = x * character.motor.sideways_multiplier
  local along = y * (y < 0 and character.motor.backwards_multiplier or 1)
  local asked = character.motor.speed * math.sqrt(across * across + along * along)
  local fraction = character.speed < asked and character.speed / asked or 1
  return x * fraction, y * fraction
end

--- The declaration of the parameter that gives `threshold`.
directions.threshold = { 1, min = 0, help = "Input above this, along either axis, is a run." }

return directions
