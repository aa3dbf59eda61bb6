local gait = require "gait"

return gait.movement {
  summary = "Always faces where the camera looks, and strafes. It serves first person too.",

  yaw = function(self, character) return character:turn_to_look(), 0 end,
}
