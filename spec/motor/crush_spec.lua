local driver = require "spec.motor.driver"
local gait = require "gait"
local shapes = require "course.shapes"
local trial = require "spec.motor.trial"
local yard = require "spec.motor.yard"

local near, within, run, vec = trial.near, trial.within, yard.run, gait.vec

local STILL = { 0, 0, 0 }

-- A lift whose top is at 1, under a ceiling at 4.
local function shaft(keys, tick_rate)
  local world = yard.new(tick_rate)
  world:box { center = { 0, 4.5, 0 }, size = { 12, 1, 12 } }
  keys.center, keys.size, keys.moving = { 0, 0.9, 0 }, { 4, 0.2, 4 }, true
  return world, world:box(keys)
end

local function top_of(lift) return lift.position.y + 0.1 end

local function rider(world, x, keys)
  keys = keys or {}
  keys.position = { x, 1, 0 }
  local character = world:character(keys)
  world:step()
  return character
end

-- Each way of driving a solid onto a character that stands at the origin, with its back to a wall.
local ATTACKS = {
  ["from above"] = { from = vec(0, 4, 0), way = vec(0, -1, 0) },
  ["from the side"] = { from = vec(2.55, 0.9, 0), way = vec(-1, 0, 0) },
}

local function attacked(shape, attack, keys)
  local world = yard.new()
  if attack.way.x ~= 0 then world:box { center = { -0.855, 2, 0 }, size = { 1, 4, 60 } } end
  local hero = world:character {}
  keys.position, keys.moving = attack.from, true
  local body = yard.solids[shape](world, keys)
  world:step()
  return world, hero, body
end

describe("a character that a body has crushed", function()
  for shape in pairs(yard.solids) do
    for name, attack in pairs(ATTACKS) do
      it(("walks out of a %s that came %s, from any depth"):format(shape, name), function()
        for _, travel in ipairs { 0.3, 0.5, 0.7, 1, 1.5, 1.9, 2, 2.1, 2.6, 3.5 } do
          for _, yaw in ipairs(attack.way.x == 0 and { 0, 45, 100, -160 } or { 0, 180 }) do
            local world, hero, body = attacked(shape, attack, { crushes = true })
            body.velocity = attack.way * travel
            run(world, 1)
            body.velocity = STILL
            run(world, 0.2)
            local case = ("after %g m, at yaw %d"):format(travel, yaw)
            assert(hero.crushed, "it is not crushed " .. case)
            hero.yaw = yaw
            hero:set_input { forward = 1 }
            run(world, 1.5, function() within("y " .. case, hero.position.y, -0.001, 0.02) end)
            assert(hero.position:length() > 4.5 and not hero.crushed, "it is trapped " .. case)
          end
        end
      end)
    end

    it(("is where it was once a %s has come down over it and gone up"):format(shape), function()
      local world, hero, body = attacked(shape, ATTACKS["from above"], { crushes = true })
      for _, speed in ipairs { -3.5, 3.5 } do
        body.velocity = { 0, speed, 0 }
        run(world, 1)
      end
      assert.is_false(hero.crushed)
      near("its distance", hero.position:length(), 0, 0.01)
    end)
  end

  for shape, make in pairs(yard.solids) do
    it(("walks out of a %s that has risen through it, under a ceiling"):format(shape), function()
      for _, travel in ipairs { 0.4, 0.8, 1.5, 2.5 } do
        local world = gait.world { threads = 1 }
        world:box { center = { 0, 2.5, 0 }, size = { 40, 1, 40 } }
        local body = make(world, { position = { 0, -2, 0 }, moving = true, crushes = true })
        local hero = world:character {}
        world:step()
        body.velocity = { 0, travel, 0 }
        run(world, 1)
        body.velocity = STILL
        run(world, 0.5)
        assert.is_true(hero.crushed)
        within("y, which is a tick's rise from the ceiling at most", hero.position.y, 0.15, 0.201)
        hero:set_input { forward = 1 }
        run(world, 1.5)
        assert.is_true(hero.position.z < -4 and not hero.crushed)
      end
    end)
  end

  it("still walks out of a mesh after a restore", function()
    local world, hero, body = attacked("mesh", ATTACKS["from above"], { crushes = true })
    body.velocity = { 0, -3, 0 }
    run(world, 1)
    body.velocity = STILL
    world:restore(world:snapshot())
    assert.is_true(hero.crushed and body.crushes)
    hero:set_input { forward = 1 }
    run(world, 1.5)
    assert.is_true(hero.position:length() > 4.5)
  end)

  it("is free again in the moving room that it was crushed in", function()
    local world = yard.new()
    yard.mesh(world, { yard.faces({ -3, 1, -3 }, { 3, 9, 3 }) }, { moving = true })
    local hero = rider(world, 0)
    local press = world:box { center = { 0, 3.5, 0 }, velocity = { 0, -1, 0 }, crushes = true }
    run(world, 1)
    assert.is_true(hero.crushed)
    press:remove()
    hero:set_input { forward = 1 }
    run(world, 2)
    assert.is_false(hero.crushed)
    near("z", hero.position.z, -2.645, 0.001)
  end)

  it("is on top again when a lift that was set through it comes back down", function()
    for _, highest in ipairs { 2.3, 2.6, 3.2, 3.9 } do
      local world, lift = shaft {}
      local hero = rider(world, 0)
      for tick = 1, 120 do
        lift.position = { 0, 0.9 + (highest - 1) * (1 - math.abs(tick - 60) / 60), 0 }
        world:step()
        if tick == 60 then assert.is_true(hero.crushed) end
      end
      run(world, 0.5)
      assert.is_false(hero.crushed)
      near("y", hero.position.y, 1.005, 0.001)
    end
  end)
end)

