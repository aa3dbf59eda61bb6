local spec = require "gait.spec"

local function filmed(view, options)
  local hero, world = spec.character { "humanoid", rig = false }
  options = options or {}
  options.character, options.view = hero, view
  return hero, world:camera(options), world
end

describe("a camera that recentres", function()
  it("waits, and then turns back behind the character without a jolt", function()
    local hero, camera = filmed({ "adventure", recenters = true }, { yaw = 120, pitch = 30 })
    spec.wait(hero, 0.95)
    assert.equal(120, camera.yaw)
    local yaw, step = 120, 0
    spec.wait(hero, 7, function()
      assert.is_near(step, yaw - camera.yaw, 0.15)
      yaw, step = camera.yaw, yaw - camera.yaw
    end)
    assert.is_near(0, camera.yaw, 0.05)
    assert.is_near(-10, camera.pitch, 0.05)
  end)

  it("gives way to the slightest look at once, and waits again", function()
    local hero, camera = filmed({ "adventure", recenters = true }, { yaw = 120 })
    spec.wait(hero, 1.5)
    local yaw = camera.yaw
    spec.hold(hero, { look_x = 1 }, 1)
    spec.wait(hero, 0.9)
    assert.is_near(yaw + 1, camera.yaw, 1e-6)
  end)

  it("does not chase a character that runs toward it", function()
    local hero, camera = filmed { "adventure", recenters = true }
    spec.hold(hero, { forward = -1 }, 4)
    assert.equal(0, camera.yaw)
  end)

  it("turns once on request, though the stick keeps the character turning", function()
    local hero, camera = filmed "adventure"
    hero:set_input { horizontal = 1 }
    hero.world:step(60)
    camera:recenter()
    hero.world:step(180)
    assert.is_near(90, camera.yaw, 0.1)
  end)

  it("does so on request, or on the lock_on button with no target, and otherwise never", function()
    local hero, camera = filmed("adventure", { yaw = 90 })
    spec.wait(hero, 3)
    assert.equal(90, camera.yaw)
    camera:recenter()
    spec.wait(hero, 1.5)
    assert.is_near(0, camera.yaw, 0.1)
    camera.yaw = -70
    spec.press(hero, "lock_on")
    spec.wait(hero, 1.5)
    assert.is_near(0, camera.yaw, 0.1)
  end)
end)

describe("a camera that looks ahead", function()
  it("leads a run by that much travel, and comes back at rest", function()
    local hero, camera = filmed { "pseudo3d", look_ahead = 0.5 }
    spec.hold(hero, { horizontal = 1 }, 4)
    assert.is_near(2, camera.position.x - hero.position.x, 0.01)
    spec.wait(hero, 5)
    assert.is_near(0, camera.position.x - hero.position.x, 0.01)
  end)

  it("keeps the character in the picture, however far it is asked to lead", function()
    local hero, camera = filmed { "adventure", look_ahead = 10 }
    spec.hold(hero, { horizontal = 1 }, 4)
    assert.is_true(camera.forward:angle(hero.position + { 0, 1.62, 0 } - camera.position) < 30)
  end)
end)

describe("a camera in a jump", function()
  it("holds its height in the shipped views that look from afar", function()
    for _, view in ipairs { "adventure", "rpg", "top_down", "pseudo3d" } do
      local hero, camera = filmed(view)
      spec.wait(hero, 2)
      local y, top = camera.position.y, 0
      spec.hold(hero, { jump = true, forward = 1 }, 1.6, function()
        top = math.max(top, hero.position.y)
        assert.is_near(y, camera.position.y, 0.01, view)
      end)
      assert.is_true(top > 1)
    end
  end)

  it("holds it against a lift, not the world", function()
    local world = spec.world "empty"
    local lift = world:box { center = { 0, -0.5, 0 }, size = { 9, 1, 9 }, velocity = { 0, 3, 0 } }
    local hero = spec.character({ "humanoid", rig = false }, world)
    local camera = world:camera { character = hero }
    spec.wait(hero, 2)
    local y = camera.position.y - lift.position.y
    spec.hold(
      hero,
      { jump = true },
      1.6,
      function() assert.is_near(y, camera.position.y - lift.position.y, 0.01) end
    )
  end)

  it("eases up after a landing on higher ground, and follows a fall", function()
    local hero, camera, world = filmed "adventure"
    world:box { center = { 0, 0.5, -6 }, size = { 4, 1, 8 } }
    local y = camera.position.y
    spec.hold(hero, { jump = true, forward = 1 }, 2.2, function()
      assert.is_near(y, camera.position.y, 0.08)
      y = camera.position.y
    end)
    assert.is_near(2.62, y, 0.02)
    hero:teleport { 20, 30, 0 }
    spec.wait(
      hero,
      1.5,
      function() assert.is_near(1.9, camera.position.y - hero.position.y, 0.3) end
    )
  end)

  it("keeps a character that is thrown upward in the picture", function()
    for _, pitch in ipairs { -20, 0, 36 } do
      local hero, camera = filmed("adventure", { pitch = pitch })
      hero:impulse { 0, 14, 0 }
      spec.wait(
        hero,
        1,
        function()
          assert.is_true(
            camera.forward:angle(hero.position + { 0, 1.62, 0 } - camera.position) < 12
          )
        end
      )
      assert.is_true(hero.position.y > 5)
    end
  end)

  it("keeps one that is hauled upward at a steady speed near the middle", function()
    for _, speed in ipairs { 7, 15, 40 } do
      local hero, camera = filmed("adventure", { pitch = 25 })
      spec.wait(hero, 0.5)
      for _ = 1, 60 do
        hero:set_local_velocity(0, speed, 10)
        spec.step(hero)
        assert.is_true(camera.forward:angle(hero.position + { 0, 1.62, 0 } - camera.position) < 17)
      end
      assert.is_true(hero.position.y > 6)
    end
  end)

  it("rises with the character without jump_hold", function()
    local hero, camera = filmed { "adventure", jump_hold = 0 }
    spec.hold(hero, { jump = true }, 0.5)
    assert.is_true(camera.position.y > 2.5)
  end)
end)
