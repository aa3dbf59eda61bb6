-- Give it to a character with add_abilities = { "NAME" }, and bind the action "NAME" in your
-- input map, under scripts/input/.
local gait = require "gait"

return gait.ability {
  summary = "A short dash straight ahead.",
  start = "press",
  stop = "manual",
  action = "NAME",

  params = {
    speed = { 12, min = 0, max = 50, unit = "m/s", help = "While it lasts." },
    duration = { 0.2, min = 0, max = 2, unit = "s", help = "How long it lasts." },
  },

  -- Whatever changes belongs here, so that rewind and reloading keep it.
  state = { elapsed = 0 },

  can_start = function(self, character) return character.grounded, "not on the ground" end,

  on_start = function(self, character) self.elapsed = 0 end,

  update = function(self, character, dt)
    character:set_local_velocity(0, 0, self.speed) -- right, up, forward
    self.elapsed = self.elapsed + dt
    if self.elapsed >= self.duration then character:stop(self) end
  end,
}
