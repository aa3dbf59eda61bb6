-- Characters on capsules, cylinders, hulls and height fields, as a game has them.
local data = require "gait.base.data"
local gait = require "gait"
local samples = require "spec.shapes.samples"
local spec = require "gait.spec"

local vec = gait.vec
local FORWARD = { forward = 1 }
local SIDEWAYS = gait.quat({ 0, 0, 1 }, 90)

--- Makers of a block whose top is level, and whose near side is flat where x is 0. Each is centred
--- on `center`, and is as high and as deep as `size`.
local BLOCKS = {
  hull = function(world, center, size, keys)
    return world:hull(
      data.merge({ position = center, points = samples.corners(table.unpack(size)) }, keys)
    )
  end,
  cylinder = function(world, center, size, keys)
    return world:cylinder(
      data.merge({ center = center, radius = size[3] / 2, height = size[2] }, keys)
    )
  end,
}

local function box(world, center, size, keys)
  return world:box(data.merge({ center = center, size = size }, keys))
end

local function hills(column, row) return 1.5 * math.sin(column / 4) * math.cos(row / 5) end

local function field(world, height_at, keys)
  local heights = samples.heights(61, 61, height_at)
  return world:heightfield(
    data.merge({ heights = heights, columns = 61, position = { -30, 0, -50 } }, keys)
  )
end

