local gait = require "gait"

return gait.view {
  summary = "Orbits the character freely, and never recentres.",
  suits = { "adventure", "four_legged" },

  params = {
    distance = { 4, min = 0, max = 100, unit = "m", help = "From the pivot back to the eye." },
    height = { 1.6, min = 0, max = 100, unit = "m", help = "From the feet up to the pivot." },
    recovery = { 0.25, min = 0, unit = "s", help = "How slowly it backs out again after a wall." },
  },
  state = { reach = math.huge },

  rotate = function(self, camera, character, dt) camera:look(dt) end,

  place = function(self, camera, character, dt)
    local wanted =
      gait.smooth(math.min(self.reach, self.distance), self.distance, self.recovery, dt)
    self.reach = select(2, camera:orbit(self.height, 0, wanted))
  end,
}
