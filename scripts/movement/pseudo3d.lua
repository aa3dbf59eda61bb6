local gait = require "gait"

--- The path's heading where it passes the character, and the metres that it lies to the right.
local function locate(path, character)
  local x, y, z = character:position_xyz()
  local px, py, pz, along_x, along_y, along_z = path:at_xyz(path:nearest(x, y, z))
  local yaw = character:yaw_of(along_x, along_y, along_z)
  local right, _, ahead = character:to_local(px - x, py - y, pz - z)
  return yaw, (gait.yaw.rotate(right, ahead, character.yaw - yaw))
end

return gait.movement {
  summary = "Moves left and right, seen from the side, along a curved path if it has one.",
  independent_look = true,

  params = {
    path = { false, type = "spline", help = "The curve to follow; right leads toward its end." },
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
    local along, aside = character.look_yaw + 90, 0
    if self.path then
      along, aside = locate(self.path, character)
    end
    self.heading = along - 90 + gait.yaw.of_input(x, y)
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
