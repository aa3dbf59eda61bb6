local fails = require "spec.fails"
local gait = require "gait"
local spec = require "gait.spec"

describe("events", function()
  it("reach the character's scripts and then observers, in the order sent", function()
    local log = {}
    local bell = gait.ability {
      name = "bell",
      start = "manual",
      events = {
        ring = function(_, character, times)
          log[#log + 1] = "script " .. times
          if times == 1 then character:emit("ring", 2) end
        end,
      },
    }
    local hero, world = spec.character { abilities = { bell } }
    hero:on("ring", function(times) log[#log + 1] = "observer " .. times end)
    world:on(
      "ring",
      function(character, times) log[#log + 1] = character == hero and "world " .. times end
    )
    hero:emit("ring", 1)
    assert.same({ "script 1", "observer 1", "world 1", "script 2", "observer 2", "world 2" }, log)
  end)

  it("stop reaching an observer that has cancelled", function()
    local hero, heard = spec.character {}, 0
    local cancel = hero:on("ping", function() heard = heard + 1 end)
    hero:emit "ping"
    cancel()
    hero:emit "ping"
    assert.equal(1, heard)
  end)

  it("tell of each take-off and landing once", function()
    local hero = spec.character {}
    local log = spec.events(hero, "grounded")
    hero:impulse { 0, 3, 0 }
    spec.wait(hero, 2)
    assert.same({ { false }, { true } }, log)
  end)

  it("are cut off, and named, when they cause each other without end", function()
    local echo = gait.ability {
      name = "echo",
      events = {
        shout = function(_, character)
          character:emit "shout"
          character:emit "shout"
        end,
      },
    }
    local hero = spec.character { abilities = { echo } }
    fails(
      function() hero:emit "shout" end,
      "events_spec.lua:%d+: an endless chain of events was cut off at 'shout'"
    )
    assert.has_no.errors(function() hero.world:step() end)
  end)
end)

describe("a trigger", function()
  local function watch(character)
    local log = {}
    character:on(
      "trigger_enter",
      function(body) log[#log + 1] = "enter " .. tostring(body.removed or body.name) end
    )
    character:on(
      "trigger_exit",
      function(body) log[#log + 1] = "exit " .. tostring(body.removed or body.name) end
    )
    return log
  end

  it("is entered and left once, and does not block", function()
    local hero, world = spec.character {}
    local gate = world:box {
      name = "gate",
      center = { 0, 1, -2 },
      size = { 2, 2, 1 },
      trigger = true,
      layer = "gate",
    }
    local log = watch(hero)
    spec.hold(hero, { forward = 1 }, 0.55)
    assert.is_true(hero:inside "gate")
    assert.equal(gate, hero:trigger(1))
    spec.hold(hero, { forward = 1 }, 1)
    assert.is_false(hero:inside "gate")
    assert.same({ "enter gate", "exit gate" }, log)
  end)

  it("cannot be skipped at 300 m/s, though a teleport goes past it", function()
    local hero, world = spec.character {}
    world:box { name = "wire", center = { 0, 1, -2 }, size = { 2, 2, 0.01 }, trigger = true }
    local log = watch(hero)
    hero.velocity = { 0, 0, -300 }
    world:step()
    hero:teleport { 0, 0, 0 }
    world:step()
    assert.same({ "enter wire", "exit wire" }, log)
  end)

  it("is entered once by a body of several capsules", function()
    local horse, world = spec.character { "horse" }
    world:box { name = "gate", center = { 0, 1, -4 }, size = { 4, 4, 2 }, trigger = true }
    local log = watch(horse)
    spec.hold(horse, { forward = 1 }, 3)
    assert.same({ "enter gate", "exit gate" }, log)
  end)

  it("is left when it is removed", function()
    local hero, world = spec.character {}
    local cloud = world:sphere { name = "cloud", radius = 3, trigger = true }
    local log = watch(hero)
    world:step()
    cloud:remove()
    world:step(2)
    assert.same({ "enter cloud", "exit true" }, log)
  end)
end)

describe("a timer", function()
  local clock = gait.ability {
    name = "clock",
    state = { rings = 0 },
    timers = { ring = function(self) self.rings = self.rings + 1 end },
  }

  it("fires once, on the tick on which its time is up", function()
    local hero, world = spec.character { abilities = { clock } }
    local self = hero:ability "clock"
    gait.after(self, 0.2, "ring")
    world:step(11)
    assert.equal(0, self.rings)
    world:step()
    assert.equal(1, self.rings)
    world:step(60)
    assert.equal(1, self.rings)
  end)

  it("repeats without drift until it is cancelled, and goes back with a restore", function()
    local hero, world = spec.character { abilities = { clock } }
    local self = hero:ability "clock"
    gait.every(self, 0.07, "ring")
    local start = world:snapshot()
    world:step(420)
    assert.equal(100, self.rings)
    gait.cancel(self, "ring")
    world:step(60)
    assert.equal(100, self.rings)
    world:restore(start)
    world:step(42)
    assert.equal(10, self.rings)
  end)

  it("has to be declared", function()
    local hero = spec.character { abilities = { clock } }
    fails(function() gait.after(hero:ability "clock", 1, "rnig") end, "did you mean 'ring'")
  end)

  it("does not fire once another in the same tick has switched its script away", function()
    local fired = {}
    local function switch(name)
      return function(_, character)
        fired[#fired + 1] = name
        character:set_movement "adventure"
      end
    end
    local movement = gait.movement { name = "brief", timers = { a = switch "a", b = switch "b" } }
    local hero, world = spec.character { movement = movement }
    gait.after(hero.movement, 0, "b")
    gait.after(hero.movement, 0, "a")
    world:step(2)
    assert.same({ "a" }, fired)
  end)

  it("that a script sets as it stops fires, unless its camera or character has gone", function()
    local rings = 0
    local view = gait.view {
      name = "parting",
      on_stop = function(self) gait.after(self, 0.05, "ring") end,
      timers = { ring = function() rings = rings + 1 end },
    }
    for _, removed in ipairs { "nothing", "camera", "character" } do
      local hero, world = spec.character {}
      local parts = { character = hero, camera = world:camera { view = view } }
      parts.camera:set_view "adventure"
      if parts[removed] then parts[removed]:remove() end
      world:step(10)
    end
    assert.equal(1, rings)
  end)
end)
