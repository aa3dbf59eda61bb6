local courses = require "spec.navigation.links.courses"
local gait = require "gait"

--- A deck that goes to and fro between two places of its top, and waits at each.
local function add_lift(course, first, second, keys, pause)
  local lift = course.block({ -1.4, 1.4 }, { -0.3, 0 }, keys, { -1.4, 1.4 })
  local stops, world = { first - gait.vec(0, 0.15, 0), second - gait.vec(0, 0.15, 0) }, course.world
  local next_stop, leaves_at = 1, 0
  lift:teleport(stops[2])
  return function()
    local way = stops[next_stop] - lift.position
    if way:length() < 1e-3 then
      next_stop, leaves_at = 3 - next_stop, world.time + pause
    end
    local speed = world.time < leaves_at and 0 or math.min(2, way:length() / world.dt)
    lift.velocity = speed > 0 and way:unit() * speed or gait.vec()
  end,
    lift,
    stops
end

describe("a lift", function()
  it("takes a humanoid up the playground's tower", function()
    local world = gait.load("playground", { threads = 1 })
    local hero, top = world.player, gait.vec(-14, 5, -12)
    world:step(2)
    assert.matches("lift", courses.links_to(hero, top))
    assert.equal("arrived", (courses.travel(hero, top, 60)))
    assert.is_true((hero.position - top):length() < 0.3)

    world:find("lift"):teleport { 50, 0, 50 }
    world:find("lift").surface = { stops = {} }
    hero:teleport { -10, 0, -4 }
    assert.is_nil(courses.links_to(hero, top))
  end)

  it("is waited for, and ridden up and down", function()
    math.randomseed(3)
    for _ = 1, 2 do
      local rise = 4 + 20 * math.random()
      local course = courses.new { gap = 3, rise = rise, yaw = 360 * math.random() }
      local bottom, top = course.point(0, 0, 1.5), course.point(0, rise, 1.5)
      local drive = add_lift(course, bottom, top, { moving = true }, 1 + math.random())
      local humanoid = courses.spawn(course, "humanoid")
      humanoid:ability("jump").enabled, humanoid:ability("fall").max_drop = false, 1
      for _, point in ipairs { course.finish, course.start } do
        assert.same({ "arrived", 1 }, { courses.travel(humanoid, point, 90, drive) })
      end
    end
  end)

  it("goes only between the stops that its surface lists", function()
    local course = courses.new { gap = 24 }
    local near, far = course.point(0, 0, 1.5), course.point(0, 0, 22.5)
    local drive, ferry, stops = add_lift(course, near, far, { moving = true }, 2)
    local humanoid = courses.spawn(course, "humanoid")
    ferry.surface = { stops = { stops[1] } }
    assert.is_nil(courses.links_to(humanoid, course.finish))
    ferry.surface.stops[2] = stops[2]
    assert.equal("lift", courses.links_to(humanoid, course.finish))
    assert.same({ "arrived", 1 }, { courses.travel(humanoid, course.finish, 90, drive) })
  end)

  it("that is under way sideways is taken to go until it meets something", function()
    local course = courses.new { gap = 24, yaw = 30 }
    local near, far = course.point(0, 0, 1.5), course.point(0, 0, 22.5)
    local drive = add_lift(course, near, far, { moving = true }, 2)
    local humanoid = courses.spawn(course, "humanoid")
    drive()
    assert.same({ "arrived", 1 }, { courses.travel(humanoid, course.finish, 90, drive) })
  end)

  it("is no link where a floor closes its shaft", function()
    local course = courses.new { gap = 3, rise = 8 }
    add_lift(course, course.point(0, 8, 1.5), course.point(0, 0, 1.5), { moving = true }, 1)
    local humanoid = courses.spawn(course, "humanoid")
    assert.equal("lift", courses.links_to(humanoid, course.finish))
    course.block({ 0, 3 }, { 3.8, 4 })
    assert.is_nil(courses.links_to(humanoid, course.finish))
  end)

  it("that never comes is given up", function()
    local course = courses.new { gap = 3, rise = 8 }
    add_lift(course, course.point(0, 0, 1.5), course.point(0, 4, 1.5), { moving = true }, 1)
    local humanoid = courses.spawn(course, "humanoid")
    humanoid:ability("navigate").retries = 0
    assert.equal("gave_up", (courses.travel(humanoid, course.finish, 60)))
    assert.is_true(humanoid.grounded and humanoid.position.y > -0.1)
  end)
end)
