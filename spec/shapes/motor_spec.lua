-- The motor on capsules, cylinders, hulls and height fields, however the world is set down.
local driver = require "spec.motor.driver"
local shapes = require "course.shapes"
local trial = require "spec.motor.trial"

local round = shapes.round

--- Each has its foot at x = 2, and a top of that height round x = 4.
local STEPS = {
  cylinder = function(height) return round("cylinder", { 4, height / 2, 0 }, 2, height) end,
  hull = function(height)
    return shapes.hull({ { 2, 0 }, { 2, height }, { 6, height }, { 6, 0 } }, 4)
  end,
}

local function hills(x, z) return 2 + 0.8 * math.sin(x / 2) * math.cos(z / 3) end

driver.in_each_setting(function(setting, begin)
  describe("the motor, " .. setting .. ",", function()
    for shape, step in pairs(STEPS) do
      it("steps up a low " .. shape .. " and down again, from any angle", function()
        for _, z in ipairs { 0, 0.9, -1.6 } do
          local t = begin({ step(0.34) }, { position = { 0, 0, z } })
          t:walk(0, 1, t.expect_grounded)
          t:expect_height(0.34)
          t:expect_still()
          t:walk(0, 1, t.expect_grounded)
          t:expect_height(0)
        end
      end)

      it("does not climb a high " .. shape, function()
        local t = begin { step(0.38) }
        t:walk(0, 0.7, function() t:expect_height(0) end)
        trial.within("x", t.x, 1.6, 1.75)
      end)
    end

    for _, shape in ipairs { "capsule", "cylinder" } do
      it("slides round an upright " .. shape .. ", and rests between two", function()
        local t = begin { round(shape, { 3, 1, 0.2 }, 0.7, 5) }
        t:walk(0, 2.5, t.expect_grounded)
        trial.within("x", t.x, 6, 10)
        t = begin { round(shape, { 3, 1, 0.9 }, 0.7, 5), round(shape, { 3, 1, -0.8 }, 0.7, 5) }
        t:walk(0, 2)
        t:expect_still(0)
        trial.within("x", t.x, 2, 3)
      end)

      it("crosses a thin " .. shape .. " that lies in its way, and rests on a thick one", function()
        local t = begin { round(shape, { 3, 0.15, 0 }, 0.15, 6, "z") }
        t:walk(10, 1.5, t.expect_grounded)
        trial.within("x", t.x, 5, 6)
        t = begin({ round(shape, { 0, 2, 0.8 }, 2, 9, "x") }, { position = { 0, 4, 0 } })
        t:wait(1, t.is_grounded)
        t:wait(0.2)
        t:expect_still()
        t:walk(0, 0.5, t.expect_grounded)
        trial.near("z", t.z, 0, 0.01)
      end)

      it("rests in the crease between two of a " .. shape, function()
        local logs = { round(shape, { 0, 1, 1 }, 1, 9, "x"), round(shape, { 0, 1, -1 }, 1, 9, "x") }
        local t = begin(logs, { position = { 0, 2.2, 0.05 } })
        t:wait(1)
        t:expect_still()
      end)
    end

    it("walks over a ramp that is a hull, and is stopped by a steep one", function()
      local t = begin { shapes.hull({ { 1, 0 }, { 4, 2 }, { 5, 2 }, { 8, 0 } }, 6) }
      t:walk(0, 3, function()
        t:expect_grounded()
        return t.x > 4.4
      end)
      t:expect_height(2)
      t:walk(0, 1.2, t.expect_grounded)
      t = begin { shapes.hull({ { 1, 0 }, { 2, 2 }, { 3, 0 } }, 6) }
      t:walk(0, 1)
      t:expect_still(0)
      t:expect_height(0)
    end)

    it("walks a hilly field, and rests wherever it stops", function()
      local t = begin({ shapes.field(0, { 40, 40 }, 0.5, hills) }, { position = { 0, 2.1, 0 } })
      t:wait(1, t.is_grounded)
      for _, heading in ipairs { 0, 135, 270, 23 } do
        t:walk(heading, 1.5, function()
          t:expect_grounded()
          trial.near("y", t.y, hills(t.x, t.z) + 0.02, 0.03)
        end)
        t:expect_still()
      end
    end)

    it("falls through a hole in a field", function()
      local field = shapes.field(
        0,
        { 20, 20 },
        1,
        function(x, z) return (math.abs(x - 4) > 1 or math.abs(z) > 1) and 3 end
      )
      local t = begin({ field }, { position = { 0, 3, 0 } })
      t:walk(0, 0.8)
      t:wait(2, function() return t.grounded and t.y < 1 end)
      t:expect_height(0)
    end)
  end)
end)
