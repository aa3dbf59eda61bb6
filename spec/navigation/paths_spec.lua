-- What `path_to` answers, for each kind of body and of character.
local fails = require "spec.fails"
local gait = require "gait"
local scratch = require "gait.spec.folder"
local steering_yard = require "spec.navigation.steering.yard"
local yard = require "spec.navigation.yard"

local vec, UP = gait.vec, { 0, 1, 0 }
local GOAL = vec(0, 0, -6)

local function reason(walker, ...) return select(2, walker:path_to(...)) end

local function assert_walks_to(walker, goal)
  local path = assert(walker:path_to(goal))
  assert.is_true(path[#path]:distance(goal) < 0.1)
  assert.is_true(yard.walks(walker, path))
  return path
end

describe("a path", function()
  it("is one straight line over open ground, across many tiles", function()
    local _, walker = yard.new(200)
    local path = walker:path_to { 61, 0, -47 }
    assert.equal(2, #path)
    assert.is_true(path[1]:length() < 0.02 and path[2]:distance { 61, 0, -47 } < 0.02)
    assert.same({}, path.links)
  end)

  for shape, keys in pairs {
    box = { size = { 3, 3, 3 } },
    sphere = { radius = 1.5 },
    capsule = { radius = 1.5, height = 5 },
    cylinder = { radius = 1.5, height = 3 },
    hull = { points = { { -2, -1, 1 }, { 2, -1, 1 }, { 0, -1, -2 }, { 0, 5, 0 } } },
    mesh = { vertices = { { -2, -1, 0 }, { 2, -1, 0 }, { 0, 5, 0 } }, triangles = { { 1, 2, 3 } } },
  } do
    it("goes closely round a " .. shape, function()
      local world, walker = yard.new(20)
      keys.position = { 0, 0.7, -3 }
      world[shape](world, keys)
      local length = yard.length(assert_walks_to(walker, GOAL))
      assert.is_true(length > 6.5 and length < 9, length)
    end)
  end

  it("goes over a height field, round its hole and its peak", function()
    local world, heights = gait.world(), {}
    for i = 0, 80 do
      heights[i + 1] = i % 9 * 0.3
    end
    heights[4 * 9 + 5], heights[4 * 9 + 4] = false, 9
    world:heightfield { heights = heights, columns = 9, spacing = 2 }
    local walker = world:character { movement = "combat", position = { 8, 1.22, 1 } }
    assert.is_true(#assert_walks_to(walker, vec(8, 1.2, 15)) > 2)
  end)

  it("passes under and through a one-way platform, and stands on it", function()
    local world, walker = yard.new(20)
    world:box { center = { 0, 1, -3 }, size = { 20, 0.2, 2 }, one_way = true }
    assert.equal(2, #assert_walks_to(walker, GOAL))
    assert.equal("unreachable", reason(walker, { 0, 1.1, -3 }))
    walker:teleport { -5, 1.11, -3 }
    assert_walks_to(walker, vec(5, 1.1, -3))
  end)

  it("ignores triggers, light props, and layers that are not solid to the character", function()
    local world, walker = yard.new(20, { solid_layers = { except = "glass" } })
    world:box { center = { 0, 1, -2 }, size = { 20, 2, 0.2 }, trigger = true }
    world:box { center = { 0, 1, -3 }, size = { 20, 2, 0.2 }, layer = "glass" }
    world:box { center = { 0, 1, -4 }, size = { 20, 2, 0.2 }, mass = 10, hosted = true }
    assert.equal(2, #walker:path_to(GOAL))
    assert.equal("unreachable", reason(world:character {}, GOAL))
  end)

  it("takes a door that is 4 cm wider than the character, and not one that is narrower", function()
    for angle = 0, 80, 16 do
      for _, radius in ipairs { 0.25, 0.35, 0.8 } do
        for _, spare in ipairs { 0.04, -0.01 } do
          local world, walker = yard.new(24, { radius = radius })
          local turn = gait.quat(UP, angle)
          yard.wall(world, 2 + angle / 100, 2 * radius + spare, turn)
          if spare > 0 then
            assert_walks_to(walker, turn * GOAL)
          else
            assert.equal("unreachable", reason(walker, turn * GOAL))
          end
        end
      end
    end
  end)

  it("leads through mazes of narrow corridors, at any angle", function()
    for _, seed in ipairs { 1, 2, 3, 20, 47, 76, 97 } do
      local world, cell = steering_yard.maze(seed, 7, 1 + seed % 3 * 0.1)
      assert(world:character({ position = cell(1, 1) }):path_to(cell(7, 7)))
    end
  end)

  it("goes by the character's own step, height and slope", function()
    local function passes(keys, box)
      local world, walker = yard.new(12, keys)
      world:box(box)
      local path = walker:path_to(GOAL + { 0, 0, 0.5 })
      return path ~= nil and yard.walks(walker, path) or path and "stuck"
    end
    local function ridge(height) return { center = { 0, 0, -3 }, size = { 20, 2 * height, 1 } } end
    assert.is_true(passes({}, ridge(0.35)))
    assert.is_nil(passes({}, ridge(0.36)))
    assert.is_true(passes({ step_height = 0.6 }, ridge(0.6)))
    local lintel = { center = { 0, 2.1, -3 }, size = { 20, 1, 1 } }
    assert.is_nil(passes({}, lintel))
    assert.is_true(passes({ height = 1.55 }, lintel))
    local roof =
      { center = { 0, 0, -3 }, size = { 20, 2, 2 }, rotation = gait.quat({ 1, 0, 0 }, 45) }
    assert.is_true(passes({ max_slope = 46 }, roof))
    assert.is_nil(passes({ max_slope = 44 }, roof))
  end)

  it("crosses a plank that is narrower than the character, and the cracks in a bridge", function()
    local world, walker = yard.new(4)
    world:box { center = { 0.5, -0.1, -4 }, size = { 0.3, 0.2, 4 } }
    for z = 0, 5 do
      world:box { center = { 0, -0.1, -6.25 - 0.75 * z }, size = { 2, 0.2, 0.5 } }
    end
    world:box { center = { 0, -0.1, -12.2 }, size = { 4, 0.2, 4 } }
    assert_walks_to(walker, vec(0, 0, -12))
  end)

  it("is as exact far from the origin", function()
    for _, origin in ipairs { vec(0, 0, 0), vec(9e8, -7e8, -9e8) } do
      local world, walker = yard.new(20, nil, origin)
      world:box { center = origin + { -1, 1, -3 }, size = { 6, 2, 1 } }
      local length = yard.length(assert_walks_to(walker, origin + GOAL))
      assert.near(8, length, 0.4)
    end
  end)

  it("is found on a floor that is kilometres above another", function()
    local world, walker = yard.new(20)
    world:box { center = { 0, 4999.5, 0 }, size = { 20, 1, 20 } }
    assert_walks_to(walker, GOAL)
    walker:teleport { 0, 5000, 0 }
    assert.is_true(walker:path_to({ 0, 5000, -6 })[2]:distance { 0, 5000, -6 } < 0.1)
  end)

  it("is found on each storey of a tower with many rooms", function()
    local world, walker = yard.new(26)
    for storey = 1, 40 do
      world:box { center = { 6, 2.5 * storey - 0.1, 6 }, size = { 14, 0.2, 14 } }
    end
    for x = 0, 12, 1.5 do
      world:box { center = { x, 50, 5 }, size = { 0.1, 100, 8 } }
    end
    for storey = 0, 39, 13 do
      walker:teleport { 0.75, 2.5 * storey, 8 }
      assert_walks_to(walker, vec(11.25, 2.5 * storey, 8))
    end
  end)

  it("starts and ends on the floor that is under points in the air", function()
    local _, walker = yard.new(20)
    walker:teleport { 0, 5, 0 }
    local path = walker:path_to { 3, 20, 3 }
    assert.is_true(path[1]:length() < 0.02 and path[2]:distance { 3, 0, 3 } < 0.02)
  end)

  it("is refused with the reason", function()
    local world, walker = yard.new(20)
    world:box { center = { 5, 1, 5 }, size = { 3, 2, 3 } }
    assert.equal("unreachable", reason(walker, { 5, 2, 5 }))
    assert.equal("no_floor_at_end", reason(walker, { 50, 0, 0 }))
    walker:teleport { 50, 0, 0 }
    assert.equal("no_floor_at_start", reason(walker, GOAL))
    walker:teleport { 0, 0, 0 }
    walker.gravity_direction = { 1, 0, 0 }
    assert.equal("other_gravity", reason(walker, GOAL))
  end)

  it("is known to be missing without a search of all of a vast level", function()
    local world, walker = yard.new(1e5)
    world:box { center = { 5, 1, 5 }, size = { 3, 2, 3 } }
    assert.equal("unreachable", reason(walker, { 5, 2, 5 }))
  end)

  it("can be asked for in a callback, which is not blamed for the time to build", function()
    local folder <close> = scratch {
      ["abilities/scout.lua"] = [[return require("gait").ability { start = "automatic", state = { found = 0 },
        update = function(self, character)
          local goal = character.position + { 0, 0, 7000 }
          self.found = self.found + (character:path_to(goal) and 1 or 0)
        end }]],
    }
    local world = gait.world { scripts = folder.path }
    world:box { center = { 0, -0.5, 0 }, size = { 1e5, 1, 1e5 } }
    local walker = world:character { abilities = { "scout" } }
    world:step()
    assert.equal(1, walker:ability("scout").found)
  end)

  it("refuses bad arguments", function()
    local _, walker = yard.new(20)
    fails(function() walker:path_to { 0 / 0, 0, 0 } end, "the destination")
    fails(function() walker:path_to(GOAL, { "mud" }) end, "table of numbers by layer")
    fails(function() walker:path_to(GOAL, { mud = 0 }) end, "the cost of 'mud' must be from")
    fails(function() walker:navmesh_edges(1e6) end, "the radius")
  end)
end)

describe("a layer's cost", function()
  for kind, patch in pairs {
    floor = { center = { 0, 0, -3 }, size = { 6, 0.02, 2 }, layer = "mud" },
    trigger = { center = { 0, 1, -3 }, size = { 6, 2, 2 }, layer = "mud", trigger = true },
  } do
    it("sends a path round a " .. kind .. " only where that is cheaper", function()
      local world, walker = yard.new(20)
      world:box(patch)
      assert.near(6, yard.length(walker:path_to(GOAL)), 0.05)
      assert.near(6, yard.length(walker:path_to(GOAL, { mud = 1.5 })), 0.05)
      assert.near(
        kind == "floor" and 9.3 or 9.9,
        yard.length(walker:path_to(GOAL, { mud = 5 })),
        0.4
      )
    end)
  end

  it("draws a path to a road", function()
    local world, walker = yard.new(50)
    world:box { center = { 3, 0, -10 }, size = { 2, 0.02, 24 }, layer = "road" }
    local path = walker:path_to({ 0, 0, -20 }, { road = 0.2 })
    assert.is_true(path[2].x > 1.8 and path[#path - 1].x > 1.8)
  end)

  it("forbids it when it is infinite, but lets a character out", function()
    local world, walker = yard.new(20)
    world:box { center = { 0, 0, -3 }, size = { 20, 0.02, 2 }, layer = "lava" }
    assert.equal("unreachable", reason(walker, GOAL, { lava = math.huge }))
    assert.truthy(walker:path_to(GOAL, { lava = 1000 }))
    walker:teleport { 0, 0.02, -3 }
    assert.truthy(walker:path_to(GOAL, { lava = math.huge }))
  end)
end)

describe("the navmesh", function()
  it("follows a door as it comes to rest, and leaves it out while it moves", function()
    local world, walker = yard.new(20)
    yard.wall(world, 0, 2)
    local door = world:box { center = { 0, 1, -3 }, size = { 2, 2, 0.2 }, moving = true }
    assert.equal("unreachable", reason(walker, GOAL))
    for _, speed in ipairs { 3, -3 } do
      door.velocity = { speed, 0, 0 }
      assert.truthy(walker:path_to(GOAL))
      world:step(60)
      door.velocity = { 0, 0, 0 }
      assert.equal(speed > 0, walker:path_to(GOAL) ~= nil)
    end
  end)

  it("follows bodies that come, change and go, and a restore", function()
    local world, walker = yard.new(20)
    local beyond = { 0, 0, -25 }
    assert.equal("no_floor_at_end", reason(walker, beyond))
    local chunk = world:box { center = { 0, -0.5, -20 }, size = { 20, 1, 20 } }
    assert.equal(2, #walker:path_to(beyond))
    local saved = world:snapshot()
    chunk.size = { 20, 1, 16 }
    assert.equal("unreachable", reason(walker, beyond))
    chunk:remove()
    assert.equal("no_floor_at_end", reason(walker, beyond))
    world:restore(saved)
    assert.equal(2, #walker:path_to(beyond))
  end)

  it("has edges that are from one to two radii from a wall", function()
    local world, walker = yard.new(100)
    world:cylinder { center = { 0, 0, -3 }, radius = 1, height = 6 }
    local count = 0
    for _, edge in ipairs(walker:navmesh_edges(3, { 0, 0, -3 })) do
      if edge.boundary and edge.from.y < 1 then
        count = count + 1
        assert.near(1 + 1.5 * 0.35, edge.from:distance { 0, 0, -3 }, 0.35 / 2)
      end
    end
    assert.is_true(count >= 5)
  end)
end)
