-- What links depend on, and what they must not.
local courses = require "spec.navigation.links.courses"
local folder = require "gait.spec.folder"
local gait = require "gait"

local function ledge(world) return courses.new { rise = 2, world = world } end

describe("links follow", function()
  it("a parameter of one character, and leave the others'", function()
    local course = ledge()
    local plain = courses.spawn(course, "humanoid")
    local springy = courses.spawn(course, { "humanoid", position = course.point(2, 0, -6) })
    assert.is_nil(courses.links_to(springy, course.finish))
    springy:ability("jump").height = 2.3
    assert.equal("jump", courses.links_to(springy, course.finish))
    assert.is_nil(courses.links_to(plain, course.finish))
    assert.equal("arrived", (courses.travel(springy, course.finish)))
  end)

  it("an ability that is disabled, a state, and gravity", function()
    local course = courses.new { gap = 6 }
    local states = { { "tired", motor = { speed = 1.5 } } }
    local hero = courses.spawn(course, { "humanoid", states = states })
    local function is_linked() return courses.links_to(hero, course.finish) ~= nil end
    assert.is_true(is_linked())
    hero:ability("speed_change").enabled = false
    assert.is_false(is_linked())
    course.world.gravity = 3
    assert.is_true(is_linked())
    hero:set_state("tired", true)
    assert.is_false(is_linked())
  end)

  it("a body that is added and removed", function()
    local course = courses.new { gap = 3 }
    local hero = courses.spawn(course, "humanoid")
    assert.equal("jump", courses.links_to(hero, course.finish))
    local curtain = course.block({ 1.4, 1.6 }, { 1.5, 9 })
    assert.is_nil(courses.links_to(hero, course.finish))
    curtain:remove()
    assert.equal("jump", courses.links_to(hero, course.finish))
  end)

  it("a saved file once it is reloaded, and not before", function()
    local project = folder()
    finally(function() project:remove() end)
    local GUARD =
      [[return require("gait").character { "humanoid", add_abilities = { { "jump", height = %g } } }]]
    project:write("scripts/characters/guard.lua", GUARD:format(1.2))
    local world = gait.world { scripts = { project.path .. "/scripts" }, threads = 1 }
    local course = ledge(world)
    local guard = courses.spawn(course, "guard")
    project:write("scripts/characters/guard.lua", GUARD:format(2.25))
    assert.is_nil(courses.links_to(guard, course.finish))
    assert(world:reload())
    assert.equal("jump", courses.links_to(guard, course.finish))
    assert.equal("arrived", (courses.travel(guard, course.finish)))
  end)

  it("the tuning", function()
    local course = ledge()
    local guard = courses.spawn(course, "humanoid")
    assert.is_nil(courses.links_to(guard, course.finish))
    require("gait.tuning").set(guard:ability "jump", "height", 2.3)
    assert.equal("jump", courses.links_to(guard, course.finish))
  end)
end)

describe("links do not depend on", function()
  it("characters and moving bodies that are in the way", function()
    local course = courses.new { gap = 3 }
    local hero = courses.spawn(course, "humanoid")
    for right = -2.5, 2.5, 0.8 do
      course.world:character { position = course.point(right, 0, 3.6) }
    end
    course.block({ 1.4, 1.6 }, { -1, 9 }, { moving = true, velocity = { 0, 0.01, 0 } })
    assert.equal("jump", courses.links_to(hero, course.finish))
  end)

  local function chase()
    local course = courses.new { gap = 5, rise = 0.5 }
    course.block({ 8, 8.4 }, { 0, 1.5 })
    course.block({ 9.8, 14 }, { 0, 2.8 })
    local athlete = courses.spawn(course, { "athlete", name = "runner" })
    athlete:ability("navigate").destination = course.point(0, 2.8, 12)
    athlete:start "navigate"
    return course.world, athlete
  end

  it("what has been proved before: a restore in a new world replays to the same hash", function()
    local world, athlete = chase()
    local snapshots = {}
    while athlete:active "navigate" do
      snapshots[#snapshots + 1] = { tick = world.tick, bytes = world:snapshot() }
      world:step(110)
    end
    assert.equal("arrived", athlete:ability("navigate").outcome)
    for _, snapshot in ipairs(snapshots) do
      local fresh = gait.world { threads = 1 }
      fresh:restore(snapshot.bytes)
      fresh:step(world.tick - snapshot.tick)
      assert.equal(world:hash(), fresh:hash())
    end
  end)

  it("whether the character is stepped alone", function()
    local world, athlete = chase()
    local _, alone = chase()
    world:step(400)
    alone:step(400)
    assert.is_true(athlete.position.z < -6)
    assert.equal(athlete.position, alone.position)
  end)

  it("the order of searches, which change no hash", function()
    local first, one = chase()
    local second, other = chase()
    local hash, far = second:hash(), gait.vec(0, 2.8, -12)
    other:path_to { 2, 0.5, -6 }
    other:path_to { -2, 0.5, -9 }
    assert.equal(hash, second:hash())
    assert.same(one:path_to(far), other:path_to(far))
    assert.equal(first:hash(), second:hash())
  end)
end)

describe("among more links than are worth proving", function()
  local function field()
    local world = gait.world { threads = 1 }
    world:box { center = { 0, -0.5, 0 }, size = { 40, 1, 40 } }
    for index = 0, 24 do
      world:box { center = { index % 5 * 7 - 14, 0.75, index // 5 * 7 - 14 }, size = { 2, 1.5, 2 } }
    end
    world:box { center = { 17, 0.4, -14 }, size = { 2, 0.8, 2 } }
    world:box { center = { 0, 30, 0 }, size = { 3, 1, 3 } }
    local hero = world:character { "humanoid", position = { -18, 0, 18 } }
    world:step(2)
    return hero
  end

  it("an island is unreachable without most of them being played", function()
    local hero = field()
    assert.same({ nil, "unreachable" }, { hero:path_to { 0, 30.5, 0 } })
    assert.is_true(#require("gait.core").proved_links(hero) < 25)
  end)

  it("a path is the same, however many had been proved before it", function()
    local cold, warm, top = field(), field(), { 14, 1.5, -14 }
    for _, point in ipairs { { 0, 1.5, 0 }, { -7, 1.5, 7 }, top } do
      warm:path_to(point)
    end
    assert.equal("jump jump", courses.links_to(warm, top))
    assert.same(warm:path_to(top), cold:path_to(top))
  end)
end)
