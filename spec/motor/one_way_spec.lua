local driver = require "spec.motor.driver"
local gait = require "gait"
local shapes = require "course.shapes"
local trial = require "spec.motor.trial"
local yard = require "spec.motor.yard"

local block, near, within = shapes.block, trial.near, trial.within

local GRAVITY = 9.81
local HORSE = {
  capsules = {
    { from = { 0, 0.3, -0.6 }, to = { 0, 1.2, -0.6 }, radius = 0.3 },
    { from = { 0, 0.3, 0.6 }, to = { 0, 1.2, 0.6 }, radius = 0.3 },
    { from = { 0, 1.2, -0.8 }, to = { 0, 1.2, 0.8 }, radius = 0.4 },
  },
}

local function slab(top, from, to, thickness)
  return block({ from or -2, top - (thickness or 0.1), -2 }, { to or 2, top, 2 })
end

-- Floors of small triangles in one mesh, with a corner of six of them over the origin.
local function storeys(...)
  local faces = {}
  for _, y in ipairs { ... } do
    local floor = shapes.tiles({ -2, y, -2 }, { 0, 0, 0.25 }, { 0.25, 0, 0 }, 16, 16)
    table.move(floor, 1, #floor, #faces + 1, faces)
  end
  return shapes.mesh(faces)
end

-- A plank whose top rises from (x, 0) toward +X.
local function ramp(x, degrees, length)
  local cos, sin = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
  local center = { x + length / 2 * cos + 0.05 * sin, length / 2 * sin - 0.05 * cos, 0 }
  return {
    shape = "box",
    center = center,
    size = { length, 0.1, 4 },
    axis = { 0, 0, 1 },
    degrees = degrees,
  }
end

-- Each has its top at a height of 1 m over the origin.
local PLATFORMS = {
  { "a thin box", { slab(1) } },
  { "a thick box", { slab(1, -2, 2, 0.9) } },
  { "two tiles", { slab(1, -2, 0.2), slab(1, 0.2, 2) } },
  { "a sheet of triangles", { storeys(1) } },
  { "a closed mesh", { shapes.mesh(yard.faces({ -2, 0.3, -2 }, { 2, 1, 2 })) } },
}

driver.in_each_setting(function(setting, begin)
  -- Gives the trial, and then the bodies. The options' `solid` lists ordinary ones.
  local function among(platforms, options)
    options = options or {}
    options.settle = false
    local t, bodies = begin(options.solid or {}, options), {}
    for i, platform in ipairs(platforms) do
      bodies[i] = t.driver:add(platform, { one_way = true, moving = options.moving })
    end
    t:step(0, 0)
    return t, table.unpack(bodies)
  end

  local function set_velocity(t, body, velocity) body.velocity = t.driver:direction(velocity) end

  -- Jumps so high, and follows the arc that it would with nothing there until it lands.
  local function jump(t, height)
    local floor, speed = t.y, math.sqrt(2 * GRAVITY * height)
    t.driver:impulse(0, speed, 0)
    local x, z = t.x, t.z
    t:wait(3, function(_, tick)
      local time = tick / t.tick_rate
      near("the move aside", math.abs(t.x - x) + math.abs(t.z - z), 0, 0.001)
      if t.grounded then return true end
      near("y", t.y, floor + speed * time - GRAVITY * time ^ 2 / 2, 0.001)
    end)
    t:expect_grounded()
  end

  local function drop(t)
    assert.is_true(t.driver.character:drop_through())
    t:wait(2, t.is_grounded)
    t:expect_grounded()
  end

  local function walks_freely(t, heading, seconds)
    local y = t.y
    t:walk(heading, seconds, function()
      t:expect_grounded()
      near("y", t.y, y, 0.001)
      near("the speed", math.sqrt(t.dx ^ 2 + t.dz ^ 2), 4, 0.01)
      assert.is_false(t.driver.character.touching_wall)
    end)
  end

  describe("among one-way platforms " .. setting .. ", a character", function()
    for _, case in ipairs(PLATFORMS) do
      local name, platforms = case[1], case[2]

      it("jumps up through " .. name .. ", stands on it, and drops through it", function()
        for _, character in ipairs { {}, HORSE } do
          local t = among(platforms, { character = character })
          jump(t, 1.3)
          t:expect_height(1)
          t:expect_still()
          drop(t)
          t:expect_height(0)
        end
      end)

      it("falls back from a jump that peaks inside " .. name, function()
        for _, character in ipairs { {}, HORSE } do
          local t = among(platforms, { character = character })
          for _, height in ipairs { 0.25, 0.6, 0.9, 0.96, 0.99 } do
            jump(t, height)
            t:expect_height(0)
          end
        end
      end)

      it("lands on " .. name .. " at any speed", function()
        for _, speed in ipairs { 1, 12, 30, 60, 500, 5000 } do
          local t = among(platforms, { position = { 0.1, 3, 0 } })
          t.driver:set_velocity(0, -speed, 0)
          t:wait(2, t.is_grounded)
          t:expect_height(1)
        end
      end)
    end

    it("walks through one at any height above a step, from any side", function()
      for _, top in ipairs { 0.37, 0.5, 0.85, 1.7, 1.85 } do
        for _, character in ipairs { {}, HORSE } do
          local t = among({ slab(top, 2, 4, 0.3) }, { character = character })
          walks_freely(t, 10, 1.5)
          walks_freely(t, 190, 1.5)
        end
      end
    end)

    it("steps onto a low one, and off it again", function()
      for _, top in ipairs { 0.03, 0.2, 0.35 } do
        local t = among { slab(top, 1, 4) }
        t:walk(0, 0.65, t.expect_grounded)
        t:expect_height(top)
        t:walk(0, 0.8, t.expect_grounded)
        t:expect_height(0)
      end
    end)

    it("stands on the edge of one as on a solid edge", function()
      local options = { position = { 2.2, 1.5, 0 } }
      local t, on_solid = among({ slab(1) }, options), begin({ slab(1) }, options)
      t:wait(1)
      on_solid:wait(1)
      near("y", t.y, on_solid.y, 0.001)
      within("y", t.y, 0.9, 1)
      t:expect_still()
    end)

    it("walks up a slope from its foot, and onto a platform that it leads through", function()
      for _, degrees in ipairs { 10, 30, 45 } do
        local run = 2 / math.tan(math.rad(degrees))
        local plank = ramp(1, degrees, math.sqrt(run ^ 2 + 4))
        local t = among { plank, slab(2, run - 1, run + 6) }
        t:walk(0, 6, function()
          t:expect_grounded()
          return t.x > run + 3
        end)
        within("x", t.x, run + 3, run + 3.1)
        t:expect_height(2)
      end
    end)

    it("gets onto a platform from a slope that ends a little short of its top", function()
      for _, speed in ipairs { 1, 4, 6 } do
        local t = among { ramp(1, 30, 4), slab(2.015, 3, 12) }
        t:walk(0, 10, function() return t.x > 6 end, speed)
        t:expect_height(2.015)
      end
    end)

    it("lands on the lower of two that are all but level, if it clears only that", function()
      local t = among { slab(1), slab(1.018) }
      jump(t, 1.006)
      within("y", t.y, 1, 1.01)
    end)

    it(
      "walks under a slope and out at its foot",
      function() walks_freely(among({ ramp(1, 25, 6) }, { position = { 8, 0, 0 } }), 180, 2.5) end
    )

    it("is not held up at the side of a slope", function()
      for x = 1.2, 3, 0.06 do
        local t = among({ ramp(1, 25, 6) }, { position = { x, 0, -3 } })
        t:walk(90, 2)
        within("z from " .. x, t.z, 4, 5.1)
      end
    end)

    it("does not fall through a slope by swinging a leg into its side", function()
      local options = { position = { 4, 3.5, -2.05 }, character = HORSE, disturbance = 100 }
      local t = among({ ramp(0, 30, 8) }, options)
      local character = t.driver.character
      local function face(degrees)
        local way = { -math.sin(math.rad(degrees)), 0, math.cos(math.rad(degrees)) }
        character.yaw = character:yaw_of(t.driver:direction(way))
      end
      face(0)
      t:wait(1)
      for degrees = 2, 70, 2 do
        face(degrees)
        t:step(0, 0)
      end
      t:wait(0.5, t.expect_grounded)
      within("y", t.y, 1.5, 3)
    end)

    it("does not hang on one by its belly", function()
      local t = among({ slab(2, -0.1, 0.1) }, { position = { 0, 3, 0 }, character = HORSE })
      t:wait(1.5)
      t:expect_height(0)
    end)

    it("starts on a slope that it is put on, and slides down one that is too steep", function()
      local t = among({ ramp(0, 30, 6) }, { position = { 3, 3 * math.tan(math.rad(30)), 0 } })
      t:wait(0.5)
      within("y", t.y, 1.7, 1.9)
      t = among({ ramp(0, 60, 6) }, { position = { 2, 5, 0 } })
      t:wait(2)
      t:expect_height(0)
      within("x", t.x, -5, 0)
    end)

    it("takes the floors of one mesh in turn, however close they are", function()
      for _, character in ipairs { {}, HORSE } do
        local t = among({ storeys(0.5, 0.55, 0.75, 1.5) }, { character = character })
        jump(t, 0.8)
        t:expect_height(0.75)
        jump(t, 1)
        for _, floor in ipairs { 1.5, 0.75, 0.55, 0.5 } do
          t:expect_height(floor)
          walks_freely(t, 30, 0.1)
          walks_freely(t, 210, 0.1)
          t:step(0, 0)
          drop(t)
        end
        t:expect_height(0)
      end
    end)

    it("does not drop through solid ground, even half of it, or from the air", function()
      local t = among({ slab(1, -2, 0) }, { solid = { slab(1, 0, 2) }, position = { -0.1, 1, 0 } })
      local character = t.driver.character
      assert.is_true(character.ground_body.one_way)
      assert.is_false(character:drop_through())
      t:expect_still()
      t:walk(0, 0.25)
      assert.is_false(character:drop_through())
      t:walk(180, 0.5)
      t.driver:impulse(0, 1, 0)
      t:step(0, 0)
      assert.is_false(character:drop_through())
      t:wait(1)
      drop(t)
      t:expect_height(0)
    end)

    it("is carried by one that moves and turns, and drops from it either way", function()
      for _, rise in ipairs { -3, 0, 3 } do
        local options = { position = { 1, 10, 0 }, moving = true, disturbance = 10 }
        local t, deck = among({ slab(10) }, options)
        local function place() return gait.vec(deck:to_local(t.driver.character.position)) end
        local start = place()
        set_velocity(t, deck, { 2, rise, 0 })
        deck.angular_velocity = t.driver:axis { 0, 60, 0 }
        t:wait(1, function()
          t:expect_grounded()
          near("the slip on the deck", place():distance(start), 0, 0.001)
        end)
        assert.is_true(t.driver.character:drop_through())
        t:wait(3, t.is_grounded)
        t:expect_height(0)
      end
    end)

    it("is picked up by one that rises, standing or falling, at any speed", function()
      for _, speed in ipairs { 0.5, 5, 100 } do
        for _, y in ipairs { 0, 0.5 } do
          local options = { position = { 0, y, 0 }, moving = true, disturbance = speed }
          local t, lift = among({ slab(-0.05) }, options)
          set_velocity(t, lift, { 0, speed, 0 })
          t:wait(1)
          t:expect_height(speed - 0.05)
          assert.equal(lift, t.driver.character.ground_body)
        end
      end
    end)

    it("is not moved by one that comes down on it or slides through it", function()
      local ways = {
        { slab(2.2), { 0, -1, 0 } },
        { slab(1, 1, 2, 1), { -2, 0, 0 } },
        { slab(0.3, 1, 2), { -2, 0, 0 } },
        { slab(0.1, 1, 2), { -2, 0, 0 } },
      }
      for _, way in ipairs(ways) do
        local t, body = among({ way[1] }, { moving = true })
        set_velocity(t, body, way[2])
        for _ = 1, 3 do
          t:expect_still()
        end
      end
    end)

    it("falls through one that lifts it into a ceiling, which goes on", function()
      for _, speed in ipairs { 0.05, 2, 40 } do
        local options = { position = { 0, 1, 0 }, moving = true, disturbance = 2 * speed }
        options.solid = { slab(3.85, -5, 5, 1) }
        local t, lift = among({ slab(1) }, options)
        local start, landings = lift.position, 0
        t.driver.character:on("grounded", function(is) landings = landings + (is and 1 or 0) end)
        set_velocity(t, lift, { 0, speed, 0 })
        t:wait(3, function() assert.is_false(t.driver.character.crushed) end)
        t:expect_height(0)
        assert.equal(1, landings)
        near("the lift's travel", lift.position:distance(start), 3 * speed, 0.001)
      end
    end)

    it("is pressed through one by a solid body, and not crushed", function()
      local t = among({ slab(3) }, { position = { 0, 3, 0 }, disturbance = 2 })
      set_velocity(t, t.driver:add(slab(5.5), { moving = true }), { 0, -1, 0 })
      t:wait(2, function() assert.is_false(t.driver.character.crushed) end)
      t:expect_height(0)
    end)

    it("stays where it is when one appears over it", function()
      local t = among {}
      t.driver:add(slab(0.2), { one_way = true })
      t.driver:add(slab(3, -2, 2, 2.5), { one_way = true })
      t.driver:add(shapes.mesh(yard.faces({ -1, -1, -1 }, { 1, 3, 1 })), { one_way = true })
      t:expect_still()
    end)

    it("senses one only from above, and never one that it is passing through", function()
      local t, body = among({ storeys(0.5, 0.7, 3) }, { position = { 0.1, 4, 0.05 } })
      local character, down = t.driver.character, t.driver:direction { 0, -1, 0 }
      local function expect_below(floor)
        local depth = t.y - floor
        near("the cast", character:cast(down, 10).distance, depth, 0.001)
        near("ground_below", character:ground_below(10), depth, 0.006)
        near("ground_at", character:ground_at(0, 0.2, 10), depth, 0.001)
        near("the probe", character:probe(0, 0, 0, 0, -10, 0), depth, 0.001)
      end
      expect_below(3)
      t:wait(1)
      for _, floor in ipairs { 0.7, 0.5, 0 } do
        assert.is_true(character:drop_through())
        t:wait(2, function()
          expect_below(floor)
          return t.grounded
        end)
      end
      assert.is_true(character:fits())
      assert.is_nil(character:cast(-down, 10))
      assert.is_nil(character:cast(t.driver:direction { 1, 0, 0 }, 10))
      assert.is_nil(character:probe(0, 0, 0, 0, 10, 0))
      near("a probe from above", character:probe(0, 1, 0, 0, -1, 0), 0.305, 0.001)
      assert.equal(body, t.driver.world:raycast(character.position, -down, 10).body)
    end)
  end)
end)

describe("a one-way body", function()
  local SHAPES = {
    sphere = { center = { 0, 0.2, 0 }, radius = 0.8 },
    capsule = { center = { 0, 0.2, 0 }, radius = 0.5, height = 1.6 },
    cylinder = { center = { 0, 0.6, 0 }, radius = 1, height = 0.8 },
    hull = { points = { { -2, 1, -2 }, { 2, 1, -2 }, { 0, 1, 2 }, { 0, 0.1, 0 } } },
    heightfield = { heights = { 1, 1, 1, 1 }, columns = 2, spacing = 4, position = { -2, 0, -2 } },
  }

  local function standing(world, keys)
    keys.position = keys.position or { 0, 0, 0 }
    local character = world:character(keys)
    world:step()
    return character
  end

  local function jump(character, height)
    character:impulse { 0, math.sqrt(2 * character.world.gravity * height), 0 }
    yard.run(character.world, 1.5)
  end

  local function platform(world, top, moving)
    local center = { 0, top - 0.05, 0 }
    return world:box { center = center, size = { 4, 0.1, 4 }, one_way = true, moving = moving }
  end

  for shape, keys in pairs(SHAPES) do
    it("can be a " .. shape, function()
      local world = yard.new()
      keys.one_way = true
      local body, hero = world[shape](world, keys), standing(world, {})
      jump(hero, 0.9)
      near("y after a short jump", hero.position.y, 0.005, 0.001)
      assert.is_nil(hero:cast({ 0, 1, 0 }, 5))
      assert.equal(body, hero:cast({ 0, -1, 0 }, 5, { 0, 3, 0 }).body)
      assert.equal(body, select(5, hero:probe(0, 3, 0, 0, -5, 0)))
      assert.not_equal(body, select(5, hero:probe(0, 0.9, 0, 0, -5, 0)))
      jump(hero, 1.2)
      near("y on top", hero.position.y, 1.005, 0.001)
      assert.is_true(hero:drop_through())
      yard.run(world, 1)
      near("y after the drop", hero.position.y, 0.005, 0.001)
    end)
  end

  it("holds each character against its own gravity", function()
    local world = gait.world { threads = 1 }
    local body = platform(world, 0)
    local falling = world:character { position = { 1, 2, 0 } }
    local rising = world:character { position = { -1, -2, 0 } }
    rising.gravity_direction, rising.up = { 0, 1, 0 }, { 0, -1, 0 }
    yard.run(world, 1)
    assert.same({ body, body }, { falling.ground_body, rising.ground_body })
    near("y", rising.position.y, -0.105, 0.001)
  end)

  it("lets a character grow through it, and lets it out on becoming solid", function()
    local world = yard.new()
    local body, hero = platform(world, 1.2), standing(world, { motor = { height = 1 } })
    hero.height = 1.8
    world:step()
    near("the height", hero.height, 1.8, 1e-6)
    body.one_way = false
    yard.run(world, 0.5)
    assert.is_true(hero:fits())
    near("y", hero.position.y, 1.205, 0.001)
  end)

  it("lets a rider fall through rather than crush it against another character", function()
    local world = yard.new()
    local lift = platform(world, 1, true)
    world:box { center = { 0, 5.4, 0 }, size = { 4, 1, 4 } }
    local rider = standing(world, { position = { 0, 1, 0 } })
    local above = standing(world, { position = { 0, 3, 0 }, motor = { use_gravity = false } })
    lift.velocity = { 0, 1, 0 }
    yard.run(world, 1.5, function() assert.is_false(rider.crushed or above.crushed) end)
    near("y", rider.position.y, 0.005, 0.001)
    near("the lift", lift.position.y, 2.45, 0.001)
  end)

  it("is not dropped through into another character's head", function()
    local world = yard.new()
    platform(world, 1.81)
    local below, above = standing(world, {}), standing(world, { position = { 0, 1.81, 0 } })
    assert.is_false(above:drop_through())
    below:move(1, 0, 0)
    assert.is_true(above:drop_through())
  end)

  it("never cuts short a jump that clears it", function()
    local world = yard.new(1000)
    platform(world, 1)
    local hero, top = standing(world, {}), 0
    hero:impulse { 0, math.sqrt(2 * world.gravity * 1.05), 0 }
    yard.run(world, 1, function() top = math.max(top, hero.position.y) end)
    near("the top of the jump", top, 1.055, 0.001)
    near("y", hero.position.y, 1.005, 0.001)
  end)

  it("does not catch the rider of a mount that drops through it", function()
    local world = yard.new()
    platform(world, 5)
    local mount = standing(world, { position = { 0, 5, 0 } })
    local rider = world:character { position = { 0, 6, 0 }, motor = { use_gravity = false } }
    rider:attach(mount)
    world:step()
    assert.is_true(mount:drop_through())
    yard.run(world, 1.5)
    near("the rider's y", rider.position.y, 1, 0.01)
  end)

  it("is dropped through alike after a restore, and in a step of one character", function()
    local world = yard.new()
    platform(world, 1)
    platform(world, 0.9)
    local hero = standing(world, { position = { 0, 1, 0 } })
    assert.is_true(hero:drop_through())
    local whole, alone = world:snapshot(), hero:snapshot()
    world:step(30)
    local hash, position = world:hash(), hero.position
    near("y", position.y, 0.905, 0.001)
    world:restore(whole)
    world:step(30)
    assert.equal(hash, world:hash())
    hero:restore(alone)
    hero:step(30)
    assert.equal(position, hero.position)
  end)
end)
