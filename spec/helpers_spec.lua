local gait = require "gait"
local spec = require "gait.spec"

local function failure_of(assertion, ...)
  local passed, failure = pcall(assertion, ...)
  assert.is_false(passed)
  return type(failure) == "table" and failure.message or failure
end

describe("the spec helpers", function()
  it("are also a field of the module", function() assert.equal(spec, gait.spec) end)

  it("hold input for a time, and let go of what the next hold leaves out", function()
    local hero, world = spec.character()
    spec.hold(hero, { forward = 1 }, 1)
    assert.equal(61, world.tick)
    assert.has_speed(hero, 4)
    spec.hold(hero, { horizontal = 1 })
    assert.has_input(hero, 1, 0)
  end)

  it("hold keys through an input map", function()
    local hero = spec.character { input_map = "default" }
    spec.hold(hero, { ["key:w"] = true }, 0.1)
    assert.has_input(hero, 0, 1)
    spec.wait(hero)
    assert.has_input(hero, 0, 0)
  end)

  for ground, height in pairs { flat = 0, stairs = 2, ledge = -5, wall = 0 } do
    it("stand a character on the level before the " .. ground, function()
      local hero = spec.character({}, { ground, tick_rate = 30 })
      assert.is_grounded(hero)
      assert.is_at(hero, { 0, 0, 0 })
      spec.hold(hero, { forward = 1 }, 3)
      assert.near(height, hero.position.y, 0.01)
    end)
  end

  it("build slopes that go up or down", function()
    for _, degrees in ipairs { 30, -30 } do
      local hero = spec.character({}, { "slope", degrees = degrees })
      spec.hold(hero, { forward = 1 }, 2)
      assert.near(math.sin(math.rad(degrees)), hero.ground_normal.z, 1e-4)
    end
  end)

  it("show the last ticks when an assertion fails", function()
    local hero = spec.character { name = "hero", abilities = { "speed_change" } }
    spec.hold(hero, { forward = 1, sprint = true }, 1)
    local message = failure_of(function() assert.is_facing(hero, 90) end)
    assert.matches(
      "Expected hero to face within 0.5° of 90, but its yaw is 0.00.",
      message,
      1,
      true
    )
    assert.matches("\n +60 .- 8%.00 +0%.00 +2%.00 +yes +speed_change\n +61 ", message)
    message = failure_of(function() assert.is_not_active(hero, "speed_change") end)
    assert.matches("not to have speed_change active, but .* a hold of 'sprint'", message)
  end)

  it("fail each assertion that does not hold", function()
    local hero = spec.character { abilities = { "jump" } }
    failure_of(function() assert.is_at(hero, { 0, 0, 1 }) end)
    failure_of(function() assert.has_up(hero, { 0, 1, 0.1 }) end)
    failure_of(function() assert.has_speed(hero, 1) end)
    failure_of(function() assert.has_input(hero, 0, 1) end)
    failure_of(function() assert.is_not_grounded(hero) end)
    failure_of(function() assert.is_animating(hero, 1) end)
    assert.matches("jump", failure_of(function() assert.is_not_active(hero, "jumq") end))
  end)

  it("give up on what never happens", function()
    local hero = spec.character()
    local message = failure_of(spec.hold_until, hero, {}, function() return hero.speed > 1 end, 0.5)
    assert.matches("did not happen within 0.5 s", message, 1, true)
  end)

  it("measure garbage", function()
    local litter = gait.ability { name = "litter", update = function() return {} end }
    assert.equal(0, spec.garbage(select(2, spec.character())))
    assert.is_true(spec.garbage(select(2, spec.character { abilities = { litter } })) > 0)
  end)
end)
