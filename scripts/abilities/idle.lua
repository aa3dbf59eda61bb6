local gait = require "gait"

return gait.ability {
  summary = "Plays one of several idle variations after the character has stood still for a while.",
  when = { "grounded", "still" },
  delay = 5,
  stop = "automatic",
  index = 10,
  timeout = 6,

  params = {
    count = {
      3,
      type = "integer",
      min = 1,
      max = 1000,
      help = "How many idle variations the animator has.",
    },
  },
  state = { last = 0 },

  -- Any but the one that it played last.
  on_start = function(self, character)
    local choices = self.last == 0 and self.count or math.max(self.count - 1, 1)
    self.last = (self.last + math.random(choices) - 1) % self.count + 1
    character:set_ability_data(self, self.last)
  end,

  events = { idle_complete = function(self, character) character:stop(self) end },
}
