local data = require "gait.base.data"
local puppet = require "spec.animation.puppet"

describe("root motion", function()
  local spawn = puppet.spawner(setup, teardown)

  local function play(motion, seconds, options, rate)
    rate = rate or 60
    local hero, world =
      spawn({ states = { { "only", motion } } }, options, puppet.world { tick_rate = rate })
    world:step(math.floor(seconds * rate + 0.5))
    return hero, world
  end

  it("is left unused by default, and is taken out of the pose either way", function()
    for _, used in ipairs { false, true } do
      local hero =
        play("circle", 0.5, { use_root_motion_position = used, use_root_motion_rotation = used })
      assert.equal(used, hero.position.z < -1)
      assert.is_near(0, (hero:joint "root" - hero.position):length(), 1e-3)
      assert.is_near(0.5, (hero:joint "hand" - hero.position):dot(hero.forward), 1e-3)
    end
  end)

  it("adds up across loops, the same at any tick rate", function()
    for _, rate in ipairs { 2, 30, 60, 144 } do
      local hero = play("lunge", 3.5, { use_root_motion_position = true }, rate)
      assert.is_near(-11.5, hero.position.z, 1e-3)
      hero = play(
        "circle",
        3,
        { use_root_motion_position = true, use_root_motion_rotation = true },
        rate
      )
      assert.is_near(-90, hero.yaw, 0.01)
      assert.is_near(2, hero.position.x, 2e-3)
      assert.is_near(2, hero.position.z, 2e-3)
    end
  end)

  it("hands over travel and turning each on its own, and scaled", function()
    local turning = { use_root_motion_rotation = true, root_motion_rotation_multiplier = 0.5 }
    local hero, world = spawn({ states = { { "only", "circle", match_speed = false } } }, turning)
    world:step(60)
    assert.is_near(45, hero.yaw, 0.01)
    assert.equal(0, hero.position.z)
    hero = play(
      "walk",
      1,
      { use_root_motion_position = true, root_motion_speed_multiplier = 2, yaw = 90 }
    )
    assert.is_near(3, hero.position.x, 1e-3)
    assert.equal(90, hero.yaw)
  end)

  it("replaces the motor's travel, and goes at the speed that the input asks of a blend", function()
    local blend = { blend = { "travel_x", "travel_y" }, "idle", "walk", "run", "sidestep" }
    for _, input in ipairs { { 0, 0.2 }, { 0, 0.7 }, { 0.1, 0.15 }, { 0.1, 0.5 } } do
      local hero, world = play(blend, 0, { use_root_motion_position = true })
      hero:set_input { horizontal = input[1], forward = input[2] }
      world:step(120)
      assert.is_near(8 * input[1], hero.position.x, 1e-3)
      assert.is_near(-8 * input[2], hero.position.z, 1e-3)
    end
  end)

  it("covers the whole of a clip that plays once, whatever the fade", function()
    local hero, world = spawn({
      states = { { "walk", "walk" }, { "lunge", "lunge", loop = false } },
      transitions = { { to = "lunge", fade = 0.5 } },
    }, { use_root_motion_position = true })
    world:step(100)
    assert.is_near(-3, hero.position.z, 1e-3)
  end)

  describe("turning", function()
    local STEERED = { use_root_motion_rotation = true, movement = "four_legged" }

    local function yaw_after_a_second(state, horizontal)
      local hero, world = spawn({ states = { state } }, data.merge({}, STEERED))
      hero:set_input { horizontal = horizontal }
      world:step(60)
      return hero.yaw
    end

    it("is the clip's alone where the clip turns", function()
      assert.is_near(90, yaw_after_a_second({ "only", "circle", match_speed = false }, -1), 0.01)
      assert.is_near(90, yaw_after_a_second({ "only", "circle", loop = false }, -1), 0.01)
    end)

    it(
      "is the movement type's where the clip does not",
      function() assert.is_near(-60, yaw_after_a_second({ "only", "walk" }, -1), 0.01) end
    )

    it("is the movement type's with match_turn, which a blend by yaw_rate has", function()
      local blend = { blend = "yaw_rate", "walk", "circle" }
      assert.is_near(30, yaw_after_a_second({ "only", blend }, 0.5), 0.01)
      assert.is_near(-60, yaw_after_a_second({ "only", "circle", match_turn = true }, -1), 0.01)
    end)
  end)

  it("goes the clip's way, or with match_direction the input's way at the clip's speed", function()
    for matches, place in pairs { [false] = { 0, 0, -1.5 }, [true] = { 1.5, 0, 0 } } do
      local state = { "only", "walk", match_direction = matches }
      local hero, world = spawn({ states = { state } }, { use_root_motion_position = true })
      hero:set_input { horizontal = 1 }
      world:step(60)
      assert.is_near(0, hero.position:distance(place), 0.01)
    end
  end)

  it("fades in from the character's own speed, out of a state that has no travel", function()
    for _, multiplier in ipairs { 1, 2 } do
      local hero, world = spawn({
        parameters = { "going" },
        states = { { "still", "idle" }, { "walk", "walk" } },
        transitions = { { to = "walk", when = "going", fade = 0.5 } },
      }, { root_motion_speed_multiplier = multiplier })
      hero:set_input { forward = 1 }
      world:step(30)
      hero.use_root_motion_position, hero.animator.going = true, true
      world:step(15)
      assert.is_near((4 + 1.5 * multiplier) / 2, hero.speed, 0.01)
    end
  end)

  it("runs backward with a reversed clip", function()
    local hero = play({ "lunge", reverse = true }, 1.5, { use_root_motion_position = true })
    assert.is_near(3.5, hero.position.z, 1e-3)
  end)

  it(
    "does not pause before a first key that comes late",
    function()
      assert.is_near(-3, play("late", 3, { use_root_motion_position = true }).position.z, 1e-3)
    end
  )

  it(
    "takes only their drift from hips that are the root, and leaves their sway in the pose",
    function()
      local hero =
        play("swagger", 2.5, { use_root_motion_position = true, rig = { root = "hips" } })
      assert.is_near(-5, hero.position.z, 1e-3)
      assert.is_near(0, hero.position.x, 1e-6)
      local hips = hero:joint "hips" - hero.position
      assert.is_near(-0.2, hips.x, 1e-3)
      assert.is_near(1.1, hips.y, 1e-3)
      assert.is_near(0.5, hips.z, 1e-3)
    end
  )

  it("grows with the rig, and turns with one that faces another way", function()
    local hero = play("walk", 1, { use_root_motion_position = true, rig = { scale = 2, yaw = 90 } })
    assert.is_near(3, hero.position.x, 1e-3)
  end)
end)
