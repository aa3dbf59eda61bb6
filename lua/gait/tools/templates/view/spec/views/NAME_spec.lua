local spec = require "gait.spec"

describe("the view NAME", function()
  it("draws back as the character speeds up", function()
    local hero, world = spec.character {}
    local camera = world:camera { character = hero, view = { "NAME", distance = 3, stretch = 0.5 } }
    assert.is_near(3, camera.position:distance(camera.pivot), 0.01)
    spec.hold(hero, { forward = 1 }, 3)
    assert.is_near(3 + 0.5 * hero.speed, camera.position:distance(camera.pivot), 0.01)
  end)
end)
