-- GAIT_SEEDS=50 plays the crowds from more seeds than the usual one.
local gait = require "gait"
local yard = require "spec.navigation.steering.yard"

local SEEDS = tonumber(os.getenv "GAIT_SEEDS") or 1
local BY_CLIPS = { "humanoid", motor = { use_root_motion_position = true } }

local function assert_all_arrive(world, limit, each_tick)
  local sent = 0
  for _, character in ipairs(world:characters()) do
    if character:ability "navigate" and character:active "navigate" then sent = sent + 1 end
  end
  local seconds, outcomes = yard.play(world, limit, each_tick)
  assert.same({ arrived = sent }, outcomes)
  return seconds
end

--- Plays, and checks that the walker never touches another, slows to a crawl or wobbles.
local function assert_passes_smoothly(walker, others, limit)
  local world, wobbles = walker.world, yard.watch_wobbles(walker)
  assert_all_arrive(world, limit, function()
    wobbles.tick()
    for _, other in ipairs(others) do
      assert(
        walker.position:distance(other.position) > 0.72,
        "it touched at " .. tostring(other.position)
      )
    end
  end)
  assert.equal(0, wobbles.count)
end

describe("one who navigates", function()
  it("steps round one who stands still, and leaves that one where it is", function()
    for _, offset in ipairs { 0, 0.05, -0.3, 0.6 } do
      local world = yard.open()
      local stander = world:character { position = { offset, 0, 0 } }
      assert_passes_smoothly(yard.walker(world, { 0, 0, 6 }, { 0, 0, -6 }), { stander }, 3.6)
      assert.near(0, stander.position:distance(gait.vec(offset, 0, 0)), 0.01)
    end
  end)

  it("goes round a row of them, and out of a horseshoe", function()
    local row, horseshoe = {}, {}
    for index = -5, 5 do
      table.insert(row, { index * 0.9, 0, 0 })
      table.insert(horseshoe, gait.quat({ 0, 1, 0 }, index * 24) * gait.vec(0, 0, -2))
    end
    for _, case in ipairs { { row, 6 }, { horseshoe, 6 }, { horseshoe, 0 } } do
      local world = yard.open()
      for _, position in ipairs(case[1]) do
        world:character { position = position }
      end
      yard.walker(world, { 0.1, 0, case[2] }, { 0, 0, -6 })
      assert_all_arrive(world, 7)
    end
  end)

  it("passes one who stands by a wall or a ledge on the open side", function()
    for _, side in ipairs { -1, 1 } do
      local world = gait.world {}
      world:box { center = { 0, -15, 0 }, size = { 2.2, 30, 20 } }
      local stander = world:character { position = { 0.4 * side, 0, 0 } }
      local walker = yard.walker(world, { 0.6 * side, 0, 8 }, { 0.6 * side, 0, -8 })
      assert_passes_smoothly(walker, { stander }, 5)
    end
  end)

  it("keeps clear of a player who heeds no one, from any side", function()
    for degrees = 0, 330, 30 do
      local world, turn = yard.open(), gait.quat({ 0, 1, 0 }, degrees)
      local speed = degrees == 0 and 0.3 or 1
      local player = world:character { position = turn * gait.vec(0, 0, 6 * speed), yaw = -degrees }
      player:set_input { forward = speed }
      assert_passes_smoothly(yard.walker(world, { 0, 0, 6 }, { 0, 0, -6 }), { player }, 4.5)
    end
  end)

  it("keeps to its right of another who comes head on", function()
    local world = yard.open()
    local north = yard.walker(world, { 0, 0, 6 }, { 0, 0, -6 })
    local south = yard.walker(world, { 0, 0, -6 }, { 0, 0, 6 })
    world:step(90)
    assert.is_true(north.position.x > south.position.x + 0.6)
    assert_passes_smoothly(north, { south }, 2.2)
  end)

  it("goes round a horse, as a horse goes round a person", function()
    for _, kinds in ipairs { { "horse", "humanoid" }, { "humanoid", "horse" }, { "horse", "horse" } } do
      local world = yard.open()
      world:character { kinds[1], yaw = 90 }
      local walker = yard.walker(world, { 0, 0, 8 }, { 0, 0, -8 }, { kinds[2] })
      assert_all_arrive(world, 10, function() assert.is_false(walker.touching_wall) end)
    end
  end)

  local with_props = gait.world({}):can_have_props() and it or pending

  with_props("goes round props without touching them", function()
    for _, size in ipairs { { 1, 1, 1 }, { 5, 0.6, 0.4 } } do
      local world = yard.open()
      local prop = world:box { center = { 0, size[2] / 2, 0 }, size = size, mass = 10 }
      local walker = yard.walker(world, { 0, 0, 6 }, { 0, 0, -6 })
      assert_passes_smoothly(walker, {}, 4.5)
      assert.near(0, prop.position:distance(gait.vec(0, size[2] / 2, 0)), 0.01)
    end
  end)

  with_props("pushes a light one out of the only door", function()
    local world = yard.add_wall(yard.open(), 1.2, { 0 })
    world:box { center = { 0, 0.4, 0 }, size = { 0.8, 0.8, 0.8 }, mass = 10 }
    yard.walker(world, { 0, 0, 6 }, { 0, 0, -6 })
    assert_all_arrive(world, 10)
  end)
end)

