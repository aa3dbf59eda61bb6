-- Ground and walls that are not square.
local gait = require "gait"
local obstacles = require "spec.parkour.obstacles"
local spec = require "gait.spec"

local FORWARD, LEAP = { forward = 1 }, { forward = 1, jump = true }

local function tilted(degrees) return gait.quat({ 1, 0, 0 }, degrees) end

local function block(world, low, high)
  low, high = gait.vec(low), gait.vec(high)
  world:box { center = (low + high) / 2, size = high - low }
end

--- A round tower of flat sides, with its middle four metres ahead.
local function tower(world, radius, height, layer)
  local vertices, triangles, sides = { { 0, height, 0 } }, {}, 24
  for side = 1, sides do
    local angle, low, beside = 2 * math.pi * side / sides, 2 * side, 2 * (side % sides + 1)
    table.insert(vertices, { radius * math.sin(angle), 0, radius * math.cos(angle) })
    table.insert(vertices, { radius * math.sin(angle), height, radius * math.cos(angle) })
    table.insert(triangles, { low, beside, beside + 1 })
    table.insert(triangles, { low, beside + 1, low + 1 })
    table.insert(triangles, { 1, low + 1, beside + 1 })
  end
  world:mesh { position = { 0, 0, -4 }, vertices = vertices, triangles = triangles, layer = layer }
end

local function until_over(hero, input, name)
  spec.hold_until(hero, input, function() return hero:active(name) end, 3)
  return spec.hold_until(hero, input, function() return not hero:active(name) end)
end

