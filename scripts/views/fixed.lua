local gait = require "gait"
local staged = require "lib.staged"

return gait.view {
  summary = "Stays in one place, and turns to watch the character.",
  min_pitch = -90,
  max_pitch = 90,
  blend_time = 1,

  params = staged.params {
    position = { false, type = "vec", help = "Where it is. With false, it follows the character." },
  },
  state = { staged = staged.state },

  on_start = staged.on_start,
  on_stop = staged.on_stop,
  place = function(self, camera) staged.place(self, camera, self.position) end,
}
