local both_ways = require "spec.movement.both_ways"

both_ways(describe, "Adventure", function(spec, by_clips)
  local function adventurer(description)
    description = description or {}
    description.movement = "adventure"
    return spec.character(description)
  end

  it("turns to where the stick points, seen from the camera", function()
    for _, case in ipairs { { 0, 1, 40 }, { 1, 0, 130 }, { -1, 1, -5 }, { 0, -1, -140 } } do
      local hero = adventurer()
      hero.look_yaw = 40
      spec.hold(hero, { horizontal = case[1], forward = case[2] }, 2)
      assert.is_facing(hero, case[3], 0.01)
      assert.is_near(case[3], hero:yaw_of(hero.velocity), 0.01)
    end
  end)

  it("makes 13.5° of a quarter turn in one tick, from the stick as it was pushed", function()
    local hero = adventurer()
    spec.hold(hero, { horizontal = 1 })
    assert.is_facing(hero, 13.5, 1e-4)
    assert.are.same({ 1, 0 }, { hero:raw_input_xy() })
    assert.has_input(hero, 0, 1)
  end)

  it("turns right to face the camera, and otherwise the short way", function()
    local hero = adventurer()
    spec.hold(hero, { forward = -1 })
    assert.is_facing(hero, 27, 1e-4)

    hero = adventurer { yaw = 179 }
    hero.look_yaw = -179
    spec.hold(hero, { forward = 1 }, 2, function() assert.is_facing(hero, 180, 1.001) end)
    assert.is_facing(hero, -179, 0.01)
  end)

  it("runs forward as hard as the stick is pushed, and no faster on a diagonal", function()
    for _, case in ipairs { { 1, 1, 1 }, { 0.3, 0.4, 0.5 }, { 2, 2, 2 }, { 0, -1, 1 } } do
      local hero = adventurer()
      spec.hold(hero, { horizontal = case[1], forward = case[2] }, 2)
      assert.has_input(hero, 0, case[3])
      assert.has_speed(hero, 4 * case[3])
    end
  end)

  it("pays no heed to the camera's pitch, even straight up or down", function()
    for _, pitch in ipairs { -90, -89.9, 89.9, 90 } do
      local hero = adventurer()
      hero.look_yaw, hero.look_pitch = 30, pitch
      spec.hold(hero, { forward = 1 }, 2)
      assert.is_near(30, hero:yaw_of(hero.velocity), 0.01)
      assert.has_speed(hero, 4)
    end
  end)

  it("leaves the character alone as the camera orbits, and the camera as it walks", function()
    local hero, world = adventurer()
    local camera = world:camera { character = hero }
    spec.hold(hero, { look_x = 90 }, 1)
    assert.is_facing(hero, 0, 0)
    spec.hold(hero, { horizontal = -1, forward = -1 }, 3)
    assert.is_near(90, camera.yaw, 1e-9)
  end)

  it("takes the same path for an AI character as for a player", function()
    local player = adventurer { input_map = "default" }
    local robot = adventurer()
    player.world:camera { character = player, yaw = 25 }
    robot.look_yaw = 25
    spec.hold(player, { ["key:d"] = true }, 1)
    spec.hold(robot, { horizontal = 1 }, 1)
    assert.are.equal(player.position, robot.position)
  end)

  it("has no parameters, and leaves root motion as it is", function()
    assert.error_matches(
      function() spec.character { movement = { "adventure", turn_multiplier = 1 } } end,
      "unknown parameter 'turn_multiplier'"
    )
    local hero = adventurer()
    spec.hold(hero, { forward = 1 }, 0.5)
    assert.equal(by_clips, hero.use_root_motion_position)
    assert.equal(by_clips, hero.use_root_motion_rotation)
  end)

  local function assert_strafes(hero, input)
    hero.look_yaw, input.horizontal = 30, -1
    spec.hold(hero, input, 1)
    assert.has_input(hero, -1, 0)
    assert.is_facing(hero, 30)
  end

  local function assert_turns(hero, input)
    hero.look_yaw, input.horizontal = 30, -1
    spec.hold(hero, input, 1)
    assert.has_input(hero, 0, 1)
    assert.is_facing(hero, -60)
  end

  describe("while aiming", function()
    it("faces the look direction and strafes, until the button is let go", function()
      local hero = adventurer { abilities = { "aim" } }
      assert_strafes(hero, { aim = true })
      assert_turns(hero, {})
    end)

    it(
      "does the same for an automatic aim",
      function() assert_strafes(adventurer { abilities = { { "aim", start = "automatic" } } }, {}) end
    )

    it("carries on as usual if a script started the aim", function()
      local hero = adventurer { abilities = { { "aim", start = "manual", stop = "manual" } } }
      assert(hero:start "aim")
      assert_turns(hero, {})
      assert.is_active(hero, "aim")
    end)
  end)

  describe("while using an item", function()
    it("strafes until the last use that faces its target has stopped", function()
      local hero = adventurer {
        abilities = { { "use", duration = 9 }, { "use", name = "block", slot = 2, duration = 9 } },
        items = { { name = "sword", slot = 1 }, { name = "shield", slot = 2 } },
      }
      assert(hero:start "use" and hero:start "block")
      assert_strafes(hero, {})
      hero:stop "use"
      assert_strafes(hero, {})
      hero:stop "block"
      assert_turns(hero, {})
    end)

    it("carries on as usual with an item that faces no target", function()
      local hero = adventurer {
        abilities = { { "use", duration = 9 } },
        items = { { name = "potion", slot = 1, face_target = false } },
      }
      assert(hero:start "use")
      assert_turns(hero, {})
    end)
  end)
end)
