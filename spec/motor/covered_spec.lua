local driver = require "spec.motor.driver"
local gait = require "gait"
local shapes = require "course.shapes"
local trial = require "spec.motor.trial"
local yard = require "spec.motor.yard"

local faces, near, run = yard.faces, trial.near, yard.run

local GROUND = { { { -40, 0, -40 }, { -40, 0, 40 }, { 40, 0, 40 }, { 40, 0, -40 } } }
local ROOM = faces({ -6, 0, -6 }, { 6, 4, 6 })

-- Stands a character in a level of one mesh, exports the level again, and gives where it ends.
local function after_export(before, after, at)
  local world = gait.world { threads = 1 }
  local level, hero = yard.mesh(world, before), world:character { position = at }
  run(world, 0.1)
  level:remove()
  yard.mesh(world, after)
  world:restore(world:snapshot())
  run(world, 1.5)
  assert.is_true(hero.grounded and not hero.crushed)
  return hero.position
end

local function assert_at(position, x, y, z)
  near(("the distance from %s"):format(position), position:distance { x, y, z }, 0, 0.17)
end

describe("a character gets out by a short way", function()
  for shape, make in pairs(yard.solids) do
    for _, moving in ipairs { false, true } do
      local name = (moving and "moving " or "fixed ") .. shape
      for _, how in ipairs { "appears", "is teleported" } do
        it(("of a %s that %s over it"):format(name, how), function()
          for _, x in ipairs { 0.3, 1, 1.8, 2.2 } do
            local world = yard.new()
            local hero = world:character {}
            local keys = { position = { x, 1.2, 0 }, moving = moving }
            local body = how ~= "appears"
              and make(world, { position = { 30, 2, 0 }, moving = moving })
            run(world, 0.1)
            if body then
              body:teleport(keys.position)
            else
              make(world, keys)
            end
            run(world, 1)
            assert.is_true(hero:fits(nil) and not hero.crushed)
            assert_at(hero.position, x - 2.355, 0, 0)
          end
        end)
      end
    end

    it(("of a %s, on its own side of a thin wall"):format(shape), function()
      local world = yard.new()
      world:box { center = { -0.45, 5, 0 }, size = { 0.1, 10, 40 } }
      local hero = world:character {}
      run(world, 0.1)
      make(world, { position = { 1.2, 1.5, 0 } })
      run(world, 1)
      assert.is_true(hero:fits(nil) and hero.position.x > -0.1 and hero.position:length() < 3.5)
    end)
  end

  it("of a pillar in a new export of its level, with or without ends, indoors or out", function()
    for _, without in ipairs { {}, { bottom = true }, { bottom = true, top = true } } do
      for _, level in ipairs { GROUND, ROOM } do
        local pillar = faces({ -1, 0, -2 }, { 2, 4, 2 }, without)
        assert_at(after_export({ level }, { level, pillar }), -1.355, 0, 0)
      end
    end
  end)

  it("of a pillar against a wall of its room, and stays in the room", function()
    local pillar = faces({ 4, 0, -1.5 }, { 6, 4, 1 })
    assert_at(after_export({ ROOM }, { ROOM, pillar }, { 5.5, 0, 0 }), 5.5, 0, 1.355)
  end)

  it(
    "of a wide block, by its top",
    function()
      assert_at(
        after_export({ GROUND }, { GROUND, faces({ -9, 0, -9 }, { 9, 2.5, 9 }) }),
        0,
        2.5,
        0
      )
    end
  )

  it("of a pillar whose faces look inward, or both ways", function()
    local outward, inward = faces({ -1, 0, -2 }, { 2, 4, 2 }), {}
    for i, face in ipairs(outward) do
      inward[i] = { face[4], face[3], face[2], face[1] }
    end
    assert_at(after_export({ GROUND }, { GROUND, inward }), -1.355, 0, 0)
    assert_at(after_export({ GROUND }, { GROUND, inward, outward }), -1.355, 0, 0)
  end)

  it("of a wall of blocks that abut or overlap, and not into the next block", function()
    for _, overlap in ipairs { 0, 0.8 } do
      local level = { GROUND }
      for x = -6.5, 6, 2 do
        table.insert(level, faces({ x, 0, -2 }, { x + 2 + overlap, 5, 3 }))
      end
      assert_at(after_export({ GROUND }, level), 0, 0, -2.355)
    end
  end)

  it("of a block round its head, and not into it", function()
    local block = faces({ -2, 1, -3 }, { 3, 6, 3 })
    assert_at(after_export({ GROUND }, { GROUND, block }), -2.355, 0, 0)
  end)

  it("of ground that has been raised over its head", function()
    local raised = { { { -40, 3, -40 }, { -40, 3, 40 }, { 40, 3, 40 }, { 40, 3, -40 } } }
    assert_at(after_export({ GROUND }, { raised }), 0, 3, 0)
  end)
end)

driver.in_each_setting(function(setting, begin)
  it("a character gets out of a closed mesh that is put over it " .. setting, function()
    local t = begin({}, { disturbance = math.huge })
    t.driver.placed = nil
    t.driver:add(shapes.mesh(faces({ -1, 0, -4 }, { 4, 4, 4 })))
    t:wait(0.5)
    near("x", t.x, -1.355, 0.17)
    t:expect_still()
  end)
end)

describe("a character stays where it is", function()
  local CRATE = faces({ 2, 0, 2 }, { 3, 2, 3 })
  local OPEN_ROOM = faces({ -3, 0, -3 }, { 3, 3, 3 }, { right = true })
  local function wall(low, high) return faces({ low[1], 0, low[2] }, { high[1], 3, high[2] }) end
  local CASES = {
    ["in a closed room that is exported again"] = { { GROUND, ROOM }, { GROUND, ROOM, CRATE } },
    ["in a room that shrinks"] = { { GROUND, ROOM }, { GROUND, faces({ -2, 0, -2 }, { 2, 3, 2 }) } },
    ["when its room is taken away"] = { { GROUND, ROOM, CRATE }, { GROUND, CRATE } },
    ["when a door shuts it in"] = {
      { GROUND, OPEN_ROOM },
      { GROUND, faces({ -3, 0, -3 }, { 3, 3, 3 }) },
    },
    ["under a new shed with an open side"] = { { GROUND }, { GROUND, OPEN_ROOM } },
    ["under a new sky"] = { { GROUND }, { GROUND, faces({ -30, -1, -30 }, { 30, 30, 30 }) } },
    ["in a new yard with thick walls"] = {
      { GROUND },
      {
        GROUND,
        wall({ -4, -4 }, { 4, -3 }),
        wall({ -4, 3 }, { 4, 4 }),
        wall({ -4, -2.9 }, { -3, 2.9 }),
        wall({ 3, -2.9 }, { 4, 2.9 }),
      },
    },
  }
  for name, case in pairs(CASES) do
    it(name, function() assert_at(after_export(case[1], case[2]), 0, 0, 0) end)
  end

  it("in a closed mesh that it is spawned or teleported into, which keeps it in", function()
    local world = yard.new()
    local spawned, sent = world:character {}, world:character { position = { 9, 0, 0 } }
    yard.solids.mesh(world, { position = { 0, 1.9, 0 } })
    run(world, 0.1)
    sent:teleport { 1, 0, 0 }
    for _, hero in ipairs { spawned, sent } do
      hero:set_input { forward = 1 }
      run(world, 1)
      near("z", hero.position.z, -1.645, 0.001)
    end
  end)
end)
