local gait = require "gait"
local puppet = require "spec.animation.puppet"

describe("a transition", function()
  local spawn = puppet.spawner(setup, teardown)

  --- The parameter `wanted` chooses among states for the puppet's clips.
  local CLIPS = { "low", "high", "walk", "run" }
  local function spawn_chooser(transition, world)
    local animator = { parameters = { "wanted" }, states = {}, transitions = {} }
    for index, clip in ipairs(CLIPS) do
      animator.states[index] = { clip, clip, match_speed = false }
      local rule = { to = clip, when = "wanted == " .. index }
      for key, value in pairs(transition) do
        rule[key] = value
      end
      animator.transitions[index] = rule
    end
    return spawn(animator, { collide_characters = false }, world)
  end

  local function arm(hero) return hero:joint "arm" - hero:joint "hips" end

  --- How far the arm moves on each of some ticks.
  local function moves(hero, ticks, before_each)
    local list, last = {}, arm(hero)
    for tick = 1, ticks do
      if before_each then before_each(tick) end
      hero.world:step()
      list[tick], last = arm(hero) - last, arm(hero)
    end
    return list
  end

  it("reaches the new pose as its fade ends, and is half-way at half the time", function()
    local hero, world = spawn_chooser { fade = 0.5 }
    hero.animator.wanted = 2
    world:step(15)
    assert.is_near(0.5, arm(hero).y, 1e-4)
    world:step(15)
    assert.is_near(1, arm(hero).y, 1e-4)
  end)

  it("shows the new clip's motion in full, and nothing more of the old one", function()
    local hero, world = spawn_chooser { fade = 0.8 }
    hero.animator.wanted = 3
    world:step(15)
    assert.is_near(1 / 60, math.abs(moves(hero, 1)[1].x), 1e-4)

    -- This clip's arm jumps back 1 m as it loops, ten ticks from now.
    world:step(34)
    hero.animator.wanted = 1
    for _, move in ipairs(moves(hero, 48)) do
      assert.is_true(move:length() < 0.04)
    end
  end)

  it("goes on playing the old clip, with cross_fade", function()
    local hero, world = spawn_chooser { fade = 0.5, cross_fade = true }
    hero.animator.wanted = 3
    world:step(40)
    hero.animator.wanted = 1
    world:step(15)
    assert.is_near(0.5 * 55 / 60, math.abs(arm(hero).x), 1e-4)
  end)

  it("keeps a joint's velocity", function()
    local hero, world = spawn_chooser({ fade = 0.3 }, puppet.world { tick_rate = 600 })
    hero.animator.wanted = 3
    world:step(400)
    local before = moves(hero, 1)[1]
    hero.animator.wanted = 2
    assert.is_true(moves(hero, 1)[1]:distance(before) < 0.1 * before:length())
  end)

  for _, cross_fade in ipairs { false, true } do
    it(
      ("stays smooth however often it is interrupted%s"):format(
        cross_fade and ", by cross-fades" or ""
      ),
      function()
        for _, period in ipairs { 1, 2, 5, 11 } do
          local hero = spawn_chooser { fade = 0.5, cross_fade = cross_fade }
          local list = moves(
            hero,
            150,
            function(tick) hero.animator.wanted = tick > 80 and 2 or tick // period % 2 + 1 end
          )
          for _, move in ipairs(list) do
            assert.is_true(move:length() < 2 / 30, ("%g m, every %d"):format(move:length(), period))
          end
          assert.is_near(1, arm(hero).y, 1e-4)
        end
      end
    )
  end

  it("takes a cross-fade and an inertialised one in either order", function()
    local hero = spawn {
      parameters = { "wanted" },
      states = { { "low", "low" }, { "high", "high" } },
      transitions = {
        { to = "high", when = "wanted == 1", fade = 0.5 },
        { to = "low", fade = 0.5, cross_fade = true },
      },
    }
    local list = moves(hero, 90, function(tick) hero.animator.wanted = tick // 13 % 2 end)
    for _, move in ipairs(list) do
      assert.is_true(move:length() < 2 / 30)
    end
  end)

  local function interrupted(world, each_tick)
    local hero = spawn_chooser({ fade = 0.4 }, world)
    for tick = 1, 20 do
      hero.animator.wanted = tick // 6 + 1
      world:step()
      if each_tick then each_tick(hero) end
    end
    return hero
  end

  it("gives the same pose and hash whichever frames were drawn, and after a restore", function()
    local unseen, seen, restored = puppet.world(), puppet.world(), puppet.world()
    local hand = interrupted(unseen):joint "hand"
    local drawn = interrupted(seen, function(hero) hero:drawn_joint "hand" end)
    assert.equal(hand, (drawn:joint "hand"))
    assert.equal(unseen:hash(), seen:hash())
    local again = interrupted(restored, function(hero)
      hero:drawn_joint "hand"
      hero:restore(hero:snapshot())
    end)
    assert.equal(hand, (again:joint "hand"))
    assert.equal(unseen:hash(), restored:hash())
  end)

  it("is the same at any tick rate", function()
    local found = {}
    for index, rate in ipairs { 30, 240 } do
      local hero, world = spawn_chooser({ fade = 0.4 }, puppet.world { tick_rate = rate })
      for _, wanted in ipairs { 3, 2, 4 } do
        hero.animator.wanted = wanted
        world:step(rate // 10)
      end
      found[index] = arm(hero)
    end
    assert.is_true(found[1]:distance(found[2]) < 1e-3)
  end)
end)

describe("a blend", function()
  local spawn = puppet.spawner(setup, teardown)

  it("takes its blend_time to cross, and does not show the clips on the way", function()
    local blend = { blend = "x", { "low", at = 0 }, { "walk", at = 1 }, { "high", at = 2 } }
    local hero, world =
      spawn { parameters = { "x" }, states = { { "a", blend, blend_time = 0.5 } } }
    world:step()
    hero.animator.x = 2
    world:step(15)
    local arm = hero:joint "arm" - hero:joint "hips"
    assert.is_true(arm:distance(gait.vec(0, 0.5, 0)) < 1e-4)
  end)
end)
