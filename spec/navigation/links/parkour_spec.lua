local courses = require "spec.navigation.links.courses"
local gait = require "gait"

describe("an athlete", function()
  it("crosses the parkour course by navigate alone", function()
    local world = gait.load("parkour", { threads = 1 })
    local hero, used, lowest = world.player, {}, math.huge
    local abilities = hero.abilities
    world:step(2)
    local function watch()
      lowest = math.min(lowest, hero.position.y)
      for _, ability in ipairs(abilities) do
        used[ability.name] = used[ability.name] or hero:active(ability)
      end
    end
    assert.equal("arrived", (courses.travel(hero, gait.vec(11, 10.5, -172), 240, watch)))
    assert.is_true(lowest > -0.5)
    for _, name in ipairs {
      "vault",
      "slide",
      "mantle",
      "dash",
      "ledge_hang",
      "ladder",
      "free_climb",
      "swim",
      "launch_pad",
    } do
      assert(used[name], name)
    end

    -- The scene has given it flight by now, which the last island takes.
    local finish = gait.vec(11, 16, -193)
    assert.equal("arrived", (courses.travel(hero, finish)))
    world:step(2)
    assert.is_truthy(world.scene.finished)
  end)
end)
