-- Give it to a character with input_map = "NAME".
local gait = require "gait"

return gait.input_map {
  "default",

  -- An action that is named here replaces the one in the map above; `false` unbinds it.
  jump = { "key:space", "key:return", "pad:a" },
}
