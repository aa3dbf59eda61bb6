local fails = require "spec.fails"
local gait = require "gait"
local spec = require "gait.spec"

local GO = { go = true }

--- An ability that waits for a script, unless its settings say otherwise.
local function ability(name, settings)
  settings = settings or {}
  settings.name, settings.start = name, settings.start or "manual"
  return gait.ability(settings)
end

local function having(...) return spec.character { movement = "adventure", abilities = { ... } } end

--- Plays a pattern of "#" (held) and "." (not), a tick each; gives the same for being active.
local function timeline(settings, pattern)
  settings.action = "go"
  local hero, seen = having(ability("it", settings)), {}
  for mark in pattern:gmatch "." do
    spec.hold(hero, { go = mark == "#" })
    seen[#seen + 1] = hero:active "it" and "#" or "."
  end
  return table.concat(seen)
end

describe("an ability's start and stop", function()
  local function activations(self) return { self.start, self.stop } end

  it("read back as those in force, where they are only implied", function()
    local hero = having(gait.ability { name = "it", action = "go" }, "speed_change")
    assert.same({ "press", "manual" }, activations(hero:ability "it"))
    assert.same({ "hold", "release" }, activations(hero:ability "speed_change"))
  end)

  it("follow the settings that imply them, on one character alone", function()
    local it = gait.ability { name = "it", action = "go" }
    local hero = having(it)
    local own, other = hero:ability "it", hero.world:character({ abilities = { it } }):ability "it"
    own.start = "hold"
    assert.same({ "hold", "release" }, activations(own))
    own.start, own.action = nil, false
    assert.same({ "automatic", "manual" }, activations(own))
    assert.same({ "press", "manual" }, activations(other))
  end)
end)

describe("an ability that changes its own settings in a callback", function()
  it("goes by the new ones from then on", function()
    local function prolong(self)
      self.timeout = self.timeout + 1
      collectgarbage()
      return self.timeout > 2.5
    end
    local settings = { start = "press", stop = "press", timeout = 1, can_stop = prolong }
    assert.are.equal("####..", timeline(settings, "#.#.#."))
  end)
end)

describe("a refusal", function()
  it("gives its own reason, though the script has asked about another ability", function()
    local function refuse(_, character)
      character:why "other"
      return false, "mine"
    end
    local hero = having(
      ability("asks", { can_start = refuse }),
      ability("mute", { can_start = function(_, character) return not character:why "other" end }),
      ability("other", { can_start = function() return false, "the other's" end })
    )
    assert.same({ false, "mine" }, { hero:start "asks" })
    assert.same({ false, "its can_start refuses" }, { hero:start "mute" })
  end)
end)

describe("the order of abilities", function()
  it("lets a higher one stop a lower one, and keep it from starting", function()
    local hero = having(ability "high", ability "low")
    assert.is_true(hero:start "low")
    assert.is_true(hero:start "high")
    assert.is_not_active(hero, "low")
    assert.same({ false, "blocked by high" }, { hero:start "low" })
  end)

  it("does not bind a concurrent one", function()
    local hero = having(ability "high", ability("free", { concurrent = true }), ability "low")
    assert.is_true(hero:start "low" and hero:start "free")
    assert.is_active(hero, "low")
    assert.is_true(hero:start "high")
    assert.is_active(hero, "free")
  end)

  it("binds one from the moment that it stops being concurrent", function()
    local hero = having(ability "high", ability("free", { concurrent = true }))
    assert.is_true(hero:start "high" and hero:start "free")
    hero:ability("free").concurrent = false
    spec.step(hero)
    assert.is_not_active(hero, "free")
  end)

  it("gives way to an ability's own rules, as names or as a function", function()
    for _, rule in ipairs { "high", function(_, _, other) return other == "high" end } do
      local low = ability("low", { concurrent = true, blocks = rule, stops = rule })
      local hero = having(ability "high", ability("other", { concurrent = true }), low)
      assert.is_true(hero:start "high" and hero:start "other" and hero:start "low")
      assert.is_not_active(hero, "high")
      assert.is_active(hero, "other")
      assert.same({ false, "blocked by low" }, { hero:start "high" })
    end
  end)
end)

describe("an ability", function()
  local BRIEF = 3 / 60
  -- stylua: ignore
  for sentence, case in pairs {
    ["starts on a press and stops on its release"] =
      { { start = "press", stop = "release" }, ".##..#.", ".##..#." },
    ["toggles with each press"] =
      { { start = "press", stop = "press" }, ".##..##..#.", ".####....##" },
    ["lasts while its button is held"] = { { start = "hold" }, ".###..#", ".###..#" },
    ["lasts while its axis is pushed"] = { { start = "axis" }, "##.#", "##.#" },
    ["starts on a double press, if it is quick enough"] =
      { { start = "double_press", stop = "release", double_press_time = BRIEF }, "#....#.#.#.", ".......#..." },
    ["starts on a long press"] =
      { { start = "long_press", stop = "release", long_press_time = BRIEF }, "##.####.", ".....##." },
    ["stops on a long press"] =
      { { start = "press", stop = "long_press", long_press_time = BRIEF }, "#.##.####.", "#######..." },
    ["starts on a tap, but not a longer press"] =
      { { start = "tap", tap_time = BRIEF }, "#####.##..", "........##" },
    ["ignores its button if it is manual"] = { { start = "manual" }, "#.#", "..." },
    ["stops at its timeout, and then cools down"] =
      { { start = "automatic", timeout = BRIEF, cooldown = BRIEF }, ".........", "##...###." },
  } do
    it(sentence, function() assert.equal(case[3], timeline(case[1], case[2])) end)
  end

  it("that a script starts is not released by a button that was never held", function()
    local hero = having(ability("it", { start = "hold", action = "go" }))
    hero:start "it"
    spec.wait(hero, 1)
    assert.is_active(hero, "it")
    spec.hold(hero, GO)
    spec.wait(hero)
    assert.is_not_active(hero, "it")
  end)

  it("is tried on every tick if it is automatic, once its conditions hold", function()
    local asked = 0
    local function can_start()
      asked = asked + 1
      return asked == 10
    end
    local settings =
      { start = "automatic", stop = "automatic", when = "moving", can_start = can_start }
    local hero = having(ability("it", settings))
    spec.wait(hero, 1)
    assert.equal(0, asked)
    assert.equal(10, spec.hold(hero, { forward = 1 }, 1, function() return hero:active "it" end))
    spec.wait(hero)
    assert.is_not_active(hero, "it")
  end)

  it("sees on the same tick a condition that one above it has brought about", function()
    local function kill(_, character) character.dead = true end
    local hero = having(
      ability("poison", { start = "press", action = "go", on_start = kill }),
      ability("ghost", { start = "automatic", when = "dead", stays_on_death = true })
    )
    spec.hold(hero, GO)
    assert.is_active(hero, "ghost")
  end)

  it("may refuse to start or to stop, which changes nothing", function()
    local function refuse() return false, "not now" end
    local hero, world =
      having(ability("shy", { can_start = refuse }), ability("stubborn", { can_stop = refuse }))
    hero:start "stubborn"
    local hash = world:hash()
    assert.same({ false, "not now" }, { hero:start "shy" })
    assert.same({ false, "not now" }, { hero:stop "stubborn" })
    assert.equal(hash, world:hash())
  end)

  for cause, force in pairs {
    ["a forced stop"] = function(hero) hero:stop("stubborn", true) end,
    ["a higher one"] = function(hero) hero:start "high" end,
    ["death"] = function(hero) hero.dead = true end,
    ["its timeout"] = function(hero) spec.wait(hero, 1) end,
    ["being disabled"] = function(hero) hero:ability("stubborn").enabled = false end,
    ["being taken off the list"] = function(hero) hero:set_abilities {} end,
  } do
    it("cannot refuse " .. cause .. ", and is announced once each way", function()
      local stubborn =
        ability("stubborn", { can_stop = function() end, timeout = 1, motor = { speed = 1 } })
      local hero = having(ability "high", stubborn)
      local log = spec.events(hero, "ability_active")
      hero:start "stubborn"
      hero:start "stubborn"
      force(hero)
      assert.same({ { "stubborn", true }, { "stubborn", false } }, { log[1], log[2] })
      assert.equal(cause == "a higher one" and 3 or 2, #log)
      assert.equal(4, hero.motor.speed)
    end)
  end

  it("uses up the press that starts it, buffers included, unless it is concurrent", function()
    for _, concurrent in ipairs { false, true } do
      local first = ability(
        "first",
        { start = "press", action = "go", timeout = 0.05, concurrent = concurrent }
      )
      local hero = having(first, ability("second", { start = "press", action = "go", buffer = 1 }))
      spec.hold(hero, GO, 0.5)
      assert.equal(concurrent, hero:active "second")
    end
  end)

  it("outlasts a death, and starts during one, only if it stays on death", function()
    local hero =
      having(ability "mortal", ability("spirit", { stays_on_death = true, concurrent = true }))
    hero.dead = true
    assert.same({ false, "the character is dead" }, { hero:start "mortal" })
    assert.is_true(hero:start "spirit")
  end)
end)

describe("an active ability", function()
  it("edits the input for those below it", function()
    local function editor(name, edit)
      local function update(_, character) character:edit_input(edit(character:input_xy())) end
      return ability(name, { start = "automatic", concurrent = true, update = update })
    end
    local add, double =
      editor("add", function(x, y) return x + 1, y end),
      editor("double", function(x, y) return 2 * x, 2 * y end)
    local first, second = having(add, double), having(double, add)
    spec.hold(first, { forward = 1 })
    spec.hold(second, { forward = 1 })
    assert.has_input(first, 2, 2)
    assert.has_input(second, 1, 2)
  end)

  it("can forbid travel or turning, until it stops", function()
    local hero = having(
      ability("rooted", { allow_positional_input = false }),
      ability("stiff", { allow_rotational_input = false })
    )
    hero:start "rooted"
    spec.hold(hero, { horizontal = 1 }, 1)
    assert.is_at(hero, { 0, 0, 0 })
    assert.is_facing(hero, 90)
    hero:stop "rooted"
    hero:start "stiff"
    spec.hold(hero, { horizontal = -1 }, 1)
    assert.is_facing(hero, 90)
    assert.has_speed(hero, 4)
    hero:stop "stiff"
    spec.step(hero, 60)
    assert.is_facing(hero, -90)
  end)

  it("can override gravity, collision and root motion, until it stops", function()
    local motor = { use_gravity = false, use_collision = false, use_root_motion_rotation = true }
    local hero = spec.character({
      position = { 0, 1, 0 },
      abilities = { ability("ghost", { start = "hold", action = "go", motor = motor }) },
    }, "wall")
    hero.velocity = { 0, 0, 0 }
    spec.hold(hero, { go = true, forward = 1 }, 2)
    assert.is_true(hero.position.z < -4 and hero.position.y > 0.9 and hero.use_root_motion_rotation)
    spec.wait(hero, 1)
    assert.is_grounded(hero)
    assert.is_false(hero.use_root_motion_rotation)
  end)

  it("overrides what those below it override, gravity's direction included", function()
    local hero = having(ability("high", { concurrent = true }), ability "low")
    for name, x in pairs { high = 1, low = -1 } do
      hero:start(name)
      hero:override(name, "speed", 5 + x)
      hero:override_gravity(name, x, 0, 0)
    end
    for _, step in ipairs {
      { 6, { 1, 0, 0 }, "high" },
      { 4, { -1, 0, 0 }, "low" },
      { 4, { 0, -1, 0 }, "low" },
    } do
      assert.same({ step[1], gait.vec(step[2]) }, { hero.motor.speed, hero.gravity_direction })
      hero:stop(step[3])
    end
    fails(function() hero:override_gravity("low", 1, 0, 0) end, "only an active ability")
  end)

  for fault, commit in pairs {
    fails = function() error "oops" end,
    ["runs away"] = function()
      repeat
      until false
    end,
  } do
    it("lets go of gravity, up and the motor if it " .. fault, function()
      local messages = {}
      local world = spec.world { on_error = function(message) table.insert(messages, message) end }
      local greedy = ability("greedy", {
        start = "automatic",
        motor = { align_up_to_gravity = false },
        update = function(self, character, dt)
          character:override(self, "speed", 1)
          character:override_gravity(self, 0.5, -1, 0)
          character:ease_up(-0.5, 1, 0, 0, dt)
          if world.tick == 30 then commit() end
        end,
        on_stop = function() error "oops" end,
      })
      local hero = spec.character({ abilities = { greedy } }, world)
      spec.hold(hero, { forward = 1 }, 2.5)
      assert.equal(1, #messages)
      assert.equal(gait.vec(0, -1, 0), hero.gravity_direction)
      assert.has_up(hero, { 0, 1, 0 }, 0.01)
      assert.has_speed(hero, 4)
      assert.matches("suspended after an error", hero:why "greedy")
    end)
  end

  it("gives the animator its index and data, if it is the highest that has an index", function()
    local hero = having(
      ability("plain", { concurrent = true }),
      ability("high", { concurrent = true, index = 20 }),
      ability("low", { index = 21 })
    )
    for data, name in ipairs { "plain", "high", "low" } do
      hero:start(name)
      hero:set_ability_data(name, data, data / 2)
    end
    assert.is_animating(hero, 20, 2)
    assert.equal(1, hero.animator.ability_float_data)
    hero:stop "high"
    assert.is_animating(hero, 21, 3)
    hero:stop "low"
    assert.is_animating(hero, 0, 0)
  end)
end)

describe("the shipped abilities", function()
  it("have their usual indices", function()
    local hero, indices = spec.character { "humanoid", rig = false }, {}
    for _, listed in ipairs(hero.abilities) do
      if listed.index > 0 then indices[listed.index] = listed.name end
    end
    local usual =
      "jump fall height_change die revive quick_start quick_stop quick_turn interact idle"
    assert.equal(usual, table.concat(indices, " "))
  end)

  it("can each say why they are active or not", function()
    local hero =
      spec.character { "humanoid", rig = false, add_abilities = { { "aim", enabled = false } } }
    spec.wait(hero)
    assert.equal("idle is waiting out its delay", hero:why "idle")
    spec.hold(hero, { jump = true }, 0.1)
    for name, sentence in pairs {
      jump = "jump is active: started by a press of 'jump'",
      aim = "aim cannot start: it is disabled",
      speed_change = "speed_change is waiting for a hold of 'sprint'",
      quick_stop = "quick_stop cannot start: blocked by jump",
      revive = "revive cannot start: not dead",
      use = "use cannot start: there is no item in its slot",
      die = "die is waiting for a script",
    } do
      assert.equal(sentence, hero:why(name))
    end
    assert.matches("not one of the character's abilities.*jump", hero:why "jmup")
  end)
end)

describe("the animator's parameters", function()
  it("are published without a rig", function()
    local hero = spec.character {
      movement = gait.movement { name = "circle", yaw = function() return 0, 30 end },
      abilities = { "jump" },
    }
    local animator = hero.animator
    local function read(...)
      local values = {}
      for index, name in ipairs { ... } do
        values[index] = animator[name]
      end
      return values
    end
    assert.same(
      { false, true, false, 0, 0, 0 },
      read("moving", "grounded", "aiming", "speed", "height", "leg")
    )
    spec.hold(hero, { horizontal = -0.25, forward = 0.5 }, 1)
    assert.same({ -0.25, 0.5, true }, read("horizontal", "forward", "moving"))
    assert.near(30, animator.yaw_rate, 1e-3)
    assert.near(4 * math.sqrt(0.3125), animator.speed, 1e-3)
    spec.hold(hero, { jump = true })
    assert.same(
      { false, 1, 0, 0 },
      read("grounded", "ability_index", "ability_int_data", "ability_float_data")
    )
  end)

  it("include a user's own, which read the same after a restore in a new world", function()
    local hero, world = spec.character()
    hero.animator.mood, hero.animator.tired, hero.animator.wet, hero.animator.luck =
      0.5, true, false, 0
    fails(function() return hero.animator.modo end, "mood")
    fails(function() hero.animator.speed = 1 end, "cannot be set")
    local other = gait.world()
    other:restore(world:snapshot())
    local animator = other:characters()[1].animator
    assert.same(
      { 0.5, true, false, 0 },
      { animator.mood, animator.tired, animator.wet, animator.luck }
    )
  end)
end)
