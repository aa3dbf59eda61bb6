local gait = require "gait"

return gait.character {
  summary = "A person, for third-person play.",
  movement = "adventure",
  abilities = { "jump", "fall", "speed_change" },
}
