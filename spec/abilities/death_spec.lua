local spec = require "gait.spec"

local JUMP = { jump = true }

describe("Die and Revive", function()
  for _, list in ipairs { { "die", "revive", "jump" }, { "revive", "jump", "die" } } do
    it("kill and bring back a character, listed as " .. table.concat(list, ", "), function()
      local hero = spec.character { movement = "adventure", abilities = list }
      assert.same({ false, "not dead" }, { hero:start "revive" })
      spec.hold(hero, JUMP, 0.1)
      assert.is_true(hero:start "die")
      spec.hold(hero, { horizontal = 1 }, 2)
      assert.is_true(hero.dead)
      assert.is_animating(hero, 4)
      assert.is_at(hero, { 0, 0, 0 })
      assert.is_facing(hero, 0)

      assert.is_true(hero:start "revive")
      spec.step(hero, 30)
      assert.is_false(hero.dead)
      assert.is_animating(hero, 5)
      assert.has_speed(hero, 0)
      hero:emit "revive_complete"
      spec.step(hero, 60)
      assert.has_speed(hero, 4)
    end)
  end

  it("follow the character's dead field, even in mid revival", function()
    local hero = spec.character { abilities = { "revive", "die" } }
    hero.dead = true
    hero:start "revive"
    hero.dead = true
    assert.is_animating(hero, 4)
    hero.dead = false
    assert.is_animating(hero, 0)
  end)

  it("can revive by itself after a delay, and get up without an animator", function()
    local hero =
      spec.character { abilities = { "die", { "revive", start = "automatic", delay = 2 } } }
    hero.dead = true
    assert.near(2, spec.hold_until(hero, {}, function() return not hero.dead end), 0.02)
    assert.near(3, spec.hold_until(hero, {}, function() return not hero:active "revive" end), 0.02)
  end)
end)
