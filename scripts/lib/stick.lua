-- Where the player is pointing, as a bearing: degrees to the right of the way the character faces.
local gait = require "gait"

local stick = {}

--- As seen from the camera; or from the character, if it has no movement type.
---@param character gait.Character
---@return number bearing 0 with no input
---@return number strength from 0 to 1
function stick.bearing(character)
  local x, y = character:raw_input_xy()
  local strength = math.min(gait.input_strength(x, y), 1)
  if strength == 0 then return 0, 0 end
  return character.movement and character:turn_to_input(x, y) or gait.yaw.of_input(x, y), strength
end

--- The stick's parts across a bearing, rightward, and along it.
---@param character gait.Character
---@param bearing number
---@return number across
---@return number along
function stick.against(character, bearing)
  local pointing, strength = stick.bearing(character)
  return gait.yaw.rotate(0, strength, pointing - bearing)
end

--- The stick's part along a bearing: 1 straight along it, and -1 straight against it.
---@param character gait.Character
---@param bearing number
---@return number
function stick.along(character, bearing)
  local _, along = stick.against(character, bearing)
  return along
end

return stick
