local both_ways = require "spec.movement.both_ways"

both_ways(describe, "Combat movement", function(spec)
  it("faces the look direction, standing or strafing", function()
    local hero = spec.character { movement = "combat" }
    hero.look_yaw = 90
    spec.wait(hero, 2)
    assert.is_facing(hero, 90, 0.01)
    spec.hold(hero, { horizontal = -0.6, forward = -0.8 }, 1)
    assert.has_input(hero, -0.6, -0.8)
    assert.is_facing(hero, 90, 0.01)
  end)
end)
