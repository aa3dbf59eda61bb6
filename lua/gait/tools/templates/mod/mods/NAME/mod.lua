-- What the mod changes. Scripts of its own go in a scripts/ folder beside this file.
local gait = require "gait"

return gait.mod {
  set = { ["abilities/jump"] = { height = 2 } },

  wrap = {
    ["abilities/jump"] = {
      on_start = function(original, self, character)
        original(self, character)
        character:emit "NAME_jumped"
      end,
    },
  },

  -- An entry such as { "glide", before = "fall" } goes into every list that has `fall`.
  add_abilities = {},
}
