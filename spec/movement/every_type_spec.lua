local both_ways = require "spec.movement.both_ways"
local shipped = require "spec.shipped"

both_ways(describe, "every movement type", function(spec)
  local NAMES = shipped "movement"
  local INPUT = { horizontal = 0.6, forward = 0.8, turn = 0.5 }

  for _, name in ipairs(NAMES) do
    it("covers the same ground at 30, 60, 120 and 240 Hz: " .. name, function()
      local function after_a_run(tick_rate)
        local hero = spec.character({ movement = name }, { "flat", tick_rate = tick_rate })
        hero.look_yaw = 50
        spec.hold(hero, INPUT, 2)
        return hero
      end
      local usual = after_a_run(60)
      for _, tick_rate in ipairs { 30, 120, 240 } do
        local hero = after_a_run(tick_rate)
        assert.is_at(hero, usual.position, 0.02 * usual.position:length())
        assert.is_facing(hero, usual.yaw, 0.01)
      end
    end)
  end

  it("works with every view, and together they make no garbage", function()
    local path = { { 0, 0, 0 }, { 10, 0, 0 }, { 20, 0, -9 } }
    for _, name in ipairs(NAMES) do
      for _, view in ipairs(shipped "views") do
        local movement = { name, path = name == "pseudo3d" and path or nil }
        local hero, world = spec.character { movement = movement, input_map = "top_down" }
        world:camera { character = hero, view = view }
        world:feed("mouse:cursor_x", 0.5)
        spec.hold(hero, INPUT, 0.2)
        assert.are.equal(0, spec.garbage(world, 20), name .. " under the view " .. view)
      end
    end
  end)

  it("keeps its parameters while another is in use", function()
    local hero = spec.character { movement = { "four_legged", turn_multiplier = 2 } }
    hero:set_movement "rpg"
    hero.movement.turn_multiplier = 3
    hero:set_movement "four_legged"
    assert.are.equal(2, hero.movement.turn_multiplier)
    hero:set_movement "rpg"
    assert.are.equal(3, hero.movement.turn_multiplier)
  end)
end)
