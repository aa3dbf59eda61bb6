local gait = require "gait"

return gait.character {
  summary = "A person, for third-person play.",
  rig = "humanoid",
  animator = "humanoid",
  movement = "adventure",
  abilities = {
    "die",
    "revive",
    "jump",
    "fall",
    "interact",
    "move_towards",
    "align_to_gravity_zone",
    "equip_next",
    "equip_previous",
    "reload",
    "use",
    "aim",
    "height_change",
    "speed_change",
    "quick_start",
    "quick_stop",
    "quick_turn",
    "idle",
  },
}
