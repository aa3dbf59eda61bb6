-- The cases that need no moving parts. Each raises a plain message when it is not met.
local obstacles = require "course.obstacles"
local shapes = require "course.shapes"
local trial = require "spec.motor.trial"

local expect, near, within = trial.expect, trial.near, trial.within

local JUMP_RISE = 1.274

local cases = {}

local function case(name, run) table.insert(cases, { name = name, run = run }) end

local function grounded(t) t:expect_grounded() end

local function speed_of(t) return math.sqrt(t.dx ^ 2 + t.dy ^ 2 + t.dz ^ 2) end

local function expect_smooth_slide(t, each)
  local low, high = t.y, t.y
  t:walk(30, 5, function()
    t:expect_grounded()
    near("the speed along the wall", t.dx, 3.464, 0.035)
    low, high = math.min(low, t.y), math.max(high, t.y)
    if each then each() end
  end)
  expect(high - low < 0.001, "y varies by %.2f mm", (high - low) * 1000)
end

case("slides along a wall and floor of cubes without catching", function(begin)
  for _, seam in ipairs { -0.5, 0 } do
    expect_smooth_slide(begin(obstacles.cubes(19, seam), { floor = false }))
  end
end)

case("slides and jumps along unwelded triangles without catching", function(begin)
  for _, seam in ipairs { -0.1, 0 } do
    local t = begin(obstacles.tiles(23, seam), { floor = false })
    expect_smooth_slide(t)
    near("the jump's rise", t:jump(30), JUMP_RISE, 0.02)
    t:expect_height(0)
  end
end)

case("comes to rest in an acute corner, and leaves it at once", function(begin)
  local t = begin(obstacles.corner(30, 6), { position = { 0, 0, 0.2 } })
  t:walk(0, 5)
  t:expect_still(0)
  within("x", t.x, 3.57, 3.65)
  t:step(-4, 0)
  near("the speed of leaving", t.dx, -4, 0.04)
end)

case("comes to rest in an obtuse corner", function(begin)
  local t = begin(obstacles.corner(120, 4))
  t:walk(10, 5)
  t:expect_still(10)
  within("x", t.x, 4.57, 4.6)
  within("z", t.z, -0.01, 0.01)
end)

case("stands, jumps and walks in a crease between steep slopes", function(begin)
  local t = begin(obstacles.crease(12), { floor = false, position = { 0, 2, 0 } })
  t:wait(1.5)
  t:expect_still()
  within("y", t.y, 0.35, 0.39)
  near("the jump's rise", t:jump(), JUMP_RISE, 0.02)
  t:walk(90, 1, function()
    t:expect_grounded()
    near("the speed along the crease", t.dz, 4, 0.04)
  end)
  t:expect_still(0)
end)

case("does not creep down a walkable slope", function(begin)
  for _, degrees in ipairs { 10, 30, 49 } do
    local t = begin(obstacles.slope(degrees), { floor = false, position = { 0, 1, 0 } })
    t:wait(1, t.is_grounded)
    local landed = t:place()
    t:wait(10, grounded)
    local drift = trial.distance(landed, t)
    expect(drift < 0.001, "drifted %.1f mm on %d°", drift * 1000, degrees)
  end
end)

case("keeps to the ground over a crest", function(begin)
  for _, speed in ipairs { 4, 10 } do
    local t = begin(obstacles.ramp(30, 2))
    t:walk(0, 9 / speed, function()
      t:expect_grounded()
      within("y", t.y, -0.001, 2.021)
    end, speed)
    t:expect_height(2)
  end
end)

case("keeps to the ground down a steep descent", function(begin)
  for _, speed in ipairs { 4, 10 } do
    local t = begin(obstacles.descent(), { floor = false })
    t:walk(0, 14 / speed, function()
      t:expect_grounded()
      expect(t.dy / t.tick_rate < 0.001, "rose %.1f mm on the way down", t.dy / t.tick_rate * 1000)
      local gap = (t.x - 2 + t.y + 0.35) * math.sqrt(0.5) - 0.35
      if t.x > 2.3 and t.x < 9 then within("the gap to the slope", gap, -0.001, 0.021) end
    end, speed)
    t:expect_height(-10 * math.sqrt(0.5))
  end
end)

