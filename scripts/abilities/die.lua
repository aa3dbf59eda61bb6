local gait = require "gait"
local ragdolls = require "lib.ragdolls"

return gait.ability {
  summary = "Is active while the character is dead, and keeps it still. Starting it kills.",
  start = "manual",
  -- So that no place in the list can keep a character from dying.
  concurrent = true,
  stays_on_death = true,
  allow_positional_input = false,
  allow_rotational_input = false,
  index = 4,
  stops = "revive",
  -- It lies as low as its radius allows, and the living pass over it.
  motor = { collide_characters = false, height = 0.02 },

  params = {
    ragdoll = {
      false,
      help = "Whether it falls as a ragdoll, where it can, instead of playing a clip.",
    },
  },

  on_start = function(self, character)
    character.dead = true
    character:stop_playing()
    if self.ragdoll then character:start_ragdoll() end
  end,

  on_stop = function(self, character) ragdolls.get_up(character) end,

  can_stop = function(self, character) return not character.dead, "the character is dead" end,

  events = {
    dead = function(self, character)
      if character.dead then
        character:start(self)
      else
        character:stop(self)
      end
    end,
  },
}
