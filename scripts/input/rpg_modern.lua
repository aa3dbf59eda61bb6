local gait = require "gait"

return gait.input_map {
  "rpg_classic",
  summary = "A and D strafe, and Q and E turn. On a gamepad the left stick strafes.",

  horizontal = { { negative = "key:a", positive = "key:d" }, "pad:leftx" },
  turn = {
    { negative = "key:q", positive = "key:e" },
    { negative = "pad:leftshoulder", positive = "pad:rightshoulder" },
  },
}
