local gait = require "gait"

return gait.ability {
  summary = "Sprints, or creeps, by multiplying the input while a button is held.",
  start = "hold",
  action = "sprint",
  concurrent = true,

  params = {
    multiplier = { 2, min = 0, max = 100, help = "Multiplies the processed input." },
  },

  update = function(self, character, dt) character:scale_input(self.multiplier) end,
}
