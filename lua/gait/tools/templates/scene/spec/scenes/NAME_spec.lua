local demo = require "gait.demo"
local gait = require "gait"

describe("the scene NAME", function()
  it("puts back a player who runs off the edge", function()
    local world = gait.load "NAME"
    demo.play(world)
    assert.equal(1, world.scene.falls)
    assert.is_true(world.player.grounded)
  end)
end)
