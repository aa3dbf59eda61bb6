local spec = require "gait.spec"

describe("the mod NAME", function()
  it("makes a jump two metres high, and tells of it", function()
    local hero = spec.character({ abilities = { "jump" } }, { "flat", mods = { "mods/NAME" } })
    local jumps = spec.events(hero, "NAME_jumped")
    spec.hold_until(hero, { jump = true }, function() return hero.vertical_speed < 0 end)
    assert.is_near(2, hero.position.y, 0.05)
    assert.equal(1, #jumps)
  end)
end)