for seed = 1, SEEDS do
  describe("a crowd that navigates, from seed " .. seed .. ",", function()
    local function at_door(north, south, description)
      local world = yard.add_wall(yard.open(), 1.2, { 0 })
      yard.add_crowd(world, north, 1, seed, description)
      yard.add_crowd(world, south, -1, seed, description)
      return world
    end

    it("passes a door of 1.2 m, a hundred strong, with hardly a wobble", function()
      local world, watches, wobbles = at_door(100, 0), {}, 0
      for index = 10, 100, 10 do
        table.insert(watches, yard.watch_wobbles(world:characters()[index]))
      end
      assert_all_arrive(world, 50, function()
        for _, watch in ipairs(watches) do
          watch.tick()
        end
      end)
      for _, watch in ipairs(watches) do
        wobbles = wobbles + watch.count
      end
      assert.is_true(wobbles <= #watches)
    end)

    it("crosses another in that door", function() assert_all_arrive(at_door(50, 50), 60) end)

    it("crosses another to gather beyond the door, and leaves that clear", function()
      local world = at_door(40, 40)
      for _, character in ipairs(world:characters()) do
        character:ability("navigate").destination = { 0, 0, character.position.z > 0 and -8 or 8 }
      end
      assert_all_arrive(world, 70)
      for _, character in ipairs(world:characters()) do
        assert.is_true(character.position:distance(character:ability("navigate").destination) < 6)
      end
    end)

    it("changes places with another, though those who arrive first stand in the way", function()
      local world, noise = yard.add_wall(yard.open(), 1.2, { 0 }), yard.noise(seed)
      for index = 0, 59 do
        local x, z =
          (index % 10 - 4.5) * 1.6, (index < 30 and 1 or -1) * (4 + index % 30 // 10 * 1.6)
        yard.walker(world, { x + noise() / 20, 0, z }, { x, 0, -z })
      end
      assert_all_arrive(world, 70)
    end)

    it(
      "crosses another under root motion",
      function() assert_all_arrive(at_door(20, 20, BY_CLIPS), 45) end
    )

    it("crosses another on a bridge, wide or narrow, and no one falls", function()
      for _, width in ipairs { 1, 2.5 } do
        local world = gait.world {}
        world:box { center = { 0, -0.5, 0 }, size = { width, 1, 4 } }
        for _, side in ipairs { -1, 1 } do
          world:box { center = { 0, -0.5, 9 * side }, size = { 20, 1, 14 } }
          yard.add_crowd(world, 20, side, seed)
        end
        assert_all_arrive(world, 45)
      end
    end)

    it("crosses a ring through its centre", function()
      local world, noise = yard.open(), yard.noise(seed)
      for index = 1, 60 do
        local start = gait.quat({ 0, 1, 0 }, 6 * index) * gait.vec(0, 0, 15 + noise() / 4)
        yard.walker(world, start, -start)
      end
      assert_all_arrive(world, 25)
    end)

    it("gathers round one point, and comes to rest", function()
      local world, noise = yard.open(), yard.noise(seed)
      for index = 0, 99 do
        yard.walker(
          world,
          { index % 10 * 5 - 22 + noise(), 0, index // 10 * 5 - 22 + noise() },
          { 0, 0, 0 }
        )
      end
      assert_all_arrive(world, 25)
      world:step(60)
      for _, character in ipairs(world:characters()) do
        assert.is_true(character.position:length() < 7 and character.speed == 0)
      end
    end)
  end)
end
