-- Give it to a character with movement = "NAME".
local gait = require "gait"

return gait.movement {
  summary = "Steers with left and right, and drives with forward and back.",

  params = {
    turn_rate = { 120, min = 0, max = 720, unit = "°/s", help = "With the stick right over." },
  },

  -- Returns the degrees left to a heading, which the motor eases to, and steering in degrees a second.
  yaw = function(self, character, x, y, dt) return 0, x * self.turn_rate end,

  -- Returns the input that the abilities, and then the motor, will get.
  input = function(self, character, x, y, dt) return 0, y end,
}
