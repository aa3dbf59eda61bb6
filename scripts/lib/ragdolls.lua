-- What the abilities that use a ragdoll share.
local ragdolls = {}

local NEAR_GROUND = 0.2 -- metres; higher than this, it falls instead of getting up
local FADES = { fade = 0.15, fade_out = 0.2 }

---Ends a character's ragdoll, if it is limp, and plays the clip that gets it up from how it lies.
---@param character gait.Character
---@return number seconds that this takes
function ragdolls.get_up(character)
  local side = character:stop_ragdoll()
  if not (side and character:ground_below(NEAR_GROUND)) then return 0 end
  -- A rig with no such clip fades straight to what its animator is playing.
  local has_clip, seconds = pcall(character.play, character, "get_up_" .. side, FADES)
  return has_clip and seconds or 0
end

---@param name string? of a clip or an animator state
---@return boolean
function ragdolls.gets_up(name) return name == "get_up_front" or name == "get_up_back" end

return ragdolls
