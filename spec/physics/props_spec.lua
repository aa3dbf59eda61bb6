local fails = require "spec.fails"
local gait = require "gait"
local yard = require "spec.physics.yard"

local vec, crate = gait.vec, yard.crate

local function assert_at(body, position, within)
  assert.near(0, body.position:distance(position), within or 0.003)
end

yard.describe(describe, pending, "a prop", function()
  local world, floor
  before_each(function()
    world, floor = yard.new()
  end)

  it("falls by the world's gravity, and follows a change to it", function()
    local box = crate(world, { 0, 50, 0 })
    world:step(60)
    assert.near(-9.81, box.velocity.y, 1e-3)
    assert.near(50 - 9.81 / 2, box.position.y, 0.1)
    world.gravity = 1.62
    world:step(60)
    assert.near(-9.81 - 1.62, box.velocity.y, 1e-3)
  end)

  for shape, case in pairs {
    box = { { size = { 1, 0.6, 1 } }, 0.3 },
    sphere = { { radius = 0.4 }, 0.4 },
    capsule = { { radius = 0.3, height = 1.5, rotation = gait.quat({ 0, 0, 1 }, 90) }, 0.3 },
    cylinder = { { radius = 0.4, height = 1 }, 0.5 },
    hull = { { points = yard.WEDGE }, 0 },
  } do
    for ground, make in pairs {
      box = function(level) level:box { center = { 0, -0.5, 0 }, size = { 9, 1, 9 } } end,
      mesh = function(level) yard.mesh(level, 8, 16, yard.level) end,
      ["upside-down mesh"] = function(level)
        yard.mesh(level, 8, 4, yard.level, { rotation = gait.quat({ 1, 0, 0 }, 180) })
      end,
      ["height field"] = function(level)
        local heights = {}
        for index = 1, 81 do
          heights[index] = 0
        end
        level:heightfield { heights = heights, columns = 9, spacing = 1, position = { -4, 0, -4 } }
      end,
    } do
      it(("that is a %s comes to rest on a %s, and sleeps"):format(shape, ground), function()
        local level = gait.world()
        make(level)
        case[1].position, case[1].mass = { 0.1, 2, 0.2 }, 10
        local prop = level[shape](level, case[1])
        level:step(180)
        assert.near(case[2], prop.position.y, 0.003)
        assert_at(prop, vec(0.1, case[2], 0.2), 0.05)
        assert.is_true(prop.sleeping)
        assert.equal(vec(), prop.velocity)
      end)
    end
  end

  it("takes an impulse by its mass, and turns if that is off centre", function()
    world.gravity = 0
    local light, heavy = crate(world, { 0, 5, 0 }), crate(world, { 5, 5, 0 }, { mass = 2000 })
    light:apply_impulse { 0, 0, -100 }
    heavy:apply_impulse({ 0, 0, -100 }, { 5.5, 5, 0 })
    assert.equal(vec(0, 0, -5), light.velocity)
    assert.equal(vec(), light.angular_velocity)
    assert.near(-0.05, heavy.velocity.z, 1e-6)
    assert.near(math.deg(50 / (2000 / 6)), heavy.angular_velocity.y, 1e-3)
    world:step(60)
    assert_at(light, vec(0, 5, -5))
  end)

  it("slides to a stop by both frictions", function()
    for _, case in ipairs { { 1, 1 }, { 0.5, 1 }, { 1, 0.2 } } do
      floor.friction = case[2]
      local box = crate(world, { 0, 0.5, 0 }, { friction = case[1], velocity = { 4, 0, 0 } })
      world:step(300)
      assert.near(16 / (9.81 * case[1] * case[2]), box.position.x, 0.06)
      box:remove()
    end
  end)

  it("slides and rolls over a flat mesh without tripping on its edges", function()
    for _, speed in ipairs { 2, 8, 40 } do
      local level = gait.world()
      yard.mesh(level, 100, 100, yard.level, { friction = 0 })
      local box = crate(level, { -45, 0.5, 0.3 }, { velocity = { speed, 0, speed / 10 } })
      local ball = level:sphere { center = { -45, 0.5, 9 }, mass = 1, velocity = box.velocity }
      for _ = 1, 120 do
        level:step()
        assert.near(0.5, box.position.y, 0.005)
        assert.near(0.5, ball.position.y, 0.005)
      end
      assert.near(speed, box.velocity.x, speed / 100)
    end
  end)

  it("crosses the seams between floors without tripping, but is stopped by a kerb", function()
    for _, shape in ipairs { "box", "sphere", "cylinder" } do
      for _, speed in ipairs { 1, 3, 8, 30 } do
        local level = gait.world()
        for x = 0, 30, 4 do
          level:box { center = { x, -0.5, 0 }, size = { 2, 1, 8 }, friction = 0 }
          yard.mesh(level, 2, 1, yard.level, { position = { x + 2, 0, 0 }, friction = 0 })
        end
        local height = shape == "cylinder" and 1 or nil
        local prop = level[shape](level, { center = { 0.13, 0.5, 0 }, height = height, mass = 20 })
        level:step(20)
        prop.velocity = { speed, 0, 0 }
        for _ = 1, math.min(200, 1800 // speed) do
          level:step()
          assert.near(0.5, prop.position.y, 0.003)
        end
        assert.near(speed, prop.velocity.x, speed / 50)
      end
    end
    world:box { center = { 3, 0, 0 }, size = { 2, 0.1, 8 } }
    local box = crate(world, { 1.2, 0.5, 0 }, { velocity = { 2, 0, 0 } })
    world:step(120)
    assert.is_true(box.position.x < 1.51)
  end)

  it("bounces by the greater of two restitutions", function()
    for _, case in ipairs { { 0, 0, 0 }, { 0.8, 0, 0.64 }, { 0.2, 0.5, 0.25 } } do
      floor.restitution = case[2]
      local ball = world:sphere { center = { 0, 2.5, 0 }, mass = 1, restitution = case[1] }
      local highest = 0
      world:step(40)
      for _ = 1, 60 do
        world:step()
        highest = math.max(highest, ball.position.y - 0.5)
      end
      assert.near(2 * case[3], highest, 0.12)
      ball:remove()
    end
  end)

  it("is slowed by its damping, and falls by its gravity scale", function()
    local box = crate(
      world,
      { 0, 9, 0 },
      { gravity_scale = 0, damping = 1, velocity = { 1, 0, 0 } }
    )
    world:step(60)
    assert.near(math.exp(-1), box.velocity.x, 0.01)
    assert.equal(9, box.position.y)
    box.gravity_scale, box.damping = -0.5, 0
    world:step(60)
    assert.near(9.81 / 2, box.velocity.y, 1e-3)
  end)

  it("does not go through a thin wall, however hard it is thrown", function()
    world:box { center = { 10, 5, 0 }, size = { 0.02, 10, 10 } }
    yard.mesh(world, 10, 3, yard.level, {
      position = { -10, 5, 0 },
      rotation = gait.quat({ 0, 0, 1 }, 90),
    })
    for _, speed in ipairs { 5, 30, 100, 480, -5, -30, -100, -480 } do
      for shape, size in pairs { sphere = { radius = 0.03 }, box = { size = { 0.1, 0.1, 0.3 } } } do
        size.center, size.mass, size.gravity_scale = { 0, 5, 0.2 }, 0.2, 0
        size.velocity = { speed, 0, 0 }
        local prop = world[shape](world, size)
        for _ = 1, 130 do
          world:step()
          local x, y, z = prop.position:unpack()
          if math.abs(y - 5) > 4 or math.abs(z) > 4 then break end
          assert.is_true(math.abs(x) < 10, ("a %s at %d m/s"):format(shape, speed))
        end
        prop:remove()
      end
    end
  end)

  it("does not go through a wall when another knocks it there", function()
    world:box { center = { 1, 5, 0 }, size = { 0.02, 10, 10 } }
    local ball = world:sphere { center = { 0, 0.1, 0 }, radius = 0.1, mass = 0.1, restitution = 1 }
    world:step(60)
    crate(world, { -3.62, 0.5, 0 }, { mass = 1, velocity = { 90, 0, 0 }, friction = 0 })
    for _ = 1, 4 do
      world:step()
      assert.is_true(ball.position.x < 1)
    end
  end)

  it("stands in a stack, which sleeps and wakes as one", function()
    local stack = {}
    for index = 1, 8 do
      stack[index] = crate(world, { 0, index - 0.5, 0 })
    end
    world:step(180)
    assert.is_true(stack[1].sleeping and stack[8].sleeping)
    assert_at(stack[8], vec(0, 7.5, 0), 0.03)
    stack[1]:apply_impulse { 1, 0, 0 }
    world:step()
    assert.is_false(stack[8].sleeping)
  end)

  for change, make in pairs {
    ["is removed"] = function(shelf) shelf:remove() end,
    ["is put elsewhere"] = function(shelf) shelf:teleport { 9, 2, 0 } end,
    ["moves away"] = function(shelf) shelf.velocity = { 0, -3, 0 } end,
    ["is made smaller"] = function(shelf) shelf.size = { 2, 0.1, 2 } end,
    ["goes to a layer that it passes"] = function(shelf) shelf.layer = "ghost" end,
  } do
    it("wakes when its support " .. change, function()
      local shelf = world:box { center = { 0, 2, 0 }, size = { 2, 1, 2 }, moving = true }
      crate(world, { 0, 3, 0 }, { solid_layers = { except = "ghost" } })
      local top = crate(world, { 0, 4, 0 })
      world:step(90)
      assert.is_true(top.sleeping)
      make(shelf)
      world:step(30)
      assert.is_true(top.position.y < 3.6)
    end)
  end

  it("wakes when it is moved, and when the prop under it goes", function()
    local low, high = crate(world, { 0, 0.5, 0 }), crate(world, { 0, 1.5, 0 })
    world:step(90)
    low:teleport { 5, 3, 0 }
    world:step(120)
    assert_at(low, vec(5, 0.5, 0), 0.02)
    assert_at(high, vec(0, 0.5, 0), 0.02)
    high.velocity = { 0, 3, 0 }
    assert.is_false(high.sleeping)
  end)

  it("wakes when the character that stands on it is removed", function()
    local pad = crate(world, { 0, 2, 0 }, { gravity_scale = 0 })
    local spring = world:slider { body = pad, axis = { 0, 1, 0 }, spring = 2 }
    local hero = world:character { position = { 0, 2.5, 0 } }
    world:step(240)
    assert.is_true(pad.sleeping and spring.offset < -0.2)
    hero:remove()
    world:step(90)
    assert.near(0, spring.offset, 0.005)
  end)

  it("stays asleep, even in the air, until it is touched", function()
    local box = crate(world, { 0, 3, 0 }, { sleeping = true })
    box.color = { 1, 0, 0 }
    world:step(30)
    assert.equal(3, box.position.y)
    world:sphere { center = { 0, 4.2, 0 }, mass = 1 }
    world:step(90)
    assert.near(0.5, box.position.y, 0.01)
  end)

  it("does not fall asleep while it falls in faint gravity", function()
    world.gravity = 0.005
    local box = crate(world, { 0, 3, 0 })
    world:step(600)
    assert.near(3 - 0.25, box.position.y, 0.01)
  end)

  it("rides a lift, a turntable, a platform that a script places, and a conveyor", function()
    local function deck(x, keys)
      keys.center, keys.size, keys.moving = { x, 1, 0 }, { 6, 1, 6 }, true
      return world:box(keys), crate(world, { x + 1, 2, 0 })
    end
    local lift, on_lift = deck(0, {})
    local turntable, on_turntable = deck(10, {})
    local placed, on_placed = deck(20, {})
    local belt, on_belt = deck(30, {})
    world:step(60)
    lift.velocity, turntable.angular_velocity = { 0, 2, 0 }, { 0, 30, 0 }
    belt.conveyor = { 0, 0, 0.5 }
    for _ = 1, 180 do
      placed.position = placed.position + vec(0, 0.01, 0.005)
      world:step()
      assert.near(1, on_lift.position.y - lift.position.y, 0.003)
    end
    assert_at(on_turntable, vec(10, 2, -1), 0.05)
    assert_at(on_placed, placed.position + vec(1, 1, 0), 0.02)
    assert_at(on_belt, vec(31, 2, 1.5), 0.05)
  end)

  it("lies still on a lift that waits for a character, and replays from there", function()
    local lift = world:box { center = { 0, 0.1, 0 }, size = { 6, 0.2, 6 }, moving = true }
    local roof = world:box { center = { -2, 3, 0 }, size = { 2, 0.2, 2 } }
    world:character { position = { -2, 0.2, 0 } }
    local box = crate(world, { 2, 0.7, 0 })
    world:step(30)
    lift.velocity = { 0, 2, 0 }
    world:step(90)
    local saved = world:snapshot()
    for _ = 1, 60 do
      world:step()
      assert.near(0.6, box.position.y - lift.position.y, 0.003)
    end
    local hash = world:hash()
    roof:remove()
    world:step(60)
    assert.is_true(lift.position.y > 2.9)
    assert.near(0.6, box.position.y - lift.position.y, 0.003)
    world:restore(saved)
    world:step(60)
    assert.equal(hash, world:hash())
  end)

  it("is pushed along by a moving wall", function()
    local box = crate(world, { 0, 0.5, 0 })
    world:step(60)
    local wall = world:box { center = { -3, 1, 0 }, size = { 0.2, 2, 4 }, velocity = { 6, 0, 0 } }
    for _ = 1, 60 do
      world:step()
      assert.is_true(box.position.x - wall.position.x > 0.59)
    end
  end)

  it("goes up through a one-way platform, and lands on it", function()
    world:box { center = { 0, 2, 0 }, size = { 4, 0.2, 4 }, one_way = true }
    local box = crate(world, { 0, 0.5, 0 }, { velocity = { 0, 9, 0 } })
    world:step(180)
    assert_at(box, vec(0, 2.6, 0), 0.02)
  end)

  it("meets only its solid layers, and no body that is only drawn", function()
    world:box { center = { 0, 2, 0 }, size = { 9, 0.2, 9 }, layer = "grate" }
    world:box { center = { 0, 4, 0 }, size = { 9, 0.2, 9 }, solid = false }
    local stopped = crate(world, { -2, 6, 0 })
    local passing = crate(world, { -2, 8, 0 }, { solid_layers = "default" })
    stopped.layer = "loose"
    world:step(150)
    assert.near(2.6, stopped.position.y, 0.01)
    assert.near(0.5, passing.position.y, 0.01)
  end)

  it("plays far from the origin as it does near it, on any size of floor", function()
    local function play(origin, make_floor)
      local level = gait.world()
      make_floor(level, origin)
      crate(level, origin + vec(0, 0.5, 0))
      local box = crate(level, origin + vec(0.2, 2, 0), { velocity = { 0.3, 0, 0 } })
      level:step(150)
      assert.is_true(box.sleeping)
      return box.position - origin
    end
    local function small(level, at) level:box { center = at - vec(0, 0.5, 0), size = { 9, 1, 9 } } end
    local function vast(level) level:box { center = { 0, -0.5, 0 }, size = { 1e6, 1, 1e6 } } end
    local function vast_mesh(level) yard.mesh(level, 1e6, 1, yard.level) end
    local near = play(vec(), small)
    assert.near(0, near:distance(play(vec(3e6 + 0.3, -2e5, -7e6), small)), 0.003)
    assert.near(0, near:distance(play(vec(256, 0, -256), small)), 0.003)
    assert.near(0, near:distance(play(vec(4e5, 0, -3e5), vast)), 0.003)
    assert.near(0, near:distance(play(vec(4e5, 0, -3e5), vast_mesh)), 0.003)
  end)

  it("comes to the same rest at any tick rate", function()
    for _, rate in ipairs { 1, 10, 30, 144, 500 } do
      local level = yard.new { tick_rate = rate }
      crate(level, { 0, 0.5, 0 })
      local box = crate(level, { 0, 3, 0 })
      level:step(3 * rate)
      assert_at(box, vec(0, 1.5, 0), 0.03)
      assert.is_true(box.sleeping)
    end
  end)

  it("is pushed out of others that it was made inside", function()
    local pile = {}
    for index = 1, 60 do
      pile[index] = world:sphere { center = { index % 4 / 50, 0.5, index % 7 / 50 }, mass = 1 }
    end
    world:step(300)
    for index = 2, #pile do
      assert.is_true(pile[index].position:distance(pile[index - 1].position) > 0.9)
    end
  end)

  describe("sends events", function()
    local heard
    local function listen(...)
      heard = {}
      for _, name in ipairs { ... } do
        world:on(name, function(...) table.insert(heard, { name, ... }) end)
      end
    end

    it("when it meets a body, and when it leaves it", function()
      listen("contact", "contact_end")
      local box = crate(world, { 1, 2.5, 0 })
      world:step(200)
      assert.equal(1, #heard)
      local name, prop, other, speed, point, normal = table.unpack(heard[1])
      assert.same({ "contact", box, floor }, { name, prop, other })
      assert.near(math.sqrt(2 * 9.81 * 2), speed, 0.25)
      assert.near(0, point:distance { 1, 0, 0 }, 0.13)
      assert.near(1, normal.y, 1e-4)
      box:apply_impulse { 1, 0, 0 }
      world:step(60)
      assert.equal(1, #heard)
      box:apply_impulse { 0, 100, 0 }
      world:step(5)
      assert.same({ "contact_end", box, floor }, heard[2])
    end)

    it("to both of two props, to their own observers, and even for a fast bounce", function()
      world.gravity = 0
      local box = crate(world, { 0, 5, 0 })
      local ball = world:sphere { center = { 9, 5, 0 }, mass = 1, restitution = 1 }
      ball.velocity = { -200, 0, 0 }
      local struck = {}
      box:on("contact", function(other, speed) struck = { other, math.floor(speed + 0.5) } end)
      listen "contact"
      world:step(10)
      assert.same({ ball, 200 }, struck)
      assert.same({ box, ball, ball, box }, { heard[1][2], heard[1][3], heard[2][2], heard[2][3] })
      assert.same({ -1, 1 }, { heard[1][6].x, heard[2][6].x })
    end)

    it("when it enters and leaves a trigger, which does not stop it", function()
      local zone = world:box { center = { 0, 3, 0 }, trigger = true, layer = "goal" }
      local box = crate(world, { 0, 6, 0 })
      listen("prop_enter", "prop_exit", "trigger_enter")
      world:step(150)
      assert.same({ { "prop_enter", box, zone }, { "prop_exit", box, zone } }, heard)
      zone.position = { 0, 1, 0 }
      world:step(90)
      zone:remove()
      world:step(2)
      assert.same({ "prop_enter", "prop_exit" }, { heard[3][1], heard[4][1], heard[5] })
    end)

    it("whose handlers may remove it", function()
      world:on("contact", function(prop) prop:remove() end)
      crate(world, { 0, 0.5, 0 })
      crate(world, { 0, 1.5, 0 })
      world:step(3)
      assert.same({ floor }, world:bodies())
    end)
  end)

  it("is refused, with the cause, and nothing changes", function()
    local box = crate(world, { 0, 0.5, 0 })
    local before = world:snapshot()
    for _, mass in ipairs { 0, -1, 0 / 0, math.huge, 1e30 } do
      fails(function() crate(world, { 0, 3, 0 }, { mass = mass }) end, "'mass' in box must be")
      fails(function() box.mass = mass end, "mass must be")
    end
    fails(function() yard.mesh(world, 2, 2, yard.level, { mass = 1 }) end, "may be concave")
    fails(
      function() world:heightfield { heights = { 0, 0, 0, 0 }, columns = 2, mass = 1 } end,
      "may be concave"
    )
    fails(function() floor:apply_impulse { 1, 0, 0 } end, "this body has no 'mass'")
    fails(function() box:apply_impulse { 0 / 0, 0, 0 } end, "the impulse")
    fails(function() box.restitution = 2 end, "restitution must be")
    fails(function() floor.gravity_scale = 0 end, "'gravity_scale' is only for a prop")
    fails(function() world:box { damping = 1 } end, "'damping' is only for a prop")
    fails(function() floor:on("contact", print) end, "only a prop has events")
    assert.is_true(before == world:snapshot())
  end)

  it("keeps to its greatest speed, whatever it is given", function()
    local speck = world:sphere { center = { 0, 1, 0 }, radius = 1e-3, mass = 1e-3 }
    speck:apply_impulse({ 1e12, 1e12, 0 }, { 0, 1e6, 1e6 })
    world:step(3)
    assert.near(500, speck.velocity:length(), 1)
    world:restore(world:snapshot())
  end)
end)
