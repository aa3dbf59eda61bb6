local courses = require "spec.navigation.links.courses"
local gait = require "gait"

describe("an athlete", function()
  it("crosses the parkour course by navigate alone", function()
    local world = gait.load("parkour", { threads = 1 })
    local hero, used, lowest = world.player, {}, math.huge
    hero:ability("glide").enabled = true
    world:step(2)
    local function watch()
      lowest = math.min(lowest, hero.position.y)
      for _, ability in ipairs(hero.abilities) do
        used[ability.name] = used[ability.name] or hero:active(ability)
      end
    end
    assert.equal("arrived", (courses.travel(hero, gait.vec(11, 10.5, -172), 240, watch)))
    assert.is_true(lowest > -0.5)
    for _, name in ipairs { "vault", "slide", "mantle", "dash", "ledge_hang", "launch_pad" } do
      assert(used[name], name)
    end

    -- The last island is out of reach of all but flight, which paths leave alone unless they are told.
    local finish = gait.vec(11, 16, -193)
    assert.is_true(hero:ability("fly").enabled)
    assert.is_nil(hero:path_to(finish))
    hero:ability("fly").link_range = 20
    assert.equal("arrived", (courses.travel(hero, finish)))
    world:step(2)
    assert.is_truthy(world.scene.finished)
  end)
end)
