local boom = require "lib.boom"
local gait = require "gait"
local path = require "lib.path"

local function face_path(self, camera, character, time, dt)
  local along = path.locate(self.path or gait.peek(character.movement, "path"), character)
  if along then camera.yaw = gait.yaw.smooth(camera.yaw, along - 90, time, dt) end
  camera.pitch = self.pitch
end

return gait.view {
  summary = "Looks from the side, and turns to stay perpendicular to a path if there is one.",
  suits = { "pseudo3d", "four_legged" },
  field_of_view = 45,
  pointer = true,

  params = boom.params({ distance = 11, float_time = 0.25 }, {
    path = path.parameter "Points to follow; false for the movement type's path.",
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
