-- `gait play` opens this scene. Save it, or any script, and the running game changes.
local gait = require "gait"

return gait.scene {
  help = { "WASD  move    Mouse  look    Space  jump    Shift  sprint" },

  setup = function(world)
    world:box { center = { 0, -0.5, 0 }, size = { 60, 1, 60 }, color = { 0.45, 0.6, 0.4 } }
    world:box { center = { 0, 0.5, -8 }, size = { 4, 1, 4 }, color = { 0.9, 0.65, 0.3 } }
    world:box { center = { -6, 3, -8 }, size = { 1, 6, 10 } }
    world:box { center = { 6, 0.9, -8 }, size = { 3, 0.2, 8 }, rotation = gait.quat({ 1, 0, 0 }, 15) }
  end,

  -- Once for you, and under `gait serve` once for each player who joins.
  spawn = function(self, world)
    local hero = world:character { "hero", name = "hero", input_map = "controls" }
    world:camera { character = hero, view = "adventure", pitch = -10 }
    return hero
  end,

  -- What `gait run` plays: seconds, and the input to hold for them.
  demo = { { 1.1, forward = 1 }, { 0.8, forward = 1, jump = true }, { 1 } },
}
