local gait = require "gait"

return gait.character {
  "humanoid",
  movement = "adventure",
  motor = { speed = 4 },

  -- An entry such as { "dash", before = "jump" } adds to the humanoid's list.
  add_abilities = {},
}
