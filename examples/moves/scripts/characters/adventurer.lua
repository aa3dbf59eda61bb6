local gait = require "gait"

return gait.character {
  "humanoid",
  add_abilities = {
    { "grapple", before = "jump" },
    { "zip_line", before = "jump" },
    { "rail_grind", before = "jump" },
    { "combo", before = "jump" },
    "target_orbit",
  },
}
