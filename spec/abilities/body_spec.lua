local gait = require "gait"
local spec = require "gait.spec"

local JUMP, RUN = { jump = true }, { forward = 1 }

local function jumper(settings, where)
  settings[1] = "jump"
  return spec.character({ abilities = { settings, "fall" } }, where)
end

--- Holds the button for a time, and gives the greatest height and the time in the air.
local function leap(hero, held)
  local start, top, rate = hero.position.y, 0, hero.world.tick_rate
  hero:set_input(JUMP)
  local ticks = spec.step(hero, 5 * rate, function(tick)
    top = math.max(top, hero.position.y - start)
    if tick >= held * rate then hero:set_input("jump", false) end
    return hero.grounded
  end)
  hero:set_input("jump", false)
  return top, ticks / rate
end

describe("Jump", function()
  it("rises 1.2 m when held, at any tick rate and under any gravity", function()
    for _, tick_rate in ipairs { 30, 60, 240 } do
      assert.near(1.2, leap(jumper({}, { tick_rate = tick_rate }), 2), 0.005)
    end
    assert.near(1.2, leap(jumper({}, { gravity = 3 }), 2), 0.005)
  end)

  it("rises less when tapped, but in full when a script starts it", function()
    assert.near(0.45, leap(jumper {}, 0), 0.05)
    local hero = jumper {}
    hero:start "jump"
    spec.wait(hero, 0.5)
    assert.near(1.2, hero.position.y, 0.01)
  end)

  it("hands over to Fall at the top, even of a hop", function()
    local hero = jumper {}
    local log, landings = spec.events(hero, "ability_active"), spec.events(hero, "landed")
    leap(hero, 0)
    assert.same({ { "jump", true }, { "jump", false }, { "fall", true }, { "fall", false } }, log)
    assert.equal(1, #landings)
    assert.equal(1, hero.gravity_scale)
  end)

  it("still jumps just after a ledge, and no later", function()
    for late, jumps in pairs { [0.1] = true, [0.15] = false } do
      local hero = jumper({}, "ledge")
      spec.hold_until(hero, RUN, function() return not hero.grounded end)
      spec.hold(hero, RUN, late - 1 / 60)
      spec.hold(hero, JUMP)
      assert.equal(jumps, hero:active "jump")
    end
  end)

  it("remembers a press from just before a landing, and no earlier", function()
    for early, jumps in pairs { [0.1] = true, [0.25] = false } do
      local hero = jumper {}
      spec.hold(hero, JUMP, 1 - early)
      spec.wait(hero)
      spec.hold(hero, JUMP, 0.4)
      assert.equal(jumps, not hero.grounded)
    end
  end)

  it("has as many more in the air as it is given, and has them back on landing", function()
    for air_jumps = 0, 2 do
      local hero = jumper { air_jumps = air_jumps, buffer = 0 }
      for _ = 1, 2 do
        local made = 0
        for _ = 1, 4 do
          spec.hold(hero, JUMP)
          if hero.vertical_speed > 4.5 then made = made + 1 end
          spec.wait(hero, 0.1)
        end
        assert.equal(air_jumps + 1, made)
        spec.wait(hero, 2)
      end
    end
  end)

  it("can hang at the top, and fall faster", function()
    local _, plain = leap(jumper {}, 2)
    local _, hanging = leap(jumper { apex_gravity = 0.5 }, 2)
    assert.near(plain + 2 / 9.81, hanging, 0.04)
    local hero = jumper { fall_gravity = 4 }
    local landings = spec.events(hero, "landed")
    local top, heavy = leap(hero, 2)
    assert.near(1.2, top, 0.005)
    assert.near(plain * 0.75, heavy, 0.03)
    assert.near(9.7, landings[1][1], 0.4)
    assert.equal(1, hero.gravity_scale)
  end)

  it("makes no garbage in the air", function()
    local hero, world = jumper { height = 20 }
    spec.hold(hero, JUMP, 0.1)
    assert.equal(0, spec.garbage(world, 200))
  end)
end)

describe("Fall", function()
  it("is active in a real drop, and reports the landing speed", function()
    local hero = jumper({}, "ledge")
    local landings = spec.events(hero, "landed")
    spec.hold_until(hero, RUN, function() return hero.position.y < -1 end)
    assert.is_animating(hero, 2)
    spec.hold_until(hero, RUN, function() return hero.grounded end)
    assert.is_animating(hero, 0)
    assert.near(math.sqrt(2 * 9.81 * 5), landings[1][1], 0.3)
  end)

  it("is not started by stairs or a low kerb", function()
    for _, where in ipairs { { "stairs", rise = 0.3 }, { "ledge", drop = 0.55 } } do
      local hero = jumper({}, where)
      local log = spec.events(hero, "ability_active")
      spec.hold(hero, RUN, 2)
      spec.hold(hero, { forward = -2 }, 2)
      assert.same({}, log)
    end
  end)
end)

describe("Speed Change", function()
  it("multiplies the input while its button is held, beside other abilities", function()
    local hero = spec.character { abilities = { "jump", "speed_change" } }
    spec.hold(hero, { forward = 1, sprint = true }, 1)
    assert.has_speed(hero, 8)
    spec.hold(hero, { forward = 1, sprint = true, jump = true })
    assert.has_input(hero, 0, 2)
    spec.hold(hero, RUN)
    assert.has_input(hero, 0, 1)
  end)
end)

describe("Height Change", function()
  it("crouches while its button is held, and does not sprint", function()
    local hero = spec.character { abilities = { "speed_change", "height_change" } }
    spec.hold(hero, { forward = 1, sprint = true })
    spec.hold(hero, { forward = 1, sprint = true, crouch = true }, 0.5)
    assert.near(1, hero.height, 1e-6)
    assert.has_input(hero, 0, 0.5)
    assert.is_animating(hero, 3)
    assert.equal(1, hero.animator.height)
    spec.wait(hero)
    assert.near(1.8, hero.height, 1e-6)
    assert.equal(0, hero.animator.height)
  end)

  it("stands up only where there is room", function()
    local hero, world = spec.character { abilities = { "height_change" } }
    world:box { center = { 0, 2.1, -3.5 }, size = { 4, 1.8, 3 } }
    spec.hold_until(
      hero,
      { forward = 1, crouch = true },
      function() return hero.position.z < -3 end
    )
    assert.same({ false, "there is no room to stand" }, { hero:stop "height_change" })
    spec.hold_until(hero, RUN, function() return hero.height > 1.1 end)
    assert.near(-5.42, hero.position.z, 0.08)
    assert.near(0, hero.position.y, 0.01)
  end)

  it("makes no garbage", function()
    local hero, world = spec.character { abilities = { "height_change" } }
    spec.hold(hero, { forward = 1, crouch = true }, 0.1)
    assert.equal(0, spec.garbage(world))
  end)
end)

describe("Die and Revive", function()
  for _, list in ipairs { { "die", "revive", "jump" }, { "revive", "jump", "die" } } do
    it("kill and bring back a character, listed as " .. table.concat(list, ", "), function()
      local hero = spec.character { movement = "adventure", abilities = list }
      assert.same({ false, "not dead" }, { hero:start "revive" })
      spec.hold(hero, JUMP, 0.1)
      assert.is_true(hero:start "die")
      spec.hold(hero, { horizontal = 1 }, 2)
      assert.is_true(hero.dead)
      assert.is_animating(hero, 4)
      assert.is_at(hero, { 0, 0, 0 })
      assert.is_facing(hero, 0)

      assert.is_true(hero:start "revive")
      spec.step(hero, 30)
      assert.is_false(hero.dead)
      assert.is_animating(hero, 5)
      assert.has_speed(hero, 0)
      hero:emit "revive_complete"
      spec.step(hero, 60)
      assert.has_speed(hero, 4)
    end)
  end

  it("follow the character's dead field, even in mid revival", function()
    local hero = spec.character { abilities = { "revive", "die" } }
    hero.dead = true
    hero:start "revive"
    hero.dead = true
    assert.is_animating(hero, 4)
    hero.dead = false
    assert.is_animating(hero, 0)
  end)

  it("can revive by itself after a delay, and get up without an animator", function()
    local hero =
      spec.character { abilities = { "die", { "revive", start = "automatic", delay = 2 } } }
    hero.dead = true
    assert.near(2, spec.hold_until(hero, {}, function() return not hero.dead end), 0.02)
    assert.near(3, spec.hold_until(hero, {}, function() return not hero:active "revive" end), 0.02)
  end)
end)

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
