-- The scene of the files in the folders named for commits. Neither it, its scripts nor they may change.
local gait = require "gait"

return gait.scene {
  params = { tide = 1 },
  state = { bells = 0 },
  setup = function(world, self)
    world:mesh { name = "quay", file = "../quay.obj", scale = 2, friction = 0.8, color = { 0, 0, 1 } }
    world:mesh {
      name = "ramp",
      vertices = { { 0, 0, 0 }, { 0, 0, 1 }, { 1, 1, 0 } },
      triangles = { { 1, 2, 3 } },
      position = { -8, 0, 0 },
      visible = false,
    }
    world:box {
      name = "mire",
      size = { 4, 1, 4 },
      trigger = true,
      state = "mud",
      surface = { depth = 2 },
    }
    world:box { name = "flag", center = { 0, 9, 0 }, solid = false }
    world:box { name = "boat", center = { 9, 2, 0 }, velocity = { 0, 0, -1 }, layer = "boats" }
    world:box { name = "crate", center = { 0, 0.5, 9 } }
    world:camera { character = world:character { "sailor", name = "hero" }, view = "behind" }
    world:character { "sailor", name = "mate", position = { 6, 0, 0 }, input_map = false }
    gait.every(self, 0.25, "bell")
  end,
  timers = { bell = function(self) self.bells = self.bells + 1 end },
}