case("can neither walk nor jump up a slope that is too steep", function(begin)
  local t = begin(obstacles.ramp(60, 5))
  t:walk(0, 3)
  t:expect_still(0)
  within("x", t.x, 1.77, 1.8)
  for _ = 1, 9 do
    t:expect_height(0)
    within("the jump's rise", t:jump(0), 1, 1.3 - t.y)
  end
end)

local function expect_climbed(t, height)
  t:walk(0, 1.5)
  t:expect_height(height)
  within("x", t.x, 5.5, 6.01)
end

local function expect_blocked(t)
  t:walk(0, 1.5)
  t:expect_still(0)
  t:expect_height(0)
end

local function expect_step_limit(begin, tick_rate)
  for _, height in ipairs { 0.05, 0.2, 0.34 } do
    expect_climbed(begin(obstacles.step(height), { tick_rate = tick_rate }), height)
  end
  for _, height in ipairs { 0.38, 0.5 } do
    local t = begin(obstacles.step(height), { tick_rate = tick_rate })
    expect_blocked(t)
    within("x", t.x, 1.63, 1.65)
  end
  expect_blocked(begin(obstacles.step(0.2), { tick_rate = tick_rate, step_height = 0.1 }))
  expect_climbed(begin(obstacles.step(0.55), { tick_rate = tick_rate, step_height = 0.6 }), 0.55)
end

case("climbs steps up to its step height, and no higher", expect_step_limit)

case("judges a slanted riser by its height", function(begin)
  expect_climbed(begin(obstacles.ramp(70, 0.3)), 0.3)
  expect_blocked(begin(obstacles.ramp(70, 0.6)))
end)

case("climbs a step under a ceiling only if there is headroom", function(begin)
  expect_climbed(begin(obstacles.covered_step(2.06)), 0.2)
  local t = begin(obstacles.covered_step(1.95))
  t:walk(0, 1.5)
  t:expect_still(0)
  within("x", t.x, 1.6, 1.83)
end)

-- Stops on the way, a few times, to see that it stays where it is.
local function cross_stairs(t, heading, speed, to_x)
  local direction = to_x > t.x and 1 or -1
  local flat_time = (to_x - t.x) / (speed * math.cos(math.rad(heading)))
  local taken, from_x = 0, t.x
  for _, share in ipairs { 0.13, 0.37, 0.52, 0.81, 1 } do
    local stop = from_x + (to_x - from_x) * share
    taken = taken
      + t:walk(heading, flat_time * 2, function()
        t:expect_grounded()
        return (t.x - stop) * direction >= 0
      end, speed)
    t:step(0, 0)
    t:expect_still()
  end
  expect(taken <= 1.5 * flat_time, "took %.2f times as long as on the level", taken / flat_time)
end

case("goes up and down stairs at any angle and speed", function(begin)
  for _, heading in ipairs { 0, 45, 75 } do
    for _, speed in ipairs { 4, 0.1 } do
      local t = begin(obstacles.stairs(30, 3), { position = { 1.6, 0, 0 } })
      cross_stairs(t, heading, speed, 4.6)
      t:expect_height(1.8)
      cross_stairs(t, heading + 180, speed, 1.6)
      t:expect_height(0)
    end
  end
end)

case("loses only its upward speed to a ceiling", function(begin)
  local t = begin(obstacles.ceiling(2.3, 9))
  t:walk(0, 0.25)
  local floor, bumped = t.y, false
  local rise, seconds = t:jump(0, function()
    near("the speed along the ceiling", t.dx, 4, 0.04)
    bumped = bumped or t.y > 0.479
    expect(not bumped or t.vy <= 1e-3, "still rising at %.2f m/s under the ceiling", t.vy)
  end)
  within("the peak", floor + rise, 0.47, 0.501)
  near("the time in the air", seconds, 0.43, 0.05)
end)

