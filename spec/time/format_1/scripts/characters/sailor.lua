return require("gait").character {
  movement = { "stroll", pace = 0.5 },
  abilities = { "tally", "haul", { "haul", name = "heave", effort = 3 }, "clumsy" },
  input_map = "keys",
  motor = { step_height = 0.2 },
  states = { { "mud", motor = { speed = 2 } }, { "proud", abilities = { heave = { effort = 9 } } } },
  items = { { name = "rope" }, { name = "hook" } },
  color = { 1, 0, 0 },
}
