-- The scene of the two files beside this folder. Neither it, its scripts nor they may ever change.
return require("gait").scene {
  state = { ticks = 0 },
  setup = function(world)
    world:box { name = "floor", center = { 0, -0.5, 0 }, size = { 40, 1, 40 } }
    world:box { name = "raft", center = { 9, 2, 0 }, size = { 2, 0.5, 2 }, moving = true }
    world:sphere { name = "pond", center = { -9, 0, 0 }, radius = 2, trigger = true, layer = "water" }
    local hero = world:character {
      name = "hero",
      movement = "stroll",
      abilities = { "tally" },
      input_map = "keys",
    }
    world:camera { character = hero, view = "behind" }
  end,
  update = function(self) self.ticks = self.ticks + 1 end,
}
