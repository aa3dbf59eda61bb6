local gait = require "gait"

return gait.input_map {
  "default",
  summary = "A and D turn, and Q and E strafe. On a gamepad the left stick turns.",

  turn = { { negative = "key:a", positive = "key:d" }, "pad:leftx" },
  horizontal = {
    { negative = "key:q", positive = "key:e" },
    { negative = "pad:leftshoulder", positive = "pad:rightshoulder" },
  },
  auto_move = { "key:f", "pad:dpup" },
  rotate = { "mouse:middle", "pad:lefttrigger" },
  free_look = { "mouse:left", "pad:rightstick" },
  force_rotate = { "mouse:right", "pad:dpdown" },

  -- These make way for the above.
  interact = { "key:g", "pad:x" },
  use = { "key:left_ctrl", "pad:righttrigger" },
  carry = { "key:h" },
  aim = { "key:left_alt" },
  lock_on = { "key:t" },
}
