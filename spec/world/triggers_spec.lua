local spec = require "gait.spec"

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
