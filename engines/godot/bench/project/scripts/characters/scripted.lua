-- The scripted character of the main benchmark.
return require("gait").character {
  movement = "adventure",
  abilities = { "jump", "fall", "speed_change", "quick_start", "quick_stop", "quick_turn", "idle" },
  collide_characters = false,
}
