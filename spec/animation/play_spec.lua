local gait = require "gait"
local puppet = require "spec.animation.puppet"
local scratch = require "gait.spec.folder"

local function arm_height(hero) return hero:joint("arm").y - hero.position.y - 1 end

local function record(hero, ...)
  local heard = {}
  for _, event in ipairs { ... } do
    hero:on(event, function(...) heard[#heard + 1] = { event, ... } end)
  end
  return heard
end

describe("character:play", function()
  local spawn = puppet.spawner(setup, teardown)

  local function actor(options, world)
    return spawn({
      parameters = { "mood", "along" },
      states = {
        { "low", "low" },
        { "glad", "idle" },
        { "thrust", "lunge", loop = false, events = { hit = 0.5 } },
        { "driven", "high", progress = "along" },
      },
      transitions = { { from = "low", to = "glad", when = "mood" } },
      layers = { { "upper", mask = "arm", states = { { "free" }, { "wave", "high" } } } },
    }, options, world)
  end

  it("plays a clip that no state has, once, and then carries on", function()
    local hero, world = actor()
    local heard = record(hero, "animation_finished")
    assert.is_near(0.5, hero:play("high", { rate = 2, fade = 0.1 }), 1e-6)
    world:step(20)
    assert.same({ "high", "high" }, { (hero:playing()), (select(2, hero:playing())) })
    assert.is_near(1, arm_height(hero), 1e-3)
    assert.same({}, heard)
    world:step(30)
    assert.same({ { "animation_finished", "high", true } }, heard)
    assert.equal("low", hero:playing())
    assert.is_near(0, arm_height(hero), 1e-3)
  end)

  it("returns to the state that it interrupted, or to where that now leads", function()
    local hero, world = actor()
    hero:play "high"
    hero.animator.mood = 1
    world:step(30)
    assert.equal("high", hero:playing())
    hero:play "driven"
    world:step(62)
    assert.equal("glad", hero:playing())
    hero.animator.mood = 0
    hero:play "high"
    world:step(62)
    assert.equal("glad", hero:playing())
  end)

  for _, name in ipairs { "thrust", "lunge" } do
    it(("moves and sends events as '%s' does, at any tick rate"):format(name), function()
      for _, rate in ipairs { 30, 60, 144 } do
        local hero, world = actor({}, puppet.world { tick_rate = rate })
        local heard = record(hero, "hit")
        world:step(2)
        hero:play(name)
        world:step(rate)
        assert.is_near(-3, hero.position.z, 1e-3)
        assert.equal(1, #heard)
        assert.is_false(hero.motor.use_root_motion_position)
      end
    end)
  end

  it("turns the character with a clip that turns", function()
    local hero, world = actor()
    hero:play "circle"
    world:step(60)
    assert.is_near(90, hero.yaw, 0.1)
  end)

  it("leaves the character to its input without root motion, or on an upper layer", function()
    for _, options in ipairs { { root_motion = false }, { layer = "upper" } } do
      local hero, world = actor()
      hero:play("lunge", options)
      world:step(40)
      assert.is_near(0, hero.position.z, 1e-6)
    end
  end)

  it("plays a state on its own layer, over what the base is playing", function()
    local hero, world = actor()
    hero:play "wave"
    world:step(30)
    assert.same({ "low", "wave" }, { hero:playing(), (hero:playing "upper") })
    assert.is_near(1, arm_height(hero), 1e-3)
    assert.is_near(0, hero:joint("tail").y - hero.position.y, 1e-3)
    world:step(60)
    assert.equal("free", hero:playing "upper")
  end)

  it("holds or loops until it is stopped, and reports its end once", function()
    for option, completed in pairs { hold = true, loop = false } do
      local hero, world = actor()
      local heard = record(hero, "animation_finished")
      hero:play("high", { [option] = true })
      world:step(200)
      hero:stop_playing "low"
      assert.equal("high", hero:playing())
      hero:stop_playing "high"
      hero:stop_playing()
      world:step(30)
      assert.equal("low", hero:playing())
      assert.same({ { "animation_finished", "high", completed } }, heard)
    end
  end)

  it("sends a loop's events and root motion on each cycle", function()
    local hero, world = actor()
    local heard = record(hero, "hit")
    hero:play("thrust", { loop = true, fade = 0 })
    world:step(180)
    assert.equal(3, #heard)
    assert.is_near(-9, hero.position.z, 0.01)
  end)

  it("reports one that is replaced as not completed", function()
    local hero = actor()
    local heard = record(hero, "animation_finished")
    hero:play "high"
    hero:play "idle"
    assert.same({ { "animation_finished", "high", false } }, heard)
  end)

  it("replays from a snapshot, in a world that has never played that clip", function()
    local hero, world = actor { name = "hero" }
    hero:play("circle", { rate = 0.7 })
    hero:play("thrust", { layer = "upper", hold = true })
    world:step(20)
    local _, other = actor { name = "hero" }
    other:restore(world:snapshot())
    assert.equal("thrust", other:find("hero"):playing "upper")
    world:step(100)
    other:step(100)
    assert.equal(world:hash(), other:hash())
  end)

  it("finishes at once on a character with no rig", function()
    local hero = puppet.world():character {}
    local heard = record(hero, "animation_finished")
    assert.equal(0, hero:play("anything", { layer = "any" }))
    hero:stop_playing()
    assert.same({ { "animation_finished", "anything", true } }, heard)
  end)

  it("refuses a wrong name, layer or option, and changes nothing", function()
    local hero, world = actor()
    local hash = world:hash()
    for _, case in ipairs {
      { "unknown clip or animator state 'thurst'.*'thrust'", "thurst" },
      { "'circel'.*'circle'", "circel" },
      { "unknown layer 'uper'.*'upper'", "high", { layer = "uper" } },
      { "unknown key 'fad'.*'fade'", "high", { fad = 1 } },
      { "'rate'.*must be", "high", { rate = 0 } },
      { "'fade'.*must be", "high", { fade = "slow" } },
      { "must be a table", "high", 0.2 },
    } do
      assert.error_matches(function() hero:play(case[2], case[3]) end, case[1])
    end
    assert.equal(hash, world:hash())
  end)
end)

describe("an animator that builds on another", function()
  local folder
  before_each(function()
    folder = scratch()
    puppet.write(folder, "puppet.gltf", puppet.clips)
  end)
  after_each(function() folder.remove() end)

  local function write(name, body)
    local text = ('local gait = require "gait"\nreturn gait.animator {\n%s\n}'):format(body)
    folder:write(("scripts/animators/%s.lua"):format(name), text)
  end

  local BASE = [[
    parameters = { "a", "b" },
    states = { { "rest", "%s" }, { "first", "high" }, { "second", "idle" } },
    transitions = { { to = "first", when = "a" }, { to = "second", when = "b" }, { to = "rest" } },
    layers = { { "upper", mask = "arm", states = { { "free" } } } },]]

  local function spawn(body)
    write("base", BASE:format "low")
    write("own", body)
    local world = puppet.world { scripts = { folder.path .. "/scripts" } }
    return world:character { rig = folder.path .. "/puppet.gltf", animator = "own" }, world
  end

  local function state_with(hero, parameters)
    for _, name in ipairs { "a", "b", "c" } do
      hero.animator[name] = parameters:find(name) and 1 or 0
    end
    hero.world:step()
    return (hero:playing())
  end

  for placing, expected in pairs {
    [""] = { "extra", "extra" },
    ['before = "second"'] = { "first", "extra" },
    ['after = "second"'] = { "first", "second" },
  } do
    it("ranks a new transition with " .. (placing == "" and "no place" or placing), function()
      local hero = spawn(([["base", parameters = "c", states = { { "extra", "run" } },
        transitions = { { to = "extra", when = "c", %s } }]]):format(placing))
      assert.same(expected, { state_with(hero, "ac"), state_with(hero, "bc") })
      assert.same({ "extra", "rest" }, { state_with(hero, "c"), state_with(hero, "") })
    end)
  end

  it("keeps a new default, and a transition that it restates, at their own priority", function()
    local hero = spawn [["base", states = { { "extra", "run" } },
      transitions = { { to = "extra" }, { to = "second", when = "b", phase = 0.5 } }]]
    assert.same({ "first", "second" }, { state_with(hero, "ab"), state_with(hero, "b") })
    assert.is_near(0.5, select(3, hero:playing()), 0.02)
    assert.equal("extra", state_with(hero, ""))
  end)

  it("replaces states, and adds to layers", function()
    local hero = spawn [["base", states = { { "rest", "walk" } }, layers = {
      { "upper", states = { { "wave", "high" } }, transitions = { { to = "wave" } } },
      { "tail", mask = "tail", states = { { "wag", "idle" } } } }]]
    hero.world:step()
    assert.equal("walk", (select(2, hero:playing())))
    assert.same({ "wave", "wag" }, { hero:playing "upper", (hero:playing "tail") })
  end)

  it("reloads when its base is saved, and goes on with what was played", function()
    local hero, world = spawn '"base"'
    hero:play("circle", { layer = "upper" })
    world:step(30)
    write("base", BASE:format "swagger")
    assert.is_true(world:reload())
    assert.equal("swagger", (select(2, hero:playing())))
    assert.equal("circle", hero:playing "upper")
    assert.is_near(0.5, select(3, hero:playing "upper"), 1e-4)
  end)

  it("builds on the shipped humanoid, inline", function()
    local animator = gait.animator { "humanoid", states = { { "bow", "pick_up", loop = false } } }
    local hero = puppet.world():character { "humanoid", animator = animator }
    assert.is_near(0.5, hero:play "bow", 1e-5)
  end)

  it("names the file and the cause of a mistake", function()
    write("other", '"own"')
    write("broken", 'states = { { "rest", "low", lop = false } }')
    for body, message in pairs {
      ['"other"'] = "other.lua:3: an animator cannot build on itself: own %-> other %-> own",
      ['"own"'] = "own.lua:3: an animator cannot build on itself: own %-> own",
      ['"bsae"'] = "own.lua:3: unknown animator 'bsae'.*'base'",
      ['"broken"'] = "broken.lua:3: unknown key 'lop'",
      ['"base", transitions = { { to = "rest", before = "secnd" } }'] = "'secnd'.*'second'",
      ['"base", states = { { "rest" }, { "rest" } }'] = "two states are named 'rest'",
      ['"base", states = 3'] = "own.lua:3: 'states'",
    } do
      assert.matches(message, (select(2, pcall(spawn, body))))
    end
  end)
end)
