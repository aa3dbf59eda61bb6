return require("gait").character {
  rig = "humanoid",
  movement = "adventure",
  abilities = { "quick_stop" },
}
