-- It was recorded as old_game/scenes/main.lua, with a copy of the shipped humanoid for its rig.
return require("gait").scene {
  setup = function(world)
    world:box { center = { 0, -0.5, 0 }, size = { 40, 1, 40 } }
    world:character {
      input_map = "default",
      rig = { "../art/hero.glb", props = { { "../quay.obj", joint = "head" } } },
    }
  end,
}
