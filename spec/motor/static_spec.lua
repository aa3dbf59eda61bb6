local cases = require "spec.motor.static_cases"
local driver = require "spec.motor.driver"
local obstacles = require "course.obstacles"
local trial = require "spec.motor.trial"

driver.in_each_setting(function(setting, begin)
  describe("among fixed geometry " .. setting .. ", a character", function()
    for _, case in ipairs(cases) do
      it(case.name, function() case.run(begin) end)
    end
  end)
end)

describe("a character 28 km from the origin", function()
  it("takes the same path as one beside it, to the millimetre", function()
    for _, walk in ipairs {
      { obstacles.cubes(19, 0), 30, floor = false },
      { obstacles.corner(30, 6), 3 },
      { obstacles.stairs(30, 20), 45 },
    } do
      local home = trial.on(driver.plain)(walk[1], { floor = walk.floor })
      local away = trial.on(driver.far)(walk[1], { floor = walk.floor })
      home:walk(walk[2], 5, function()
        away:walk(walk[2], 1 / 60)
        assert.is_near(0, trial.distance(home, away), 0.001)
      end)
    end
  end)
end)
