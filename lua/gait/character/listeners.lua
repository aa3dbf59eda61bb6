-- The scripts that are at work on a character, in the order in which they hear its events.
local data = require "gait.data"
local events = require "gait.world.events"

local listeners = {}

---@param character gait.CharacterRecord
function listeners.refresh(character)
  local list = { character.movement and character.movement.current }
  table.move(character.abilities, 1, #character.abilities, #list + 1, list)
  list[#list + 1] = character.camera and character.camera.view.current
  character.listening = #list > 0 and list or data.EMPTY
  events.listen(character)
end

return listeners
