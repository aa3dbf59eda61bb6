local gait = require "gait"

return gait.ability {
  summary = "Shoots straight ahead for a moment, once for each jump.",
  action = "air_dash",
  when = { "airborne" },
  timeout = 0.2,
  motor = { use_gravity = false },

  params = { speed = { 14, min = 0, max = 100, unit = "m/s", help = "How fast it dashes." } },
  state = { charged = false },

  can_start = function(self, character) return self.charged, "it needs a jump first" end,
  on_start = function(self, character) self.charged = false end,
  update = function(self, character, dt) character:set_local_velocity(0, 0, self.speed) end,
  on_stop = function(self, character) character:set_local_velocity(0, 0, character.motor.speed) end,

  events = { jumped = function(self, character) self.charged = true end },
}