case("does not pass through thin things at 300 m/s", function(begin)
  for _, bodies in ipairs { obstacles.thin_wall(10), obstacles.sheet(10) } do
    local t = begin(bodies)
    t:walk(0, 0.2, nil, 300)
    within("x", t.x, 9.63, 9.65)
  end
  local quad = shapes.mesh { { { -2, 0, -2 }, { -2, 0, 2 }, { 2, 0, 2 }, { 2, 0, -2 } } }
  local t = begin({ quad }, { floor = false, position = { 0, 50, 0 } })
  t.driver:set_velocity(0, -300, 0)
  t:wait(0.3)
  t:expect_grounded()
  t:expect_height(0)
end)

case("gets out of what it is spawned inside by a short way, gaining no speed", function(begin)
  local cube = { shapes.block({ -0.5, 0, -0.5 }, { 0.5, 1, 0.5 }) }
  for _, spawn in ipairs {
    { {}, { 0, -0.2, 0 }, 0.23, function(t) return t.y > -0.001 end },
    { obstacles.step(3), { 1.85, 0, 0 }, 0.23, function(t) return t.x < 1.651 end },
    {
      cube,
      { 0, 0, 0 },
      1.03,
      function(t) return t.y > 0.999 or math.max(math.abs(t.x), math.abs(t.z)) > 0.849 end,
    },
  } do
    local bodies, position, furthest, is_free = table.unpack(spawn)
    local t = begin(bodies, { position = position, settle = false })
    local start = t:place()
    t:wait(5 / 60)
    expect(is_free(t) and t.y > -0.001, "still inside at (%.3f, %.3f, %.3f)", t.x, t.y, t.z)
    within("the distance moved", trial.distance(start, t), 0, furthest)
    near("the speed gained", math.abs(t.vx) + math.max(t.vy, 0) + math.abs(t.vz), 0, 1e-3)
  end
end)

case("stands on a ledge or falls from it, but never hangs", function(begin)
  local function at(x) return begin(obstacles.ledge(), { floor = false, position = { x, 0, 0 } }) end
  at(0.1):expect_still()

  local t = at(0.38)
  near("the time to land", t:wait(2, t.is_grounded) + 1 / 60, 0.64, 0.04)
  t:expect_height(-2)

  t = at(0.33)
  local landings, was_grounded = 0, t.grounded
  t:wait(2, function()
    if t.grounded and not was_grounded then landings = landings + 1 end
    was_grounded = t.grounded
  end)
  expect(landings <= 1, "landed %d times", landings)
  t:expect_still()
end)

case("jumps, walks and climbs alike at 30, 60 and 240 Hz", function(begin)
  for _, tick_rate in ipairs { 30, 60, 240 } do
    local t = begin({}, { tick_rate = tick_rate })
    near("the jump's rise", t:jump(), JUMP_RISE, 0.005)
    t:walk(0, 5)
    near("the distance walked", t.x, 20, 0.01)
    expect_step_limit(begin, tick_rate)
  end
end)

case("takes no notice of degenerate triangles", function(begin)
  local clean = begin(obstacles.tiles(19, 0), { floor = false })
  local t = begin(obstacles.tiles(19, 0, obstacles.degenerate_faces(19)), { floor = false })
  expect_smooth_slide(t, function()
    clean:walk(30, 1 / 60)
    near("the distance from the clean path", trial.distance(clean, t), 0, 0.001)
  end)
end)

case("keeps its heading and its speed across a slope", function(begin)
  local t = begin(obstacles.slope(30), { floor = false, position = { 0, 0.1, 0 } })
  t:wait(0.5)
  local start = t:place()
  for _, heading in ipairs { 45, -135 } do
    t:walk(heading, 3, function()
      near("the heading", math.deg(math.atan(t.dz, t.dx)), heading, 0.5)
      near("the speed", speed_of(t), 4, 0.04)
    end)
  end
  near("the distance from the start", trial.distance(start, t), 0, 0.05)
end)

case("passes a slot that it fits, and stops at one that it does not", function(begin)
  local t = begin(obstacles.slot(0.76))
  t:walk(0, 2.5, function() near("the speed", t.dx, 4, 0.04) end)
  t = begin(obstacles.slot(0.66))
  t:walk(0, 1.5)
  t:expect_still(0)
  within("x", t.x, 1.83, 1.89)
  near("the jump's rise", t:jump(0), JUMP_RISE, 0.02)
end)

return cases