driver.in_each_setting(function(setting, begin)
  it("a lift waits under a ceiling " .. setting .. ", and takes its rider down again", function()
    local t = begin(
      { shapes.block({ -5, 3, -5 }, { 5, 4, 5 }) },
      { floor = false, disturbance = 2 }
    )
    local lift = t.driver:add(shapes.block({ -2, -0.2, -2 }, { 2, -0.01, 2 }), { moving = true })
    t:wait(0.2)
    lift.velocity = t.driver:direction { 0, 2, 0 }
    t:wait(1)
    t:wait(1, function()
      assert.is_true(t.driver.character.crushed)
      within("y", t.y, 1.18, 1.201)
    end)
    lift.velocity = t.driver:direction { 0, -2, 0 }
    t:wait(0.5, function() assert.is_true(t.grounded and not t.driver.character.crushed) end)
    within("y", t.y, 0.18, 0.21)
  end)
end)

describe("a body that moves by its velocity", function()
  it("waits at the head of its rider, at any speed and tick rate", function()
    for _, tick_rate in ipairs { 20, 60, 240 } do
      for _, speed in ipairs { 0.7, 3, 20, 300, 20000 } do
        local world, lift = shaft({}, tick_rate)
        local hero, changes = rider(world, 0), 0
        hero:on("crushed", function() changes = changes + 1 end)
        lift.velocity = { 0, speed, 0 }
        run(
          world,
          2.5,
          function() within("its gap", hero.position.y - top_of(lift), -0.001, 0.006) end
        )
        within("the lift's top", top_of(lift), 2.18, 2.201)
        assert.is_true(hero.crushed)
        assert.equal(1, changes)
        near("the lift's velocity", lift.velocity.y, speed, 1e-5)
      end
    end
  end)

  for shape in pairs(yard.solids) do
    for name, attack in pairs(ATTACKS) do
      it(
        ("waits as a %s that comes %s, until the character has left"):format(shape, name),
        function()
          local world, hero, body = attacked(shape, attack, {})
          body.velocity = attack.way
          run(world, 2)
          assert.is_true(hero.crushed and hero:fits(nil))
          within("its travel", body.position:distance(attack.from), 0.18, 0.21)
          hero:set_input { forward = 1 }
          run(world, 2)
          assert.is_true(hero.position:length() > 6 and not hero.crushed)
          assert.is_true(body.position:distance(attack.from) > 1.2)
        end
      )
    end
  end

  it("waits as a door that turns", function()
    local world = yard.new()
    world:box { center = { 0, 2, -1 }, size = { 20, 4, 1 } }
    world:box { center = { 2.5, 2, 0 }, size = { 1, 4, 20 } }
    local hero = world:character { position = { 1.5, 0, 0 } }
    local door = yard.mesh(world, { yard.faces({ 0, 0, -0.05 }, { 4, 3, 0.05 }) }, {
      rotation = gait.quat({ 0, 1, 0 }, -80),
      angular_velocity = { 0, 90, 0 },
    })
    run(world, 3)
    assert.is_true(hero.crushed and hero:fits(nil))
    assert.is_true(door:to_local(hero.position).z < -0.39)
  end)

  it("waits as a pair of doors that close on a horse", function()
    local world = yard.new()
    local horse, doors = world:character { "horse" }, {}
    world:step()
    for i, side in ipairs { -1, 1 } do
      doors[i] = world:box {
        center = { 2 * side, 1, 0 },
        size = { 2, 2, 4 },
        velocity = { -i * side, 0, 0 },
      }
    end
    run(world, 2)
    assert.is_true(horse.crushed and horse:fits(nil))
    within("the gap", doors[2].position.x - doors[1].position.x - 2, 0.799, 0.83)
    horse:set_input { forward = 1 }
    run(world, 3)
    assert.is_true(horse.position.z < -4 and not horse.crushed)
  end)

  it("goes on, and reports the crush, once it is set to crush", function()
    local world, lift = shaft {}
    local hero = rider(world, 0)
    lift.velocity = { 0, 1, 0 }
    run(world, 2)
    lift.crushes = true
    run(world, 1)
    assert.is_true(hero.crushed)
    within("the lift's top", top_of(lift), 3.18, 3.201)
  end)

  it("waits for the tallest of its riders, and keeps the others with it", function()
    local world, lift = shaft {}
    local short, tall = rider(world, -1, { height = 1 }), rider(world, 1, { height = 2.2 })
    lift.velocity = { 0.1, 2, 0 }
    run(world, 2)
    within("the lift's top", top_of(lift), 1.78, 1.801)
    near("the short one's x", short.position.x, lift.position.x - 1, 1e-4)
    near("the short one's y", short.position.y, top_of(lift), 0.006)
    assert.same({ false, true }, { short.crushed, tall.crushed })
  end)

  it("keeps with it the bodies that touch it and move as it does, and no others", function()
    local world, lift = shaft {}
    rider(world, 0)
    local function part(center, keys)
      keys.center, keys.size, keys.velocity = center, { 0.2, 1, 4 }, keys.velocity or { 0, 2, 0 }
      return world:box(keys)
    end
    local wall, sign = part({ 2.1, 1.5, 0 }, {}), part({ 2.1, 2.5, 0 }, { solid = false })
    local zone = part({ -1, 1.5, 0 }, { trigger = true })
    local apart, slower =
      part({ 3, 1.5, 0 }, {}), part({ -2.1, 1.5, 0 }, { velocity = { 0, 1, 0 } })
    lift.velocity = { 0, 2, 0 }
    run(world, 2)
    for body, height in pairs { [wall] = 0.5, [sign] = 1.5, [zone] = 0.5 } do
      near("a part's height", body.position.y - top_of(lift), height, 1e-6)
    end
    near("the height of one apart", apart.position.y, 5.5, 1e-6)
    near("the height of a slower one", slower.position.y, 3.5, 1e-6)
  end)

  it("waits for a row of characters that has no room, and overlaps none", function()
    for _, speed in ipairs { 1, 6, 40 } do
      local world, row = yard.new(), {}
      world:box { center = { 6.5, 1.5, 0 }, size = { 1, 3, 4 } }
      for i = 1, 4 do
        row[i] = world:character { position = { i + 1, 0, 0 } }
      end
      world:step()
      local wall =
        world:box { center = { 1, 1.5, 0 }, size = { 1, 3, 4 }, velocity = { speed, 0, 0 } }
      run(world, 3)
      within("the room left", 5.5 - wall.position.x, 2.799, 2.86)
      local crushed = false
      for i, character in ipairs(row) do
        local behind = i == 1 and wall.position.x + 0.15 or row[i - 1].position.x
        assert.is_true(character.position.x - behind > 0.699)
        crushed = crushed or character.crushed
      end
      assert.is_true(crushed)
    end
  end)

  it("waits for a character that is attached to it", function()
    for _, clings in ipairs { false, true } do
      local world, lift = shaft {}
      local hero = rider(world, 0, { use_gravity = false })
      hero:attach(lift, clings)
      lift.velocity = { 0, 2, 0 }
      run(world, 2)
      assert.is_true(hero.crushed)
      within("the lift's top", top_of(lift), 2.18, 2.202)
    end
  end)

  it("waits for the rider of a mount, rather than press it into the mount", function()
    local world, lift = shaft {}
    local mount = rider(world, 0, { height = 1 })
    local hero = world:character { position = { 0, 1.8, 0 }, height = 1.2, use_gravity = false }
    hero:attach(mount)
    world:step()
    lift.velocity = { 0, 2, 0 }
    run(world, 2)
    assert.is_true(hero.crushed)
    near("the rider's height", hero.position.y - top_of(lift), 0.8, 0.002)
    within("the lift's top", top_of(lift), 1.98, 2.001)
  end)

  it("waits in the same way after a restore, and on any number of threads", function()
    local hashes = {}
    for threads = 1, 2 do
      local world = gait.world { threads = threads }
      world:box { center = { 0, 3.5, 0 }, size = { 200, 1, 200 } }
      for i = 0, 599 do
        local x, z = i % 25 * 3, i // 25 * 3
        world:box { center = { x, -0.5, z }, size = { 2, 1, 2 }, velocity = { 0, 1 + i % 7, 0 } }
        world:character { position = { x, 0.01, z } }
      end
      world:step(20)
      if threads == 2 then world:restore(world:snapshot()) end
      world:step(10)
      hashes[threads] = world:hash()
    end
    assert.equal(hashes[1], hashes[2])
  end)
end)
