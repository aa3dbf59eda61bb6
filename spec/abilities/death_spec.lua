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

  describe("leave a corpse that", function()
    local function corpse_in_front(deck)
      local hero, world = spec.character { "humanoid", position = { 0, 0.2, 0 } }
      world:box { center = { 0, 0.1, 0 }, size = { 30, 0.2, 30 }, velocity = deck }
      local corpse = spec.character({ "humanoid", position = { 0, 0.2, -2 } }, world)
      corpse.dead = true
      spec.wait(hero, 0.5)
      return hero, corpse, world
    end

    it("the living walk over, and rays pass above", function()
      local hero, corpse, world = corpse_in_front()
      spec.hold(hero, { forward = 1 }, 1.5)
      assert.is_true(hero.position.z < -4)
      assert.is_at(corpse, { 0, 0.2, -2 })
      assert.is_true(corpse.grounded)
      local function ray_at(y)
        return world:raycast({ 5, y, -2 }, { -1, 0, 0 }, 10, { characters = true })
      end
      assert.is_nil(ray_at(1.4))
      assert.equal(corpse, ray_at(0.5).character)
    end)

    it("a platform carries", function()
      local hero, corpse = corpse_in_front { 1, 2, 0 }
      local start = corpse.position
      spec.wait(hero, 1)
      assert.is_at(corpse, start + { 1, 2, 0 })
    end)

    for where, deck in pairs { ["on the ground"] = false, ["on a platform"] = { 0, 1, 0 } } do
      it("gets up from under someone " .. where .. ", without a jolt", function()
        local hero, corpse, world = corpse_in_front(deck or nil)
        hero:teleport(corpse.position)
        spec.wait(hero, 0.2)
        corpse:start "revive"
        for _ = 1, 60 do
          local before = hero.position:distance(corpse.position)
          world:step()
          assert.is_true(hero.position:distance(corpse.position) - before < 0.11)
          assert.is_false(hero.crushed or corpse.crushed)
        end
        assert.is_true(hero.position:distance(corpse.position) > 0.699)
        assert.near(hero.height, corpse.height, 1e-6)
        assert.near(hero.position.y, corpse.position.y, 1e-3)
      end)
    end
  end)

  it("can revive by itself after a delay, and get up without an animator", function()
    local hero =
      spec.character { abilities = { "die", { "revive", start = "automatic", delay = 2 } } }
    hero.dead = true
    assert.near(2, spec.hold_until(hero, {}, function() return not hero.dead end), 0.02)
    assert.near(3, spec.hold_until(hero, {}, function() return not hero:active "revive" end), 0.02)
  end)
end)
