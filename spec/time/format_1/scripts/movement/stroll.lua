return require("gait").movement {
  params = { pace = 1 },
  input = function(self, _, _, y) return 0, y * self.pace end,
}
