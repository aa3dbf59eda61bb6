-- A ladder as its climber sees it. The rungs are in the plane of the body's X and Y, and face its +Z.
local gait = require "gait"

local rungs = {}

local CLEARANCE = 0.02 -- metres from a climber's shape to that plane

--- Metres by which solid rungs may stand out from the plane.
rungs.DEPTH = 0.15
--- Degrees from upright. Beyond this it is a ramp or a ceiling.
rungs.MAX_LEAN = 40

--- The direction up the ladder.
---@param character gait.Character
---@param ladder gait.Body
---@return number right
---@return number up
---@return number forward
function rungs.axis(character, ladder)
  local x, y, z = character:point_on(ladder, 0, 0, 0)
  return character:offset_to(ladder, x, y + 1, z)
end

--- Its degrees from the character's up.
---@param character gait.Character
---@param ladder gait.Body
---@return number
function rungs.lean(character, ladder)
  local right, up, forward = rungs.axis(character, ladder)
  return gait.yaw.of_input(math.sqrt(right * right + forward * forward), up)
end

---@param character gait.Character
---@param ladder gait.Body
---@return number bearing that faces the rungs
---@return boolean behind whether the character is on their other side
function rungs.facing(character, ladder)
  local x, y, z = character:point_on(ladder, 0, character.radius, 0)
  local right, _, forward = character:offset_to(ladder, x, y, z - 1)
  -- A swimmer's feet may be under the end of a ladder that leans, while its head is in front.
  local _, _, head = character:point_on(ladder, 0, character.height - character.radius, 0)
  return gait.yaw.of_input(right, forward), z < 0 and (character.grounded or head < 0)
end

--- The point at a height above the feet, on the line that runs `out` metres in front of the rungs.
local function line_at(character, ladder, out, height)
  local _, level = character:point_on(ladder, 0, 0, 0)
  local right, up, forward = character:offset_to(ladder, 0, level, out)
  local x, y, z = rungs.axis(character, ladder)
  local along = (height - up) / y
  return right + x * along, forward + z * along
end

--- The offset to where a round end of the capsule, at a height above the feet, meets the rungs.
---@param character gait.Character
---@param ladder gait.Body
---@param height number
---@return number right
---@return number forward
function rungs.in_front(character, ladder, height)
  return line_at(character, ladder, character.radius + CLEARANCE, height)
end

--- The offset to where a climber belongs, which is with the nearer end of its capsule at the rungs.
---@param character gait.Character
---@param ladder gait.Body
---@param rise number metres above where its feet are now
---@return number right
---@return number forward
function rungs.place(character, ladder, rise)
  local _, _, feet = character:point_on(ladder, 0, 0, 0)
  local _, _, head = character:point_on(ladder, 0, character.height, 0)
  local nearer_end = head < feet and character.height - character.radius or character.radius
  return rungs.in_front(character, ladder, rise + nearer_end)
end

--- Whether there are rungs at a height: this ladder's, or those of another that carries on from it.
---@param character gait.Character
---@param ladder gait.Body
---@param height number metres above the feet
---@param layers gait.Layers that ladders are on
---@return boolean
function rungs.are_at(character, ladder, height, layers)
  local right, forward = line_at(character, ladder, character.radius, height)
  local in_right, in_forward = line_at(character, ladder, 0, height)
  return character:probe(right, height, forward, in_right - right, 0, in_forward - forward, layers)
    ~= nil
end

return rungs
