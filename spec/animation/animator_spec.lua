local puppet = require "spec.animation.puppet"

local function arm_height(hero) return hero:joint("arm").y - hero.position.y - 1 end

describe("an animator", function()
  local spawn = puppet.spawner(setup, teardown)

  local function two_poses(transitions)
    return {
      parameters = { "mood", "calm" },
      states = { { "low", "low" }, { "high", "high" }, { "once", "lunge", loop = false } },
      transitions = transitions,
    }
  end

  it("starts in its first state, on a rig that faces the way the character does", function()
    local hero = spawn(two_poses {}, { yaw = 90 })
    assert.same({ "low", "low", 0 }, { hero:playing() })
    assert.is_near(0.5, hero:joint("hand").x, 1e-5)
  end)

  it("takes the first transition that applies, and stays where that is already so", function()
    local hero, world = spawn(two_poses {
      { to = "high", when = "mood >= 2 and not calm or mood == -1" },
      { to = "low" },
    })
    for _, case in ipairs {
      { 2, false, "high" },
      { 2, true, "low" },
      { -1, true, "high" },
      { 1.9, false, "low" },
    } do
      hero.animator.mood, hero.animator.calm = case[1], case[2]
      world:step(30)
      local state, _, phase = hero:playing()
      assert.equal(case[3], state)
      assert.is_near(0.5, phase, 1e-4)
    end
  end)

  it("waits for a clip to finish, or for a time in the state", function()
    local hero, world = spawn(two_poses {
      { from = "low", to = "once", when = "time > 0.49" },
      { from = "once", to = "high", when = "finished" },
    })
    local seen = {}
    for tick = 1, 120 do
      world:step()
      seen[hero:playing()] = tick
    end
    assert.equal(30, seen.low)
    assert.is_near(90, seen.once, 1)
  end)

  it("cross-fades without a jump, however often a fade is interrupted", function()
    local hero, world =
      spawn(two_poses { { to = "high", when = "mood", fade = 0.5 }, { to = "low", fade = 0.5 } })
    hero.animator.mood = 1
    world:step(15)
    assert.is_near(0.5, arm_height(hero), 1e-3)
    local height = arm_height(hero)
    for tick = 1, 200 do
      hero.animator.mood = (tick > 160 or tick % 11 < 6) and 1 or 0
      world:step()
      assert.is_near(height, arm_height(hero), 0.06)
      height = arm_height(hero)
    end
    assert.is_near(1, height, 1e-5)
  end)

  it("restarts a state, or keeps the phase, when a transition says so", function()
    local hero, world = spawn(two_poses {
      { to = "high", when = "mood == 1", sync = true },
      { to = "high", when = "mood == 2", restart = true, phase = 0.1 },
    })
    for mood, phase in ipairs { 0.5 + 1 / 60, 0.1 + 1 / 60 } do
      world:step(30)
      hero.animator.mood = mood
      world:step()
      assert.is_near(phase, select(3, hero:playing()), 1e-4)
    end
  end)

  it("blends by a parameter, smoothed if asked", function()
    local blend = { blend = "mood", { "low", at = -1 }, { "high", at = 3 } }
    local hero, world =
      spawn { parameters = { "mood" }, states = { { "pose", blend } }, smoothing = { mood = 0.5 } }
    assert.is_near(0.25, arm_height(hero), 1e-5)
    hero.animator.mood = 2
    world:step(30)
    assert.is_near(0.75 - 0.5 / math.exp(1), arm_height(hero), 1e-3)
    hero.animator.mood = 99
    world:step(60)
    assert.is_near(1, arm_height(hero), 1e-5)
  end)

  it("keeps clips of different lengths in step", function()
    local hero, world = spawn(
      { states = { { "move", { blend = "travel", "walk", "run" } } } },
      { speed = 2.5 }
    )
    hero:set_input { forward = 1 }
    for _ = 1, 100 do
      world:step()
      assert.is_near(-select(3, hero:playing()), hero:joint("arm").x, 1e-4)
    end
  end)

  it("plays at the rate that matches the ground, and tells which leg is down", function()
    local hero, world = spawn(
      { states = { { "move", "walk" } } },
      { speed = 3, acceleration = math.huge }
    )
    hero:set_input { forward = 1 }
    world:step(2)
    local start = select(3, hero:playing()) + hero.position.z / 1.5
    for _ = 1, 50 do
      world:step()
      local phase = select(3, hero:playing())
      assert.is_near((start - hero.position.z / 1.5) % 1, phase, 1e-3)
      assert.equal(phase < 0.5 and 0 or 1, hero.animator.leg)
    end
  end)

  it("lets an idle keep its own time among clips that travel", function()
    local hero, world = spawn { states = { { "move", { blend = "travel", "idle", "walk" } } } }
    world:step(90)
    assert.is_near(1.15, hero:joint("tail").y - hero.position.y, 1e-4)
  end)

  it("chooses a clip once, on entry, and passes over a state that has none", function()
    local pick = { choose = "mood", { choose = "calm", [0] = "high", "idle" }, "lunge" }
    local hero, world = spawn {
      parameters = { "mood", "calm" },
      states = { { "low", "low" }, { "pick", pick } },
      transitions = { { to = "pick" } },
    }
    world:step(5)
    assert.equal("low", (hero:playing()))
    hero.animator.mood, hero.animator.calm = 1, 1
    world:step()
    hero.animator.mood = 2
    world:step(5)
    assert.equal("idle", (select(2, hero:playing())))
  end)

  it("follows a parameter for its progress, or for a signed rate", function()
    for key, phase in pairs { progress = 0.75, rate = 0.875 } do
      local hero, world =
        spawn { parameters = { "mood" }, states = { { "move", "walk", [key] = "mood" } } }
      hero.animator.mood = -0.25
      world:step(30)
      assert.is_near(phase, select(3, hero:playing()), 1e-4)
    end
  end)

  it("lays a layer over its mask alone, at its weight", function()
    local hero, world = spawn {
      parameters = { "mood" },
      states = { { "high", "high" } },
      layers = {
        {
          "top",
          mask = "arm",
          weight = "mood",
          states = { { "free" }, { "low", "low" } },
          transitions = { { to = "low", when = "aiming", fade = 0 } },
        },
      },
    }
    hero.animator.mood = 0.75
    world:step()
    assert.is_near(1, arm_height(hero), 1e-5)
    hero.animator.aiming = true
    world:step()
    assert.equal("low", (hero:playing "top"))
    assert.is_near(0.25, arm_height(hero), 1e-5)
    assert.is_near(1, hero:joint("tail").y - hero.position.y, 1e-5)
  end)

  describe("sends an event", function()
    local function count(hero, name)
      local counter = { 0 }
      hero:on(name, function() counter[1] = counter[1] + 1 end)
      return counter
    end

    it("exactly once a pass, at any tick rate", function()
      for _, rate in ipairs { 1, 7, 30, 60, 144 } do
        local events = { first = 0, middle = { 0.2, 0.3 }, last = 0.5 }
        local animator =
          { states = { { "run", "run", rate = 1.02, match_speed = false, events = events } } }
        local hero, world = spawn(animator, {}, puppet.world { tick_rate = rate })
        local first, middle, last = count(hero, "first"), count(hero, "middle"), count(hero, "last")
        world:step(5 * rate)
        assert.same({ 11, 20, 10 }, { first[1], middle[1], last[1] })
      end
    end)

    it("once from a clip that does not loop, counted from its end", function()
      local hero, world =
        spawn { states = { { "lunge", "lunge", loop = false, events = { done = -0.24 } } } }
      local done = count(hero, "done")
      world:step(45)
      assert.equal(0, done[1])
      world:step()
      assert.equal(1, done[1])
      world:step(200)
      assert.equal(1, done[1])
    end)

    it("once a pass while the heaviest clip of a blend keeps changing", function()
      local walk, run =
        { "walk", at = 0, events = { step = 0.4 } }, { "run", at = 1, events = { step = 0.27 } }
      local move = { "move", { blend = "mood", walk, run }, match_speed = false }
      local hero, world = spawn { parameters = { "mood" }, states = { move } }
      local steps, passes, before = count(hero, "step"), 0, 0
      while passes < 20 do
        hero.animator.mood = world.tick // 3 % 2
        world:step()
        local phase = select(3, hero:playing())
        passes, before = passes + (phase < before and 1 or 0), phase
      end
      assert.equal(20, steps[1])
    end)

    it("from an idle on its own time", function()
      local blend = { blend = "travel", { "idle", events = { sigh = 1 } }, "walk" }
      local hero, world = spawn { states = { { "move", blend } } }
      local sighs = count(hero, "sigh")
      world:step(9 * 60)
      assert.equal(3, sighs[1])
    end)
  end)
end)
