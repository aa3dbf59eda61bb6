local gait = require "gait"

return gait.mod {
  set = {
    motor = { gravity_scale = 0.165, air_control = 0.15 },
    ["abilities/jump"] = { height = 4 },
    ["characters/horse"] = { motor = { acceleration = 6 } },
  },
}
