local driver = require "spec.motor.driver"
local gait = require "gait"
local trial = require "spec.motor.trial"
local yard = require "spec.motor.yard"

local near, run, within = trial.near, yard.run, trial.within

-- A pusher at the origin, who walks toward -Z into a row with these masses.
local function row(world, masses, pusher_keys, kind)
  pusher_keys = pusher_keys or {}
  if pusher_keys.push_characters == nil then pusher_keys.push_characters = true end
  local pusher, others = world:character(pusher_keys), {}
  pusher:set_input { forward = 1 }
  for i, mass in ipairs(masses) do
    others[i] = world:character { kind, mass = mass, position = { 0, 0, -1.2 - 0.8 * i } }
  end
  return pusher, others
end

local function expected_speed(mass) return (400 - 0.8 * mass) / (400 / 4 + mass) end

-- Expects each to go at a speed toward -Z on every tick of a second, and to say so.
local function expect_steady(world, characters, speed)
  for _ = 1, world.tick_rate do
    local before = {}
    for i, character in ipairs(characters) do
      before[i] = character.position
    end
    world:step()
    for i, character in ipairs(characters) do
      local made = (character.position - before[i]) * world.tick_rate
      near("the error in its move", made:distance { 0, 0, -speed }, 0, 0.01)
      near("the error in its velocity", character.velocity:distance(made), 0, 0.01)
    end
  end
end

describe("a walker with push_characters", function()
  it("pushes a row steadily, by the whole of its mass, at any tick rate", function()
    for _, tick_rate in ipairs { 20, 60, 240 } do
      for _, masses in ipairs { { 10 }, { 80 }, { 400 }, { 80, 80, 80 }, { 5, 200 }, { 200, 5 } } do
        local world, total = yard.new(tick_rate), 0
        local pusher, others = row(world, masses)
        for _, mass in ipairs(masses) do
          total = total + mass
        end
        run(world, 4)
        expect_steady(world, { pusher, table.unpack(others) }, expected_speed(total))
      end
    end
  end)

  it("does not move one that is too heavy, is attached, or has no force put on it", function()
    local cases = {
      { 501, {} },
      { 80, { push_force = 0 } },
      { 80, { push_characters = false } },
      { 80, {}, attached = true },
    }
    for _, case in ipairs(cases) do
      local world = yard.new()
      local pusher, others = row(world, { case[1] }, case[2])
      if case.attached then others[1]:attach(world:box { center = { 9, 9, 9 } }) end
      run(world, 2)
      assert.equal(-2, others[1].position.z)
      expect_steady(world, { pusher }, 0)
    end
  end)

  it("pins a row against a wall, where all are perfectly still", function()
    local world = yard.new()
    world:box { center = { 0, 1, -5.05 }, size = { 9, 2, 0.1 } }
    local pusher, others = row(world, { 20, 20, 20 }, { push_force = 1e9 })
    local all = { pusher, table.unpack(others) }
    run(world, 3, function()
      for i = 2, 4 do
        assert.is_true(all[i - 1].position.z - all[i].position.z > 0.699)
      end
      assert.is_true(others[3].position.z > -4.651)
    end)
    near("the pusher's z", pusher.position.z, -5 + 0.355 + 3 * 0.705, 0.002)
    local places = {}
    for i, character in ipairs(all) do
      places[i] = character.position
    end
    run(world, 5, function()
      for i, character in ipairs(all) do
        assert.same(
          { places[i], 0, false },
          { character.position, character.speed, character.crushed }
        )
      end
    end)
  end)

  it("pushes another off a ledge", function()
    local world = gait.world {}
    world:box { center = { 0, -0.5, 0 }, size = { 6, 1, 6 } }
    local pusher, others = row(world, { 80 })
    while others[1].grounded or world.tick == 0 do
      assert.is_true(world.tick < 120)
      world:step()
    end
    pusher:set_input { forward = 0 }
    run(world, 1)
    assert.is_true(others[1].position.y < -3 and pusher.grounded)
  end)

  it("keeps hold of one that is nearly ahead, and brushes aside one that is not", function()
    local world = yard.new()
    local pusher, others = row(world, { 80 }, { position = { 0.15, 0, 0 } })
    run(world, 2)
    expect_steady(world, { pusher, others[1] }, expected_speed(80))

    world = yard.new()
    pusher, others = row(world, { 80 }, { position = { 0.45, 0, 0 } })
    run(world, 2)
    assert.is_true(pusher.position.z < -6)
    within("the other's x", others[1].position.x, -0.4, -0.05)
  end)

  it("adds its force to that of another beside it", function()
    local world = yard.new()
    local heavy = world:character { mass = 600, radius = 3, height = 6, position = { 0, 0, -5 } }
    row(world, {}, { position = { -0.4, 0, 0 }, height = 6 })
    run(world, 0.7)
    assert.equal(-5, heavy.position.z)
    world:characters()[2]:teleport { -0.4, 0, 0 }
    row(world, {}, { position = { 0.4, 0, 0 }, height = 6 })
    run(world, 2)
    assert.is_true(heavy.position.z < -5.3)
  end)

  it("drives back a weaker one that walks against it, but not an equal", function()
    for force, speed in pairs { [0] = expected_speed(80), [200] = 136 / 130, [400] = 0 } do
      local world = yard.new()
      local pusher, others = row(world, { 80 })
      local other = others[1]
      other.yaw, other.push_characters, other.push_force = 180, true, force
      other:set_input { forward = 1 }
      run(world, speed > 0 and 1 or 0.5)
      near("the pusher's speed", pusher.speed, speed, 0.02)
    end
  end)

  it("does not spoil the jump of the one that it pushes", function()
    local world = yard.new()
    local _, others = row(world, { 80 })
    run(world, 1)
    others[1]:impulse { 0, 4, 0 }
    run(world, 0.4)
    near("its height", others[1].position.y, 0.82, 0.01)
  end)

  it("has the one that it pushes take steps, and then stop, with or without root motion", function()
    for _, root_motion in ipairs { false, true } do
      local world = yard.new()
      local pusher, others = row(world, { 80 }, {}, "humanoid")
      local pushed = others[1]
      pushed.use_root_motion_position = root_motion
      run(world, 2)
      run(
        world,
        0.5,
        function() near("travel", pushed.animator.travel_y, expected_speed(80), 0.02) end
      )
      pusher:set_input { forward = 0 }
      run(world, 1.5)
      near("its speed", pushed.speed, 0, 0.01)
    end
  end)

  it("cannot push a horse, which can push it", function()
    local world = yard.new()
    local horse = world:character { "horse", position = { 0, 0, -2.5 }, yaw = 180 }
    local person = row(world, {})
    run(world, 2)
    assert.equal(-2.5, horse.position.z)
    person:set_input { forward = 0 }
    horse.push_characters = true
    horse:set_input { forward = 1 }
    run(world, 2)
    assert.is_true(person.position.z > 2)
  end)

  it("pushes no one when it is stepped alone, and whoever is stepped with it", function()
    local world = yard.new()
    local pusher, others = row(world, { 80 })
    world:step()
    pusher:step(60)
    assert.equal(-2, others[1].position.z)
    pusher:step(60, { with = others })
    assert.is_true(others[1].position.z < -3)
  end)
end)

