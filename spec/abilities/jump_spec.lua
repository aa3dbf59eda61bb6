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
