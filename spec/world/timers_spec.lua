local fails = require "spec.fails"
local gait = require "gait"
local spec = require "gait.spec"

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
