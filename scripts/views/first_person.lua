local boom = require "lib.boom"
local gait = require "gait"

return gait.view {
  summary = "Looks out from the head.",
  suits = { "combat" },
  first_person = true,
  field_of_view = 70,
  min_pitch = -89,
  max_pitch = 89,
  turns_with_platform = true,

  params = boom.params { distance = 0, float_time = 0.04 },
  state = { boom = boom.state },

  rotate = function(self, camera, character, dt) camera:look(dt) end,
  place = boom.place,
}
