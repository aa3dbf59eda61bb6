return require("gait").ability {
  start = "manual",
  concurrent = true,
  on_start = function() error "dropped" end,
}