describe("a humanoid", function()
  it("crosses a hilly field without leaving the ground, and rests on its slope", function()
    local world = gait.world {}
    local land = field(world, hills)
    local hero = spec.character({ "humanoid", position = { 3.3, 3, 5 } }, world)
    spec.wait(hero, 1.5)
    local changes = spec.events(hero, "grounded")
    spec.hold(
      hero,
      { forward = 1, horizontal = 0.2, sprint = true },
      5,
      function()
        assert.near(samples.top(world, hero.position.x, hero.position.z), hero.position.y, 0.05)
      end
    )
    assert.is_true(hero.position.z < -28)
    spec.wait(hero, 1.5)
    local rest = hero.position
    spec.wait(hero, 1, function() assert.equal(rest, hero.position) end)
    assert.same({ {}, true }, { changes, land == hero.ground_body })
  end)

  it(
    "falls through a field's hole to what is below, and cannot jump up through the rest",
    function()
      local world = spec.world()
      field(
        world,
        function(column, row) return (math.abs(column - 30) > 1 or math.abs(row - 44) > 2) and 2.5 end
      )
      local hero = spec.character({ "humanoid", position = { 0, 2.51, 0 } }, world)
      spec.hold(hero, FORWARD, 4)
      assert.near(0, hero.position.y, 0.01)
      assert.is_true(hero.position.z < -11)
      spec.hold(
        hero,
        { jump = true },
        1,
        function() assert.is_true(hero.position.y + hero.height < 2.501) end
      )
    end
  )

  it("walks round a pillar that it meets off centre", function()
    for _, shape in ipairs { "capsule", "cylinder" } do
      local hero, world = spec.character { "humanoid" }
      world[shape](world, { center = { 0.3, 1, -3 }, radius = 0.6, height = 4 })
      spec.hold(hero, FORWARD, 2.5)
      assert.is_true(hero.position.z < -6)
      assert.near(-0.6, hero.position.x, 0.15)
    end
  end)

  it("walks the length of a log", function()
    for _, shape in ipairs { "capsule", "cylinder" } do
      local world = gait.world {}
      local log =
        world[shape](world, { radius = 0.4, height = 20, rotation = gait.quat({ 1, 0, 0 }, 90) })
      local hero = spec.character({ "humanoid", position = { 0.1, 0.4, 9 } }, world)
      spec.wait(hero, 0.3)
      spec.hold(hero, FORWARD, 4, function() assert.equal(log, hero.ground_body) end)
      assert.near(0.1, hero.position.x, 0.01)
      assert.is_true(hero.position.z < -6)
    end
  end)

  it("is turned and carried round by a spinning cylinder", function()
    local world = gait.world {}
    world:cylinder {
      center = { 0, -0.5, 0 },
      radius = 4,
      height = 1,
      angular_velocity = { 0, 90, 0 },
    }
    local hero = spec.character({ "humanoid", position = { 3, 0, 0 } }, world)
    spec.wait(hero, 0.5)
    local start, yaw = hero.position, hero.yaw
    spec.wait(hero, 5)
    assert.is_at(hero, gait.quat({ 0, 1, 0 }, 90) * start)
    assert.is_facing(hero, yaw - 90)
  end)

  it("is rolled off the top of a log that spins", function()
    local world = spec.world()
    world:cylinder {
      center = { 0, 1, 0 },
      radius = 1,
      height = 6,
      rotation = SIDEWAYS,
      angular_velocity = { 45, 0, 0 },
    }
    local hero = spec.character({ "humanoid", position = { 0, 2, 0 } }, world)
    spec.wait(hero, 4)
    assert.near(0, hero.position.y, 0.01)
    assert.is_true(hero.position.z > 1)
  end)

  for shape, keys in pairs {
    hull = { points = samples.corners(6, 1, 6) },
    heightfield = {
      heights = { { 0.5, 0.7 }, { 0.3, 0.5 } },
      spacing = 6,
      position = { -3, 0, -3 },
    },
    capsule = { radius = 3, height = 12, rotation = SIDEWAYS, position = { 0, -2.5, 0 } },
  } do
    it("keeps its place on a moving " .. shape, function()
      local world = gait.world {}
      local motion = { velocity = { 3, -2, 1 }, angular_velocity = { 0, 25, 0 } }
      local raft = world[shape](world, data.merge(motion, keys))
      local hero = spec.character({ "humanoid", position = { 1, 0.6, 0 } }, world)
      spec.wait(hero, 1.5)
      local place = raft:to_local(hero.position)
      spec.wait(hero, 4, function() assert.equal(raft, hero.ground_body) end)
      assert.is_at(hero, raft:to_world(place))
    end)
  end

  for _, shape in ipairs { "capsule", "cylinder", "hull" } do
    it("is pushed along by a moving " .. shape, function()
      local hero, world = spec.character { "humanoid" }
      local keys = { position = { -3, 1, 0 }, velocity = { 2, 0, 0 } }
      local ram = world[shape](
        world,
        data.merge(keys, samples.unit(shape), { height = shape ~= "hull" and 4 or nil })
      )
      spec.wait(hero, 3)
      assert.is_at(hero, { ram.position.x + 1 + hero.radius, 0, 0 }, 0.05)
    end)

    it(
      "enters and leaves a trigger that is a " .. shape .. ", and is inside it in between",
      function()
        local hero, world = spec.character { "humanoid" }
        local keys = shape == "hull" and { points = samples.corners(6, 8, 6) }
          or { radius = 3, height = 12 }
        local zone = world[shape](
          world,
          data.merge({ position = { 0, 1, -6 }, trigger = true, layer = "zone" }, keys)
        )
        local entries, exits = spec.events(hero, "trigger_enter"), spec.events(hero, "trigger_exit")
        spec.hold(hero, FORWARD, 3, function()
          local beyond = math.abs(hero.position.z + 6) - 3 - hero.radius
          if math.abs(beyond) > 0.02 then assert.equal(beyond < 0, hero:inside "zone") end
        end)
        assert.same({ { { zone } }, { { zone } } }, { entries, exits })
      end
    )
  end

  it("is in a trigger that is a height field while it touches the surface", function()
    local world = spec.world()
    field(world, function(_, row) return (50 - row) / 2 - 2 end, { trigger = true, layer = "fog" })
    local hero = spec.character({ "humanoid" }, world)
    local entries, exits = spec.events(hero, "trigger_enter"), spec.events(hero, "trigger_exit")
    spec.hold_until(hero, FORWARD, function() return hero.position.z < -6 end)
    assert.is_true(hero:inside "fog")
    spec.hold(hero, FORWARD, 1.5)
    assert.same({ 1, 1 }, { #entries, #exits })
  end)

  it("sets its feet on a field, a hull and a cylinder as it does on a box", function()
    local function ankles(add)
      local world = gait.world {}
      add(world, gait.quat({ 0, 0, 1 }, 25))
      local hero = spec.character({ "humanoid", position = { 0, 0.1, 0 } }, world)
      spec.wait(hero, 2)
      return hero:drawn_joint "foot_l", (hero:drawn_joint "foot_r")
    end
    local function slab(make)
      return function(world, tilt)
        make(world, tilt * vec(0, -0.5, 0), { 6, 1, 6 }, { rotation = tilt })
      end
    end
    local left, right = ankles(slab(box))
    assert.is_true(right.y - left.y > 0.05)
    for _, add in ipairs {
      slab(BLOCKS.hull),
      slab(BLOCKS.cylinder),
      function(world)
        field(world, function(column) return (column - 30) * math.tan(math.rad(25)) end)
      end,
    } do
      local other_left, other_right = ankles(add)
      assert.near(0, left:distance(other_left) + right:distance(other_right), 2e-3)
    end
  end)
end)

for shape, block in pairs(BLOCKS) do
  describe("a " .. shape .. " is met as a box is", function()
    --- Gives the two characters, after the same play.
    local function both(center, size, keys, play)
      local heroes = {}
      for index, add in ipairs { box, block } do
        local hero, world = spec.character { "athlete" }
        add(world, center, size, keys)
        play(hero, world)
        heroes[index] = hero
      end
      assert.is_at(heroes[2], heroes[1].position, 0.05)
      return heroes[2], heroes[1]
    end

    local function leap_into(ability, run_up, after)
      return function(hero)
        spec.hold(hero, FORWARD, run_up)
        spec.hold_until(
          hero,
          { forward = 1, jump = true },
          function() return hero:active(ability) end,
          2
        )
        spec.hold(hero, after or {}, 1.5)
      end
    end

    it("by a step up", function()
      local hero = both({ 0, 0.15, -5 }, { 6, 0.3, 6 }, {}, function(hero)
        spec.hold(hero, FORWARD, 1.2, function() assert.is_grounded(hero) end)
      end)
      assert.near(0.3, hero.position.y, 0.01)
    end)

    it("by a walk into a step that is too high", function()
      local hero = both(
        { 0, 0.25, -5 },
        { 6, 0.5, 6 },
        {},
        function(hero) spec.hold(hero, FORWARD, 2) end
      )
      assert.near(0, hero.position.y, 0.01)
    end)

    it(
      "by mantle",
      function()
        assert.near(
          2.4,
          both({ 0, 1.2, -5 }, { 6, 2.4, 6 }, {}, leap_into("mantle", 0.6)).position.y,
          0.01
        )
      end
    )

    it("by vault", function()
      local hero = both({ 0, 0.5, -3 }, { 0.66, 1, 0.66 }, {}, leap_into("vault", 0.45))
      assert.is_true(hero.position.z < -3.5)
    end)

    it(
      "by ledge_hang",
      function()
        assert.is_active(
          both({ 0, 1.5, -5 }, { 6, 3, 6 }, {}, leap_into("ledge_hang", 0.6)),
          "ledge_hang"
        )
      end
    )

    it("by free_climb", function()
      local hero = both(
        { 0, 5, -5 },
        { 6, 10, 6 },
        { layer = "climbable" },
        function(hero) spec.hold(hero, FORWARD, 3) end
      )
      assert.is_active(hero, "free_climb")
      assert.is_true(hero.position.y > 1.5)
    end)

    it("by ladder", function()
      local ladder = { trigger = true, layer = "ladder" }
      local hero = both({ 0, 2.5, -2 }, { 0.8, 5, 0.8 }, ladder, function(hero, world)
        box(world, { 0, 2, -4 }, { 9, 4, 4 })
        spec.hold(hero, FORWARD, 1.5)
      end)
      assert.is_active(hero, "ladder")
    end)

    it("by one whom it is put over", function()
      for _, center in ipairs { { 0, 1, 2 }, { 0, -2, 0.5 }, { 0, 3.5, 1 } } do
        assert.is_grounded((both(center, { 6, 6, 6 }, {}, function(hero) spec.wait(hero, 2) end)))
      end
    end)

    for _, crushes in ipairs { false, true } do
      it("as a press that " .. (crushes and "crushes" or "waits"), function()
        local press = { velocity = { 0, -1, 0 }, crushes = crushes }
        local hero, other = both(
          { 0, 3, 0 },
          { 6, 2, 6 },
          press,
          function(hero) spec.wait(hero, 1.5) end
        )
        assert.is_true(hero.crushed)
        assert.near(other.world:bodies()[2].position.y, hero.world:bodies()[2].position.y, 0.02)
      end)
    end

    it("by swim", function()
      local water = { trigger = true, layer = "water" }
      assert.is_active(
        both({ 0, 2, 0 }, { 20, 4, 20 }, water, function(hero) spec.wait(hero, 4) end),
        "swim"
      )
    end)

    it("by a camera", function()
      local hero, other = both({ 0, 5, 21.5 }, { 40, 10, 40 }, {}, function(hero, world)
        world:camera { character = hero, view = "adventure" }
        spec.wait(hero, 1)
      end)
      assert.is_true(hero.camera.position.z < 1.5)
      assert.near(0, hero.camera.position:distance(other.camera.position), 0.02)
    end)
  end)
end

describe("a height field is met as a mesh of the same ground is", function()
  local function cliff(column, row) return row < 45 and 2.2 or hills(column, row) / 8 end

  local function mesh(world)
    local vertices, triangles = {}, {}
    for index, height in ipairs(samples.heights(61, 61, cliff)) do
      local column, row = (index - 1) % 61, (index - 1) // 61
      vertices[index] = { column - 30, height, row - 50 }
      if column < 60 and row < 60 then
        table.insert(triangles, { index, index + 61, index + 62 })
        table.insert(triangles, { index, index + 62, index + 1 })
      end
    end
    world:mesh { vertices = vertices, triangles = triangles }
  end

  for _, name in ipairs { "athlete", "horse" } do
    it("by the " .. name .. " and its camera", function()
      local heroes = {}
      for index, add in ipairs { mesh, function(world) field(world, cliff) end } do
        local world = gait.world {}
        add(world)
        local hero = spec.character({ name, position = { 0.3, 0.5, 2 } }, world)
        world:camera { character = hero, pitch = 30 }
        spec.hold(hero, FORWARD, 1.7)
        spec.hold(hero, { forward = 1, jump = true }, 1.5)
        heroes[index] = hero
      end
      assert.is_at(heroes[2], heroes[1].position, 0.05)
      assert.near(0, heroes[1].camera.position:distance(heroes[2].camera.position), 0.05)
    end)
  end
end)
