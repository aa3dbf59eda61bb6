local gait = require "gait"

local vec = gait.vec

describe("what scripts can ask of the motor:", function()
  local world, floor, wall, hero

  before_each(function()
    world = gait.world {}
    floor = world:box { center = { 0, -0.5, 0 }, size = { 100, 1, 100 } }
    wall = world:box { center = { 3, 1.5, 0 }, size = { 2, 3, 10 } }
    hero = world:character {}
    world:step()
  end)

  it("move slides along what is in the way, and leaves velocity alone", function()
    assert.is_near(0, vec(hero:move { 4, 0, 3 }):distance { 1.645, 0, 3 }, 1e-3)
    assert.is_true(hero.grounded)
    assert.equal(0, hero.velocity:length())
  end)

  it("move takes a character up off the ground and back onto it", function()
    hero:move { 0, 2, 0 }
    assert.is_false(hero.grounded)
    local _, y = hero:move { 0, -5, 0 }
    assert.is_near(-2, y, 1e-3)
    assert.is_true(hero.grounded)
  end)

  it("move stops at another character, and passes one that is beside its path", function()
    world:character { position = { -5, 0, 0 } }
    world:character { position = { -2, 0, 0.8 } }
    assert.is_near(-4.3, hero:move { -9, 0, 0 }, 0.01)
  end)

  it("cast sweeps the character's own shape at bodies and characters", function()
    local other = world:character { position = { -3, 0, 0 } }
    local hit = hero:cast({ 1, 0, 0 }, 10)
    assert.equal(wall, hit.body)
    assert.is_near(1.65, hit.distance, 1e-3)
    hit = hero:cast({ -1, 0, 0 }, 10)
    assert.equal(other, hit.character)
    assert.is_near(2.3, hit.distance, 1e-3)
    assert.is_nil(hero:cast({ 0, 0, 1 }, 10))
  end)

  it("rays and overlaps find characters where they are now", function()
    local other = world:character { position = { -3, 0, 0 } }
    local options = { characters = true, solids = false, ignore = hero }
    assert.is_near(2.65, world:raycast({ 0, 1, 0 }, { -1, 0, 0 }, 50, options).distance, 1e-3)
    other:teleport { -30, 0, 0 }
    assert.is_near(29.65, world:raycast({ 0, 1, 0 }, { -1, 0, 0 }, 50, options).distance, 1e-3)
    other:move { 0, 0, 1 }
    assert.is_nil(world:raycast({ 0, 1, 0 }, { -1, 0, 0 }, 50, options))
    assert.equal(other, world:overlap_sphere({ -30, 1, 1.5 }, 0.2, options)[1].character)
  end)

  it("fits says whether there is room, counting a touch as room", function()
    world:character { position = { -3, 0, 0 } }
    assert.is_true(hero:fits { 1.65, 0, 0 })
    assert.is_false(hero:fits { 1.66, 0, 0 })
    assert.is_false(hero:fits { -2.5, 0, 0 })
  end)

  it("contacts and touching_wall give each surface that it touches, once", function()
    assert.is_false(hero.touching_wall)
    hero:set_input { horizontal = 1 }
    world:step(60)
    local normals = {}
    for _, contact in ipairs(hero:contacts()) do
      assert.is_nil(normals[contact.body])
      normals[contact.body] = contact.normal
    end
    assert.is_near(0, normals[floor]:distance { 0, 1, 0 }, 1e-4)
    assert.is_near(0, normals[wall]:distance { -1, 0, 0 }, 1e-4)
    assert.is_true(hero.touching_wall)
    assert.is_near(0, hero.wall_normal:distance { -1, 0, 0 }, 1e-4)
  end)

  it("attach makes a body carry it, and detach leaves it that body's velocity", function()
    local hook = world:box { center = { 0, 1, 0 }, velocity = { -2, 1, 0 } }
    hero.motor.use_gravity = false
    hero:attach(hook)
    world:step(60)
    assert.is_near(0, hero.position:distance { -2, 1.005, 0 }, 1e-3)
    hook:remove()
    world:step()
    assert.is_near(0, hero.velocity:distance { -2, 1, 0 }, 1e-3)
  end)

  it("a rider keeps its seat through its mount's moves, turns and teleports", function()
    local rider = world:character { position = { 0, 1.5, 0.3 }, motor = { use_gravity = false } }
    rider:attach(hero)
    local function expect_seated()
      local seat = vec(hero:to_local(rider.position - hero.position))
      assert.is_near(0, seat:distance { 0, 1.495, -0.3 }, 1e-3)
      assert.is_near(hero.yaw, rider.yaw, 1e-3)
    end
    hero:set_input { forward = 1 }
    for _ = 1, 60 do
      hero.yaw = hero.yaw - 2
      world:step()
      expect_seated()
    end
    hero:teleport({ 20, 0.005, 0 }, 45)
    world:step()
    expect_seated()
    assert.error_matches(function() hero:attach(rider) end, "carry itself")
  end)
end)

describe("a world restored from a snapshot", function()
  it("replays every motor bit for bit, from any tick", function()
    local world, crowd = gait.world {}, {}
    world:box { center = { 0, -0.5, 0 }, size = { 30, 1, 30 } }
    world:box { center = { 0, 0.1, -3 }, size = { 4, 0.2, 4 }, angular_velocity = { 0, 40, 0 } }
    world:box { center = { -6, 1, 0 }, size = { 0.2, 2, 8 }, velocity = { 1, 0, 0 } }
    world:box { center = { 4, 0, 0 }, size = { 4, 0.5, 9 }, rotation = gait.quat({ 0, 0, 1 }, 55) }
    world:sphere { center = { 0, -0.6, 3 }, radius = 1 }
    for i = 1, 12 do
      crowd[i] = world:character { position = { i % 4 - 2, 0.5, i // 4 - 1 }, yaw = 30 * i }
      crowd[i]:set_input { forward = i % 3 / 2 }
    end
    local snapshots, hashes = {}, {}
    for tick = 1, 240 do
      snapshots[tick] = world:snapshot()
      world:step()
      hashes[tick] = world:hash()
    end
    for tick = 1, 240 do
      world:restore(snapshots[tick])
      world:step()
      assert.equal(hashes[tick], world:hash())
    end
  end)
end)
