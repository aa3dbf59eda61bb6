-- Use it with world:camera { view = "NAME" }.
local gait = require "gait"

return gait.view {
  summary = "Orbits the character, and draws back as it speeds up.",

  params = {
    distance = { 4, min = 0, max = 50, unit = "m", help = "From the character, at rest." },
    stretch = { 0.25, min = 0, max = 2, unit = "s", help = "Metres further for each m/s." },
  },
  state = { extra = 0 },

  -- Before the character moves.
  rotate = function(self, camera, character, dt) camera:look(dt) end,

  -- After it has moved. `orbit` keeps the eye out of walls.
  place = function(self, camera, character, dt)
    self.extra = gait.smooth(self.extra, character.speed * self.stretch, 0.3, dt)
    camera:orbit(character.height * 0.9, 0, self.distance + self.extra)
  end,
}
