local driver = require "spec.motor.driver"
local gait = require "gait"
local obstacles = require "course.obstacles"
local trial = require "spec.motor.trial"

local near, within = trial.near, trial.within

driver.in_each_setting(function(setting, begin)
  describe("under changing gravity " .. setting .. ", a character", function()
    it("lands on the ceiling when gravity is reversed, and jumps from it", function()
      local t = begin(obstacles.ceiling(4, 6), { position = { 2, 0, 0 }, disturbance = 30 })
      local character = t.driver.character
      character.gravity_direction = t.driver:direction { 0, 1, 0 }
      t:wait(2)
      near("the tilt", character.up:angle(t.driver:direction { 0, -1, 0 }), 0, 0.1)
      t:expect_grounded()
      within("y", t.y, 3.98, 4.001)
      local start, lowest = t.y, t.y
      t.driver:impulse(0, -5, 0)
      t:wait(1.1, function() lowest = math.min(lowest, t.y) end)
      near("the jump", start - lowest, 1.274, 0.02)
    end)

    it("walks round a planet over both poles without veering", function()
      local planet = { { shape = "sphere", center = { 0, -20, 0 }, radius = 20 } }
      local t = begin(planet, { floor = false })
      local on, character = t.driver, t.driver.character
      local center, turned = on:point { 0, -20, 0 }, 0
      character.motor.speed = 4
      character:set_input { forward = 1 }
      local start = on.world.tick
      while turned < 360 do
        local outward, forward = character.position - center, character.forward
        character.gravity_direction = -outward
        on.world:step()
        t:read()
        t:expect_grounded()
        near("the distance from the great circle", t.z, 0, 0.05)
        within("the turn in a tick", forward:angle(character.forward), 0, 1)
        turned = turned + outward:angle(character.position - center)
        within("the time for a lap", (on.world.tick - start) / 60, turned < 360 and 0 or 31, 33)
      end
    end)

    it("walks up a wall once gravity points into it", function()
      local t = begin(obstacles.step(20), { position = { 1.6, 0, 0 }, disturbance = 30 })
      local character = t.driver.character
      character.gravity_direction = t.driver:direction { 1, 0, 0 }
      t:wait(2)
      near("the tilt", character.up:angle(t.driver:direction { -1, 0, 0 }), 0, 0.1)
      character.motor.speed = 4
      character:set_input { forward = 1 }
      local start = t.y
      t.driver.world:step(60)
      t:read()
      t:expect_grounded()
      near("the climb", t.y - start, 4, 0.01)
    end)

    it("measures slopes against gravity, not against its up", function()
      local t = begin(obstacles.ramp(60, 5), { disturbance = 30 })
      local character = t.driver.character
      character.motor.align_up_to_gravity = false
      character.up = t.driver:direction { -0.5, math.sqrt(0.75), 0 }
      t:walk(0, 2)
      t:expect_still(0)
      within("y", t.y, -0.1, 0.1)
    end)
  end)
end)

describe("a character whose up and gravity follow the ground", function()
  it("runs a vertical loop", function()
    local world, radius, sides = gait.world {}, 5, 48
    for i = 1, sides do
      local turn = gait.quat({ 1, 0, 0 }, 360 * i / sides)
      world:box {
        center = turn * gait.vec(0, -radius - 0.1, 0),
        size = { 3, 0.2, 0.7 },
        rotation = turn,
      }
    end
    local runner = world:character { position = { 0, -radius, 0 }, motor = { speed = 8 } }
    runner:set_input { forward = 1 }
    local highest = -radius
    for _ = 1, 240 do
      world:step()
      assert.is_true(runner.grounded)
      runner.gravity_direction, runner.up = -runner.ground_normal, runner.ground_normal
      highest = math.max(highest, runner.position.y)
    end
    near("the top", highest, radius, 0.05)
    assert.is_true(runner.position.y < -0.8 * radius)
  end)
end)
