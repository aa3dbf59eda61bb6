local data = require "gait.base.data"
local gait = require "gait"
local samples = require "spec.shapes.samples"
local spec = require "gait.spec"

local vec = gait.vec
local SHAPES = { "box", "sphere", "capsule", "cylinder" }

local function add(world, shape, keys)
  return world[shape](world, data.merge(samples.unit(shape), keys))
end

local function assert_clear(hero)
  local feet, up = hero.position, vec(0, 1, 0)
  local hit = hero.world:overlap_capsule(
    feet + up * hero.radius,
    feet + up * (hero.height - hero.radius),
    hero.radius - 1e-3
  )[1]
  assert(not hit, "it is inside a body, at " .. tostring(feet))
end

describe("a body's size", function()
  it("is set by its size, radius or height", function()
    local world = gait.world {}
    local box, ball, post = world:box {}, world:sphere {}, world:cylinder {}
    box.size, ball.radius, post.radius = { 1, 2, 3 }, 2, 3
    box.height, post.height = 5, 7
    assert.same({ vec(1, 5, 3), vec(4, 4, 4), vec(6, 7, 6) }, { box.size, ball.size, post.size })
    assert.near(3.5, samples.top(world, 2.9, 0), 1e-4)
    ball.size, post.size = { 1, 1, 1 }, { 2, 9, 2 }
    assert.same({ 0.5, 1, 9 }, { ball.radius, post.radius, post.height })
  end)

  it("is left as it was by a value that its shape cannot have", function()
    local world = gait.world {}
    local hull, field = add(world, "hull", {}), add(world, "heightfield", {})
    for _, case in ipairs {
      { world:box {}, "size", { 1, 0, 1 }, "above 0" },
      { world:box {}, "size", { 1, 0 / 0, 1 }, "size must be" },
      { world:box {}, "radius", 1, "no radius" },
      { world:sphere {}, "radius", -1, "radius must be" },
      { world:sphere {}, "height", 3, "its 'radius'" },
      { world:sphere {}, "size", { 1, 2, 1 }, "the same along each axis" },
      { world:cylinder {}, "size", { 1, 2, 3 }, "the same along x and z" },
      { world:cylinder {}, "size", { 1e-5, 2, 1e-5 }, "'radius' must be" },
      { world:capsule {}, "radius", 1.1, "includes its caps" },
      { hull, "size", { 1, 1, 1 }, "a hull's 'size' cannot be set" },
      { field, "height", 1, "a heightfield's 'height' cannot be set" },
    } do
      local body, key, value, cause = table.unpack(case)
      local before = world:hash()
      assert.error_matches(function() body[key] = value end, cause)
      assert.equal(before, world:hash())
    end
  end)

  it("is in hashes and snapshots, and a host is told to draw it again", function()
    local world = gait.world {}
    local body = world:capsule {}
    local before, hash, revision = world:snapshot(), world:hash(), world.revision
    body.height = 5
    assert.is_true(world:hash() ~= hash and world.revision > revision)
    local after = world:snapshot()
    revision = world.revision
    world:restore(before)
    assert.same({ 2, hash, true }, { body.height, world:hash(), world.revision > revision })
    assert.near(1, samples.top(world, 0, 0), 1e-4)
    world:restore(after)
    assert.near(2.5, samples.top(world, 0, 0), 1e-4)
  end)

  it("of a trigger decides who is inside it", function()
    local hero, world = spec.character { position = { 3, 0, 0 } }
    local zone = world:cylinder { trigger = true }
    local entries, exits = spec.events(hero, "trigger_enter"), spec.events(hero, "trigger_exit")
    for _, step in ipairs { { 2, 0, 0 }, { 4, 1, 0 }, { 1, 1, 1 } } do
      zone.radius = step[1]
      spec.wait(hero, 0.1)
      assert.same({ step[2], step[3] }, { #entries, #exits })
    end
  end)
end)

for _, shape in ipairs(SHAPES) do
  describe("a " .. shape .. " that changes size", function()
    local function resize(body, side) body.size = { side, side, side } end

    for _, moving in ipairs { false, true } do
      it(
        "keeps its rider on the ground, " .. (moving and "while it moves" or "where it is fixed"),
        function()
          local world = gait.world {}
          local body = add(world, shape, { velocity = moving and { 1, 0.5, 0 } or nil })
          local hero = spec.character({ "humanoid", position = { 0.2, 1.01, 0 } }, world)
          spec.wait(hero, 0.5)
          local changes, across = spec.events(hero, "grounded"), hero.position.x - body.position.x
          local function expect_on_top(side)
            resize(body, side)
            spec.step(hero)
            assert.equal(body, hero.ground_body)
            assert.near(side / 2, hero.position.y - body.position.y, 0.03)
            assert.near(across, hero.position.x - body.position.x, 0.01)
            assert_clear(hero)
          end
          for tick = 1, 60 do
            expect_on_top(3 + math.sin(tick / 5))
          end
          for _, side in ipairs { 12, 2, 40, 3 } do
            expect_on_top(side)
          end
          assert.same({}, changes)
        end
      )
    end

    it("pushes aside a character that it grows into", function()
      local hero, world = spec.character { position = { 1.5, 0, 0 } }
      local body = add(world, shape, { center = { 0, 1, 0 } })
      for tick = 1, 60 do
        resize(body, 2 + tick / 15)
        spec.step(hero)
        assert_clear(hero)
      end
      assert.is_at(hero, { 3.3, 0, 0 }, 0.1)
    end)

    it("lets out a character that it grows over at once, as one that appears does", function()
      local ends = {}
      for index, grows in ipairs { true, false } do
        local hero, world = spec.character { position = { 1.5, 0, 0 } }
        local keys = { center = { 0, 1, 0 } }
        local sizes = shape == "box" and { size = { 5, 5, 5 } }
          or { radius = 2.5, height = shape ~= "sphere" and 5 or nil }
        local body = add(world, shape, data.merge(keys, grows and {} or sizes))
        resize(body, 5)
        spec.wait(hero, 2)
        assert_clear(hero)
        assert.is_grounded(hero)
        ends[index] = hero.position
      end
      assert.near(0, ends[1]:distance(ends[2]), 1e-3)
    end)
  end)
end

describe("the rider of a platform that changes size", function()
  local function rider()
    local world = spec.world()
    local platform = world:box { size = { 6, 2, 6 } }
    return spec.character({ position = { 2, 1.01, 0 } }, world), platform, world
  end

  it("is not dragged in as it narrows, and falls once it has gone", function()
    local hero, platform = rider()
    platform.size = { 5, 2, 5 }
    spec.wait(hero, 0.5)
    assert.is_at(hero, { 2, 1, 0 })
    platform.size = { 2, 2, 2 }
    spec.step(hero)
    assert.is_not_grounded(hero)
    spec.wait(hero, 1)
    assert.is_at(hero, { 2, 0, 0 })
  end)

  it("is left on the floor that it sinks into", function()
    local hero, platform = rider()
    platform:teleport { 0, -1, 0 }
    platform.height = 4
    spec.wait(hero, 1)
    platform.height = 0.5
    spec.step(hero)
    assert.is_at(hero, { 2, 0, 0 })
  end)

  it("is not lifted through a roof", function()
    local hero, platform, world = rider()
    world:box { center = { 0, 3.5, 0 }, size = { 40, 0.1, 40 } }
    for tick = 1, 90 do
      platform.height = 2 + tick / 30
      spec.step(hero)
      assert.is_true(hero.position.y + hero.height < 3.46)
    end
    spec.wait(hero, 1)
    assert_clear(hero)
  end)

  for _, moving in ipairs { false, true } do
    for _, order in ipairs { { "height", "position" }, { "position", "height" } } do
      local name =
        "stays on a %s pillar that grows from its foot and shrinks, with its %s set first"
      it(name:format(moving and "moving" or "fixed", order[1]), function()
        local world = spec.world()
        local pillar = world:cylinder { center = { 0, 1, 0 }, radius = 1, moving = moving }
        local hero = spec.character({ position = { 0.5, 2.01, 0 } }, world)
        local changes = spec.events(hero, "grounded")
        for tick = 1, 120 do
          local height = 5 - 3 * math.cos(tick / 15)
          local values = { height = height, position = { 0, height / 2, 0 } }
          for _, key in ipairs(order) do
            pillar[key] = values[key]
          end
          spec.step(hero)
          assert.is_at(hero, { 0.5, height, 0 }, 0.02)
        end
        assert.same({}, changes)
      end)
    end
  end

  it("stays on a slope that thickens", function()
    local world = gait.world {}
    local slope = world:box { size = { 9, 1, 9 }, rotation = gait.quat({ 0, 0, 1 }, 30) }
    local hero = spec.character({ position = { 0, 0.7, 0 } }, world)
    spec.wait(hero, 0.5)
    local before = hero.position
    slope.height = 5
    spec.step(hero)
    assert.is_at(hero, before + { 0, 2 / math.cos(math.pi / 6), 0 })
  end)
end)
