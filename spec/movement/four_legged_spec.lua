local both_ways = require "spec.movement.both_ways"
local fails = require "spec.fails"
local gait = require "gait"

both_ways(describe, "steer_to_look", function(spec)
  it("is limited by its rate and rotation_speed, and ends on the look source", function()
    local horse = spec.character {}
    horse.look_yaw = -90
    assert.equal(-40, horse:steer_to_look(40))
    horse.rotation_speed = horse.rotation_speed / 2
    assert.near(-20, horse:steer_to_look(40), 1e-4)
    horse.look_yaw = 0.25
    assert.near(0.25 * 60, horse:steer_to_look(40), 1e-9)
    fails(function() horse:steer_to_look(-1) end, "the rate must be a number from 0")
  end)
end)

both_ways(describe, "Four Legged", function(spec)
  local function animal(parameters, description, where)
    parameters, description = parameters or {}, description or {}
    parameters[1], description.movement = "four_legged", parameters
    return spec.character(description, where)
  end

  local function yaw_after(input, seconds, ...)
    local horse = animal(...)
    spec.hold(horse, input, seconds)
    return horse.yaw
  end

  it("passes input unchanged", function()
    local horse = animal()
    spec.hold(horse, { horizontal = 0.3, forward = -0.4 })
    assert.has_input(horse, 0.3, -0.4)
  end)

  it("steers a degree a tick at full stick, from rest too, and in proportion below", function()
    assert.is_near(1, yaw_after { horizontal = 1 }, 1e-5)
    assert.is_near(-60, yaw_after({ horizontal = -1, forward = 1 }, 1), 1e-4)
    assert.is_near(15, yaw_after({ horizontal = 0.25 }, 1), 1e-4)
    assert.is_near(60, yaw_after({ horizontal = 3 }, 1), 1e-4)
  end)

  it("steers in proportion to turn_multiplier and to the motor's rotation_speed", function()
    assert.is_near(120, yaw_after({ horizontal = 1 }, 1, { turn_multiplier = 2 }), 1e-4)
    assert.is_near(30, yaw_after({ horizontal = 1 }, 1, {}, { rotation_speed = 0.075 }), 1e-4)
  end)

  it("reverses like a car", function()
    local horse = animal({}, { sideways_multiplier = 0 })
    spec.hold(horse, { horizontal = 1, forward = -1 }, 0.5)
    assert.is_facing(horse, -30, 1e-4)
    assert.is_true(horse.position.z > 0.5 and horse.position.x > 0)
  end)

  it("comes round to the camera at a degree a tick, forward or back, and stops on it", function()
    for _, forward in ipairs { 1, -1, 0.2 } do
      local horse = animal()
      horse.look_yaw = -40.5
      spec.hold(
        horse,
        { forward = forward },
        1,
        function(tick) assert.is_facing(horse, -math.min(tick, 40.5), 1e-4) end
      )
    end
  end)

  it("comes round more slowly with a lower rotation_speed", function()
    local horse = animal({}, { rotation_speed = 0.05 })
    horse.look_yaw = 90
    spec.hold(horse, { forward = 1 }, 1)
    assert.is_facing(horse, 20, 1e-3)
  end)

  it("does not turn with no input, wherever the camera points", function()
    local horse = animal()
    horse.look_yaw = 120
    spec.wait(horse, 1)
    assert.is_facing(horse, 0, 0)
  end)

  it("moves exactly as Adventure does with rotate_to_face_input_direction", function()
    local horse = animal { rotate_to_face_input_direction = true }
    local hero = spec.character { movement = "adventure" }
    horse.look_yaw, hero.look_yaw = 50, 50
    for _, input in ipairs { { horizontal = 1, forward = 1 }, {}, { forward = -0.5 } } do
      spec.hold(horse, input, 0.5)
      spec.hold(hero, input, 0.5)
      assert.are.equal(hero.position, horse.position)
      assert.are.equal(hero.yaw, horse.yaw)
    end
  end)

  it(
    "takes the same path under every third-person view, and heeds none of their buttons",
    function()
      local alone = animal()
      local input = { horizontal = 0.5, forward = 1, turn = 1, rotate = true, auto_move = true }
      spec.hold(alone, input, 2)
      for _, view in ipairs { "adventure", "combat", "rpg", "pseudo3d", "top_down" } do
        local horse, world = animal()
        local camera = world:camera { character = horse, view = view }
        spec.hold(horse, input, 2)
        assert.are.equal(alone.position, horse.position)
        assert.is_truthy(table.concat(camera.view.suits, " "):find "four_legged")
      end
    end
  )

  it("steers the same on a wall and on a ceiling", function()
    local level = animal()
    spec.hold(level, { horizontal = 1, forward = 1 }, 1)
    for _, up in ipairs { gait.vec(1, 0, 0), gait.vec(0, -1, 0) } do
      local world = spec.world "empty"
      world:box { center = up * -50, size = { 100, 100, 100 } }
      local horse = animal({}, { up = up }, world)
      spec.hold(horse, { horizontal = 1, forward = 1 }, 1)
      assert.is_facing(horse, 60, 1e-3)
      assert.is_grounded(horse)
      assert.is_near(level.position:length(), horse.position:length(), 1e-3)
    end
  end)

  it("steers the same on a slope, and does not tilt the body", function()
    local horse = animal({}, {}, { "slope", degrees = 25, distance = 0.5 })
    spec.hold(horse, { forward = 1 }, 1)
    spec.hold(horse, { horizontal = 1, forward = 1 }, 0.5)
    assert.is_true(horse.position.y > 1)
    assert.is_facing(horse, 30, 1e-3)
    assert.has_up(horse, { 0, 1, 0 }, 1e-3)
  end)

  it("adds its steering to the turn of a platform", function()
    local world = spec.world "empty"
    world:box { center = { 0, -0.5, 0 }, size = { 20, 1, 20 }, angular_velocity = { 0, -20, 0 } }
    local horse = animal({}, {}, world)
    local before = horse.yaw
    spec.hold(horse, { horizontal = 1 }, 1)
    assert.is_facing(horse, before + 80, 0.01)
  end)

  it("keeps steering through a change of gravity", function()
    local horse, world = animal()
    world:box { center = { -3, 0, 0 }, size = { 1, 100, 100 } }
    horse.gravity_direction = { -1, 0, 0 }
    spec.hold(horse, { horizontal = 1 }, 2)
    assert.has_up(horse, { 1, 0, 0 })
    assert.is_grounded(horse)
    assert.is_facing(horse, 120, 0.01)
  end)

  it("stops the shipped horse with its nose, or its rump, at a wall", function()
    local horse = spec.character({ "horse" }, { "wall", distance = 4 })
    spec.hold(horse, { forward = 1 }, 2)
    assert.is_at(horse, { 0, 0, -2.6 }, 0.02)
    horse:teleport({ 0, 0, -1 }, 180)
    horse.look_yaw = 180
    spec.hold(horse, { forward = -1 }, 3)
    assert.is_at(horse, { 0, 0, -3 }, 0.02)
  end)

  it("is never turned by aiming or using an item, in either mode", function()
    for _, pointing in ipairs { false, true } do
      local horse = animal(
        { rotate_to_face_input_direction = pointing },
        { abilities = { "aim", { "use", duration = 9 } }, items = { { name = "bow", slot = 1 } } }
      )
      horse.look_yaw = 90
      spec.hold(horse, { aim = true, use = true }, 1)
      assert.is_active(horse, "aim")
      assert.is_active(horse, "use")
      assert.is_facing(horse, 0, 0)
      spec.hold(horse, { aim = true, horizontal = 1 })
      assert.has_input(horse, pointing and 0 or 1, pointing and 1 or 0)
    end
  end)
end)
