local gait = require "gait"

local function floor_world(options, keys)
  local world = gait.world(options or {})
  keys = keys or {}
  keys.center, keys.size = { 0, -0.5, 0 }, { 100, 1, 100 }
  return world, world:box(keys)
end

local function standing(keys, options, floor_keys)
  local world = floor_world(options, floor_keys)
  local hero = world:character(keys or {})
  world:step()
  return world, hero
end

local function turning(turn, steer)
  return gait.movement { name = "turning", yaw = function() return turn, steer end }
end

describe("turning", function()
  it("takes the share rotation_speed of the angle left on each tick", function()
    local _, hero = standing { movement = turning(90, 0) }
    assert.is_near(13.5, hero.yaw, 1e-4)
    _, hero = standing { movement = turning(90, 0), motor = { rotation_speed = 1 } }
    assert.is_near(90, hero.yaw, 1e-4)
  end)

  it("applies steering as it is given", function()
    local world, hero = standing { movement = turning(0, -45) }
    world:step(59)
    assert.is_near(-45, hero.yaw, 1e-4)
  end)

  it("is about the character's up", function()
    local world = gait.world { gravity = 0 }
    local hero = world:character { movement = turning(0, 90) }
    hero.gravity_direction, hero.up = { -1, 0, 0 }, { 1, 0, 0 }
    local start = hero.forward
    world:step(60)
    assert.is_near(0, hero.forward:distance(start:cross(hero.up)), 1e-4)
  end)
end)

describe("speed on the ground", function()
  local function settled_speed(input, motor, degrees)
    local world = gait.world {}
    world:box { size = { 100, 0.01, 100 }, rotation = gait.quat({ 1, 0, 0 }, degrees or 0) }
    local hero = world:character { position = { 0, 0.1, 0 }, motor = motor }
    hero:set_input(input)
    world:step(90)
    local start = hero.position
    world:step()
    assert.is_near(hero.velocity:length(), hero.position:distance(start) * 60, 1e-3)
    return hero.velocity:length()
  end

  it("rises at the acceleration until it is the speed", function()
    local world, hero = standing()
    hero:set_input { forward = 1 }
    world:step(3)
    assert.is_near(2, hero.velocity:length(), 1e-4)
    world:step(4)
    assert.is_near(4, hero.velocity:length(), 1e-4)
  end)

  it("dies away at the damping, down to a full stop", function()
    local world, hero = standing()
    hero:set_input { forward = 1 }
    world:step(30)
    hero:set_input { forward = 0 }
    world:step(6)
    assert.is_near(4 / math.exp(1), hero.velocity:length(), 1e-3)
    world:step(40)
    assert.equal(0, hero.velocity:length())
  end)

  it("is scaled backward and sideways, and is no greater on a diagonal", function()
    assert.is_near(2.8, settled_speed { forward = -1 }, 1e-3)
    assert.is_near(2, settled_speed({ horizontal = 1 }, { sideways_multiplier = 0.5 }), 1e-3)
    assert.is_near(4, settled_speed { horizontal = 1, forward = 1 }, 1e-3)
    assert.is_near(8, settled_speed { forward = 2 }, 1e-3)
  end)

  it("is scaled on a slope, in full from a grade of 10° along the way it goes", function()
    local forward = { forward = 1 }
    assert.is_near(4, settled_speed(forward, nil, 20), 1e-3)
    assert.is_near(2, settled_speed(forward, { slope_force_up = 0.5 }, 20), 1e-3)
    assert.is_near(5, settled_speed(forward, nil, -10), 1e-3)
    assert.is_near(4.5, settled_speed(forward, nil, -5), 0.01)
    assert.is_near(4, settled_speed({ horizontal = 1 }, nil, -20), 1e-3)
    assert.is_near(4, settled_speed(forward, { adjust_on_slope = false }, -20), 1e-3)
  end)

  it("changes more slowly on ground with less friction", function()
    local world, hero = standing(nil, nil, { friction = 0.1 })
    hero:set_input { forward = 1 }
    world:step(30)
    assert.is_near(2, hero.velocity:length(), 1e-3)
    hero:set_input { forward = 0 }
    world:step(60)
    assert.is_near(2 / math.exp(1), hero.velocity:length(), 1e-3)
  end)

  it("is used as it is on the tick on which it is set", function()
    local world, hero = standing { motor = { damping = math.huge } }
    hero.velocity = { 12, 0, 0 }
    world:step(2)
    assert.is_near(0.2, hero.position.x, 1e-5)
  end)
end)

