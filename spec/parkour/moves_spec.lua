local Stage = require "spec.parkour.stage"
local cases = require "spec.parkour.cases"
local tuning = require "gait.tuning"
require "gait.spec"

local function play(case, setting, each)
  local stage = Stage.new(case, setting)
  stage:hold({}, 0.1)
  stage.each = each
  case.play(stage)
  assert(stage.used[case.ability], case.ability .. " was never active")
  return stage
end

local function assert_nothing_left(hero)
  for _, ability in ipairs(hero.abilities) do
    ability.enabled = false
  end
  assert.is_nil(hero.carrier)
  for _, parameter in ipairs(tuning.parameters(hero.motor)) do
    if parameter.layer ~= "default" then error(parameter.name .. " is still overridden") end
  end
end

--- On every tick that the ability is active: stops it, looks, and goes back.
local function interrupter(name)
  return function(stage)
    local hero, world = stage.hero, stage.world
    if not hero:active(name) then return end
    local snapshot, used = world:snapshot(), stage.used
    stage.used = {}
    assert.is_true(hero:stop(name, true))
    assert.is_nil(hero.carrier)
    assert(hero:fits(), "it overlaps something at " .. tostring(stage:at()))
    if world.tick % 8 == 0 then assert_nothing_left(hero) end
    world:step(2)
    assert(hero:fits() and not hero.crushed, "it has moved into something")
    world:restore(snapshot)
    stage.used = used
  end
end

for _, case in ipairs(cases) do
  describe(case.ability .. " " .. case[1], function()
    for _, setting in ipairs(Stage.SETTINGS) do
      it(setting.name, function()
        play(case, setting, function(stage) assert(stage.hero:fits(), "it overlaps something") end)
      end)
    end

    it("and can be stopped on any tick, or restored from it", function()
      local setting = { mesh = true, tick_rate = 30, velocity = Stage.SETTINGS[3].velocity }
      local interrupted = play(case, setting, interrupter(case.ability))
      assert.equal(play(case, setting).world:hash(), interrupted.world:hash())
    end)
  end)
end
