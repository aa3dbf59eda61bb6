local gait = require "gait"

return gait.character {
  "humanoid",
  color = { 0.6, 0.4, 0.75 },
  shared = { health = { 50, min = 0, max = 50 } },
  add_abilities = { "hurt" },
}
