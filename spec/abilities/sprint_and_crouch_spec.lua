local spec = require "gait.spec"

local RUN = { forward = 1 }

describe("Speed Change", function()
  it("multiplies the input while its button is held, beside other abilities", function()
    local hero = spec.character { abilities = { "jump", "speed_change" } }
    spec.hold(hero, { forward = 1, sprint = true }, 1)
    assert.has_speed(hero, 8)
    spec.hold(hero, { forward = 1, sprint = true, jump = true })
    assert.has_input(hero, 0, 2)
    spec.hold(hero, RUN)
    assert.has_input(hero, 0, 1)
  end)
end)

describe("Height Change", function()
  it("crouches while its button is held, and does not sprint", function()
    local hero = spec.character { abilities = { "speed_change", "height_change" } }
    spec.hold(hero, { forward = 1, sprint = true })
    spec.hold(hero, { forward = 1, sprint = true, crouch = true }, 0.5)
    assert.near(1, hero.height, 1e-6)
    assert.has_input(hero, 0, 0.5)
    assert.is_animating(hero, 3)
    assert.equal(1, hero.animator.height)
    spec.wait(hero)
    assert.near(1.8, hero.height, 1e-6)
    assert.equal(0, hero.animator.height)
  end)

  it("stands up only where there is room", function()
    local hero, world = spec.character { abilities = { "height_change" } }
    world:box { center = { 0, 2.1, -3.5 }, size = { 4, 1.8, 3 } }
    spec.hold_until(
      hero,
      { forward = 1, crouch = true },
      function() return hero.position.z < -3 end
    )
    assert.same({ false, "there is no room to stand" }, { hero:stop "height_change" })
    spec.hold_until(hero, RUN, function() return hero.height > 1.1 end)
    assert.near(-5.42, hero.position.z, 0.08)
    assert.near(0, hero.position.y, 0.01)
  end)

  it("makes no garbage", function()
    local hero, world = spec.character { abilities = { "height_change" } }
    spec.hold(hero, { forward = 1, crouch = true }, 0.1)
    assert.equal(0, spec.garbage(world))
  end)
end)
