local gait = require "gait"

local UPRIGHT_ONLY = { "speed_change", "quick_start", "quick_stop", "quick_turn", "idle" }

return gait.ability {
  summary = "Crouches while a button is held, and stands up only where there is room.",
  start = "hold",
  action = "crouch",
  concurrent = true,
  index = 3,
  animator = { height = 1 },
  blocks = UPRIGHT_ONLY,
  stops = UPRIGHT_ONLY,

  params = {
    height = { 1, min = 0.02, max = 200, unit = "m", help = "The capsule's height while crouched." },
    multiplier = { 0.5, min = 0, max = 100, help = "Multiplies the processed input." },
  },
  state = { standing_height = 0 },

  on_start = function(self, character) self.standing_height = character.motor.height end,

  update = function(self, character, dt)
    character:override(self, "height", self.height)
    character:scale_input(self.multiplier)
  end,

  can_stop = function(self, character)
    return character:fits(nil, self.standing_height), "there is no room to stand"
  end,
}
