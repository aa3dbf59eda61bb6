-- A scene of props of every shape, which fall on each other among joints of every kind.
local gait = require "gait"

return gait.scene {
  setup = function(world)
    world:box { center = { 0, -0.5, 0 }, size = { 200, 1, 200 } }
    world:heightfield { heights = { { 0, 0.4, 0 }, { 0.2, 0.1, 0.5 } }, position = { -1, 0, -0.5 } }
    world:box { center = { 0, 1, 0 }, size = { 2, 2, 2 }, trigger = true }
    local player = world:character {
      name = "player",
      movement = "adventure",
      position = { 0, 0, 3 },
      input_map = "default",
    }
    world:camera { character = player, view = "adventure" }
    if not world:can_have_props() then return end
    local made = {}
    for index, shape in ipairs { "box", "sphere", "capsule", "cylinder", "hull", "box" } do
      made[index] = world[shape](world, {
        name = shape .. index,
        position = { index % 3 - 1, 1.2 + index // 3, 0 },
        points = shape == "hull" and { { 0, 0, 0 }, { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } or nil,
        mass = 3 * index,
        restitution = 0.2,
        solid_layers = { except = "ghost" },
      })
    end
    world:hinge { body = made[1], other = made[4], axis = { 0, 0, 1 }, min = -20, max = 20 }
    world:slider { body = made[2], axis = { 1, 1, 0 }, spring = 1, min = -1 }
    world:rope { body = made[6], point = { -2, 5, 0 }, length = 4, color = { 1, 0, 1 } }
  end,
}
