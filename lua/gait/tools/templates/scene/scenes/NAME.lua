-- Play it with `gait play NAME`.
local gait = require "gait"

local START = { 0, 0, 0 }

return gait.scene {
  help = { "WASD  move    Mouse  look    Space  jump" },
  state = { falls = 0 },

  setup = function(world) world:box { center = { 0, -0.5, 0 }, size = { 16, 1, 16 } } end,

  spawn = function(self, world)
    local hero = world:character { "humanoid", position = START, input_map = "default" }
    world:camera { character = hero, view = "adventure", pitch = -10 }
    return hero
  end,

  update = function(self, world, dt)
    for _, player in ipairs(world:players()) do
      if player.position.y < -10 then
        self.falls = self.falls + 1
        player:teleport(START)
      end
    end
  end,

  demo = { { 3, forward = 1 }, { 2 } },
}
