local gait = require "gait"
local ragdolls = require "lib.ragdolls"

return gait.ability {
  summary = "Brings a dead character back to life, and holds it still while it gets up.",
  start = "manual",
  when = "dead",
  stays_on_death = true,
  allow_positional_input = false,
  allow_rotational_input = false,
  index = 5,
  timeout = 3,
  stops = "die",

  on_start = function(self, character) character.dead = false end,

  events = {
    revive_complete = function(self, character) character:stop(self) end,
    animation_finished = function(self, character, name)
      if ragdolls.gets_up(name) then character:stop(self) end
    end,
  },
}
