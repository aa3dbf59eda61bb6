local gait = require "gait"
local puppet = require "spec.animation.puppet"
local spec = require "gait.spec"

local vec = gait.vec

local function degrees_between(a, b) return math.deg(math.acos(math.min(a:unit():dot(b:unit()), 1))) end

--- A character, and a function that gives the way that a joint faces and where it is.
local function watcher(description, ...)
  local hero, world = spec.character(description, ...)
  spec.wait(hero, 0.1)
  local ahead = {}
  local function gaze(name)
    local position, rotation = hero:joint(name or "head")
    return rotation * ahead[name or "head"], position
  end
  for _, name in ipairs { "head", description[1] == "horse" and "neck" or "chest" } do
    ahead[name] = select(2, hero:joint(name)):inverse() * hero.forward
  end
  return hero, world, gaze
end

local function miss(gaze, point)
  local way, head = gaze()
  return degrees_between(way, point - head)
end

describe("look_at", function()
  it("turns the head to a point, with the spine helping, standing or running", function()
    local hero, _, gaze = watcher { "humanoid", remove_abilities = { "idle" } }
    for _, way in ipairs { vec(2, 1.6, -1), vec(-1, 3, -2), vec(0.3, 1, -0.6), vec(-9, 0, -2) } do
      hero.look_at = hero.position + way
      spec.wait(hero, 1)
      assert.equal(hero.position + way, hero.look_at)
      assert(miss(gaze, hero.look_at) < 3)
    end
    local chest = hero:yaw_of((gaze "chest"))
    assert(chest < -10 and chest > -40)
    hero.look_at = { 300, 50, -300 }
    spec.hold(hero, { forward = 1 }, 1)
    spec.hold(hero, { forward = 1 }, 0.5, function() assert(miss(gaze, hero.look_at) < 3) end)
  end)

  it("keeps to its limits, and never jumps as the target circles it or is dropped", function()
    for _, rate in ipairs { 60, 400 } do
      local hero, world, gaze = watcher { "humanoid", remove_abilities = { "idle" } }
      local last, widest = gaze(), 0
      for tick = 1, 360 do
        hero.look_at = tick < 300 and hero:direction_of(rate * tick / 60) * 3 + vec(0, 1.5, 0)
          or nil
        world:step()
        local now = gaze()
        assert(degrees_between(last, now) < 9, tick)
        last, widest = now, math.max(widest, degrees_between(now, hero.forward))
      end
      assert(widest > 70 and widest < 90)
      assert(degrees_between(last, hero.forward) < 5)
    end
  end)

  it("follows a character's head or a body, and lets go of one that is removed", function()
    local hero, world, gaze = watcher { "humanoid" }
    local friend = spec.character({ "humanoid", position = { 2, 0, -2 } }, world)
    local ball = world:sphere { center = { -2, 3, -3 }, radius = 0.2, moving = true }
    ball.velocity = { 0.5, 0, 0 }
    for _, target in ipairs { friend, ball } do
      hero.look_at = target
      spec.wait(hero, 1)
      assert.equal(target, hero.look_at)
      assert(miss(gaze, target == ball and ball.position or friend:joint "head") < 3)
      target:remove()
      assert.is_nil(hero.look_at)
      spec.wait(hero, 0.5)
      assert(degrees_between(gaze(), hero.forward) < 5)
    end
  end)

  it("bends the horse's neck", function()
    local horse, _, gaze = watcher { "horse" }
    horse.look_at = { 4, 2, -5 }
    spec.wait(horse, 1)
    assert(miss(gaze, horse.look_at) < 4)
    assert(horse:yaw_of((gaze "neck")) > 8)
  end)

  it("works upside down", function()
    local world = gait.world {}
    world:box { center = { 0, 0.5, 0 }, size = { 9, 1, 9 } }
    local hero, _, gaze =
      watcher({ "humanoid", up = { 0, -1, 0 }, gravity_direction = { 0, 1, 0 } }, world)
    hero.look_at = hero.forward * 2 + hero.right * 2 + hero.up * 3
    spec.wait(hero, 1)
    assert(miss(gaze, hero.look_at) < 3)
  end)

  it("is in snapshots, and leaves nothing behind", function()
    local hero, world, gaze = watcher { "humanoid" }
    local plain = select(2, watcher { "humanoid" })
    hero.look_at = { 3, 1, -1 }
    world:step(10)
    local saved = world:snapshot()
    world:step(5)
    local expected = gaze()
    hero.look_at = nil
    world:step(30)
    plain:step(45)
    assert.equal(plain:hash(), world:hash())
    world:restore(saved)
    world:step(5)
    assert.equal(expected, (gaze()))
  end)

  describe("on a rig that is not a humanoid", function()
    local spawn = puppet.spawner(setup, teardown)
    local states = { { "only", "idle" } }

    it("turns the chain that its animator names, within that one's limits", function()
      local hero, world = spawn { states = states, look = { "hips", "arm", yaw = 30 } }
      hero.look_at = { 9, 1.5, 0 }
      world:step(60)
      assert.is_near(30, hero:yaw_of(hero:joint "hand" - hero:joint "arm"), 0.1)
      assert.is_near(-165, hero:yaw_of(hero:joint "tail" - hero:joint "hips"), 0.1)
    end)

    it("says what is wrong", function()
      local hero = spawn { states = states }
      assert.error_matches(function() hero.look_at = { 0, 0, 0 } end, "name the joints")
      assert.error_matches(function() hero.look_at = "door" end, "a point, a body or a character")
      assert.error_matches(function() hero.look_at = hero end, "itself")
      for message, look in pairs {
        ["did you mean 'arm'"] = { "arn" },
        ["under the one before"] = { "arm", "tail" },
      } do
        assert.error_matches(function() spawn { states = states, look = look } end, message)
      end
    end)
  end)
end)
