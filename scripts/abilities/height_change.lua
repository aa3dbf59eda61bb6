local gait = require "gait"
local moves = require "links.moves"

local MAX_CRAWL = 12 -- metres that a path may take
local UPRIGHT_ONLY = { "speed_change", "quick_start", "quick_stop", "quick_turn", "idle" }

return gait.ability {
  summary = "Crouches while a button is held, and stands up only where there is room.",
  start = "hold",
  action = "crouch",
  concurrent = true,
  index = 3,
  animator = { height = 1 },
  blocks = UPRIGHT_ONLY,
  stops = UPRIGHT_ONLY,

  params = {
    height = { 1, min = 0.02, max = 200, unit = "m", help = "The capsule's height while crouched." },
    multiplier = { 0.5, min = 0, max = 100, help = "Multiplies the processed input." },
  },
  state = { standing_height = 0 },

  on_start = function(self, character) self.standing_height = character.motor.height end,

  update = function(self, character, dt)
    character:override(self, "height", self.height)
    character:scale_input(self.multiplier)
  end,

  can_stop = function(self, character)
    return character:fits(nil, self.standing_height), "there is no room to stand"
  end,

  links = function(self, character)
    return { self.action and moves.under(MAX_CRAWL, 0.3, 5) or nil }
  end,

  play_link = function(self) return { [self.action] = true } end,
}
