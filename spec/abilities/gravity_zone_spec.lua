local gait = require "gait"
local spec = require "gait.spec"

local RUN = { forward = 1 }

describe("Align To Gravity Zone", function()
  local function zone(world, center, radius, surface)
    local options = { center = center, radius = radius, surface = surface }
    options.trigger, options.layer = true, "gravity"
    return world:sphere(options)
  end

  local function drifter(world)
    return spec.character({ abilities = { "align_to_ground", "align_to_gravity_zone" } }, world)
  end

  it("walks right round a planet, and makes no garbage", function()
    local world = spec.world "planet"
    zone(world, { 0, -10, 0 }, 15)
    local hero = drifter(world)
    spec.hold(hero, RUN, math.pi * 10 / 4, function() assert.is_grounded(hero) end)
    assert.is_at(hero, { 0, -20, 0 }, 1)
    assert.equal(0, spec.garbage(world))
    spec.wait(hero, 2)
    assert.has_up(hero, hero.position - { 0, -10, 0 }, 0.1)
  end)

  it("adds up zones by their weights, and takes no notice of other triggers", function()
    local world = spec.world "empty"
    zone(world, { 0, 0, 0 }, 50, { pull = { 5, 0, 0 }, weight = 3 })
    zone(world, { 0, 0, 40 }, 50, { pull = "away", weight = 4 })
    zone(world, { 0, 10, 0 }, 50, { fade = 10 * 4 / 3, weight = 4 })
    world:sphere { center = { 9, 0, 0 }, radius = 50, trigger = true }
    local hero = drifter(world)
    spec.wait(hero)
    assert.near(0, hero.gravity_direction:angle { 3, 1, -4 }, 0.05)
  end)

  it("keeps gravity as it was where the pulls cancel", function()
    local world = spec.world()
    zone(world, { 0, 0, 0 }, 9, { pull = gait.vec(1, 0, 0) })
    zone(world, { 0, 0, 0 }, 9, { pull = { -1, 0, 0 } })
    local hero = drifter(world)
    spec.wait(hero, 1)
    assert.is_at(hero, { 0, 0, 0 })
  end)

  it("holds Align To Ground off until the zone lets go, and then gives gravity back", function()
    local world = spec.world()
    local tilted = zone(world, { 0, 0, 0 }, 9, { pull = { 0.3, -1, 0 } })
    local hero = drifter(world)
    spec.wait(hero, 2)
    assert.has_up(hero, { -0.3, 1, 0 }, 0.1)
    assert.matches("blocked by align_to_gravity_zone", hero:why "align_to_ground")
    tilted:remove()
    spec.wait(hero, 2)
    assert.is_active(hero, "align_to_ground")
    hero:ability("align_to_ground").enabled = false
    assert.equal(gait.vec(0, -1, 0), hero.gravity_direction)
  end)

  it("names a pull that it does not know", function()
    local world = spec.world()
    zone(world, { 0, 0, 0 }, 9, { pull = "towards" })
    assert.error_matches(function() spec.wait((drifter(world))) end, "or a direction, not towards")
  end)
end)
