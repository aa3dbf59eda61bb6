local gait = require "gait"

return gait.input_map {
  summary = "WASD and the mouse, or a gamepad's two sticks.",

  horizontal = { { negative = "key:a", positive = "key:d" }, { "pad:leftx", dead_zone = 0.15 } },
  forward = {
    { negative = "key:s", positive = "key:w" },
    { "pad:lefty", dead_zone = 0.15, invert = true },
  },

  -- The mouse's scale is in degrees a count; the others' are in degrees a second.
  look_x = {
    { "mouse:x", scale = 0.1 },
    { negative = "key:left", positive = "key:right", scale = 120 },
    { "pad:rightx", scale = 200, curve = 2 },
  },
  look_y = {
    { "mouse:y", scale = 0.1, invert = true },
    { negative = "key:down", positive = "key:up", scale = 90 },
    { "pad:righty", scale = 130, curve = 2, invert = true },
  },
  zoom = { "mouse:wheel" },
  lock_on = { "mouse:middle", "pad:rightstick" },

  jump = { "key:space", "pad:a" },
  sprint = { "key:left_shift", "pad:leftstick" },
  crouch = { "key:c", "pad:b" },
  aim = { "mouse:right", "pad:lefttrigger" },
  use = { "mouse:left", "pad:righttrigger" },
  interact = { "key:e", "pad:x" },
  carry = { "key:h", "pad:dpdown" },
  reload = { "key:r", "pad:y" },
  equip_previous = { "key:z", "pad:dpleft" },
  equip_next = { "key:x", "pad:dpright" },
}
