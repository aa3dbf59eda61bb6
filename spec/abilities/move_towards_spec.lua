local data = require "gait.data"
local shipped = require "spec.shipped"
local spec = require "gait.spec"

--- Sends a character off, and gives "arrived" or the reason that it gave up, and the seconds taken.
local function travel(hero, settings, input)
  local mover, outcome = hero:ability "move_towards", nil
  data.merge(mover, settings)
  hero:on("arrived", function() outcome = "arrived" end)
  hero:on("gave_up", function(reason) outcome = reason end)
  assert(hero:start(mover))
  local seconds = spec.hold_until(hero, input or {}, function() return outcome end, 20)
  assert.is_not_active(hero, "move_towards")
  return outcome, seconds
end

local function walker(where, movement)
  return spec.character({ movement = movement, abilities = { "fall", "move_towards" } }, where)
end

describe("Move Towards", function()
  for _, movement in ipairs(shipped "movement") do
    it("reaches a place and a facing under " .. movement .. ", whatever the stick says", function()
      local hero = walker("flat", movement)
      local outcome, seconds = travel(
        hero,
        { destination = { 3, 0, 4 }, yaw = -60 },
        { horizontal = -1 }
      )
      assert.equal("arrived", outcome)
      assert.is_true(seconds < 2.5)
      assert.is_at(hero, { 3, 0, 4 }, 0.035)
      assert.is_facing(hero, -60)
    end)
  end

  it("stops without overshooting, at any tick rate", function()
    for _, tick_rate in ipairs { 30, 60, 240 } do
      local hero = walker { tick_rate = tick_rate }
      assert.equal("arrived", travel(hero, { destination = { 0, 0, -6 }, pace = 2 }))
      spec.wait(hero, 1)
      assert.is_at(hero, { 0, 0, -6 }, 0.035)
    end
  end)

  it("brings the horse there, though it cannot sidestep", function()
    for _, place in ipairs { { 5, 0, 0 }, { 0, 0, 4 }, { -0.5, 0, -0.2 } } do
      local horse = spec.character { "horse", rig = false, add_abilities = { "move_towards" } }
      assert.equal("arrived", travel(horse, { destination = place, yaw = 90 }))
      assert.is_at(horse, place, 0.05)
      assert.is_facing(horse, 90)
    end
  end)

  it("goes round a corner, up stairs and off a ledge by waypoints", function()
    local hero, world = walker "stairs"
    world:box { center = { 0, 1, -1 }, size = { 3, 2, 0.2 } }
    local waypoints = { { 3, 0, 0 }, { 3, 2, -7 } }
    assert.equal("arrived", travel(hero, { waypoints = waypoints, destination = { 0, 2, -7 } }))
    assert.is_at(hero, { 0, 2, -7 }, 0.035)
    assert.equal("arrived", travel(walker "ledge", { waypoints = { { 0, -5, -8 } } }))
  end)

  it("gives up with a reason", function()
    local outcome, seconds = travel(walker "wall", { destination = { 0, 0, -9 } })
    assert.equal("the way is blocked", outcome)
    assert.near(1.5, seconds, 0.2)
    assert.equal("the way is blocked", travel(walker(), { destination = { 0, 6, -2 } }))
    assert.matches("nowhere to go", walker():why "move_towards")
  end)

  it("says when it is interrupted, and makes no garbage until then", function()
    local hero, world = walker()
    local log = spec.events(hero, "gave_up")
    hero:ability("move_towards").destination = { 50, 0, 0 }
    hero:start "move_towards"
    spec.wait(hero)
    assert.equal(0, spec.garbage(world))
    hero.dead = true
    assert.same({ { "it was interrupted" } }, log)
  end)
end)

describe("Interact", function()
  local hero, world, lever, log

  before_each(function()
    hero, world = spec.character { "humanoid", rig = false }
    local surface = { stand_at = { 1, 0, -1 }, yaw = 90 }
    lever = world:sphere { radius = 2, trigger = true, layer = "interactable", surface = surface }
    log = spec.events(hero, "interacted")
    spec.step(hero)
  end)

  it("walks to the spot, and only then plays its animation", function()
    spec.press(hero, "interact")
    assert.is_animating(hero, 0)
    spec.hold_until(hero, { forward = -1 }, function() return log[1] end)
    assert.equal(lever, log[1][1])
    assert.is_animating(hero, 9)
    spec.step(hero, 60)
    assert.is_at(hero, { 1, 0, -1 }, 0.035)
    assert.is_facing(hero, 90)
    spec.step(hero, 30)
    assert.is_not_active(hero, "interact")
  end)

  it("acts on the spot where there is none to walk to, until its animation's event", function()
    lever.surface = nil
    spec.press(hero, "interact")
    assert.equal(1, #log)
    hero:emit "interact_complete"
    assert.is_not_active(hero, "interact")
  end)

  it("does nothing if the way is blocked", function()
    world:box { center = { 1, 1, -1 }, size = { 0.5, 2, 0.5 } }
    spec.press(hero, "interact")
    spec.hold_until(hero, {}, function() return not hero:active "interact" end)
    assert.same({}, log)
  end)

  it("stops walking when it is interrupted", function()
    spec.press(hero, "interact")
    spec.press(hero, "jump")
    assert.is_not_active(hero, "move_towards")
  end)

  it("needs something in reach", function()
    hero:teleport { 9, 0, 0 }
    spec.wait(hero, 0.1)
    assert.matches("not inside a trigger", hero:why "interact")
  end)
end)
