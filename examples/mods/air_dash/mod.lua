local gait = require "gait"

return gait.mod {
  add_abilities = { { "air_dash", before = "jump" } },
  bind = { air_dash = { "key:b", "pad:paddle1" } },

  wrap = {
    ["abilities/jump"] = {
      on_start = function(original, self, character)
        original(self, character)
        character:emit "jumped"
      end,
    },
  },
}
