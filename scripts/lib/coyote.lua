-- Coyote time: the moment after walking off a ledge, in which a press of jump is an ordinary jump.
local gait = require "gait"

local coyote = {}

--- For the end of the `can_start` of an ability that starts in the air, and so would take that
--- press or be in its way.
---@param character gait.Character
---@return boolean
---@return string reason
function coyote.is_over(character)
  local jump, air_time = character:ability "jump", character.air_time
  local allowed = jump and jump.enabled and gait.peek(jump, "coyote_time")
  local never_stood = air_time + 1.5 * character.dt > character.time
  local lasts = allowed
    and air_time <= allowed
    and not (character.grounded or character.carrier or character.shared.jumped or never_stood)
  return not lasts, "it can still make a late jump"
end

return coyote
