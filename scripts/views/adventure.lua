local boom = require "lib.boom"
local gait = require "gait"

return gait.view {
  summary = "Orbits the character freely, and never recentres.",
  suits = { "adventure", "four_legged" },
  lock_on_tilt = -15,

  params = boom.params { distance = 4 },
  state = { boom = boom.state },

  rotate = function(self, camera, character, dt) camera:look(dt) end,
  place = boom.place,
}
