-- The navmesh is a cache: nothing that a world does depends on what has been built, or in what order.
local gait = require "gait"
local levels = require "spec.navigation.levels"
local yard = require "spec.navigation.yard"

local function text_of(path, reason)
  local words = { reason }
  for _, point in ipairs(path or {}) do
    words[#words + 1] = ("%a %a %a"):format(point.x, point.y, point.z)
  end
  return table.concat(words, ", ")
end

--- A point of the ground, or of whatever lies on it.
local function random_point(world, start)
  while true do
    local above = start + { math.random() * 60 - 30, 20, math.random() * 60 - 30 }
    local hit = world:raycast(above, { 0, -1, 0 }, 40)
    if hit then return hit.point end
  end
end

describe("paths", function()
  for _, name in ipairs { "rubble", "floors" } do
    it("are the same in any order, and after the level has changed back: " .. name, function()
      local world, other = gait.world(), gait.world()
      local start = levels.generated[name](world, 7).start
      local walker, trips = world:character {}, {}
      other:restore(world:snapshot())
      for index = 1, 60 do
        local from, to = random_point(world, start), random_point(world, start)
        walker:teleport(from)
        trips[index] = { from = from, to = to, answer = text_of(walker:path_to(to)) }
      end
      walker = other:characters()[1]
      for index = #trips, 1, -1 do
        local trip = trips[index]
        walker:teleport(trip.from)
        if index % 10 == 0 then
          local crate = other:box { center = trip.to, size = { 4, 4, 4 } }
          walker:path_to(trip.to + { 3, 0, 0 })
          crate:remove()
        end
        assert.equal(trip.answer, text_of(walker:path_to(trip.to)))
      end
    end)
  end

  it("change no state", function()
    local world, walker = yard.new(40)
    local before = world:snapshot()
    assert.truthy(walker:path_to { 15, 0, 15 })
    assert.is_true(before == world:snapshot())
  end)
end)

describe("a chase", function()
  --- Some chase a runner, and more than a tick can serve set off at once, some for a closed room.
  local function chase()
    local world = gait.world()
    local start = levels.generated.doors(world, 3).start
    local runner = world:character { "humanoid", rig = false, position = start }
    runner:ability("navigate").destination = random_point(world, start)
    runner:start "navigate"
    for index = 1, 80 do
      local position = random_point(world, start) + { 0, 0.01, 0 }
      local character = world:character { abilities = { "navigate" }, position = position }
      local navigate = character:ability "navigate"
      navigate.target = index <= 4 and runner
      navigate.destination = random_point(world, start)
      character:start "navigate"
    end
    return world
  end

  local function searching(world)
    local count = 0
    for _, character in ipairs(world:characters()) do
      local is_waiting = character:active "navigate" and character:ability("navigate").searching
      count = count + (is_waiting and 1 or 0)
    end
    return count
  end

  it("replays to the same hashes after a restore, with or without a mesh", function()
    local world, hashes, saved = chase(), {}, {}
    for tick = 1, 150 do
      world:step()
      hashes[tick] = world:hash()
      if tick == 3 then assert.is_true(searching(world) > 10) end
      if tick == 3 or tick == 70 then saved[tick] = world:snapshot() end
    end
    assert.is_true(searching(world) < 5)
    for first, snapshot in pairs(saved) do
      for _, replay in ipairs { world, gait.world() } do
        replay:restore(snapshot)
        for tick = first + 1, #hashes do
          replay:step()
          assert.equal(hashes[tick], replay:hash())
        end
      end
    end
  end)
end)
