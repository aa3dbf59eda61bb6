local spec = require "gait.spec"

describe("the RPG view", function()
  local hero, camera
  local LOOK = { look_x = 60, look_y = -20 }

  local function look_holding(button)
    spec.hold(hero, { [button] = true, look_x = 60, look_y = -20 }, 1)
  end

  local function assert_looks(yaw, pitch)
    assert.is_near(yaw, camera.yaw, 0.01)
    assert.is_near(pitch, camera.pitch, 0.01)
  end

  before_each(function()
    hero = spec.character { movement = "rpg" }
    camera = hero.world:camera { character = hero, view = "rpg" }
  end)

  it("stays right behind the character as it turns", function()
    spec.hold(hero, { turn = 1 }, 3, function() assert_looks(hero.yaw, 0) end)
  end)

  it("makes up a sudden turn gradually, and trails fast steering by a bounded angle", function()
    spec.step(hero)
    hero.yaw = 150
    spec.step(hero)
    assert.is_near(2.1, camera.yaw, 0.1)
    spec.wait(hero, 2)
    assert_looks(150, 0)
    hero.movement.turn_multiplier = 5
    spec.hold(
      hero,
      { turn = 1 },
      5,
      function() assert.is_true(math.abs(hero:turn_to_look()) < 80) end
    )
  end)

  it("takes no look input while no button is held", function()
    spec.hold(hero, LOOK, 1)
    assert_looks(0, 0)
  end)

  it("turns the character with it while rotate is held, and settles behind it", function()
    look_holding "rotate"
    assert_looks(60, -20)
    assert.is_facing(hero, 60, 6)
    spec.wait(hero, 1)
    assert_looks(hero.yaw, -20)
  end)

  it("heeds neither free look nor forced rotation by default", function()
    look_holding "free_look"
    look_holding "force_rotate"
    assert_looks(0, 0)
    assert.is_facing(hero, 0, 0)
  end)

  describe("with allow_free_movement", function()
    before_each(function()
      camera.view.allow_free_movement = true
      look_holding "free_look"
    end)

    it("orbits without turning the character, and stays there while it stands", function()
      spec.wait(hero, 3)
      assert_looks(60, -20)
      assert.is_facing(hero, 0, 0)
      spec.hold(hero, { turn = 1 }, 1)
      assert_looks(150, -20)
    end)

    it("recentres within three seconds of moving, but not while the button is held", function()
      spec.hold(hero, { forward = 1, free_look = true }, 1)
      assert_looks(60, -20)
      spec.hold(hero, { forward = 1 }, 0.5)
      assert.is_near(60 / math.exp(1), camera.yaw, 0.01)
      spec.hold(hero, { forward = 1 }, 2.5)
      assert.is_near(0, camera.yaw, 0.2)
    end)

    it("recentres at once on forced rotation, and then turns the character", function()
      spec.hold(hero, { force_rotate = true })
      assert_looks(0, -20)
      look_holding "force_rotate"
      spec.hold(hero, { force_rotate = true }, 1)
      assert.is_facing(hero, 60)
      assert_looks(60, -40)
    end)

    it("forces no rotation once the movement type or the view has changed", function()
      look_holding "force_rotate"
      hero:set_movement "four_legged"
      spec.step(hero, 60)
      assert.is_false(camera.view.forces_rotation)
      assert_looks(hero.yaw, -40)

      local yaw = hero.yaw
      hero:set_movement "rpg"
      camera:set_view "adventure"
      spec.step(hero, 60)
      assert.is_facing(hero, yaw, 0)
    end)
  end)

  it("follows the character as move_towards turns it, even with rotate held", function()
    hero:set_abilities { { "move_towards", destination = { 4, 0, 0 }, yaw = 170 } }
    assert(hero:start "move_towards")
    spec.hold_until(hero, { rotate = true }, function()
      if not hero:active "move_towards" then return true end
      assert_looks(hero.yaw, 0)
    end)
    assert.is_facing(hero, 170)
    assert.is_near(170, camera.yaw, 1)
  end)
end)
