local both_ways = require "spec.movement.both_ways"

both_ways(describe, "RPG movement", function(spec)
  local hero

  before_each(function() hero = spec.character { movement = "rpg" } end)

  it("keeps its facing as it walks, backs up and strafes", function()
    hero.look_yaw = 70
    for _, stick in ipairs { { 0, 1 }, { 0, -1 }, { 1, 0 }, { -0.6, -0.8 } } do
      spec.hold(hero, { horizontal = stick[1], forward = stick[2] }, 0.5)
      assert.has_input(hero, stick[1], stick[2])
      assert.is_facing(hero, 0, 0)
    end
  end)

  it("turns on the spot at 90° a second", function()
    spec.hold(hero, { turn = -1 }, 1)
    assert.is_facing(hero, -90, 1e-4)
    assert.has_input(hero, 0, 0)
    assert.is_at(hero, { 0, 0, 0 })
  end)

  it("takes a new turn_multiplier or rotation_speed in play", function()
    assert.are.equal(1.5, hero.movement.turn_multiplier)
    hero.movement.turn_multiplier = 1
    spec.hold(hero, { turn = 1 }, 1)
    assert.is_facing(hero, 60, 1e-4)
    hero.rotation_speed = 0.075
    spec.hold(hero, { turn = 1 }, 1)
    assert.is_facing(hero, 90, 1e-4)
  end)

  it("reads the actions that its parameters name", function()
    hero:set_movement { "rpg", turn_input = "veer", rotate_input = "face", auto_move_input = "go" }
    spec.hold(hero, { veer = 1, go = true, turn = -1 }, 1)
    assert.is_facing(hero, 90, 1e-4)
    assert.is_true(hero.movement.auto_move)
    spec.hold(hero, { face = true }, 2)
    assert.is_facing(hero, 0, 0.01)
  end)

  it("also turns to the camera while rotate is held", function()
    hero.look_yaw = 90
    spec.hold(hero, { rotate = true, turn = 1 })
    assert.is_facing(hero, 13.5 + 1.5, 1e-4)
    spec.wait(hero, 1)
    assert.is_facing(hero, 15, 1e-4)
  end)

  describe("on auto move", function()
    it("walks until the next press, however long each is held", function()
      spec.hold(hero, { auto_move = true }, 0.5)
      spec.wait(hero, 0.5)
      assert.has_input(hero, 0, 1)
      assert.are.equal(1, hero.raw_input.y)
      spec.press(hero, "auto_move")
      assert.has_input(hero, 0, 0)
    end)

    it("is not cancelled by pulling back, and still strafes and turns", function()
      spec.press(hero, "auto_move")
      spec.hold(hero, { forward = -1, horizontal = 1, turn = 1 }, 1)
      assert.has_input(hero, math.sqrt(0.5), math.sqrt(0.5))
      assert.is_facing(hero, 90, 1e-4)
      assert.is_true(hero.movement.auto_move)
    end)

    it("still sprints, and is stopped by a wall", function()
      hero = spec.character({ movement = "rpg", abilities = { "speed_change" } }, "wall")
      hero.movement.auto_move = true
      spec.hold(hero, { sprint = true }, 1)
      assert.has_input(hero, 0, 2)
      assert.is_at(hero, { 0, 0, -1.645 })
    end)

    it("stops for good on a switch to another movement type", function()
      spec.press(hero, "auto_move")
      hero:set_movement "adventure"
      hero:set_movement "rpg"
      spec.step(hero)
      assert.is_false(hero.movement.auto_move)
      assert.has_input(hero, 0, 0)
    end)
  end)

  it("is not turned by aiming or using an item", function()
    hero = spec.character {
      movement = "rpg",
      abilities = { "aim", { "use", duration = 9 } },
      items = { { name = "bow", slot = 1 } },
    }
    hero.look_yaw = 90
    spec.hold(hero, { aim = true, use = true }, 1)
    assert.is_active(hero, "aim")
    assert.is_active(hero, "use")
    assert.is_facing(hero, 0, 0)
  end)
end)
