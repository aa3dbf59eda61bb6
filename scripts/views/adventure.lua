local boom = require "lib.boom"
local gait = require "gait"

return gait.view {
  summary = "Orbits the character freely, and stays where the player leaves it.",
  suits = { "adventure", "four_legged" },
  lock_on_tilt = -15,
  jump_hold = 1.5,

  params = boom.params { distance = 4 },
  state = { boom = boom.state },

  rotate = function(self, camera, character, dt) camera:look(dt) end,
  place = boom.place,
}
