local gait = require "gait"

return gait.input_map {
  "athlete",
  summary = "A click says where to go, and WASD takes over.",

  cursor_x = "mouse:cursor_x",
  cursor_y = "mouse:cursor_y",
  move_to = "mouse:left",
  halt = {
    "mouse:right",
    { "key:w", shared = true },
    { "key:a", shared = true },
    { "key:s", shared = true },
    { "key:d", shared = true },
  },

  look_x = false,
  look_y = false,
  aim = false,
  use = false,
}
