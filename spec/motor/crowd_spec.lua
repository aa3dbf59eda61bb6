local driver = require "spec.motor.driver"
local gait = require "gait"
local obstacles = require "course.obstacles"
local shapes = require "course.shapes"
local trial = require "spec.motor.trial"
local yard = require "spec.motor.yard"

local least_distance, within = yard.least_distance, trial.within

driver.in_each_setting(function(setting, begin)
  describe("a character that walks into another " .. setting, function()
    it("stops without a bounce and pushes no one, whichever came first", function()
      for _, walker_is_first in ipairs { true, false } do
        local places = { { 0, 0, 0 }, { 2.645, 0, 0 } }
        local t = begin({ shapes.block({ 3, 0, -2 }, { 3.05, 3, 2 }) }, {
          position = places[walker_is_first and 1 or 2],
        })
        local on = t.driver
        local walker = on:spawn { position = places[walker_is_first and 2 or 1] }
        local stander = on.character
        if walker_is_first then
          walker, stander = stander, walker
        end
        local furthest = 0
        on:steer(walker, 4, 0)
        for _ = 1, 600 do
          on.world:step()
          local a, b = on:case_point(walker.position), on:case_point(stander.position)
          assert.is_true(a:distance(b) >= 0.699 and a.x >= furthest - 1e-5)
          within("the stander's x", b.x, 2.644, 2.646)
          within("the greater y", math.max(a.y, b.y), 0, 0.02)
          furthest = a.x
        end
        within("the walker's x", furthest, 1.92, 1.946)
      end
    end)
  end)
end)

describe("characters", function()
  local function walk_at_each_other(first, second)
    local world = yard.new()
    first.yaw, second.position, second.yaw = 90, { 4, 0, 0 }, -90
    local a, b = world:character(first), world:character(second)
    a:set_input { forward = 1 }
    b:set_input { forward = 1 }
    return world, a, b
  end

  it("cannot pass through each other at any speed", function()
    local fast = { speed = 300, acceleration = math.huge }
    local world, a, b = walk_at_each_other({ motor = fast }, { motor = fast })
    world:step(30)
    within("the distance between them", b.position.x - a.position.x, 0.7, 0.71)
  end)

  it("cannot be carried through each other by conveyors", function()
    local world = gait.world { threads = 1 }
    world:box { center = { -5, -0.5, 0 }, size = { 10, 1, 4 }, conveyor = { 90, 0, 0 } }
    world:box { center = { 5, -0.5, 0 }, size = { 10, 1, 4 }, conveyor = { -90, 0, 0 } }
    local a, b =
      world:character { position = { -4, 0, 0 } }, world:character { position = { 4, 0, 0 } }
    for _ = 1, 30 do
      world:step()
      assert.is_true(b.position.x - a.position.x > 0.699)
    end
    within("the distance between them", b.position.x - a.position.x, 0.7, 0.71)
  end)

  it("are met at once where they are spawned or teleported, and not once removed", function()
    local world = yard.new()
    local walker, far = world:character {}, world:character { position = { 40, 0, 40 } }
    world:step()
    local function reach()
      walker:teleport { 0, 0.01, 0 }
      walker:move { 5, 0, 0 }
      return walker.position.x
    end
    assert.is_near(5, reach(), 0.01)
    local spawned = world:character { position = { 2, 0, 0 } }
    assert.is_near(1.3, reach(), 0.01)
    far:teleport { 4, 0, 0 }
    spawned:remove()
    assert.is_near(3.3, reach(), 0.01)
    far:remove()
    assert.is_near(5, reach(), 0.01)
  end)

  it("pass through each other if either does not collide with characters", function()
    local world, a, b = walk_at_each_other({}, { collide_characters = false })
    world:step(60)
    assert.is_true(a.position.x > 3.7 and b.position.x < 0.3)
  end)

  it("pass through each other if either ignores the other", function()
    local world, a, b = walk_at_each_other({}, {})
    b:ignore(a)
    world:step(60)
    assert.is_true(a.position.x > 3.7 and b.position.x < 0.3)
  end)

  it("part when they are spawned in one place", function()
    local world, crowd = yard.new(), {}
    for i = 1, 12 do
      crowd[i] = world:character {}
    end
    world:step(180)
    assert.is_true(least_distance(crowd) > 0.699)
  end)

  it("slide off each other's heads", function()
    local world = yard.new()
    local below, above = world:character {}, world:character { position = { 0, 3, 0 } }
    for _ = 1, 120 do
      world:step()
      assert.is_true(above.position.y < 0.02 or not above.grounded)
    end
    assert.is_true(above.grounded)
    assert.is_near(0, below.position:flatten({ 0, 1, 0 }):length(), 1e-6)
  end)

  it("are not entered by a rider that its mount takes past them", function()
    local world = yard.new()
    local mount = world:character { height = 1 }
    local rider = world:character { position = { 0, 1.1, 0 }, use_gravity = false }
    local flyer = world:character { position = { 0.2, 1.5, -2 }, use_gravity = false }
    rider:attach(mount)
    mount:set_input { forward = 1 }
    yard.run(world, 1.5, function()
      assert.is_true((rider.position - flyer.position):flatten({ 0, 1, 0 }):length() > 0.699)
      assert.is_false(rider.crushed)
    end)
    assert.is_true(mount.position.z < -5 and rider.position.z < -4)
    assert.equal(gait.vec(0.2, 1.5, -2), flyer.position)
  end)

  it("keep their seats when they ride one mount close together", function()
    local world, riders = yard.new(), {}
    local mount = world:character { height = 1, motor = { speed = 20 } }
    for i = 1, 2 do
      riders[i] = world:character { position = { 0, 1.1, 0.71 * i }, use_gravity = false }
      riders[i]:attach(mount)
    end
    mount:set_input { forward = 1 }
    yard.run(world, 1)
    for i, rider in ipairs(riders) do
      assert.is_near(0.71 * i, rider.position.z - mount.position.z, 1e-4)
    end
  end)

  it("pass on the push of a moving wall, and are crushed only when the row has no room", function()
    local world, row = yard.new(), {}
    world:box { center = { -1, 1.5, 0 }, size = { 0.2, 3, 4 }, velocity = { 2, 0, 0 } }
    local back = obstacles.thin_wall(6)[1]
    world:box { center = back.center, size = back.size }
    for i = 1, 5 do
      row[i] = world:character { position = { i - 1, 0, 0 } }
    end
    local function any_crushed()
      for _, character in ipairs(row) do
        if character.crushed then return true end
      end
    end
    while not any_crushed() do
      assert.is_true(least_distance(row) > 0.699 and world.tick < 120)
      world:step()
    end
    within("the room left", 6.9 - 2 * world.tick / 60, 3.45, 3.55)
    for _ = 1, 20 do
      world:step()
      assert.is_true(row[5].position.x < 5.651)
    end
  end)
end)

