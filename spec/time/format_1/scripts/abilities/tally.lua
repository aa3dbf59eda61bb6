local gait = require "gait"

return gait.ability {
  action = "jump",
  state = { presses = 0, notes = {} },
  on_start = function(self)
    self.presses = self.presses + 1
    gait.after(self, 1, "finish")
  end,
  timers = { finish = function(self, character) character:stop(self) end },
}
