return require("gait").ability {
  start = "manual",
  concurrent = true,
  motor = { max_slope = 30 },
  animator = { hauling = true },
  params = { effort = 1, load = { false, type = "body" } },
  state = { left = {}, right = {}, grip = 1, lost = false },
  shared = { pulls = 0 },
  on_start = function(self, character)
    character.shared.pulls = character.shared.pulls + 1
    character:override(self, "damping", 3)
    character:override(self, "timeout", 1)
  end,
}
