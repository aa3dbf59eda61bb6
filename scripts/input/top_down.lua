local gait = require "gait"

return gait.input_map {
  "default",
  summary = "WASD moves and the cursor points; or one stick moves and the other points.",

  cursor_x = "mouse:cursor_x",
  cursor_y = "mouse:cursor_y",
  -- A stick springs back past its centre, which a wide dead zone keeps from turning the character.
  face_x = { { negative = "key:left", positive = "key:right" }, { "pad:rightx", dead_zone = 0.35 } },
  face_y = {
    { negative = "key:down", positive = "key:up" },
    { "pad:righty", dead_zone = 0.35, invert = true },
  },

  look_x = false,
  look_y = false,
}
