local facing = require "lib.facing"
local gait = require "gait"

local OVERHEAD = 0.01 -- metres across, within which a target has no bearing

local function can_face(self, character)
  if not facing.locate(character, self.target) then return false, "it has no target" end
  return facing.is_free(character)
end

return gait.ability {
  summary = "Keeps the character facing a target, while it moves as the player steers.",
  concurrent = true,
  blocks = "quick_turn",

  params = {
    target = { false, type = "target", help = "The point, body or character to face." },
  },

  can_start = can_face,

  update = function(self, character, dt)
    if not can_face(self, character) then return character:stop(self, true) end
    local bearing, distance = facing.locate(character, self.target)
    facing.turn(character, distance > OVERHEAD and bearing or 0, 0, facing.travel(character))
  end,
}
