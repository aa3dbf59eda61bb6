local gait = require "gait"

return gait.input_map {
  "default",
  summary = "The default map, with a dash, a roll and flight.",

  dash = { "key:q", "pad:rightshoulder" },
  roll = { "key:f", "pad:leftshoulder" },
  fly = { "key:g", "pad:dpup" },
}
