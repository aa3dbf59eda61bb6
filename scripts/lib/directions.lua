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

--- The declaration of the parameter that gives `threshold`.
directions.threshold = { 1, min = 0, help = "Input above this, along either axis, is a run." }

return directions