driver.in_each_setting(function(setting, begin)
  it("a pusher takes another straight ahead " .. setting, function()
    local on = begin({}, { position = { 0, 0, 0 } }).driver
    local pushed = on:spawn { position = { 1, 0, 0 } }
    on.character.push_characters = true
    on:steer(on.character, 4, 0)
    on.world:step(600)
    near("its speed", pushed.speed, expected_speed(80), 0.01)
    near("its z", on:case_point(pushed.position).z, 0, 0.01)
  end)
end)

describe("a crowd that pushes and yields", function()
  local function mill(threads)
    local world = gait.world { threads = threads }
    world:box { center = { 0, -0.5, 0 }, size = { 120, 1, 120 } }
    for i = 0, 599 do
      local x, z = i % 25 - 12, i // 25 - 11.5
      local keys = { position = { x, 0, z }, yaw = math.deg(math.atan(-x, z)), mass = 20 + i % 100 }
      keys.push_characters = i % 3 == 0
      world:character(keys):set_input { forward = i % 5 == 0 and 0 or 1 }
    end
    world:step(100)
    return world
  end

  it("has no overlaps, and is the same on any number of threads and after a restore", function()
    local world = mill(1)
    assert.equal(world:hash(), mill(2):hash())
    assert.is_true(yard.least_distance(world:characters()) > 0.699)
    assert.is_true(yard.repeats(world, 40))
  end)
end)
