local driver = require "spec.motor.driver"
local obstacles = require "course.obstacles"
local shapes = require "course.shapes"
local trial = require "spec.motor.trial"

local block, near, within = shapes.block, trial.near, trial.within

local LOG = { { from = { 0, 0.35, -0.85 }, to = { 0, 0.35, 0.85 }, radius = 0.35 } }
local HORSE = {
  { from = { 0, 0.3, -0.6 }, to = { 0, 1.2, -0.6 }, radius = 0.3 },
  { from = { 0, 0.3, 0.6 }, to = { 0, 1.2, 0.6 }, radius = 0.3 },
  { from = { 0, 1.2, -0.8 }, to = { 0, 1.2, 0.8 }, radius = 0.4 },
}

driver.in_each_setting(function(setting, begin)
  local function long_body(capsules, bodies)
    return begin(bodies, { character = { capsules = capsules }, disturbance = 5 })
  end

  -- Turns at 180°/s, and gives the degrees turned.
  local function turn(t, degrees)
    local character = t.driver.character
    local start = character.forward
    t:wait(degrees / 180, function() character.yaw = character.yaw + 3 end)
    t:wait(0.1)
    return start:angle(character.forward)
  end

  describe("a character that changes size " .. setting, function()
    it("stands up only once it is out from under a block", function()
      local t = begin(obstacles.overhang())
      local character = t.driver.character
      character.height = 1
      t:walk(0, 0.75)
      near("x", t.x, 3, 0.001)
      character.height = 1.8
      t:walk(0, 1, function()
        t:expect_height(0)
        if t.x < 5.35 then near("the height", character.height, 1, 1e-6) end
        if t.x > 5.52 then near("the height", character.height, 1.8, 1e-6) end
      end)
    end)

    it("does not grow through a roof on the tick on which it is teleported under it", function()
      local t = begin(obstacles.overhang())
      local character = t.driver.character
      character.height = 1
      character:teleport(t.driver:point { 3.5, 0, 0 })
      character.height = 1.8
      t.driver.world:step()
      t:read()
      t:expect_height(0)
      near("x", t.x, 3.5, 0.001)
      near("the height", character.height, 1, 1e-6)
    end)

    it("is nudged off a wall to grow wider, but cannot outgrow a passage", function()
      local t = begin(obstacles.slot(0.9), { position = { 3, 0, 0.09 }, disturbance = 5 })
      local character = t.driver.character
      character.radius = 0.44
      t:wait(0.1)
      near("the radius", character.radius, 0.44, 1e-6)
      within("z", t.z, 0, 0.01)
      character.radius = 0.5
      t:wait(0.1)
      near("the radius", character.radius, 0.44, 1e-6)
    end)

    it("walks through a gap that it fits with no room to spare", function()
      local t = begin { obstacles.ceiling(1.8, 4)[1] }
      t:walk(0, 1.5, function() near("the speed", t.dx, 4, 0.3) end)
      assert.is_false(t.driver.character.crushed)
      t:expect_still()
    end)
  end)

  describe("a long character " .. setting, function()
    it("is nudged clear of a wall as it turns", function()
      local t = long_body(LOG, { block({ -5, 0, 0.5 }, { 5, 3, 1 }) })
      near("the turn", turn(t, 90), 90, 0.01)
      within("the distance to the wall", 0.5 - t.z, 1.2, 1.22)
    end)

    it("turns only as far as a passage lets it", function()
      local walls = { block({ -5, 0, 0.5 }, { 5, 3, 1 }), block({ -5, 0, -1 }, { 5, 3, -0.5 }) }
      within("the turn", turn(long_body(LOG, walls), 90), 8.7, 10.3)
    end)

    it("cannot be set to face the other way through a passage's walls", function()
      local t = long_body(HORSE, obstacles.slot(1))
      t:walk(0, 1.2)
      local character = t.driver.character
      local forward = character.forward
      character.yaw = character.yaw + 180
      within("the turn", forward:angle(character.forward), 5, 7.2)
    end)

    it("passes a doorway at full speed", function()
      local t = long_body(HORSE, obstacles.slot(0.9, 0.2))
      t:walk(0, 1.5, function() near("the speed", t.dx, 4, 0.04) end)
    end)

    it("goes up and down stairs, level or tilted to them", function()
      for _, capsules in ipairs { LOG, HORSE } do
        for _, tilts in ipairs { false, true } do
          local t = long_body(capsules, obstacles.stairs(4, 6))
          local character = t.driver.character
          character.motor.align_up_to_gravity = false
          local function tilt()
            t:expect_grounded()
            local share = math.max(0, math.min(t.x - 1, 5.6 - t.x, 1.6)) / 1.6
            local lean = math.rad(tilts and 32 * share or 0)
            character.up = t.driver:direction { -math.sin(lean), math.cos(lean), 0 }
          end
          t:walk(0, 2, tilt)
          within("x", t.x, 7, 8.5)
          t:expect_height(1.8)
          t:walk(180, 2.5, tilt)
          t:expect_height(0)
        end
      end
    end)

    it("is not held back by the next stair while it leans into the flight", function()
      local t = long_body(HORSE, obstacles.stairs(4, 6))
      local character, lean = t.driver.character, 0
      character.motor.align_up_to_gravity = false
      t:walk(0, 0.3)
      t:walk(0, 0.6, function()
        near("the speed", t.dx, 4, 0.5)
        lean = lean + math.rad(0.7)
        character.up = t.driver:direction { -math.sin(lean), math.cos(lean), 0 }
      end)
    end)

    it("is stopped by a step that is too high", function()
      local t = long_body(HORSE, obstacles.step(0.4))
      t:walk(0, 1)
      t:expect_still(0)
      within("x", t.x, 1.08, 1.1)
    end)

    it("turns round on stairs without entering them", function()
      local t = long_body(HORSE, obstacles.stairs(8, 6))
      t:walk(0, 0.7)
      near("the turn", turn(t, 180), 180, 0.1)
      t:expect_still()
    end)
  end)
end)
