local boom = require "lib.boom"
local gait = require "gait"

return gait.view {
  summary = "Looks over the shoulder, from close behind.",
  suits = { "combat", "four_legged" },
  field_of_view = 55,
  turns_with_platform = true,

  params = boom.params { distance = 2.5, side = 0.75 },
  state = { boom = boom.state },

  rotate = function(self, camera, character, dt) camera:look(dt) end,
  place = boom.place,
}
