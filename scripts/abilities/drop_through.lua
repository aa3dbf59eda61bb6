local gait = require "gait"

return gait.ability {
  summary = "Drops through the one-way platform that it stands on, for a jump with the stick held down.",
  action = "jump",
  when = "grounded",

  params = {
    stick = {
      0.5,
      min = 0,
      max = 1,
      help = "How far `forward` must be pulled back. With 0, the action is enough by itself.",
    },
  },
  shared = { jumped = false },

  can_start = function(self, character)
    local ground = character.ground_body
    if not (ground and ground.one_way) then return false, "the ground is not one-way" end
    return self.stick == 0 or character:axis "forward" <= -self.stick, "the stick is not held down"
  end,

  on_start = function(self, character)
    -- A drop counts as a jump, so that `fall` shows it and no jump is left to be made in the air.
    if character:drop_through() then character.shared.jumped = true end
    character:stop(self)
  end,
}
