-- For abilities that choose which way a character faces, and leave its travel to the player.
local gait = require "gait"

local facing = {}

--- From the character to a point, a body or a character. Nothing if there is none, or it has gone.
---@param character gait.Character
---@param target gait.Target|false|nil
---@return number? bearing degrees to the right of its heading
---@return number distance metres across its up
function facing.locate(character, target)
  local is_point = gait.type(target) == "vec"
  if not target or not is_point and target.removed then return nil, 0 end
  local right, _, ahead
  if is_point then
    right, _, ahead = character:to_local(target - character.position)
  else
    right, _, ahead = character:offset_to(target --[[@as gait.Body]], 0, 0, 0)
  end
  return gait.yaw.of_input(right, ahead), math.sqrt(right * right + ahead * ahead)
end

--- Whether no ability is holding it to something, or walking it somewhere.
---@param character gait.Character
---@return boolean
---@return string reason
function facing.is_free(character)
  return not (character.carrier or character:active "move_towards"), "another ability is steering"
end

--- The heading along which this tick's input is meant to take it. A movement type that turns it to
--- a heading gives input for when it faces that way. One with independent look gives it for now.
---@param character gait.Character
---@return number
function facing.travel(character)
  local x, y = character:input_xy()
  local turn, _, this_tick = character:requested_turn()
  if character.movement and not character.movement.independent_look then
    return character.yaw + turn + gait.yaw.of_input(x, y)
  end
  y = y < 0 and y * character.motor.backwards_multiplier or y
  return character.yaw + this_tick + gait.yaw.of_input(x * character.motor.sideways_multiplier, y)
end

--- Turns it as `character:turn` does, while it travels along a heading at the input's strength.
---@param character gait.Character
---@param degrees number
---@param steering number
---@param travel number
function facing.turn(character, degrees, steering, travel)
  local x, y = character:input_xy()
  character:turn(degrees, steering)
  character:edit_input(character:input_toward(travel, math.sqrt(x * x + y * y)))
end

return facing
