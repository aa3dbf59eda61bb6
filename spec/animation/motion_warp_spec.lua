local gait = require "gait"
local puppet = require "spec.animation.puppet"

local vec = gait.vec

describe("motion warping", function()
  local spawn = puppet.spawner(setup, teardown)

  --- A character that is about to play a clip once.
  local function actor(clip, options, world)
    local hero
    hero, world = spawn({
      parameters = { "acting" },
      states = { { "still", "idle" }, { "act", clip, loop = false } },
      transitions = { { to = "act", when = "acting" }, { to = "still" } },
    }, options, world)
    world:step(2)
    hero.animator.acting = true
    return hero, world
  end

  --- Steps to the end of the warp, and gives the length of each tick's move.
  local function finish(hero)
    local moves = {}
    while hero.warping do
      local from = hero.position
      hero.world:step()
      moves[#moves + 1] = (hero.position - from):length()
      assert(#moves < 1000)
    end
    return moves
  end

  local function assert_at(point, hero, tolerance)
    local miss = (hero.position - point):length()
    assert(miss < (tolerance or 0.006), ("%s is not %s"):format(hero.position, point))
  end

  it("lands any clip on any target, facing any way, at any tick rate", function()
    for _, clip in ipairs { "lunge", "circle", "sidestep", "high" } do
      local seconds = puppet.clips[clip][1]
      for _, rate in ipairs { 20, 60, 144 } do
        for index, target in ipairs { vec(0, 0, -4), vec(0.2, 0, -0.5), vec(-2, 0, 1) } do
          local uses = index == 2
          local options = { use_root_motion_position = uses, use_root_motion_rotation = uses }
          local hero = actor(clip, options, puppet.world { tick_rate = rate })
          hero:warp_motion(target, { from = 0.1, to = 0.77, yaw = 50 * index, limit = 10 })
          assert.is_near(0.77 * seconds, #finish(hero) / rate, 1.01 / rate)
          assert_at(target, hero)
          assert.is_near(50 * index, hero.yaw, 0.01)
        end
      end
    end
  end)

  it("lengthens each step of a clip alike", function()
    local hero = actor "lunge"
    hero:warp_motion { 0, 0, -6 }
    local moves = finish(hero)
    assert.is_near(2 * 5 / 60, moves[10], 1e-3)
    assert.is_near(2 * 1 / 60, moves[50], 1e-3)
  end)

  it("eases a clip made in place, and keeps none of the speed that it added", function()
    local hero, world = actor("high", { damping = 0.1 })
    hero:warp_motion({ 0, 0, -3 }, { to = 0.3 })
    local moves = finish(hero)
    assert(moves[1] < moves[9] / 5 and moves[#moves] < moves[9] / 5)
    world:step(30)
    assert_at(vec(0, 0, -3), hero)
    hero:warp_motion({ 0, 0, -6 }, { seconds = 0.5 })
    world:step(15)
    hero:warp_motion(nil)
    local stopped = hero.position
    world:step(30)
    assert_at(stopped, hero)
  end)

  it("stops short of a character that runs away, and faces it", function()
    local hero, world = actor "lunge"
    local other = world:character { position = { 2, 0, -2 }, yaw = 90, speed = 2 }
    other:set_input { forward = 1 }
    hero:warp_motion(other, { to = 0.6, distance = 1.1, face = true })
    finish(hero)
    local way = other.position - hero.position
    assert.is_near(1.1, way:length(), 0.01)
    assert.is_near(hero:yaw_of(way), hero.yaw, 0.5)
  end)

  it("lands on a point of a body that moves and turns, on it or off it", function()
    for _, height in ipairs { 0.1, 5 } do
      local world = puppet.world()
      local deck = world:box { center = { 0, height, 0 }, size = { 9, 0.2, 9 }, moving = true }
      local floor = height < 1 and 0.2 or 0
      local hero = actor("lunge", { position = { 0, floor, 0 } }, world)
      deck.velocity, deck.angular_velocity = { 1.5, 0, 0 }, { 0, 20, 0 }
      local offset = vec(1, floor - height, -3)
      hero:warp_motion(deck, { offset = offset, yaw = 0 })
      finish(hero)
      assert_at(deck:to_world(offset), hero, 0.01)
      assert.is_near(-20, hero.yaw, 0.5)
    end
  end)

  it("follows a slope under gravity, and goes straight there without", function()
    local hero, world = actor "lunge"
    local tilt = gait.quat({ 1, 0, 0 }, 20)
    world:box { center = { 0, 0, -3 }, size = { 9, 0.2, 9 }, rotation = tilt }
    hero:warp_motion { 1, 9, -5 }
    finish(hero)
    assert(hero.grounded and hero.position.y > 0.7)
    assert_at(vec(1, hero.position.y, -5), hero, 0.02)
    hero = actor("lunge", { use_gravity = false })
    hero:warp_motion { 1, 2, -3 }
    finish(hero)
    assert_at(vec(1, 2, -3), hero)
  end)

  it("works on a wall, and with no rig", function()
    local world = gait.world {}
    world:box { center = { -0.5, 0, 0 }, size = { 1, 40, 40 } }
    local hero = world:character { up = { 1, 0, 0 }, gravity_direction = { -1, 0, 0 } }
    hero:warp_motion({ 0, 2, 2 }, { seconds = 0.5, face = true })
    assert.equal(30, #finish(hero))
    assert_at(vec(0, 2, 2), hero)
    assert.is_near(1, hero.forward:dot(vec(0, 1, 1):unit()), 1e-4)
  end)

  it("adds no more than its limits, and is stopped by a wall", function()
    local hero = actor "lunge"
    hero:warp_motion({ 0, 0, -30 }, { limit = 1.5 })
    finish(hero)
    assert_at(vec(0, 0, -4.5), hero)
    hero = actor "high"
    hero:warp_motion({ 0, 0, -4 }, { max_speed = 3 })
    assert.is_near(3 / 60, math.max(table.unpack(finish(hero))), 1e-4)
    hero = actor "lunge"
    hero.world:box { center = { 0, 1, -2.05 }, size = { 9, 2, 0.1 } }
    hero:warp_motion { 0, 0, -4 }
    finish(hero)
    assert_at(vec(0, 0, hero.radius - 2), hero, 0.02)
  end)

  it("ends with its state, its target, or a teleport", function()
    for _, interrupt in ipairs {
      function(hero) hero.animator.acting = false end,
      function(_, post) post:remove() end,
      function(hero) hero:teleport { 9, 0, 0 } end,
    } do
      local hero, world = actor "high"
      local post = world:box { center = { 0, 5, -3 }, size = { 1, 1, 1 } }
      hero:warp_motion(post)
      world:step(30)
      assert.is_true(hero.warping)
      interrupt(hero, post)
      world:step()
      assert.is_false(hero.warping)
      assert.is_near(0, hero.speed, 1e-4)
    end
  end)

  it(
    "passes through waypoints on time, on a clock or a clip, beside a target that turns",
    function()
      local through = { { 0.25, vec(1, 0, 3) }, { 0.5, vec(-1, 0, 2) }, { 0.75, vec(0, 0, 0.5) } }
      for _, clip in ipairs { "lunge", "circle", "high" } do
        for _, seconds in ipairs { false, 2 } do
          local ticks = 60 * (seconds or puppet.clips[clip][1])
          local hero, world = actor(clip)
          local mark =
            world:box { center = { 0, 0, -4 }, size = { 1, 1, 1 }, trigger = true, moving = true }
          mark.velocity, mark.angular_velocity = { 0.5, 0, 0 }, { 0, 20, 0 }
          hero:warp_motion(mark, { through = through, seconds = seconds or nil, limit = 20 })
          for _, waypoint in ipairs(through) do
            world:step(ticks // 4)
            assert_at(mark:to_world(waypoint[2]), hero)
            world:restore(world:snapshot())
          end
          assert.equal(ticks // 4, #finish(hero))
          assert_at(mark.position, hero)
        end
      end
    end
  )

  it("keeps the shape of a clip between waypoints, when a clock gives its progress", function()
    local function sway(clip)
      local hero, world =
        spawn { parameters = { "p" }, states = { { "act", clip, loop = false, progress = "p" } } }
      hero:warp_motion({ 0, 0, -3 }, { seconds = 1, through = { { 0, hero.position } } })
      world:step(30)
      local x = hero.position.x
      finish(hero)
      assert_at(vec(0, 0, -3), hero)
      return math.abs(x)
    end
    assert.is_near(0, sway "lunge", 1e-3)
    assert.is_true(sway "circle" > 0.1)
  end)

  it("replays from a snapshot of the world or of the character", function()
    local hero, world = actor "circle"
    local other = world:character { position = { -2, 0, -3 } }
    hero:warp_motion(other, { distance = 1, face = true })
    world:step(20)
    local whole, alone = world:snapshot(), hero:snapshot()
    world:step(50)
    local hash, position = world:hash(), hero.position
    world:restore(whole)
    world:step(50)
    assert.equal(hash, world:hash())
    hero:restore(alone)
    hero:step(50)
    assert.equal(position, hero.position)
  end)

  it("refuses bad arguments, and leaves the warp that is under way", function()
    local hero, world = actor "lunge"
    local point, gone = { 0, 0, -2 }, world:character { position = { 5, 0, 0 } }
    gone:remove()
    hero:warp_motion(point)
    for message, arguments in pairs {
      ["takes a point, a body, a character or nil"] = { "door" },
      ["removed"] = { gone },
      ["did you mean 'distance'"] = { point, { distanse = 1 } },
      ["'to' in warp_motion must be"] = { point, { to = 2 } },
      ["'from' must be less than 'to'"] = { point, { from = 0.5, to = 0.5 } },
      ["not both"] = { point, { face = true, yaw = 0 } },
      ["'phase' needs 'seconds'"] = { point, { phase = 0.5 } },
      ["item 1 of 'through' must be { phase, point }"] = {
        point,
        { through = { { 0.5, 1, 2, 3 } } },
      },
      ["that of item 2 is 0.25"] = { point, { through = { { 0.5, point }, { 0.25, point } } } },
      ["must be a table"] = { point, 3 },
    } do
      assert.error_matches(
        function() hero:warp_motion(table.unpack(arguments)) end,
        message,
        1,
        true
      )
    end
    local bare = world:character { position = { 9, 0, 0 } }
    assert.error_matches(function() bare:warp_motion(point) end, "no rig needs 'seconds'")
    finish(hero)
    assert_at(vec(0, 0, -2), hero)
  end)
end)
