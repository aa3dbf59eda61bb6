-- A scene that does everything that proxies have to show, over and over, for the fuzzer.
local gait = require "gait"

local ROUND = 120 -- ticks

local function spawn_oddities(world)
  local corners = { { 0, 0, 0 }, { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } }
  local made = {
    world:hull { points = corners, position = { 8, 1, 0 }, moving = true, velocity = { 1, 0, 0 } },
    world:mesh { vertices = corners, triangles = { { 1, 2, 3 }, { 1, 3, 4 } } },
    world:heightfield { heights = { 0, 1, 0, 1 }, columns = 2, position = { 12, 0, 0 } },
    world:beam { from = { 0, 3, 0 }, to = world:find "walker" },
    world:character { "humanoid", position = { -6, 0, 3 }, shared = { score = 0 } },
  }
  made[5].shared.score = world.tick
  if world:can_have_props() then
    made[6] = world:box { center = { 5, 2, 5 }, size = { 1, 1, 1 }, mass = 5 }
    world:rope { body = made[6], point = { 4, 4, 5 } }
  end
  return made
end

return gait.scene {
  state = { made = {} },

  setup = function(world)
    world:box { name = "floor", center = { 0, -0.5, 0 }, size = { 60, 1, 60 } }
    world:box { center = { -3, 0.1, -3 }, size = { 3, 0.2, 3 }, angular_velocity = { 0, 40, 0 } }
    local viewer = world:character { "humanoid", position = { 0, 0, 6 }, input_map = "default" }
    world:camera { character = viewer, view = "adventure" }
    world:character { "humanoid", name = "walker", position = { -3.5, 0.2, -3 } }
    world:character { "humanoid", name = "faller", position = { 3, 0, -4 } }
    local horse = world:character { "horse", name = "horse", position = { 0, 0, 12 } }
    world:character({ "humanoid", position = { 0, 1.2, 12 } }):attach(horse)
    horse:set_input("forward", 0.3)
  end,

  update = function(self, world)
    local tick, walker, faller = world.tick % ROUND, world:find "walker", world:find "faller"
    walker:set_input("horizontal", tick < ROUND / 2 and 0.3 or -0.3)
    walker:set_input("jump", tick == 10)
    walker:set_input("aim", tick > 70)
    if tick == 5 then self.made = spawn_oddities(world) end
    if tick == 20 then walker.look_at = faller end
    if tick == 30 then walker:play("flinch", { layer = "additive" }) end
    if tick == 40 then walker:reach("hand_r", { 0, 1, 0 }, 1) end
    if tick == 50 then world:find("floor").color = { world.tick % 7 / 7, 0.5, 0.5 } end
    if tick == 15 and world:can_have_props() then faller:start "ragdoll" end
    if tick == 60 then walker:teleport { -3.5, 0.2, -3 } end
    if tick ~= 100 then return end
    for _, object in ipairs(self.made) do
      object:remove()
    end
  end,
}