describe("the tick rate", function()
  local function measure(tick_rate)
    local heading =
      gait.movement { name = "heading", yaw = function(_, c) return 90 - c.yaw, 0 end }
    local world = floor_world { tick_rate = tick_rate }
    local walker, turner =
      world:character {}, world:character { position = { 5, 0, 0 }, movement = heading }
    local jumper, top = world:character { position = { 10, 0, 0 } }, 0
    walker:set_input { forward = 1 }
    jumper:impulse { 0, 5, 0 }
    local turned
    for tick = 1, tick_rate do
      world:step()
      top = math.max(top, jumper.position.y)
      if tick == tick_rate // 10 then turned = turner.yaw end
      if tick == tick_rate // 5 then walker:set_input { forward = 0 } end
    end
    return { -walker.position.z, turned, top }
  end

  it("changes neither distance, turn nor jump by more than 0.5%", function()
    local usual = measure(60)
    for _, tick_rate in ipairs { 30, 120, 240 } do
      for i, value in ipairs(measure(tick_rate)) do
        assert.is_near(1, value / usual[i], 0.005)
      end
    end
  end)
end)

describe("in the air, a character", function()
  local function falling(motor)
    local world = gait.world {}
    return world, world:character { motor = motor }
  end

  it("falls by gravity times its gravity_scale, up to its terminal_speed", function()
    local world, hero = falling { gravity_scale = 2, terminal_speed = 30 }
    world:step(60)
    assert.is_near(-9.81, hero.position.y, 1e-3)
    world:step(60)
    assert.is_near(-30, hero.velocity.y, 1e-4)
  end)

  it("keeps its velocity with no input, and steers by its air_control with some", function()
    local world, hero = falling { air_control = 0.1 }
    hero:impulse { 3, 0, 0 }
    world:step(30)
    assert.is_near(3, hero.velocity.x, 1e-5)
    hero:set_input { horizontal = -1 }
    world:step(30)
    assert.is_near(1, hero.velocity.x, 1e-3)
  end)

  it("stands on ground whose slope is its max_slope, and slides on any steeper", function()
    for degrees, stands in pairs { [50] = true, [51] = false } do
      local world, hero = falling()
      world:box {
        center = { 0, -1, 0 },
        size = { 50, 0.1, 50 },
        rotation = gait.quat({ 0, 0, 1 }, degrees),
      }
      world:step(60)
      assert.equal(stands, hero.grounded)
      assert.equal(not stands, hero.sliding)
    end
  end)
end)

describe("without gravity, a character", function()
  it("leaves the ground when its velocity points up, and keeps going", function()
    local world, hero = standing { motor = { use_gravity = false } }
    assert.is_true(hero.grounded)
    hero.velocity = { 0, 0.5, 0 }
    world:step(60)
    assert.is_false(hero.grounded)
    assert.is_near(0.505, hero.position.y, 1e-3)
  end)

  it("is not drawn down a step", function()
    local world = floor_world()
    world:box { center = { 0, 0.1, 0 }, size = { 2, 0.2, 2 } }
    local hero = world:character { position = { 0, 0.2, 0 }, motor = { use_gravity = false } }
    hero:set_input { forward = 1 }
    world:step(60)
    assert.is_near(0.2, hero.position.y, 0.006)
    assert.is_true(hero.position.z < -3.5)
  end)

  it("slides up a face that is too steep to walk on", function()
    local world = gait.world {}
    world:box { center = { 0, 0, -2 }, size = { 9, 0.1, 20 }, rotation = gait.quat({ 1, 0, 0 }, 60) }
    local hero = world:character { motor = { use_gravity = false } }
    hero.velocity = { 0, 0, -4 }
    world:step(60)
    assert.is_true(hero.position.y > 0.9)
  end)
end)

describe("what is solid", function()
  local function walk_at(wall, motor)
    local world, hero = standing { motor = motor }
    wall.center, wall.size = { 0, 1.5, -2 }, { 4, 3, 0.2 }
    local body = world:box(wall)
    hero:set_input { forward = 1 }
    world:step(60)
    return hero.position.z < -3, hero, world, body
  end

  it("is what is on the character's solid_layers", function()
    assert.is_false((walk_at { layer = "glass" }))
    assert.is_true((walk_at({ layer = "glass" }, { solid_layers = { "default" } })))
  end)

  it("is never a trigger", function() assert.is_true((walk_at { trigger = true })) end)

  it("is nothing without use_collision, and the character gets out when it returns", function()
    local passed, hero, world = walk_at({}, { use_collision = false, use_gravity = false })
    assert.is_true(passed)
    hero:set_input { forward = 0 }
    hero:teleport { 0, 0, -2.05 }
    world:step(5)
    assert.is_near(-2.05, hero.position.z, 1e-6)
    hero.motor.use_collision = true
    world:step()
    assert.is_near(-2.455, hero.position.z, 0.01)
  end)

  it("is not a body that the character ignores", function()
    local _, hero, world, wall = walk_at {}
    hero:ignore(wall)
    world:step(60)
    assert.is_true(hero.position.z < -3)
  end)
end)
