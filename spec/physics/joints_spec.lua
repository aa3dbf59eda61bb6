local fails = require "spec.fails"
local gait = require "gait"
local yard = require "spec.physics.yard"

local vec, crate = gait.vec, yard.crate

yard.describe(describe, pending, "a joint", function()
  local world, floor
  before_each(function()
    world, floor = yard.new()
  end)

  local function door(keys)
    keys.body = crate(world, { 0.5, 1.1, 0 }, { size = { 1, 2, 0.1 }, angular_damping = 0 })
    keys.point = { 0, 1, 0 }
    return keys.body, world:hinge(keys)
  end

  --- The least and the greatest of a measure over some ticks.
  local function range(ticks, measure)
    local low, high = math.huge, -math.huge
    for _ = 1, ticks do
      world:step()
      low, high = math.min(low, measure()), math.max(high, measure())
    end
    return low, high
  end

  it("that is a hinge lets a door turn about its axis, up to its limits", function()
    local panel, hinge = door { min = -30, max = 100 }
    panel:apply_impulse({ 0, 0, -10 }, { 1, 1.1, 0 })
    world:step(120)
    assert.near(100, hinge.angle, 1)
    assert.near(0, panel:to_world({ -0.5, -0.1, 0 }):distance { 0, 1, 0 }, 0.002)
    panel.angular_velocity = { 0, -400, 0 }
    world:step(180)
    assert.near(-30, hinge.angle, 1)
  end)

  it("with a spring swings a door shut without overshooting, and to a new target", function()
    local panel, hinge = door { spring = 0.5 }
    panel:apply_impulse({ 0, 0, -40 }, { 1, 1.1, 0 })
    local low, high = range(300, function() return hinge.angle end)
    assert.is_true(low > -0.1 and high > 30)
    assert.near(0, hinge.angle, 0.3)
    assert.is_true(panel.sleeping)
    hinge.target = 80
    world:step(240)
    assert.near(80, hinge.angle, 0.3)
  end)

  it("swings at its spring's frequency, and is slowed by its damping alone", function()
    local panel, hinge = door { spring = 1, damping = 0 }
    panel:apply_impulse({ 0, 0, -10 }, { 1, 1.1, 0 })
    world:step(29)
    assert.is_true(hinge.angle > 0)
    world:step(2)
    assert.is_true(hinge.angle < 0)
    hinge.spring, hinge.damping = 0, 2
    local speed = panel.angular_velocity.y
    world:step(30)
    assert.near(math.exp(-1), panel.angular_velocity.y / speed, 0.02)
  end)

  it("rests on a limit without trembling", function()
    local plank = crate(world, { 0.5, 2, 0 }, { size = { 4, 0.1, 0.5 } })
    local hinge = world:hinge { body = plank, point = { 0, 2, 0 }, axis = { 0, 0, 1 }, min = -15 }
    local drawer = crate(world, { 9, 3, 0 })
    local slider = world:slider { body = drawer, axis = { 1, 1, 0 }, min = -1 }
    world:step(120)
    local low, high = range(300, function()
      plank.sleeping, drawer.sleeping = false, false
      return hinge.angle + slider.offset * 100
    end)
    assert.near(-115, low, 0.1)
    assert.near(low, high, 0.01)
  end)

  it("that is a slider keeps a prop on a line, unturned", function()
    local box = crate(world, { 0, 3, 0 })
    local slider = world:slider { body = box, axis = { 0, 0, -2 }, max = 2 }
    box:apply_impulse({ 50, 50, -50 }, { 0.5, 3.5, 0 })
    world:step(120)
    assert.near(2, slider.offset, 0.01)
    assert.near(0, box.position:distance { 0, 3, -2 }, 0.01)
    assert.near(0, (box.rotation * vec(1, 1, 0)):distance { 1, 1, 0 }, 0.01)
  end)

  it("that is a rope swings a prop as a pendulum, goes slack, and can be wound in", function()
    local ball = world:sphere { center = { 1, 10 - math.sqrt(24), 0 }, mass = 500 }
    local rope = world:rope { body = ball, point = { 0, 10, 0 } }
    assert.near(5, rope.length, 1e-5)
    local low, high = range(135, function() return ball.position:distance { 0, 10, 0 } end)
    assert.is_true(low > 4.995 and high < 5.005)
    assert.near(-1, ball.position.x, 0.03)
    ball:teleport { 0, 9, 0 }
    ball.velocity = { 0, 0, 0 }
    world:step(30)
    assert.near(-9.81 / 2, ball.velocity.y, 0.01)
    world:step(120)
    assert.is_true(ball.sleeping)
    for _ = 1, 120 do
      rope.length = rope.length - 0.02
      world:step()
    end
    assert.near(7.4, ball.position.y, 0.03)
    assert.same({ vec(0, 10, 0), ball.position }, { rope:ends() })
  end)

  it("that is a rope with a spring stretches under its load", function()
    local ball = world:sphere { center = { 0, 5, 0 }, mass = 50 }
    world:rope { body = ball, point = { 0, 10, 0 }, spring = 1 }
    world:step(180)
    assert.near(5 - 9.81 / (2 * math.pi) ^ 2, ball.position.y, 0.01)
  end)

  it("holds a prop to a moving body, which wakes it", function()
    local crane = world:box { center = { 0, 9, 0 }, moving = true }
    local load = crate(world, { 0, 5, 0 })
    local rope = world:rope { body = load, other = crane }
    world:step(60)
    assert.is_true(load.sleeping)
    crane.velocity = { 0, 1, 0 }
    world:step(120)
    assert.near(7, load.position.y, 0.02)
    assert.same({ load, crane, "rope" }, { rope.body, rope.other, rope.shape })
  end)

  it("makes a bridge that hangs still", function()
    local planks = {}
    for index = 1, 12 do
      planks[index] = crate(
        world,
        { index / 2, 5, 0 },
        { size = { 0.4, 0.06, 1.2 }, mass = 5, damping = 1 }
      )
    end
    for index = 1, 13 do
      for _, z in ipairs { -0.6, 0.6 } do
        local near, far = { index / 2 - 0.2, 5, z }, { index / 2 - 0.3, 5, z }
        world:rope {
          body = planks[math.min(index, 12)],
          other = index <= 12 and planks[index - 1] or nil,
          body_point = index <= 12 and near or far,
          point = index <= 12 and far or near,
          length = 0.11,
        }
      end
    end
    world:step(900)
    assert.is_true(planks[6].sleeping)
    assert.near(4.45, planks[6].position.y, 0.1)
  end)

  it("lets its two bodies overlap, unless it is a rope or is told not to", function()
    local box = crate(world, { 0, 0.5, 0 })
    local slider = world:slider { body = box, other = floor, axis = { 0, 1, 0 }, collides = true }
    world:step(60)
    assert.near(0.5, box.position.y, 0.003)
    slider.collides = false
    world:step(60)
    assert.is_true(box.position.y < -3)
  end)

  it("lets go when it is removed, and goes with either of its bodies", function()
    local hook, load = world:box { center = { 0, 9, 0 } }, crate(world, { 0, 5, 0 })
    for _, victim in ipairs { "joint", "other", "body" } do
      local rope = world:rope {
        body = load,
        other = victim == "other" and hook or nil,
        point = { 0, 9, 0 },
        name = "line",
      }
      assert.same({ rope }, world:joints())
      assert.equal(rope, world:find "line")
      world:step(60)
      local height = load.position.y;
      ({ joint = rope, other = hook, body = load })[victim]:remove()
      assert.is_true(rope.removed)
      assert.same({}, world:joints())
      world:step(20)
      assert.is_true(load.removed or load.position.y < height - 0.4)
    end
    assert.same({ floor }, world:bodies())
  end)

  it("is refused, with the cause, and nothing changes", function()
    local box, gone = crate(world, { 0, 0.5, 0 }), crate(world, { 3, 0.5, 0 })
    local hinge = world:hinge { body = box }
    gone:remove()
    local before = world:snapshot()
    for _, kind in ipairs { "hinge", "slider", "rope" } do
      local function refused(keys, cause)
        fails(function() world[kind](world, keys) end, cause)
      end
      refused({ body = gone, other = box }, "has been removed")
      refused({ body = box, other = gone }, "has been removed")
      refused({ body = box, other = box }, "cannot join a body to itself")
      refused({ body = floor, other = box }, "must be a prop")
      refused({ other = box }, "must be a prop")
      refused({ body = box, other = hinge }, "is a joint")
      refused({ body = crate(yard.new(), { 0, 1, 0 }), other = box }, "another world")
      refused({ body = box, point = { 0, 1e5, 0 } }, "must be within 10000 m")
      refused({ body = box, point = { 0, 0 / 0, 0 } }, "'point'")
      refused({ body = box, other = floor, sprnig = 1 }, "did you mean 'spring'")
    end
    fails(function() world:hinge { body = box, axis = { 0, 0, 0 } } end, "must not be zero")
    fails(function() world:hinge { body = box, min = 10 } end, "'min' in hinge must be")
    fails(function() world:rope { body = box } end, "needs a 'point' or an 'other'")
    fails(function() world:rope { body = box, other = floor, length = 0 } end, "'length'")
    fails(function() hinge.max = 200 end, "'max' in hinge must be")
    fails(function() hinge.length = 2 end, "a hinge has no 'length'")
    fails(function() hinge.position = { 0, 2, 0 } end, "a joint")
    fails(function() box.spring = 2 end, "only a joint has")
    assert.is_true(before == world:snapshot())
  end)
end)
