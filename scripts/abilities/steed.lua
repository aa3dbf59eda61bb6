local gait = require "gait"

return gait.ability {
  summary = "Lets a character be ridden. It is active while it has a rider, whose input it takes.",
  start = "manual",
  concurrent = true,

  -- stylua: ignore
  params = {
    saddle = { gait.vec(0, 1.55, 0), unit = "m", help = "Where the rider sits, in the steed's local space." },
    reins = { gait.vec(0.12, 1.8, -0.4), unit = "m",
      help = "Where the rider's right hand holds the reins, likewise. The left is opposite." },
    side = { 0.95, min = 0, max = 100, unit = "m",
      help = "How far from its centre a rider stands to mount." },
    clearance = { 2, min = 0, max = 100, unit = "m",
      help = "How far from its centre a rider walks around its head or tail." },
    buttons = { { "sprint", "jump" }, type = "names", help = "The buttons that the rider forwards to it." },
  },
  state = { rider = false },

  can_start = function(self, character) return self.rider, "it has no rider" end,

  update = function(self, character, dt)
    local rider = self.rider
    if not rider or rider.removed or rider.carrier ~= character then character:stop(self) end
  end,

  on_stop = function(self, character)
    self.rider = false
    character:set_input { horizontal = 0, forward = 0 }
    for _, button in ipairs(self.buttons) do
      character:set_input(button, false)
    end
  end,
}
