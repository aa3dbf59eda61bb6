local gait = require "gait"

return gait.input_map {
  "default",
  use = false,
  attack = { "mouse:left", "key:f", "pad:righttrigger" },
  lock_on = { "key:t", "mouse:middle", "pad:rightstick" },
  grapple = { "key:q", "pad:rightshoulder" },
}
