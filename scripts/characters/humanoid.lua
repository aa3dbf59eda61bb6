local gait = require "gait"

return gait.character {
  summary = "A person, for third-person play.",
  rig = "humanoid",
  animator = "humanoid",
  movement = "adventure",
  abilities = { "jump", "fall", "speed_change" },
}
