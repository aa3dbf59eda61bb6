local gait = require "gait"

return gait.character {
  "athlete",
  motor = { speed = 4.5 },
  add_abilities = { { "jump", height = 1.3 } },
}
