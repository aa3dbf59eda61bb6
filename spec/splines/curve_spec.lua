local fails = require "spec.fails"
local gait = require "gait"

local vec = gait.vec

local function circle(count, radius)
  local points = {}
  for index = 1, count do
    local angle = 2 * math.pi * index / count
    points[index] = vec(math.cos(angle), 0, math.sin(angle)) * radius
  end
  return points
end

local function random_vec()
  return vec(math.random() - 0.5, math.random() - 0.5, math.random() - 0.5)
end

--- Calls `check` with splines whose gaps range from 3 cm to 30 m.
local function for_random_splines(check)
  for seed = 1, tonumber(os.getenv "GAIT_SEEDS") or 24 do
    math.randomseed(seed)
    local points = { random_vec() * 1000 }
    for index = 2, math.random(3, 8) do
      points[index] = points[index - 1] + random_vec():unit() * 30 * 1000 ^ -math.random()
    end
    check(gait.spline(points, { closed = seed % 2 == 0, straight = seed % 3 == 0 }), points)
  end
end

local function check_near(expected, actual, tolerance)
  local is_near = math.abs(expected - actual) <= tolerance
  if not is_near then assert.is_near(expected, actual, tolerance) end
end

describe("a spline", function()
  it("is a straight line between two points, and stops at its ends", function()
    local line = gait.spline { { 1, 0, 0 }, { 1, 3, 4 } }
    assert.is_near(5, line.length, 1e-12)
    for distance, expected in pairs { [-1] = 0, [0] = 0, [2] = 2, [5] = 5, [1e300] = 5 } do
      local point, tangent = line:at(distance)
      assert.is_near(0, point:distance { 1, 0.6 * expected, 0.8 * expected }, 1e-12)
      assert.is_near(0, tangent:distance { 0, 0.6, 0.8 }, 1e-12)
    end
    assert.same({ 0, line.length }, { line:nearest { 9, -9, -9 }, line:nearest { 9, 9, 9 } })
  end)

  it("draws a circle through points on one, and wraps round it either way", function()
    for _, count in ipairs { 4, 7, 1000 } do
      local loop = gait.spline(circle(count, 5), { closed = true })
      assert.is_near(10 * math.pi, loop.length, 0.005)
      for distance = -40, 40, 1.7 do
        local point, tangent = loop:at(distance)
        check_near(5, point:length(), 0.002)
        check_near(0, point:dot(tangent), 0.02)
        check_near(distance % loop.length, loop:nearest(point), 1e-6)
      end
    end
  end)

  it("is closed if it ends where it starts, unless it is told otherwise", function()
    local points = { { 0, 0, 0 }, { 3, 0, 0 }, { 3, 4, 0 }, { 0, 0, 0 } }
    local loop = gait.spline(points, { straight = true })
    assert.same(
      { true, true, 12, 0 },
      { loop.closed, loop.straight, loop.length, loop:nearest { -1, -1, 0 } }
    )
    assert.is_false(gait.spline(points, { closed = false }).closed)
    assert.equal(loop, gait.spline(loop))
    assert.equal(vec(3, 4, 0), loop.points[3])
  end)

  it("passes through its points, and moves a metre for each metre of distance", function()
    for_random_splines(function(spline, points)
      for _, point in ipairs(points) do
        check_near(0, spline:at(spline:nearest(point)):distance(point), 1e-6)
      end
      local STEP = 1e-5
      for _ = 1, 100 do
        local distance = math.random() * (spline.length - STEP)
        local point, tangent = spline:at(distance)
        check_near(1, tangent:length(), 1e-12)
        check_near(1, (spline:at(distance + STEP) - point):dot(tangent) / STEP, 0.001)
      end
    end)
  end)

  it("never doubles back, or strays over a quarter of a gap, however uneven its points", function()
    for_random_splines(function(_, points)
      local spline = gait.spline(points)
      for index = 1, #points - 1 do
        local from, to = points[index], points[index + 1]
        local start, finish, chord = spline:nearest(from), spline:nearest(to), (to - from):unit()
        local neighbour = math.max(
          index > 1 and from:distance(points[index - 1]) or 0,
          points[index + 2] and to:distance(points[index + 2]) or 0
        )
        local limit = math.min(from:distance(to), neighbour) / 4 + 1e-9
        for share = 0.02, 1, 0.04 do
          local point, tangent = spline:at(start + (finish - start) * share)
          check_near(0, (point - from):flatten(chord):length(), limit)
          assert(tangent:dot(chord) > 0)
        end
      end
    end)
  end)

  it("finds a point as near as any that a search of its whole length does", function()
    for_random_splines(function(spline)
      local samples = {}
      for index = 0, 300 do
        samples[#samples + 1] = spline:at(spline.length * index / 300)
      end
      for _ = 1, 12 do
        local target = samples[math.random(#samples)] + random_vec() * 40 * 400 ^ -math.random()
        local found = spline:at(spline:nearest(target)):distance(target)
        for _, sample in ipairs(samples) do
          if sample:distance(target) < found - 1e-6 then error(found .. " is not the least") end
        end
      end
    end)
  end)

  it("skips repeated points, and has a tangent where it turns straight back", function()
    local spline = gait.spline { { 0, 0, 0 }, { 0, 0, 0 }, { 4, 0, 0 }, { 4, 0, 0 }, { 1, 0, 0 } }
    assert.is_near(7, spline.length, 1e-9)
    for distance = 0, 7, 0.25 do
      local point, tangent = spline:at(distance)
      check_near(4 - math.abs(4 - distance), point.x, 1e-9)
      check_near(1, math.abs(tangent.x), 1e-9)
    end
    assert.is_near(4, spline:nearest { 9, 0, 0 }, 1e-9)
    assert.is_near(3.99, spline:at(spline:nearest { 3.99, 1, 0 }).x, 1e-6)
  end)

  it("says what is wrong with its points, and on which line", function()
    local many = {}
    for index = 1, 100001 do
      many[index] = vec(index, 0, 0)
    end
    for cause, points in pairs {
      ["a list of fewer than two different points"] = { { 1, 2, 3 }, { 1, 2, 3 } },
      ["fewer than two"] = {},
      ["a list whose item 2 is not three numbers"] = { { 0, 0, 0 }, { 1, 2 } },
      ["a list whose item 1 is 1"] = { 1, 2, 3 },
      ["a list whose item 2 is %(0, inf, 0%)"] = { { 0, 0, 0 }, { 0, math.huge, 0 } },
      ["a list whose item 2 is %(%-?nan"] = { { 0, 0, 0 }, { 0 / 0, 0, 0 } },
      ["a list of over 100000 points"] = many,
      ["the string 'rail'"] = "rail",
    } do
      fails(
        function() gait.spline(points) end,
        "curve_spec.lua:%d+: 'points' in gait.spline .*" .. cause
      )
    end
  end)

  it("refuses wrong options and arguments, and cannot be changed", function()
    local line = gait.spline { { 0, 0, 0 }, { 1, 0, 0 } }
    fails(function() gait.spline(line, { close = true }) end, "did you mean 'closed'")
    fails(function() gait.spline(line, { closed = 1 }) end, "'closed' must be true or false")
    fails(function() line:at(0 / 0) end, "the distance must be a finite number")
    fails(function() line.at(1) end, "with a colon")
    fails(function() line:nearest(1) end, "the point must be a vector")
    fails(function() return line.lenght end, "did you mean 'length'")
    fails(function() line.length = 2 end, "cannot be changed")
  end)
end)
