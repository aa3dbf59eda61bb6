local spec = require "gait.spec"

describe("the movement type NAME", function()
  it("turns on the spot at its turn rate", function()
    local hero = spec.character { movement = { "NAME", turn_rate = 90 } }
    spec.hold(hero, { horizontal = 1 }, 1)
    assert.is_facing(hero, 90)
    assert.has_speed(hero, 0)
  end)
end)
