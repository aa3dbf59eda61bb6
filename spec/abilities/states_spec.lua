local fails = require "spec.fails"
local gait = require "gait"
local spec = require "gait.spec"

local function stateful(more_abilities)
  local hero, world = spec.character {
    movement = "rpg",
    abilities = { "jump", table.unpack(more_abilities or {}) },
    states = {
      { "stunned", blocks = "haste", abilities = { jump = { enabled = false } } },
      { "mud", motor = { speed = 2.1 }, abilities = { jump = { height = 0.3 } } },
      {
        "haste",
        motor = { speed = 7, acceleration = 90 },
        movement = { turn_multiplier = 3 },
        view = { field_of_view = 80 },
      },
    },
  }
  world:camera { character = hero }
  return hero, world
end

local function values_of(hero)
  return {
    hero.motor.speed,
    hero.motor.acceleration,
    hero.movement.turn_multiplier,
    hero:ability("jump").height,
    hero.camera.view.field_of_view,
  }
end

describe("a state", function()
  it("overrides the motor, the movement type, abilities and the view", function()
    local hero = stateful()
    hero:set_state("haste", true)
    spec.hold(hero, { forward = 1 }, 1)
    assert.has_speed(hero, 7)
    assert.same({ 7, 90, 3, 1.2, 80 }, values_of(hero))
    spec.hold(hero, { turn = 1 }, 0.5)
    assert.is_facing(hero, 90)
  end)

  it("wins over later ones, and is undone exactly in any order", function()
    for _, order in ipairs { { "mud", "haste" }, { "haste", "mud" } } do
      for _, undone in ipairs { { 1, 2 }, { 2, 1 } } do
        local hero = stateful()
        hero.motor.speed = 3.3
        local before = values_of(hero)
        hero:set_state(order[1], true)
        hero:set_state(order[2], true)
        assert.same({ 2.1, 90, 3, 0.3, 80 }, values_of(hero))
        hero:set_state(order[undone[1]], false)
        hero:set_state(order[undone[2]], false)
        assert.same(before, values_of(hero))
      end
    end
  end)

  it("can block another, and disable an active ability", function()
    local hero = stateful()
    hero:set_state("haste", true)
    hero:start "jump"
    hero:set_state("stunned", true)
    assert.is_false(hero:in_state "haste")
    assert.is_not_active(hero, "jump")
    hero:set_state("stunned", false)
    assert.equal(7, hero.motor.speed)
  end)

  it("is on while a script, an ability or a trigger wants it", function()
    local wade =
      gait.ability { name = "wade", start = "hold", action = "crouch", sets_state = "mud" }
    local hero, world = stateful { wade }
    local bog = world:box { size = { 4, 4, 4 }, trigger = true, state = "mud" }
    spec.wait(hero)
    assert.equal(2.1, hero.motor.speed)
    spec.hold(hero, { crouch = true })
    bog:remove()
    spec.step(hero)
    assert.equal(2.1, hero.motor.speed)
    hero:set_state("mud", true)
    spec.wait(hero)
    assert.equal(2.1, hero.motor.speed)
    hero:set_state("mud", false)
    assert.equal(4, hero.motor.speed)
  end)

  it("follows a trigger whose state is changed while the character is in it", function()
    local hero, world = stateful()
    local bog = world:box { size = { 4, 4, 4 }, trigger = true, state = "mud" }
    spec.wait(hero)
    bog.state = "haste"
    assert.equal(7, hero.motor.speed)
  end)

  it("reaches a movement type that is switched to while it is on", function()
    local hero = stateful()
    hero:set_movement "adventure"
    hero:set_state("haste", true)
    hero:set_movement "rpg"
    assert.equal(3, hero.movement.turn_multiplier)
  end)

  it("has to be declared, with parameters that exist", function()
    fails(function() stateful():set_state("mudd", true) end, "unknown state 'mudd'.*mud")
    fails(function() spec.character { states = { { "a", motor = { sped = 1 } } } } end, "speed")
  end)
end)
