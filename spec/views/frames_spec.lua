local Screen = require "gait.tools.host.screen"
local spec = require "gait.spec"

it("a frame between two ticks never has the eye in a wall that it jumps through", function()
  local screen = assert(Screen.open { width = 64, height = 36, off_screen = true })
  finally(function() screen:close() end)
  local hero, world = spec.character()
  local camera = world:camera { character = hero, view = "adventure" }
  world:box { center = { 0, 2, 2 }, size = { 9, 4, 1 } }
  for _ = 1, 20 do
    screen:remember(world)
    world:step()
    screen:draw(world, 0.5)
    assert.is_true(math.abs(screen.window:eye().z - 2) > 0.6)
  end
  assert.is_true(camera.position.z < 1.5)
end)
