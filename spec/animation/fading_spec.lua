local gait = require "gait"
local puppet = require "spec.animation.puppet"

describe("a state that is fading out", function()
  local spawn = puppet.spawner(setup, teardown)

  --- Plays a state for an ability that publishes `data`, and goes half-way through the fade out of it.
  local function arm_half_faded(state, data, restores)
    local hero, world = spawn({
      states = { { "rest", "idle" }, state },
      transitions = {
        { to = state[1], when = "ability_index == 1", fade = 0 },
        { to = "rest", fade = 1 },
      },
    }, { abilities = { gait.ability { name = "move", start = "manual", index = 1 } } })
    hero:start "move"
    hero:set_ability_data("move", data, data)
    world:step(5)
    hero:stop "move"
    world:step(15)
    if restores then world:restore(world:snapshot()) end
    world:step(15)
    return hero:joint "arm" - hero:joint "hips"
  end

  it("keeps its progress", function()
    local state = { "reach", "walk", loop = false, progress = "ability_float_data" }
    assert.is_near(0.5, math.abs(arm_half_faded(state, 1).x), 1e-3)
  end)

  for _, parameter in ipairs { "ability_float_data", "ability_int_data" } do
    it(("keeps the %s that it is blended by, through a snapshot too"):format(parameter), function()
      local state = { "reach", { blend = parameter, { "low", at = 0 }, { "high", at = 1 } } }
      assert.is_near(0.75, arm_half_faded(state, 1).y, 1e-3)
      assert.is_near(0.75, arm_half_faded(state, 1, true).y, 1e-3)
    end)
  end
end)
