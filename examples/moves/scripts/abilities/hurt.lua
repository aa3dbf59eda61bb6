local gait = require "gait"

local SHOVE = 0.2 -- m/s for each point of damage

return gait.ability {
  summary = "Takes a blow from the character's `shared` health, and flinches or dies.",
  start = "manual",
  concurrent = true,
  restarts = true,
  stops = "idle",
  phases = { { "flinch", play = "flinch", duration = 0.4 } },

  events = {
    blow = function(self, character, damage, direction)
      character.shared.health = math.max(0, character.shared.health - damage)
      character.dead = character.shared.health == 0
      character:impulse(direction * damage * SHOVE)
      character:start(self)
    end,
  },
}