describe("on shapes that are not square, the athlete", function()
  for _, degrees in ipairs { -20, 15, 25 } do
    it(("mantles a block that is tilted by %d°"):format(degrees), function()
      local hero, world = spec.character { "athlete" }
      local corner, turn = gait.vec(0, 2.2, -2), tilted(degrees)
      local body = world:box {
        center = corner + turn * gait.vec(0, -2, -2),
        size = { 6, 4, 4 },
        rotation = turn,
      }
      spec.hold(hero, FORWARD, 0.3)
      until_over(hero, LEAP, "mantle")
      spec.wait(hero, 0.3)
      assert.equal(body, hero.ground_body)
      assert.is_true(hero.grounded and hero.position.y > 2)
    end)
  end

  it("shimmies all the way round a tower", function()
    local hero, world = spec.character { "athlete" }
    tower(world, 1.5, 3)
    spec.hold(hero, FORWARD, 1)
    spec.hold_until(hero, { jump = true }, function() return hero:active "ledge_hang" end)
    local furthest = 0
    spec.hold(hero, { horizontal = 1 }, 9, function()
      hero.look_yaw, furthest = hero.yaw, math.min(furthest, hero.position.z)
    end)
    assert.is_active(hero, "ledge_hang")
    assert.is_true(furthest < -5.8 and hero.position.z > -2.5)
    assert.near(1.05, hero.position.y, 0.02)
  end)

  -- Each is given a world, and dice that give a number between two.
  for name, build in pairs {
    ["a pillar"] = function(world, dice)
      block(world, { -1, 0, -2 - dice(0.1, 2) }, { dice(0.5, 1.5), 3, -2 })
    end,
    ["a slab"] = function(world, dice)
      block(world, { -1, 2.9, -2 - dice(0.3, 2) }, { dice(0.5, 1.5), 3, -2 })
    end,
    ["a cornice"] = function(world, dice)
      local inset = dice(0.02, 0.3)
      block(world, { -1, 2.9, -4 }, { 1, 3, -2 })
      block(world, { inset - 1, 0, inset - 4 }, { 1 - inset, 2.9, -2 - inset })
    end,
    ["a block beside another"] = function(world, dice)
      block(world, { -9, 0, -6 }, { 1, 3, -2 })
      block(world, { dice(1, 2.2), 0, -6 }, { 9, dice(1.3, 5), dice(-3, -1.5) })
    end,
  } do
    it("keeps its hold at the corners of " .. name, function()
      local rounded = 0
      for seed = 1, 12 do
        math.randomseed(seed)
        local ground = { "flat", tick_rate = 30 * (1 + seed % 2) }
        local hero, world =
          spec.character({ "athlete", rig = false, position = { 0, 0, -1.5 } }, ground)
        build(world, function(low, high) return low + (high - low) * math.random() end)
        spec.hold_until(hero, { jump = true }, function() return hero:active "ledge_hang" end)
        local turned = 0
        spec.hold(hero, { horizontal = 1 }, 5, function()
          turned = math.max(turned, math.abs(hero.yaw))
          if not hero:active "ledge_hang" then error("it fell, with seed " .. seed) end
        end)
        rounded = rounded + (turned > 80 and 1 or 0)
      end
      assert.is_true(rounded > 0)
    end)
  end

  it("climbs a ladder of solid rungs and rails that leans both back and sideways", function()
    local hero, world = spec.character(
      { "athlete", position = { 1, 0, 1 } },
      { "wall", height = 4 }
    )
    local turn = tilted(-18) * gait.quat({ 0, 0, 1 }, 15)
    local function part(x, y, size, keys)
      keys.center, keys.size, keys.rotation = turn * gait.vec(x, y, 0) + { 0, 4, -1.95 }, size, turn
      world:box(keys)
    end
    part(0, -1.8, { 0.8, 5.6, 0.4 }, { trigger = true, layer = "ladder" })
    for y = -4.2, -0.1, 0.3 do
      part(0, y, { 0.6, 0.04, 0.04 }, {})
    end
    part(-0.3, -2.3, { 0.05, 4.6, 0.1 }, {})
    part(0.3, -2.3, { 0.05, 4.6, 0.1 }, {})
    until_over(hero, FORWARD, "ladder")
    assert.near(4, hero.position.y, 0.02)
  end)

  it("climbs off a short ladder to an overhanging edge that it all but touches", function()
    local size = { height = 4.806, lean = -3.444, rails = -0.771, rungs = 0.016, trigger = 0.652 }
    local world = spec.world { "flat" }
    obstacles.wall(world, size)
    obstacles.ladder(world, size)
    local hero = spec.character({ "athlete", position = { 0, 0, 1.2 } }, world)
    until_over(hero, FORWARD, "ladder")
    assert.near(size.height, hero.position.y, 0.05)
  end)

  it("finds the ground below where it would come down on an edge", function()
    for offset = 0, 5 do
      local world = spec.world "empty"
      block(world, { -4, -1, offset / 7 }, { 4, 0, 8 })
      local hero = world:character { position = { 0, 0.2, offset / 7 - 0.13 } }
      local depth, _, level = hero:ground_below(0.3)
      assert.near(0.225, depth, 0.005)
      assert.near(1, level, 1e-5)
    end
  end)

  it("climbs a spiral round a tower", function()
    local hero, world = spec.character { "athlete" }
    tower(world, 1.5, 9, "climbable")
    until_over(hero, { forward = 1, horizontal = 0.2 }, "free_climb")
    assert.near(9, hero.position.y, 0.03)
  end)

  for _, degrees in ipairs { -25, 25 } do
    it(("climbs a wall that leans by %d°"):format(degrees), function()
      local hero, world = spec.character { "athlete" }
      local turn = tilted(degrees)
      world:box {
        center = gait.vec(0, 0, -3) + turn * gait.vec(0, 4, -1),
        size = { 6, 12, 2 },
        rotation = turn,
        layer = "climbable",
      }
      until_over(hero, FORWARD, "free_climb")
      assert.is_true(hero.grounded and hero.position.y > 8)
    end)
  end

  it("runs up and down stairs, and jumps on them, with no other move", function()
    local hero = spec.character({ "athlete" }, { "stairs", steps = 30 })
    local started = spec.events(hero, "ability_active")
    for _, way in ipairs { 1, 1, 1, -1, -1, -1 } do
      spec.hold(hero, { forward = way }, 0.3)
      spec.hold_until(hero, { forward = way, jump = true }, function() return hero.grounded end)
    end
    for _, event in ipairs(started) do
      assert.is_true(hero:ability(event[1]).index < 20, event[1])
    end
  end)

  it("slides further down a slope than on the level, and dashes down it on its feet", function()
    local function slide(ground)
      local hero = spec.character({ "athlete" }, ground)
      spec.hold(hero, { forward = 1, sprint = true }, 1)
      return until_over(hero, { crouch = true }, "slide"), hero
    end
    local seconds, hero = slide { "slope", degrees = -20 }
    assert.is_true(seconds > 2 * slide "flat")
    spec.hold(hero, { dash = true }, 0.3, function() assert.is_grounded(hero) end)
  end)

  it("slides down a slope by the gravity that it has, not the world's", function()
    local function seconds(gravity, gravity_scale)
      local ground = { "slope", degrees = -20, gravity = gravity }
      local hero = spec.character({ "athlete", gravity_scale = gravity_scale }, ground)
      spec.hold(hero, { forward = 1, sprint = true }, 1)
      return until_over(hero, { crouch = true }, "slide")
    end
    assert.near(seconds(2, 1), seconds(10, 0.2), 0.02)
  end)

  it(
    "falls only in real drops after a knock back, even with no jump to note its landing",
    function()
      local hero = spec.character(
        { abilities = { "knock_back", "fall" } },
        { "ledge", drop = 0.55 }
      )
      hero:emit("struck", gait.vec(0, 0, 1))
      spec.wait(hero, 2)
      spec.hold(hero, FORWARD, 2, function() assert.is_not_active(hero, "fall") end)
      assert.near(-0.55, hero.position.y, 0.02)
    end
  )

  it(
    "wades into a lake, swims on the surface with the camera looking down, and wades out",
    function()
      local hero, world = spec.character({ "athlete" }, { "slope", degrees = -20 })
      world:box { center = { 0, -10.5, -30 }, size = { 60, 20, 60 }, trigger = true, layer = "water" }
      hero.look_pitch = -15
      local swims = spec.events(hero, "ability_active")
      spec.hold(hero, FORWARD, 5)
      assert.near(-1.8, hero.position.y, 0.05)
      spec.hold_until(hero, { forward = -1 }, function() return hero.position.z > 0 end)
      local changes = 0
      for _, event in ipairs(swims) do
        changes = changes + (event[1] == "swim" and 1 or 0)
      end
      assert.equal(2, changes)
    end
  )
end)
