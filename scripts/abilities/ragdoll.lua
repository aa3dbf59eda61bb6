local gait = require "gait"
local grip = require "lib.grip"
local ragdolls = require "lib.ragdolls"

return gait.ability {
  summary = "Goes limp, tumbles until it lies still, and gets up again.",
  start = "manual",
  restarts = true,
  stays_on_death = true,
  allow_positional_input = false,
  allow_rotational_input = false,
  blocks = grip.busy "carry",
  stops = grip.busy "carry",

  params = {
    min_time = { 1, min = 0, unit = "s", help = "It is limp for at least this long." },
    max_time = { 10, min = 0, unit = "s", help = "After this it gets up, even if it is not still." },
  },
  state = { rise_time = 0 },

  can_start = function(self, character) return character:can_ragdoll() end,

  phases = {
    {
      "limp",
      motor = { collide_characters = false, height = 0.02 },
      on_start = function(self, character) character:start_ragdoll() end,
      update = function(self, character, dt)
        local _, seconds = character:phase(self)
        local wait = character.ragdoll == "moving" and self.max_time or self.min_time
        if seconds >= wait and not character.dead then return "get_up" end
      end,
    },
    {
      "get_up",
      on_start = function(self, character) self.rise_time = ragdolls.get_up(character) end,
      update = function(self, character, dt)
        local _, seconds = character:phase(self)
        if character.dead then return "limp" end
        if seconds >= self.rise_time then character:stop(self) end
      end,
    },
  },

  -- One that is dead gets up when `die` stops.
  on_stop = function(self, character)
    local die = character:ability "die"
    if not (die and character:active(die)) then ragdolls.get_up(character) end
  end,
}
