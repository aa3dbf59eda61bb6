local demo = require "gait.demo"
local gait = require "gait"
local spec = require "gait.spec"

describe("the hero", function()
  it("runs at four metres a second", function()
    local hero = spec.character { "hero" }
    spec.hold(hero, { forward = 1 }, 1)
    assert.has_speed(hero, 4)
  end)

  it("jumps onto the block in the main scene's demo", function()
    local world = gait.load "main"
    demo.play(world)
    assert.is_grounded(world.player)
    assert.is_near(1, world.player.position.y, 0.05)
  end)
end)
