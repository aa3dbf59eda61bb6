local boom = require "lib.boom"
local gait = require "gait"

return gait.view {
  summary = "Looks down from above, on a heading that only scripts change.",
  suits = { "top_down", "point_and_click", "four_legged" },
  field_of_view = 45,
  min_pitch = -90,
  pointer = true,
  jump_hold = 3,

  params = boom.params({ distance = 16, float_time = 0.2 }, {
    pitch = { -60, min = -90, max = 0, unit = "°", help = "How steeply it looks down." },
  }),
  state = { boom = boom.state, earlier_pitch = 0 },

  on_start = function(self, camera)
    self.earlier_pitch, camera.pitch = camera.pitch, self.pitch
  end,
  -- The next view should not begin by staring at the ground.
  on_stop = function(self, camera) camera.pitch = self.earlier_pitch end,

  rotate = function(self, camera) camera.pitch = self.pitch end,
  place = boom.place,
}
