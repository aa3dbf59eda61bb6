local gait = require "gait"

local strength = gait.input_strength

return gait.movement {
  summary = "Turns to face the way the stick points, seen from the camera, and runs forward.",

  yaw = function(self, character, x, y) return character:turn_to_input(x, y), 0 end,

  input = gait.pure(function(self, character, x, y)
    -- While aiming it faces the look direction instead, and strafes.
    if character.facing_look then return x, y end
    return 0, strength(x, y)
  end),
}
