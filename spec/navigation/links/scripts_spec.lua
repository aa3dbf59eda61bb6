-- A game's own abilities in links, and what their copies may do.
local courses = require "spec.navigation.links.courses"
local folder = require "gait.spec.folder"
local gait = require "gait"

local POGO = [[
local gait = require "gait"
return gait.ability {
  action = "pogo",
  when = "grounded",
  params = { speed = { 11, unit = "m/s" } },
  on_start = function(self, character)
    character.vertical_speed = self.speed
    %s
  end,
  update = function(self, character)
    if character.vertical_speed <= 0 then character:stop(self) end
  end,
  links = function(self, character)
    %s
    return { { rise = { 1, self.speed ^ 2 / 2 / character.world.gravity }, distance = { 0, 2 } } }
  end,
  play_link = function(self, character, link)
    %s
    return { pogo = true }
  end,
}]]

local MOD = [[return require("gait").mod { add_abilities = { { "pogo", before = "jump" } } }]]

describe("a mod's ability", function()
  local project, errors

  local function course_with(on_start, links, play_link)
    project:write("mod/mod.json", '{ "name": "springs", "version": "1.0.0" }')
    project:write("mod/mod.lua", MOD)
    project:write(
      "mod/scripts/abilities/pogo.lua",
      POGO:format(on_start or "", links or "", play_link or "")
    )
    local function on_error(message) errors[#errors + 1] = message end
    local world = gait.world { mods = { project.path .. "/mod" }, on_error = on_error, threads = 1 }
    local course = courses.new { rise = 5, world = world }
    return course, courses.spawn(course, "humanoid")
  end

  before_each(function()
    project, errors = folder(), {}
  end)
  after_each(function() project:remove() end)

  it("takes a path where no shipped one can", function()
    local course, hero = course_with()
    assert.equal("pogo", courses.links_to(hero, course.finish))
    assert.same({ "arrived", 1 }, { courses.travel(hero, course.finish) })
    assert.same({}, errors)
  end)

  it("is no link where it claims more than it can do", function()
    local course, hero = course_with "character.vertical_speed = 8"
    assert.is_nil(courses.links_to(hero, course.finish))
  end)

  it("reaches neither the world, nor its observers, nor its log, while it is proved", function()
    local course, hero = course_with [[
      print "boing"
      character:emit("bounced", math.random())
      character.world:box { center = { 0, 50, 0 } }
      character.world.gravity = 9]]
    local heard, printed = spy.new(function() end), stub(_G, "print")
    finally(function() printed:revert() end)
    course.world:on("bounced", function() heard() end)
    local hash = course.world:hash()
    assert.equal("pogo", courses.links_to(hero, course.finish))
    assert.equal(hash, course.world:hash())
    assert.spy(heard).was_not_called()
    assert.stub(printed).was_not_called()
    courses.travel(hero, course.finish)
    assert.spy(heard).was_called(1)
    assert.stub(printed).was_called(1)
  end)

  local ENDLESS = "while true do end"
  for name, parts in pairs {
    on_start = { ENDLESS },
    links = { "", ENDLESS },
    play_link = { "", "", ENDLESS },
  } do
    it(
      ("is stopped and named for an endless loop in %s, and the asker is not"):format(name),
      function()
        local course, hero = course_with(table.unpack(parts))
        assert.equal("unreachable", (courses.travel(hero, course.finish)))
        assert.equal(1, #errors)
        assert.matches("pogo.lua:%d+: the script ran for too long", errors[1])
        assert.equal("arrived", (courses.travel(hero, course.point(2, 0, -3))))
      end
    )
  end

  it("is told of a mistake in what it presses", function()
    local course, hero = course_with("", "", "do return { pogo = 'yes' } end")
    assert.is_nil(courses.links_to(hero, course.finish))
    assert.equal(1, #errors)
    assert.matches("pogo.lua:%d+: play_link must give each action a boolean or a number", errors[1])
  end)

  for mistake, message in pairs {
    ["do return { { rize = { 0, 1 } } } end"] = "unknown key 'rize'.*did you mean 'rise'",
    ["do return { { rise = 3, distance = { 0, 1 } } } end"] = "'rise' in a move must be",
    ["do return { { rise = { 0, 1 } } } end"] = "a move needs 'distance'",
    ["do return { rise = { 0, 1 } } end"] = "links must give a list",
  } do
    it("is told of a mistake in its moves: " .. message, function()
      local course, hero = course_with("", mistake)
      assert.is_nil(courses.links_to(hero, course.finish))
      assert.equal(1, #errors)
      assert.matches("pogo.lua:%d+: .*" .. message, errors[1])
    end)
  end
end)

describe("a fall", function()
  local function fragile(harm)
    return gait.ability {
      name = "fragile",
      start = "manual",
      events = {
        landed = function(_, character, speed)
          if speed > 10 then harm(character) end
        end,
      },
    }
  end

  for what, harm in pairs {
    kills = function(character) character.dead = true end,
    hurts = function(character) character.shared.health = character.shared.health - 1 end,
  } do
    it(("that %s is no link, though a lower one is"):format(what), function()
      local description =
        { "humanoid", add_abilities = { fragile(harm) }, shared = { health = 100 } }
      for height, links in pairs { [3] = "drop", [9] = false } do
        local course = courses.new { rise = -height }
        assert.equal(
          links,
          courses.links_to(courses.spawn(course, description), course.finish) or false
        )
      end
    end)
  end
end)

describe("an inline ability", function()
  it("cannot use the handles that it holds while it is proved", function()
    local course = courses.new { gap = 3 }
    local meddler = gait.ability {
      name = "meddler",
      when = "airborne",
      concurrent = true,
      on_start = function() course.far.friction = 0.5 end,
    }
    local hero = courses.spawn(course, { "humanoid", add_abilities = { meddler } })
    course.far.friction = 1
    assert.equal("jump", courses.links_to(hero, course.finish))
    assert.equal(1, course.far.friction)
  end)
end)
