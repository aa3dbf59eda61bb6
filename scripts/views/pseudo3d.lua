local boom = require "lib.boom"
local gait = require "gait"

local function face_path(self, camera, character, time, dt)
  local path = self.path or gait.peek(character.movement, "path")
  if path then
    -- Another movement type may keep its path as a list of points.
    if gait.type(path) ~= "spline" then path = gait.spline(path) end
    local _, _, _, x, y, z = path:at_xyz(path:nearest(character:position_xyz()))
    local yaw = gait.yaw.smooth(camera.yaw, character:yaw_of(x, y, z) - 90, time, dt)
    local most = time > 0 and boom.max_turn(self, dt) or 180
    camera.yaw = camera.yaw + math.max(-most, math.min(most, gait.yaw.delta(camera.yaw, yaw)))
  end
  camera.pitch = self.pitch
end

return gait.view {
  summary = "Looks from the side, and turns to stay perpendicular to a path if there is one.",
  suits = { "pseudo3d", "four_legged" },
  field_of_view = 45,
  pointer = true,
  jump_hold = 3,

  params = boom.params({ distance = 11, float_time = 0.25 }, {
    path = {
      false,
      type = "spline",
      help = "Points to follow; false for the movement type's path.",
    },
    pitch = { -10, min = -70, max = 70, unit = "°", help = "Its pitch; below 0 it looks down." },
    turn_time = { 0.3, min = 0, unit = "s", help = "The smoothing time of turning around a bend." },
  }),
  state = { boom = boom.state },

  on_start = function(self, camera, character) face_path(self, camera, character, 0, 0) end,
  rotate = function(self, camera, character, dt)
    face_path(self, camera, character, self.turn_time, dt)
  end,
  place = boom.place,
}
