local fails = require "spec.fails"
local gait = require "gait"
local spec = require "gait.spec"

describe("a pure input", function()
  local calls, hero

  local function input(self, character, x, y)
    calls = calls + 1
    return x, character.facing_look and 0 or y * self.scale
  end

  local function spawn(callback)
    local movement = gait.movement { name = "scaled", params = { scale = 0.5 }, input = callback }
    calls = 0
    hero = spec.character { movement = movement, abilities = { "aim" } }
    calls = 0
    spec.hold(hero, { forward = 1 }, 1)
  end

  before_each(function() spawn(gait.pure(input)) end)

  it("is called again only when the stick moves", function()
    assert.has_input(hero, 0, 0.5)
    assert.are.equal(1, calls)
    spec.hold(hero, { forward = -1 }, 1)
    assert.has_input(hero, 0, -0.5)
    assert.are.equal(2, calls)
  end)

  it("follows a change of parameter on the next tick", function()
    hero.movement.scale = 0.25
    spec.hold(hero, { forward = 1 })
    assert.has_input(hero, 0, 0.25)
  end)

  it("follows facing_look", function()
    spec.hold(hero, { forward = 1, aim = true }, 0.1)
    assert.has_input(hero, 0, 0)
    spec.hold(hero, { forward = 1, aim = false }, 0.1)
    assert.has_input(hero, 0, 0.5)
  end)

  it("does not keep what an ability has made of its answer", function()
    hero:set_abilities { "speed_change" }
    spec.hold(hero, { forward = 1, sprint = true }, 0.1)
    assert.has_input(hero, 0, 1)
  end)

  it("makes no promise for a function that calls it", function()
    spawn(function(...) return input(...) end)
    assert.are.equal(60, calls)
  end)

  it("has to be a function", function()
    fails(function() gait.pure(3) end, "gait.pure takes a function, not 3")
  end)
end)
