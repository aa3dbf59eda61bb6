local furniture = require "lib.furniture"
local spec = require "gait.spec"
local yard = require "spec.physics.yard"

local function with_crate(mass, size, description, where)
  local hero = spec.character(description or { "humanoid" }, where)
  return hero,
    furniture.crate(hero.world, { at = { 0, 0, -0.6 - size / 2 }, size = size, mass = mass })
end

yard.describe(describe, pending, "push", function()
  it("leans into a heavy prop, at its own speed, until the stick is let go", function()
    local hero, crate = with_crate(40, 1.2)
    spec.hold(hero, { forward = 1 }, 1)
    spec.hold(hero, { forward = 1 }, 2, function() assert.is_active(hero, "push") end)
    assert.equal(crate, hero:ability("push").prop)
    assert.equal("push", (hero:playing()))
    assert.has_speed(hero, 1.5, 0.1)
    spec.wait(hero, 0.1)
    assert.is_false(hero:active "push")
  end)

  it("strains against one that is too heavy, and moves it with more strength", function()
    local hero, crate = with_crate(150, 1.2)
    spec.hold(hero, { forward = 1 }, 2)
    assert.is_active(hero, "push")
    assert.near(-1.2, crate.position.z, 0.005)
    spec.wait(hero, 0.1)
    hero:ability("push").strength = 3
    spec.hold(hero, { forward = 1 }, 2)
    assert.is_true(crate.position.z < -2.5)
  end)

  it("does not lean into a light prop or a wall", function()
    local hero = with_crate(10, 1)
    spec.hold(hero, { forward = 1 }, 1)
    assert.matches("light enough", hero:why "push")
    hero = spec.character({ "humanoid" }, "wall")
    spec.hold(hero, { forward = 1 }, 3)
    assert.matches("not pushing a prop", hero:why "push")
  end)
end)

local function assert_near(prop, position, tolerance)
  assert.near(0, (prop.position - position):length(), tolerance)
end

yard.describe(describe, pending, "carry", function()
  local function carrying(mass, where)
    local hero, crate = with_crate(mass, 0.5, nil, where)
    spec.hold(hero, { carry = true })
    spec.wait(hero, 1)
    assert.equal(crate, hero:ability("carry").prop)
    return hero, crate
  end

  local function assert_held(hero, crate, tolerance)
    assert.is_active(hero, "carry")
    assert_near(crate, hero.position + hero.forward * 0.66 + hero.up * 1.08, tolerance)
  end

  for _, mass in ipairs { 0.5, 10, 30 } do
    it(("keeps hold of %g kg through a run, a turn and a jump"):format(mass), function()
      local hero, crate = carrying(mass)
      assert_held(hero, crate, 0.03)
      assert.equal("carry", (hero:playing "upper_body"))
      assert.equal(80 + mass, hero.mass)
      spec.hold(hero, { forward = 1 }, 1.5)
      assert.has_speed(hero, 3, 0.05)
      assert_held(hero, crate, 0.1)
      spec.hold(hero, { forward = -1 }, 1.5)
      spec.hold(hero, { horizontal = 1, jump = true }, 1.5)
      spec.wait(hero, 1.5)
      assert_held(hero, crate, 0.03)
    end)
  end

  it("puts it down on a second press", function()
    local hero, crate = carrying(10)
    local dropped = spec.events(hero, "dropped")
    spec.hold(hero, { carry = true })
    spec.wait(hero, 2)
    assert.same({ { crate } }, dropped)
    assert_near(crate, { 0, 0.25, -0.66 }, 0.1)
    assert.equal(80, hero.mass)
  end)

  it("throws a light prop further than a heavy one", function()
    local distances = {}
    for index, mass in ipairs { 2, 25 } do
      local hero, crate = carrying(mass)
      local thrown = spec.events(hero, "thrown")
      spec.hold(hero, { use = true }, 0.1)
      assert.equal("throw", (hero:playing "upper_body"))
      spec.wait(hero, 3)
      assert.is_false(hero:active "carry" or hero:active "use")
      assert.equal(1, #thrown)
      distances[index] = -crate.position.z
    end
    assert.is_true(distances[1] > 8 and distances[2] > 2 and distances[2] < 5)
  end)

  it("is stopped by a wall that the prop meets", function()
    local hero, crate = carrying(10)
    hero.world:box { center = { 0, 2, -3 }, size = { 20, 4, 0.02 } }
    spec.hold(hero, { forward = 1 }, 3, function() assert.is_true(crate.position.z > -2.8) end)
    assert.is_active(hero, "carry")
    assert.near(-2.13, hero.position.z, 0.05)
  end)

  it("cannot lift the character that stands on the prop", function()
    local hero, crate = carrying(10)
    hero:teleport(crate.position + { 0, 0.26, 0 })
    for _ = 1, 10 do
      spec.hold(hero, { carry = true }, 0.1)
      spec.wait(hero, 0.1, function() assert.is_true(hero.position.y < 1.4) end)
    end
    assert.is_false(hero:active "carry")
    assert.is_true(hero.position.y < 0.6)
  end)

  it("keeps hold on a fast lift", function()
    local hero, crate = carrying(10)
    local lift = hero.world:box { center = { 0, -0.099, 0 }, size = { 4, 0.2, 4 }, moving = true }
    spec.wait(hero, 2, function() lift.velocity = lift.velocity + { 0.05, 0.05, 0 } end)
    spec.wait(hero, 1)
    assert_held(hero, crate, 0.05)
  end)

  it("lets go of a prop that is removed or left behind, and on dying", function()
    for _, lose in ipairs {
      function(_, crate) crate:remove() end,
      function(hero) hero:teleport { 20, 0, 0 } end,
      function(hero) hero:start "die" end,
    } do
      local hero, crate = carrying(10)
      lose(hero, crate)
      spec.wait(hero, 0.1)
      assert.is_false(hero:active "carry")
    end
  end)

  it("says why it cannot lift a prop", function()
    local function reason(hero)
      spec.hold(hero, { carry = true })
      assert.is_false(hero:active "carry")
      return hero:why "carry"
    end
    assert.matches("no prop within reach", reason(spec.character { "humanoid" }))
    assert.matches("too heavy: 200 kg, and it can lift 30", reason((with_crate(200, 0.5))))
    assert.matches("too large", reason((with_crate(10, 1.5))))
    local hero = with_crate(10, 0.5)
    hero.world:box { center = { 0, 1, -0.5 }, size = { 4, 2, 0.02 } }
    assert.matches("in the way", reason(hero))
  end)
end)
