local gait = require "gait"

-- The default controls, and your own after them, such as: dash = { "key:q", "pad:rightshoulder" }
return gait.input_map {
  "default",
}
