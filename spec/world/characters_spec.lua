local fails = require "spec.fails"
local gait = require "gait"
local spec = require "gait.spec"

local LYING = { { from = { 0, 0.2, -0.5 }, to = { 0, 0.2, 0.5 }, radius = 0.2 } }

describe("a character's shape", function()
  it("stays as set_capsules left it, though it was waiting for room to grow", function()
    local hero, world = spec.character { height = 0.8 }
    local roof = world:box { center = { 0, 1.5, 0 }, size = { 4, 1, 4 } }
    hero.height = 1.8
    assert.is_true(hero:set_capsules(LYING))
    roof:remove()
    world:step(2)
    assert.is_near(0.4, hero.height, 1e-6)
  end)
end)

describe("characters made from equal tables", function()
  it("change apart", function()
    local world = gait.world()
    local function spawn() return world:character { speed = 3, abilities = { "jump" } } end
    local one, other = spawn(), spawn()
    one.motor.speed = 5
    one:set_abilities { "fall" }
    world:restore(world:snapshot())
    assert.are.equal(3, other.motor.speed)
    assert.are.equal("jump", other.abilities[1].name)
  end)

  it("hold the handle that each was given, though a restore has given its id out again", function()
    local seek = gait.ability { name = "seek", params = { goal = { false, type = "body" } } }
    local world = gait.world()
    local empty, seekers = world:snapshot(), {}
    for round = 1, 2 do
      local goal = world:box { center = { round, 0, 0 } }
      seekers[round] = world:character { abilities = { { seek, goal = goal } } }
      assert.are.equal(goal, seekers[round]:ability("seek").goal)
      world:restore(empty)
    end
  end)
end)

describe("an ability that holds an animator parameter", function()
  it("is refused by name if a float cannot hold that", function()
    local ability = gait.ability { name = "wave", animator = { height = math.huge } }
    fails(
      function() gait.world({}):character { abilities = { ability } } end,
      "characters_spec.lua:%d+: each of 'animator' needs a name, and a finite number"
    )
  end)
end)
