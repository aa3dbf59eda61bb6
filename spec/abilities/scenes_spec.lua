local demo = require "gait.demo"
local gait = require "gait"
require "gait.spec"

--- Plays a scene's demo, calling `each` with the player after every tick.
local function play(name, each)
  local world = gait.load(name)
  local player = demo.new(world)
  while player:advance() do
    world:step()
    each(world.player)
  end
  assert.is_true(#world.scene.help > 0)
  return world.player, world
end

describe("the demo of", function()
  it(
    "align_to_ground crosses a hill and a ridge, and runs the loop without leaving the ground",
    function()
      local lowest_up, highest = 1, 0
      local hero = play("align_to_ground", function(hero)
        assert.is_grounded(hero)
        lowest_up, highest = math.min(lowest_up, hero.up.y), math.max(highest, hero.position.y)
      end)
      assert.near(-1, lowest_up, 0.01)
      assert.near(12, highest, 0.1)
      assert.is_true(hero.position.x > 4 and hero.position.z < -14)
      assert.has_up(hero, { 0, 1, 0 }, 0.01)
    end
  )

  it("quick_stop shows stops and a turn, on the same path as a twin without them", function()
    local shown = {}
    local hero, world = play("quick_stop", function(hero)
      local index, data = hero.animator.ability_index, hero.animator.ability_int_data
      local name = ("%s %d"):format(index == 7 and "stop" or "turn", data)
      if index >= 7 and data > 0 and shown[#shown] ~= name then table.insert(shown, name) end
    end)
    assert.same({ "stop 1", "stop 9", "turn 1", "stop 1", "stop 5", "stop 7", "stop 9" }, shown)
    assert.is_at(world:find "twin", hero.position - { 2, 0, 0 })
  end)

  it("planets jumps from one planet to the next, and runs on it", function()
    local hero = play("planets", function() end)
    local center = gait.vec(0, 0, -18)
    assert.is_grounded(hero)
    assert.near(5, hero.position:distance(center), 0.05)
    assert.has_up(hero, hero.position - center)
  end)
end)
