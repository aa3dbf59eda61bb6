local cases = require "spec.parkour.cases"
local demo = require "gait.demo"
local gait = require "gait"
local spec = require "gait.spec"

describe("the parkour course", function()
  for _, tick_rate in ipairs { 30, 60, 120 } do
    it(
      ("is completed within a minute at %d Hz, with every move and no fall"):format(tick_rate),
      function()
        local world, used = gait.load("parkour", { tick_rate = tick_rate }), {}
        world.player:on("ability_active", function(name) used[name] = true end)
        local printed = stub(_G, "print")
        finally(function() printed:revert() end)
        demo.play(world)
        assert.is_true(world.scene.finished and world.scene.finished < 60)
        assert.stub(printed).was_called_with "course complete"
        assert.equal(0, world.player.teleport_count)
        for _, case in ipairs(cases) do
          assert(used[case.ability], case.ability .. " was not used")
        end
      end
    )
  end

  it("puts a player who falls in the sea back at the last station", function()
    local hero = gait.load("parkour").player
    hero:teleport { 0, 2.3, -28 }
    spec.hold_until(hero, { ["key:w"] = true }, function() return hero.teleport_count == 2 end)
    assert.is_at(hero, { 0, 2.2, -23.5 }, 0.1)
    assert.matches("Dash", hero.world.scene.help[1])
  end)
end)
