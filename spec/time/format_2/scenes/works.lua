-- The scene of the files beside this folder. Neither it nor they may ever change.
local gait = require "gait"

return gait.scene {
  state = { bells = 0 },
  setup = function(world, self)
    world:mesh { name = "floor", file = "../floor.obj", scale = 3, friction = 0.8 }
    world:mesh {
      name = "ramp",
      vertices = { { 0, 0, 0 }, { 0, 0, 4 }, { 4, 1, 0 } },
      triangles = { { 1, 2, 3 } },
      position = { -20, 0, 0 },
      color = { 0, 0, 1 },
    }
    world:sphere { name = "pond", center = { 0, 0, 20 }, radius = 2, trigger = true, layer = "pond" }
    world:box { name = "flag", center = { 0, 9, 0 }, size = { 1, 2, 3 }, solid = false }
    world:box {
      name = "lift",
      center = { 10, 0.1, 0 },
      size = { 4, 0.2, 4 },
      velocity = { 0, 1, 0 },
      angular_velocity = { 0, 30, 0 },
      surface = { floors = 3 },
    }
    world:box { name = "belt", center = { 10, 0, 10 }, size = { 9, 0.2, 2 }, conveyor = { 1, 0, 0 } }
    for x, name in ipairs { "waits", "crushes" } do
      world:box {
        name = name,
        center = { -10, 2.5, 10 * x },
        size = { 4, 1, 4 },
        velocity = { 0, -0.5, 0 },
        crushes = name == "crushes",
      }
      world:character { name = "under_" .. name, position = { -10, 0, 10 * x } }
    end
    world:camera { character = world:character { "humanoid", name = "hero", input_map = "default" } }
    world:character { "humanoid", name = "passenger", position = { 11, 0.21, 0 } }
    world:character { name = "parcel", position = { 8, 0.11, 10 } }
    world:character { name = "bather", position = { 0, 0, 20 } }
    world:character { "athlete", name = "rider", position = { 0, 0, -15 } }
    world:character { "horse", name = "horse", position = { 2, 0, -15 } }
    gait.every(self, 0.25, "bell")
  end,
  timers = { bell = function(self) self.bells = self.bells + 1 end },
}
