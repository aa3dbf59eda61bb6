-- One character in some geometry, walked and watched through a driver. It knows nothing of Gait, so
-- that the same cases can be put to other controllers.
local shapes = require "course.shapes"

local trial = {}

local Trial = {}
Trial.__index = Trial

local FLOOR = shapes.block({ -30, -1, -30 }, { 50, 0, 30 })
local POSITION_SLACK = 0.0002

function trial.expect(condition, message, ...)
  if not condition then error(message:format(...), 0) end
end

function trial.within(what, value, low, high)
  local inside = value >= low - POSITION_SLACK and value <= high + POSITION_SLACK
  trial.expect(inside, "%s is %.4f, not %g to %g", what, value, low, high)
end

function trial.near(what, value, expected, tolerance)
  local close = math.abs(value - expected) <= tolerance
  trial.expect(close, "%s is %.5f, not %g ± %g", what, value, expected, tolerance)
end

function trial.distance(a, b) return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2 + (a.z - b.z) ^ 2) end

function Trial:place() return { x = self.x, y = self.y, z = self.z } end

function Trial:read()
  self.x, self.y, self.z, self.grounded, self.vx, self.vy, self.vz = self.driver:state()
end

-- Leaves the speeds actually made in dx, dy and dz.
function Trial:step(vx, vz)
  local x, y, z, rate = self.x, self.y, self.z, self.tick_rate
  self.driver:step(vx, vz)
  self:read()
  self.dx, self.dy, self.dz = (self.x - x) * rate, (self.y - y) * rate, (self.z - z) * rate
end

-- Walks along a heading, in degrees from +X toward +Z, until `each` gives true or the time is up.
-- Gives the seconds taken.
function Trial:walk(heading, seconds, each, speed)
  speed = speed or 4
  local vx, vz = speed * math.cos(math.rad(heading)), speed * math.sin(math.rad(heading))
  for tick = 1, math.floor(seconds * self.tick_rate + 0.5) do
    self:step(vx, vz)
    if each and each(self, tick) then return tick / self.tick_rate end
  end
  return seconds
end

function Trial:wait(seconds, each) return self:walk(0, seconds, each, 0) end

function Trial:is_grounded() return self.grounded end

function Trial:expect_grounded()
  trial.expect(self.grounded, "in the air at (%.3f, %.3f, %.3f)", self.x, self.y, self.z)
end

function Trial:expect_height(height) trial.within("y", self.y, height - 0.001, height + 0.02) end

-- For a second, with input held along a heading if one is given.
function Trial:expect_still(heading)
  local start = self:place()
  self:walk(heading or 0, 1, function()
    self:expect_grounded()
    local moved = trial.distance(start, self)
    trial.expect(moved < 1e-4, "moved %.2f mm when it should be still", moved * 1000)
  end, heading and 4 or 0)
end

-- Jumps, with input held along a heading if one is given. Gives the rise and the time in the air.
function Trial:jump(heading, each)
  self:expect_grounded()
  local floor, top = self.y, self.y
  self.driver:impulse(0, 5, 0)
  local seconds = self:walk(heading or 0, 3, function()
    top = math.max(top, self.y)
    if each then each(self) end
    return self.grounded
  end, heading and 4 or 0)
  self:expect_grounded()
  return top - floor, seconds
end

-- Gives a function that begins a trial among some bodies. Its options go to the driver, but for
-- `floor = false`, which leaves out the floor, and `settle = false`, which takes no first tick.
function trial.on(driver)
  return function(bodies, options)
    options = options or {}
    options.position = options.position or { 0, 0, 0 }
    options.step_height = options.step_height or 0.35
    options.tick_rate = options.tick_rate or 60
    bodies = table.move(bodies, 1, #bodies, 1, {})
    if options.floor ~= false then table.insert(bodies, FLOOR) end
    local self = setmetatable({ driver = driver(bodies, options) }, Trial)
    self.tick_rate = options.tick_rate
    self:read()
    if options.settle ~= false then self:step(0, 0) end
    return self
  end
end

return trial
