local spec = require "gait.spec"

describe("a humanoid on a one-way platform", function()
  local function on_platform(top, keys)
    local hero = spec.character {
      "humanoid",
      position = { 0, top, 0 },
      add_abilities = { keys or "drop_through" },
    }
    local center = { 0, top - 0.05, 0 }
    hero.world:box { center = center, size = { 8, 0.1, 8 }, one_way = true }
    hero:teleport { 0, top, 0 }
    spec.hold(hero, {}, 0.1)
    return hero
  end

  local function height_after(hero, input)
    spec.hold(hero, input, 0.3)
    return hero.position.y
  end

  it("drops for a jump with the stick held down, and otherwise jumps", function()
    local hero = on_platform(2)
    assert.is_true(height_after(hero, { jump = true }) > 2.5)
    spec.hold(hero, {}, 1)
    assert.is_true(height_after(hero, { jump = true, forward = -1 }) < 1.7)
    assert.is_active(hero, "fall")
    spec.hold(hero, {}, 1)
    assert.is_true(height_after(hero, { jump = true, forward = -1 }) > 0.5)
  end)

  it("cannot jump in the air just after a drop", function()
    local hero = on_platform(2)
    spec.hold(hero, { jump = true, forward = -1 }, 1 / 60)
    spec.hold(hero, {}, 1 / 60)
    assert.is_true(height_after(hero, { jump = true }) < 1.7)
  end)

  it("can drop for an action of its own", function()
    local hero = on_platform(2, { "drop_through", action = "crouch", stick = 0 })
    assert.is_true(height_after(hero, { crouch = true }) < 1.7)
  end)

  it("keeps its feet on the floor after dropping through a low one", function()
    local hero = on_platform(0.25)
    local function ankle() return hero:drawn_joint("foot_l").y - hero.position.y end
    local function settle()
      spec.hold(hero, {}, 1.5, function() ankle() end)
      return ankle()
    end
    local standing = settle()
    assert.is_true(hero:drop_through())
    assert.is_near(standing, settle(), 0.02)
    assert.is_at(hero, { 0, 0, 0 })
  end)

  it("has a camera that stays under one that would hide it, and above its own", function()
    local hero = on_platform(10)
    local camera = hero.world:camera { character = hero, view = "adventure" }
    hero.world:box { center = { 0, 12.2, 0 }, size = { 20, 0.1, 20 }, one_way = true }
    spec.hold(hero, { look_y = -60 }, 1)
    spec.wait(hero, 0.5)
    assert.is_true(camera.position.y > 11.6 and camera.position.y < 12.2)
    spec.hold(hero, { look_y = 120 }, 1)
    assert.is_true(camera.position.y > 10 and camera.position.y < 10.5)
  end)
end)

describe("an athlete", function()
  it("runs through a one-way box that it would otherwise vault or climb", function()
    for _, top in ipairs { 0.9, 1.6 } do
      local hero = spec.character { "athlete" }
      hero.world:box { center = { 0, top / 2, -3 }, size = { 8, top, 0.5 }, one_way = true }
      spec.hold_until(hero, { forward = 1 }, function() return hero.position.z < -2.2 end)
      assert.is_false((hero:start "vault"))
      assert.is_false((hero:start "mantle"))
      spec.hold(hero, { forward = 1 }, 1)
      assert.is_true(hero.position.z < -5 and hero.position.y < 0.01)
    end
  end)
end)
