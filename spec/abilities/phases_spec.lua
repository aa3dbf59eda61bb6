local fails = require "spec.fails"
local gait = require "gait"
local spec = require "gait.spec"

local function having(definition, ...)
  definition.name, definition.start = "move", definition.start or "manual"
  return spec.character { movement = "adventure", abilities = { gait.ability(definition), ... } }
end

--- The first letter of the phase after each tick, or "." for none.
local function timeline(hero, ticks)
  local seen = {}
  spec.step(hero, ticks, function(tick) seen[tick] = (hero:phase "move" or "."):sub(1, 1) end)
  return table.concat(seen)
end

local function logged(log, name, more)
  local phase = more or {}
  phase[1] = name
  for _, callback in ipairs { "on_start", "update", "on_stop" } do
    phase[callback] = phase[callback] or function() log[#log + 1] = name .. "." .. callback end
  end
  return phase
end

describe("an ability's phases", function()
  it("run in order, each for its duration, and the ability stops after the last", function()
    local hero = having {
      start = "press",
      action = "go",
      phases = { { "a", duration = 0.05 }, { "b", duration = 0.1 }, { "c", duration = 0.02 } },
    }
    local entered = spec.events(hero, "ability_phase")
    hero:set_input("go", true)
    assert.equal("aaabbbbbbcc..", timeline(hero, 13))
    assert.is_false(hero:active "move")
    assert.same({ { "move", "a" }, { "move", "b" }, { "move", "c" } }, entered)
  end)

  it("call their callbacks inside the ability's, and only one update in a tick", function()
    local log = {}
    local definition = logged(log, "move")
    definition[1] = nil
    definition.phases = {
      logged(log, "a", { update = function() return "c" end }),
      logged(log, "b"),
      logged(log, "c", { duration = 0 }),
      logged(log, "d"),
    }
    local hero = having(definition)
    hero:start "move"
    spec.step(hero, 2)
    hero:stop "move"
    assert.equal(
      "move.on_start a.on_start move.update a.on_stop c.on_start c.on_stop d.on_start "
        .. "move.update d.update d.on_stop move.on_stop",
      table.concat(log, " ")
    )
  end)

  it("give their name and seconds, and appear in why", function()
    local hero = having { phases = { { "wind", duration = 2, wait_for = "thrown" } } }
    assert.is_nil(hero:phase "move")
    hero:start "move"
    spec.wait(hero, 0.5)
    assert.same({ "wind", 0.5 }, { hero:phase "move" })
    assert.equal(
      "move is active: started by a script; in the phase 'wind' for 0.50 of 2 s, waiting for 'thrown'",
      hero:why "move"
    )
  end)

  it("take a duration from a parameter, as it is now", function()
    local hero = having {
      params = { wind_time = 1 },
      phases = { { "a", duration = "wind_time" }, { "b", duration = 1 } },
    }
    hero:start "move"
    hero:ability("move").wind_time = 0.05
    hero:ability("move")["b.duration"] = 0.05
    assert.equal("aabbb.", timeline(hero, 6))
  end)

  it("wait for an event, one phase to each", function()
    local hero = having { phases = { { "a", wait_for = "hit" }, { "b", wait_for = "hit" } } }
    hero:emit "hit"
    hero:start "move"
    hero:emit "miss"
    assert.equal("aaa", timeline(hero, 3))
    hero:emit "hit"
    assert.equal("b", (hero:phase "move"))
    hero:emit "hit"
    assert.is_false(hero:active "move")
  end)

  it("follow `next`, which may loop or end the ability", function()
    local hero = having {
      phases = {
        { "a", duration = 0.03, next = "c" },
        { "b", duration = 0.03, next = false },
        { "c", duration = 0.03, next = "a" },
      },
    }
    hero:start "move"
    assert.equal("accaacc", timeline(hero, 7))
    assert.is_true(hero:set_phase("move", "b"))
    assert.equal("b.", timeline(hero, 2))
    assert.same({ false, "it is not active" }, { hero:set_phase("move", "b") })
  end)

  it("go where on_start, watch, a handler or a timer says", function()
    local hero = having {
      state = { wanted = false },
      phases = { { "a" }, { "b" }, { "c" }, { "d" }, { "w" } },
      on_start = function(self)
        gait.after(self, 0.03, "later")
        return "b"
      end,
      watch = function(self) return self.wanted end,
      timers = { later = function() return "c" end },
      events = { hit = function() return "d" end },
    }
    hero:emit "hit"
    assert.is_false(hero:active "move")
    hero:start "move"
    assert.equal("bcc", timeline(hero, 3))
    hero:emit "hit"
    assert.equal("d", timeline(hero, 1))
    hero:ability("move").wanted = "w"
    assert.equal("w", timeline(hero, 1))
  end)

  it("let on_stop choose what follows, unless something else has chosen", function()
    local lasted
    local function choose(self, character)
      lasted = select(2, character:phase(self))
      return "c"
    end
    local hero =
      having { phases = { { "a", duration = 0.05, on_stop = choose }, { "b" }, { "c" } } }
    hero:start "move"
    assert.equal("aac", timeline(hero, 3))
    assert.near(0.05, lasted, 1e-9)
    hero:set_phase("move", "a")
    hero:set_phase("move", "b")
    assert.equal("b", (hero:phase "move"))
  end)

  it("run on_stop once, even if it stops the ability or sets the phase", function()
    for _, case in ipairs { { "stop" }, { "set_phase", "c" } } do
      local calls = 0
      local function on_stop(self, character)
        calls = calls + 1
        character[case[1]](character, self, case[2])
      end
      local hero =
        having { phases = { { "a", duration = 0.01, on_stop = on_stop }, { "b" }, { "c" } } }
      hero:start "move"
      spec.step(hero, 2)
      assert.same({ 1, case[2] }, { calls, (hero:phase "move") })
    end
  end)

  it("lay their overrides over the ability's, for as long as they last", function()
    local hero = spec.character {
      states = { { "busy", motor = { step_height = 0.1 } } },
      abilities = {
        "jump",
        gait.ability {
          name = "move",
          start = "manual",
          index = 5,
          motor = { speed = 2, damping = 3 },
          animator = { reeling = 1, armed = true },
          phases = {
            {
              "a",
              index = 6,
              motor = { speed = 9 },
              animator = { reeling = 2 },
              blocks = "jump",
              sets_state = "busy",
            },
            { "b" },
          },
        },
      },
    }
    local function seen()
      local motor, animator = hero.motor, hero.animator
      return {
        motor.speed,
        motor.damping,
        animator.ability_index,
        animator.reeling,
        animator.armed,
        hero:in_state "busy",
      }
    end
    local before = seen()
    hero:start "move"
    assert.same({ 9, 3, 6, 2, true, true }, seen())
    assert.same({ false, "blocked by move" }, { hero:start "jump" })
    hero:ability("move")["a.motor.speed"] = 8
    assert.equal(8, hero.motor.speed)
    hero:set_phase("move", "b")
    assert.same({ 2, 3, 5, 1, true, false }, seen())
    hero:set_phase("move", "a")
    hero:stop "move"
    assert.same(before, seen())
    assert.equal(5, hero:ability("move").index)
  end)

  it("are in snapshots, and in the steps of one character", function()
    local hero, world = having {
      phases = { { "a", duration = 0.1, motor = { speed = 9 } }, { "b", duration = 0.05 } },
    }
    hero:start "move"
    spec.step(hero, 2)
    local whole, alone = world:snapshot(), hero:snapshot()
    assert.equal("aaabbb.", timeline(hero, 7))
    world:restore(whole)
    assert.equal(9, hero.motor.speed)
    assert.equal("aaabbb.", timeline(hero, 7))
    hero:restore(alone)
    hero:step(5)
    assert.same({ "b", 1 / 60 }, { hero:phase "move" })
  end)
end)

describe("a phase's animation", function()
  local function playing(phases)
    local move = gait.ability { name = "move", start = "manual", phases = phases }
    local hero = spec.character { "humanoid", add_abilities = { move } }
    hero:start "move"
    return hero
  end

  it("goes on through later phases, until one ends it or the ability stops", function()
    local phases = { { "a", play = { "interact", loop = true } }, { "b" }, { "c", play = false } }
    local hero = playing(phases)
    hero:set_phase("move", "b")
    spec.wait(hero, 0.3)
    assert.equal("interact", (hero:playing()))
    hero:set_phase("move", "c")
    assert.equal("move", (hero:playing()))
    hero:set_phase("move", "a")
    hero:restore(hero:snapshot())
    hero:stop "move"
    assert.equal("move", (hero:playing()))
  end)

  it("can be waited for, whatever it has replaced", function()
    local hero = playing {
      { "a", play = "roll", duration = 0.1 },
      { "b", play = "roll", duration = 0.1, wait_for = "animation_finished" },
      { "c", play = { "interact", rate = 2 }, wait_for = "animation_finished" },
    }
    assert.equal("aaaaabbbbbbc", timeline(hero, 12))
    local seconds = spec.character({ "humanoid" }):play("interact", { rate = 2 })
    assert.near(
      seconds,
      spec.hold_until(hero, {}, function() return not hero:active "move" end),
      0.04
    )
  end)

  it("suspends the ability if the rig has no such clip", function()
    fails(
      function() playing { { "a", play = "rol" } } end,
      "phases_spec.lua:%d+: unknown clip or animator state 'rol'; did you mean 'roll'"
    )
  end)
end)

local function source(body)
  return 'local gait = require "gait"\nreturn gait.ability {\n  start = "manual",\n'
    .. body
    .. "\n}\n"
end

--- A character with the ability in a file, and with a mod if its wrap is given.
local function from_file(folder, body, wrap)
  folder:write("scripts/abilities/move.lua", source(body))
  folder:write("extra/mod.json", '{ "name": "extra", "version": "1.0.0" }')
  local format = 'return require("gait").mod { wrap = { ["abilities/move"] = {\n%s\n} } }'
  folder:write("extra/mod.lua", format:format(wrap or ""))
  local mods = wrap and { folder.path .. "/extra" }
  local world = spec.world { scripts = { folder.path .. "/scripts" }, mods = mods }
  return spec.character({ abilities = { "move" } }, world)
end

describe("a reload in the middle of a phase", function()
  local function reloaded(before, after)
    local folder <close> = spec.folder()
    local hero, world = from_file(folder, before)
    hero:start "move"
    spec.step(hero, 4)
    folder:write("scripts/abilities/move.lua", source(after))
    assert(world:reload())
    return hero
  end
  local A_B =
    'phases = { { "a", duration = 0.05 }, { "b", duration = 0.1, motor = { speed = 9 } } }'

  it("keeps the phase and its time, wherever it now stands", function()
    local hero = reloaded(
      A_B,
      'phases = { { "new" }, { "x" }, { "b", duration = 0.05, motor = { speed = 7 } }, { "a" } }'
    )
    assert.equal(7, hero.motor.speed)
    assert.equal("baa", timeline(hero, 3))
  end)

  it("stops the ability if the phase has gone, unless `resume` names another", function()
    local hero = reloaded(A_B, 'phases = { { "a" } }')
    assert.equal(".", timeline(hero, 1))
    assert.is_false(hero:active "move")
    assert.not_equal(9, hero.motor.speed)
    hero = reloaded(
      A_B,
      'resume = function() return "c" end, phases = { { "a" }, { "c", on_start = error } }'
    )
    assert.equal("cc", timeline(hero, 2))
  end)

  it("carries on when the ability gains its first phases, or loses them all", function()
    assert.equal("aaab", timeline(reloaded("", A_B), 4))
    local hero = reloaded(A_B, "")
    assert.equal("..", timeline(hero, 2))
    assert.is_true(hero:active "move")
    assert.not_equal(9, hero.motor.speed)
  end)
end)

describe("a mistake in phases", function()
  -- stylua: ignore
  local CASES = {
    { '{ "b", duraton = 1 }', "unknown key 'duraton' in the phase 'b'; did you mean 'duration'?" },
    { '{ "b", duration = -1 }', "'duration' in the phase 'b' must be" },
    { '{ "b", duration = "wind" }', "the duration of the phase 'b' must be a number, or name a parameter" },
    { '{ "b", next = "frist" }', "unknown phase 'frist'; did you mean 'first'?" },
    { '{ "b", motor = { speed = "fast" } }', "'speed' in motor must be" },
    { '{ "b", play = 3 }', "'play' in the phase 'b' must be" },
    { '{ "b", play = { "roll", fad = 1 } }', "unknown key 'fad' in play; did you mean 'fade'?" },
    { '{ "first" }', "two phases are named 'first'" },
    { '{ "b c" }', "each of phases is" },
    { '{ "b", duration = 0 }, { "c", duration = 0, next = "b" }', "a cycle of phases takes no time: b, c, and then b" },
    { '{ "b", update = function() return "frist" end }', "unknown phase 'frist' in move; did you mean 'first'?" },
    { '{ "b", on_start = function() return "b" end }', "the phase 'b' is in a cycle of phases that take no time" },
    { '{ "b", on_start = function(self, hero) hero:set_phase(self, "b") end }', "an endless chain of phases" },
    { '{ "b", on_start = function(self, hero) hero:set_phase(self, "q") end }', "unknown phase 'q' in move" },
  }
  for _, case in ipairs(CASES) do
    it("is told with its file and line: " .. case[2], function()
      local folder <close> = spec.folder()
      local hero
      fails(function()
        hero = from_file(
          folder,
          'phases = {\n{ "first", duration = 0.01, motor = { speed = 1 } },\n' .. case[1] .. "\n}"
        )
        hero:start "move"
        spec.step(hero, 3)
      end, "move.lua:6: " .. case[2], 1, true)
      assert.is_falsy(hero and hero:active "move")
    end)
  end
end)

describe("a mod", function()
  local A_B =
    'phases = { { "a", duration = 0.05, motor = { speed = 9 } }, { "b", duration = 0.05 } }'
  local function modded(wrap)
    local folder <close> = spec.folder()
    local hero = from_file(folder, A_B, wrap)
    hero:start "move"
    return hero
  end

  it("wraps a phase's callback", function()
    local hero =
      modded 'phases = { a = { update = function(original, ...) return original(...) or "b" end } }'
    assert.equal("bbb.", timeline(hero, 4))
  end)

  it("adds a phase, and replaces one", function()
    local hero =
      modded 'phases = { { "x", after = "a", duration = 0.03 }, { "a", duration = 0.03 } }'
    assert.not_equal(9, hero.motor.speed)
    assert.equal("axxbbb.", timeline(hero, 7))
  end)

  it("is told of a phase that the ability does not have", function()
    for wrap, message in pairs {
      ["phases = { c = { update = print } }"] = "unknown phase 'c'",
      ['phases = { { "x", before = "c" } }'] = "unknown phase 'c'",
      ['phases = { { "x" } }'] = "say where the new phase 'x' goes",
    } do
      fails(function() modded(wrap) end, "mod.lua:2: " .. message, 1, true)
    end
  end)
end)