describe("a crush with ghosts in it", function()
  it("ends in the same state on any number of threads, with the ghosts unmoved", function()
    local hashes = {}
    for threads = 1, 2 do
      local world, crowd = gait.world { threads = threads }, {}
      world:box { center = { 0, -0.5, 0 }, size = { 120, 1, 120 } }
      for i = 1, 600 do
        crowd[i] = world:character { position = { i % 20, 0, 0 }, collide_characters = i % 3 > 0 }
      end
      world:step(20)
      for i, character in ipairs(crowd) do
        local moved = character.position:flatten({ 0, 1, 0 }):distance { i % 20, 0, 0 }
        assert.equal(i % 3 == 0, moved < 1e-6)
      end
      hashes[threads] = world:hash()
    end
    assert.equal(hashes[1], hashes[2])
  end)
end)

describe("a crowd that converges on one place", function()
  local function converge(threads, ticks)
    local world, crowd = gait.world { threads = threads }, {}
    world:box { center = { 0, -0.5, 0 }, size = { 120, 1, 120 } }
    world:box { center = { 0, 0.1, 0 }, size = { 6, 0.2, 6 }, angular_velocity = { 0, 20, 0 } }
    for i = 0, 599 do
      local x, z = i % 25 - 12, i // 25 - 11.5
      crowd[i + 1] = world:character { position = { x, 0.3, z }, yaw = math.deg(math.atan(-x, z)) }
      crowd[i + 1]:set_input { forward = 1 }
    end
    world:step(ticks)
    return world, crowd
  end

  it("has no one inside anyone else", function()
    local _, crowd = converge(1, 120)
    assert.is_true(least_distance(crowd) > 0.699)
  end)

  it(
    "ends in the same state on any number of threads",
    function() assert.equal(converge(1, 60):hash(), converge(2, 60):hash()) end
  )
end)
