local gait = require "gait"

return gait.ability {
  summary = "Is active during a real drop, and sends `landed` with the speed at the end of it.",
  when = { "falling" },
  index = 2,

  params = {
    min_fall_height = {
      0.6,
      min = 0,
      unit = "m",
      help = "Ground nearer than this is a stair, not a drop, unless it has jumped.",
    },
    max_drop = {
      20,
      min = 0,
      max = 1000,
      unit = "m",
      help = "The highest drop that a path may take.",
    },
  },
  -- Set by whatever throws the character into the air, until it lands.
  shared = { jumped = false },

  can_start = function(self, character)
    if not character.use_gravity then return false, "gravity is off" end
    return character.shared.jumped or not character:ground_below(self.min_fall_height),
      "the ground is near"
  end,

  update = function(self, character, dt)
    if character.grounded or not character.use_gravity then character:stop(self) end
  end,

  events = {
    grounded = function(self, character, is)
      if not is then return end
      if not character.launched then character.shared.jumped = false end
      if not character:active(self) then return end
      character:stop(self)
      character:emit("landed", character.landing_speed)
    end,
  },
}
