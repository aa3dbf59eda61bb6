local gait = require "gait"
local path = require "lib.path"

return gait.movement {
  summary = "Moves left and right, seen from the side, along a curved path if it has one.",
  independent_look = true,

  params = {
    path = path.parameter "Points to pass through; right leads toward the last.",
    allow_depth_movement = { false, help = "Lets forward input move it away from the camera." },
    rejoin_distance = {
      0.5,
      min = 0.05,
      unit = "m",
      help = "The look-ahead distance for steering back to the path.",
    },
  },
  state = { heading = 0 },

  intent = function(self, character, x, y) return x, self.allow_depth_movement and y or 0 end,

  yaw = function(self, character, x, y)
    if x == 0 and y == 0 then return 0, 0 end
    local along, aside = path.locate(self.path, character)
    self.heading = (along and along - 90 or character.look_yaw) + gait.yaw.of_input(x, y)
    if not self.allow_depth_movement then
      self.heading = self.heading
        + gait.yaw.of_input(x > 0 and aside or -aside, self.rejoin_distance)
    end
    return gait.yaw.delta(character.yaw, self.heading), 0
  end,

  max_turn_rate = function() return math.huge end,

  -- It travels along the heading even while it turns around, and so never drifts in depth.
  input = function(self, character, x, y)
    return character:input_toward(self.heading, gait.input_strength(x, y))
  end,
}
