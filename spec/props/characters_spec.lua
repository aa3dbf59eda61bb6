-- Characters among props that Gait simulates. spec/c/api/dynamic_test.c has those of a host.
local furniture = require "lib.furniture"
local gait = require "gait"
local spec = require "gait.spec"
local yard = require "spec.physics.yard"

local SKIN = 0.005

local function assert_near(prop, position, tolerance)
  assert.near(0, (prop.position - position):length(), tolerance)
end

local function walker(world, position)
  return spec.character({ position = position, abilities = { "jump" } }, world)
end

local function assert_comes_to_rest(hero, props, seconds)
  spec.wait(hero, seconds)
  local position = hero.position
  spec.wait(hero, 2)
  assert.is_at(hero, position, 0)
  assert.is_grounded(hero)
  for _, prop in ipairs(props) do
    assert.is_true(prop.sleeping)
  end
end

yard.describe(describe, pending, "a character on a prop", function()
  for _, mass in ipairs { 0.5, 2, 5, 20 } do
    it(("comes to rest on a crate of %g kg, which falls asleep"):format(mass), function()
      for _, offset in ipairs { 0, 0.2, 0.4 } do
        local world = spec.world()
        local crate = furniture.crate(world, { at = { 0, 0, 0 }, mass = mass })
        local hero = walker(world, { offset, 1.5, offset / 2 })
        assert_comes_to_rest(hero, { crate }, 3)
        assert.is_at(hero, { offset, 1 + SKIN, offset / 2 }, 0.02)
      end
    end)
  end

  it("comes to rest on a stack", function()
    for _, mass in ipairs { 3, 20 } do
      local world = spec.world()
      local crates =
        furniture.stack(world, { at = { 0, 0, 0 }, count = 4, size = 0.8, mass = mass })
      local hero = walker(world, { 0.15, 3.4, 0.1 })
      assert_comes_to_rest(hero, crates, 4)
      assert.is_at(hero, { 0.15, 3.2 + SKIN, 0.1 }, 0.05)
    end
  end)

  it("tips a seesaw, and comes to rest on it", function()
    local world = spec.world()
    local plank = furniture.seesaw(world, { at = { 0, 0, -4 } })
    local hero = walker(world)
    spec.hold_until(hero, { forward = 0.5 }, function() return hero.position.z < -5.5 end)
    assert_comes_to_rest(hero, { plank }, 3)
    assert.equal(plank, hero.ground_body)
    assert.is_true(plank:to_world({ 0, 0, -2.5 }).y < 0.1)

    hero:teleport { 5, 0, 0 }
    spec.wait(hero, 5)
    assert.is_true(plank:to_world({ 0, 0, 2.5 }).y < 0.1)
  end)

  it("crosses a rope bridge without shaking, and comes to rest on it", function()
    for _, case in ipairs { { 12, 0.5 }, { 12, 1 }, { 5, 0.5 } } do
      local world = spec.world "empty"
      world:box { center = { 0, -0.5, 0 }, size = { 4, 1, 4 } }
      world:box { center = { 0, -0.5, -11.2 }, size = { 4, 1, 4 } }
      local planks =
        furniture.rope_bridge(world, { at = { 0, 0, -2 }, length = 7.2, sag = 0.5, mass = case[1] })
      local hero = walker(world)
      spec.wait(hero, 3)
      local height, rise, change, reversals, worst = hero.position.y, 0, 0, 0, 0
      spec.hold_until(hero, { forward = case[2] }, function()
        assert.is_grounded(hero)
        local last_change = change
        change = hero.position.y - height - rise
        height, rise = hero.position.y, hero.position.y - height
        worst = math.max(worst, math.abs(change))
        if change * last_change < -0.003 ^ 2 then reversals = reversals + 1 end
        return hero.position.z < -10
      end)
      assert.is_true(reversals <= #planks and worst < 0.04)
      spec.hold_until(hero, { forward = -0.5 }, function() return hero.position.z > -5.5 end)
      assert_comes_to_rest(hero, planks, 8)
    end
  end)

  it("is not launched when a light crate is knocked from under it", function()
    local world = spec.world()
    local crate = furniture.crate(world, { at = { 0, 0, 0 }, mass = 2 })
    local hero = walker(world, { 0, 1.01, 0 })
    spec.wait(hero, 1)
    crate:apply_impulse { 30, 20, 0 }
    spec.wait(hero, 2, function() assert.is_true(hero.position.y < 1.1) end)
    assert.is_true(math.abs(hero.position.x) < 0.5)
  end)

  it("is not thrown by a ball that rolls from under it", function()
    for _, mass in ipairs { 0.3, 3, 30 } do
      for _, offset in ipairs { 0.02, 0.1, 0.3 } do
        local world = spec.world()
        furniture.ball(world, { at = { 0, 0, 0 }, radius = 0.4, mass = mass })
        local hero = walker(world, { offset, 1.2, 0 })
        spec.wait(hero, 3)
        assert.is_at(hero, { offset, SKIN, 0 }, 0.3)
      end
    end
  end)

  it("is thrown by a seesaw when a weight lands on its other end", function()
    local world, highest = spec.world(), 0
    furniture.seesaw(world, { at = { 0, 0, 0 } })
    local hero = walker(world, { 0, 0.5, 2 })
    furniture.crate(world, { at = { 0, 5, -2 }, mass = 500 })
    spec.wait(hero, 3, function() highest = math.max(highest, hero.position.y) end)
    assert.is_true(highest > 2 and highest < 10)
  end)

  it("keeps its place on a light crate on a train", function()
    local world = spec.world()
    local train = world:box { center = { 0, 0.2, 0 }, size = { 8, 0.2, 8 }, moving = true }
    furniture.crate(world, { at = { 0, 0.3, 0 }, mass = 5 })
    local hero = walker(world, { 0, 1.31, 0 })
    spec.wait(hero, 3, function() train.velocity = train.velocity + { 0, 0.02, 0.03 } end)
    spec.wait(hero, 3)
    assert.is_at(hero, train.position + { 0, 1.1 + SKIN, 0 }, 0.02)
  end)

  it("falls with a crate, and does not drive it down", function()
    local world = spec.world "empty"
    furniture.crate(world, { at = { 0, 0, 0 }, mass = 20 })
    local hero = walker(world, { 0, 1.01, 0 })
    spec.wait(hero, 2)
    assert.near(1 - world.gravity * 2, hero.position.y, 2)
  end)
end)

yard.describe(describe, pending, "a character beside a prop", function()
  it("pushes it further the lighter it is, and not at all if friction holds it", function()
    local moved = {}
    for index, mass in ipairs { 2, 20, 50, 2000 } do
      local hero = walker()
      local crate = furniture.crate(hero.world, { at = { 0, 0, -2 }, mass = mass })
      spec.hold(hero, { forward = 1 }, 2)
      moved[index] = -2 - crate.position.z
      assert.near(0, crate.position.x, 0.05)
      assert.is_true(hero.pushing)
    end
    assert.is_true(moved[1] > 6.5 and moved[1] > moved[2] and moved[2] > moved[3] + 1)
    assert.is_true(moved[3] > 1 and moved[4] < 0.001)
  end)

  it("is stopped by a crate that it has pushed into a wall", function()
    for _, mass in ipairs { 0.5, 5, 40 } do
      local hero = walker()
      hero.world:box { center = { 0, 2, -5.5 }, size = { 20, 4, 1 } }
      local crate = furniture.crate(hero.world, { at = { 0, 0, -2 }, mass = mass })
      spec.hold(hero, { forward = 1 }, 4)
      local position = hero.position
      spec.hold(hero, { forward = 1 }, 2, function() assert.is_at(hero, position, 0.002) end)
      assert.is_at(hero, { 0, SKIN, -3.645 }, 0.025)
      assert.near(-4.5, crate.position.z, 0.025)
    end
  end)

  it("kicks small things away without slowing down", function()
    local hero, things = walker(), {}
    for index = 1, 20 do
      local at = { (index * 7 % 10 - 4.5) * 0.06, 0, -1 - index * 0.4 }
      local size = 0.1 + index % 3 * 0.1
      things[index] = index % 4 == 0 and furniture.ball(hero.world, { at = at, radius = size / 2 })
        or furniture.crate(hero.world, { at = at, size = size, mass = 0.5 })
    end
    spec.wait(hero, 1)
    local highest, starts = 0, {}
    for index, thing in ipairs(things) do
      starts[index] = thing.position
    end
    spec.hold(hero, { forward = 1 }, 3, function() highest = math.max(highest, hero.position.y) end)
    assert.is_true(hero.position.z < -11.6 and highest < 0.05)
    for index, thing in ipairs(things) do
      assert.is_true((thing.position - starts[index]):length() > 0.1)
    end
  end)

  it("stays on the floor under a prop that is dropped on its head", function()
    for _, mass in ipairs { 1, 50, 5000 } do
      for _, offset in ipairs { 0, 0.3, 0.65 } do
        local hero = walker()
        local crate = furniture.crate(hero.world, { at = { offset, 10, 0 }, mass = mass })
        spec.wait(hero, 4, function()
          assert.near(SKIN, hero.position.y, 0.001)
          assert.is_false(mass < 80 and hero.crushed)
        end)
        spec.hold(hero, { forward = 1 }, 2)
        assert.is_true(crate.position.y < 0.75 and hero.position.z < -4)
      end
    end
  end)

  it("is knocked by a heavy ball, while a light one bounces off", function()
    local moved = {}
    for index, mass in ipairs { 0.5, 40, 500 } do
      local hero = walker()
      local ball = hero.world:sphere { center = { 0, 1.2, -3 }, radius = 0.3, mass = mass }
      ball.velocity = { 0, 1, 15 }
      spec.wait(hero, 1)
      moved[index] = hero.position.z
      assert.equal(mass < 1, ball.position.z < -1)
    end
    assert.is_true(moved[1] < 0.02 and moved[2] > 0.3 and moved[3] > 2)
  end)

  it("jumps with a light crate on its head", function()
    local hero, highest = walker(), 0
    furniture.crate(hero.world, { at = { 0, 1.9, 0 }, size = 0.6, mass = 1 })
    spec.wait(hero, 1)
    spec.hold(
      hero,
      { jump = true },
      0.8,
      function() highest = math.max(highest, hero.position.y) end
    )
    assert.near(1.2, highest, 0.15)
  end)

  it("is not crushed by a moving wall that pushes it into a light crate", function()
    local hero = walker()
    furniture.crate(hero.world, { at = { 0, 0, -1.5 }, mass = 2 })
    hero.world:box {
      center = { 0, 1, 1.2 },
      size = { 3, 1.9, 1 },
      moving = true,
      velocity = { 0, 0, -2 },
    }
    spec.wait(hero, 2, function() assert.is_false(hero.crushed) end)
    assert.near(-3.655, hero.position.z, 0.01)
  end)

  it("opens a door by walking through it", function()
    local hero = walker()
    local door = furniture.door(hero.world, { at = { -0.15, 0, -2 } })
    spec.hold(hero, { forward = 1 }, 2)
    assert.is_true(hero.position.z < -6.5)
    spec.wait(hero, 5)
    assert_near(door, { -0.15, 1.125, -2 }, 0.05)
  end)

  it("holds a light crate still against another who pushes back", function()
    local world = spec.world()
    local crate = furniture.crate(world, { at = { 0, 0, 0 }, mass = 5 })
    local one, other = walker(world, { 0, 0, 1 }), walker(world, { 0, 0, -1 })
    other:set_input { forward = -1 }
    spec.hold(one, { forward = 1 }, 1)
    local position = crate.position
    spec.hold(one, { forward = 1 }, 1, function() assert_near(crate, position, 0.005) end)
  end)
end)

yard.describe(describe, pending, "the inertia of a prop", function()
  it("is that of its shape", function()
    local world = spec.world "empty"
    local function near(expected, body) assert.near(0, (body.inertia - expected):length(), 1e-4) end
    near({ 4, 4, 4 }, world:sphere { radius = 1, mass = 10 })
    near({ 7, 6, 7 }, world:cylinder { radius = 1, height = 2, mass = 12 })
    near({ 4, 4, 4 }, world:capsule { radius = 1, height = 2, mass = 10 })
    near({ 12.1, 4.6, 12.1 }, world:capsule { radius = 1, height = 4, mass = 10 })

    local turn, points = gait.quat({ 1, 2, 3 }, 25), {}
    for corner = 0, 7 do
      points[corner + 1] = turn * { corner & 1, corner & 2, (corner & 4) * 0.75 }
    end
    local hull = world:hull { points = points, mass = 12 }
    near({ 13, 10, 5 }, hull)
    assert.near(0, (hull.center_of_mass - turn * { 0.5, 1, 1.5 }):length(), 1e-5)
  end)
end)
