-- On generated obstacles: a link exists where a player can get across, and each one is crossed.
local courses = require "spec.navigation.links.courses"
local gait = require "gait"

local COUNT = tonumber(os.getenv "GAIT_SWEEP") or 3

-- A link has to work from a start that is a little off, so it may be missing this near a player's limit.
local GAP_MARGIN, HEIGHT_MARGIN = 0.12, 0.15 -- a share of the gap, and metres

local function between(low, high) return low + math.random() * (high - low) end

local function plain(file, changes)
  local description = { file, remove_abilities = file == "athlete" and { "dash", "glide" } or nil }
  for key, value in pairs(changes or {}) do
    description[key] = value
  end
  return description
end

--- Runs straight at it, walking and sprinting, and jumps at each tick near the edge or not at all.
local function player_can(course, description)
  local player = courses.spawn(course, description)
  local ahead, saved = course.point(0, 0, 1) - course.point(0, 0, 0), player:snapshot()
  local function along() return (player.position - course.point(0, 0, 0)):dot(ahead) end
  local goal = (course.finish - course.point(0, 0, 0)):dot(ahead) - 4
  for _, sprint in ipairs { true, false } do
    for take_off = 0.3, -2.5, -0.2 do
      player:restore(saved)
      player.look_yaw = course.yaw
      player:set_input { forward = 1, sprint = sprint }
      for _ = 1, 400 do
        local is_due = along() >= take_off or player.touching_wall
        if is_due then player:set_input("jump", true) end
        player:step(is_due and player:held "jump" and 6 or 1)
        if along() > goal and player.grounded then return true end
        if player.position.y < math.min(course.finish.y, course.start.y) - 3 then break end
      end
    end
  end
  return false
end

local function place()
  return between(-180, 180), { between(-40, 40), between(-5, 5), between(-40, 40) }
end

local function gap(limits)
  return function()
    local width, rise = between(0.3, limits.gap), between(-3, limits.rise)
    return function(yaw, origin, harder)
      local wider, higher = 1 + harder * GAP_MARGIN, harder * HEIGHT_MARGIN
      return courses.new { gap = width * wider, rise = rise + higher, yaw = yaw, origin = origin }
    end,
      ("a gap of %.2f m that rises %.2f m"):format(width, rise)
  end
end

local function ledge(low, high)
  return function()
    local rise = between(low, high)
    return function(yaw, origin, harder)
      return courses.new { rise = rise + harder * HEIGHT_MARGIN, yaw = yaw, origin = origin }
    end,
      ("a ledge of %.2f m"):format(rise)
  end
end

local function wall(highest)
  return function()
    local height, depth = between(0.45, highest), between(0.1, 1.6)
    return function(yaw, origin, harder)
      local course = courses.new { yaw = yaw, origin = origin }
      course.block({ 0, depth }, { 0, height + harder * HEIGHT_MARGIN })
      return course
    end,
      ("a wall %.2f m high and %.2f m thick"):format(height, depth)
  end
end

local ROOT_MOTION = { motor = { use_root_motion_position = true } }

local CASES = {
  { "a humanoid, at gaps", plain "humanoid", gap { gap = 11, rise = 1.5 } },
  { "a humanoid, at ledges", plain "humanoid", ledge(0.4, 1.8) },
  { "a humanoid, at drops", plain "humanoid", ledge(-18, -0.6) },
  { "a humanoid, at walls", plain "humanoid", wall(1.7) },
  { "an athlete, at gaps", plain "athlete", gap { gap = 13, rise = 3 } },
  { "an athlete, at ledges", plain "athlete", ledge(0.4, 3.9) },
  { "an athlete, at walls", plain "athlete", wall(3.4) },
  { "under root motion", plain("athlete", ROOT_MOTION), gap { gap = 8, rise = 2.5 } },
  { "a horse, at gaps", plain "horse", gap { gap = 7, rise = 0.8 } },
}
for _, movement in ipairs { "combat", "four_legged", "rpg", "top_down" } do
  local description = plain("athlete", { movement = movement })
  CASES[#CASES + 1] = { "moving as " .. movement, description, gap { gap = 7, rise = 2.5 }, 0.5 }
end

describe("links are found where a player can go, and crossed at the first try", function()
  for seed, case in ipairs(CASES) do
    local name, description, generate, share = table.unpack(case)
    it(name, function()
      math.randomseed(seed)
      local crossed, faults = 0, {}
      for _ = 1, math.ceil(COUNT * (share or 1)) do
        local build, what = generate()
        local yaw, origin = place()
        local course = build(yaw, origin, 0)
        local start = course.point(between(-2, 2), 0, between(-7, -1.5))
        local character = courses.spawn(course, description)
        character:teleport(start, between(-180, 180))
        course.world:step(2)
        local links = courses.links_to(character, course.finish)
        if links then
          local outcome, crossings = courses.travel(character, course.finish)
          local planned = select(2, links:gsub("%S+", ""))
          crossed = crossed + 1
          if outcome ~= "arrived" or crossings > planned then
            local format = "%s, at %.0f°: %s after %d tries at '%s'"
            faults[#faults + 1] = format:format(what, yaw, outcome, crossings, links)
          end
        elseif player_can(build(yaw, origin, 1), description) then
          faults[#faults + 1] = ("%s, at %.0f° from %s: %s"):format(
            what,
            yaw,
            start,
            select(2, character:path_to(course.finish))
          )
        end
      end
      assert.equal("", table.concat(faults, "\n"))
      assert.is_true(crossed > 0)
    end)
  end
end)

describe("a ladder", function()
  it("is climbed up and down, at any height", function()
    math.randomseed(20)
    for _ = 1, math.ceil(COUNT / 2) do
      local rise, yaw, origin = between(4, 25), place()
      local course, aside = courses.new { rise = rise, yaw = yaw, origin = origin }, between(-2, 2)
      local rungs = { trigger = true, layer = "ladder" }
      course.block({ -0.3, 0.2 }, { 0, rise + 0.9 }, rungs, { aside - 0.45, aside + 0.45 })
      local athlete = courses.spawn(course, "athlete")
      athlete:ability("fall").max_drop = 3
      for _, point in ipairs { course.finish, course.start } do
        assert.equal("ladder", courses.links_to(athlete, point))
        assert.same({ "arrived", 1 }, { courses.travel(athlete, point) })
      end
      assert.is_nil(courses.links_to(courses.spawn(course, "humanoid"), course.finish))
    end
  end)
end)

describe("water", function()
  local function pool(width, yaw, origin)
    local course = courses.new { gap = width, yaw = yaw, origin = origin }
    course.block({ 0, width }, { -5, -4 })
    course.block({ 0, width }, { -4, -0.4 }, { trigger = true, layer = "water" })
    return course
  end

  it("is swum where it is too wide to jump", function()
    math.randomseed(21)
    for _ = 1, math.ceil(COUNT / 4) do
      local course = pool(between(15, 35), place())
      local athlete = courses.spawn(course, plain "athlete")
      assert.equal("swim", courses.links_to(athlete, course.finish))
      assert.same({ "arrived", 1 }, { courses.travel(athlete, course.finish) })
      assert.is_nil(courses.links_to(courses.spawn(course, "humanoid"), course.finish))
    end
  end)

  it("is dived under a wall", function()
    local course = pool(16, 0)
    course.block({ 8, 8.5 }, { -1.5, 8 })
    local athlete = courses.spawn(course, "athlete")
    assert.equal("swim", courses.links_to(athlete, course.finish))
    assert.same({ "arrived", 1 }, { courses.travel(athlete, course.finish) })
  end)

  it("is left by a bank, by a swimmer that has to dive under a wall on the way there", function()
    local course = pool(16, 0)
    course.block({ 11, 11.5 }, { -1.5, 8 })
    local athlete = courses.spawn(course, { "athlete", position = course.point(0, -1.3, 9) })
    assert.equal("arrived", (courses.travel(athlete, course.finish)))
  end)
end)

describe("a low opening", function()
  local function slot(low, high, depth)
    local course = courses.new {}
    if low > 0 then course.block({ 0, depth }, { 0, low }) end
    course.block({ 0, depth }, { high, 9 })
    return course
  end

  for _, case in ipairs {
    { "humanoid", "height_change", 0, 1.2, 4 },
    { "athlete", "roll", 0, 0.96, 0.4 },
    { "athlete", "slide", 0, 0.85, 1 },
    { "athlete", "vault", 1, 2.5, 0.4 },
  } do
    it("is passed by " .. case[2], function()
      local course = slot(table.unpack(case, 3))
      local character = courses.spawn(course, case[1])
      assert.equal(case[2], courses.links_to(character, course.finish))
      assert.same({ "arrived", 1 }, { courses.travel(character, course.finish) })
    end)
  end
end)

describe("a crowd", function()
  for name, given in pairs { gap = { gap = 3 }, ledge = { rise = 1 }, drop = { rise = -3 } } do
    it("takes turns at a narrow " .. name, function()
      local course, crowd = courses.new(given), {}
      course.block({ -0.6, 0 }, { 0, 6 }, nil, { -3, -0.7 })
      course.block({ -0.6, 0 }, { 0, 6 }, nil, { 0.7, 3 })
      for index = 0, 11 do
        local right, row = index % 3 * 2.2 - 2.2, index // 3 * 1.5
        local member =
          courses.spawn(course, { "humanoid", position = course.point(right, 0, -4 - row) })
        member:ability("navigate").destination =
          course.point(right, given.rise or 0, (given.gap or 0) + 8 - row)
        crowd[#crowd + 1] = member
      end
      for _, member in ipairs(crowd) do
        member:start "navigate"
      end
      for _, member in ipairs(crowd) do
        while member:active "navigate" and course.world.time < 60 do
          course.world:step(30)
        end
        assert.equal("arrived", member:ability("navigate").outcome)
      end
    end)
  end
end)

describe("a long gap", function()
  it("is glided, and flown only within the range that paths are given", function()
    local course = courses.new { gap = 30, rise = -8 }
    local athlete = courses.spawn(course, "athlete")
    assert.equal("glide", courses.links_to(athlete, course.finish))
    assert.same({ "arrived", 1 }, { courses.travel(athlete, course.finish) })
    assert.is_nil(courses.links_to(athlete, course.start))
    athlete:ability("fly").link_range = 35
    assert.equal("fly", courses.links_to(athlete, course.start))
    assert.same({ "arrived", 1 }, { courses.travel(athlete, course.start) })
  end)

  it("is crossed by jumping again in the air, as a high ledge is", function()
    for _, given in ipairs { { gap = 12 }, { rise = 2.1 } } do
      local course = courses.new(given)
      local hero = courses.spawn(course, "humanoid")
      assert.is_nil(courses.links_to(hero, course.finish))
      hero:ability("jump").air_jumps = 1
      assert.same({ "arrived", 1 }, { courses.travel(hero, course.finish) })
    end
  end)
end)

describe("a link is crossed", function()
  it("at other tick rates", function()
    for _, rate in ipairs { 20, 30, 144 } do
      local course = courses.new { gap = 4, rise = 2, world = gait.world { tick_rate = rate } }
      assert.same(
        { "arrived", 1 },
        { courses.travel(courses.spawn(course, "athlete"), course.finish) }
      )
    end
  end)

  it("under a camera that looks another way, which is left as it is", function()
    for _, movement in ipairs { "adventure", "point_and_click", "top_down" } do
      local course = courses.new { gap = 4, rise = 2 }
      local athlete = courses.spawn(course, { "athlete", movement = movement })
      course.world:camera { character = athlete, view = "top_down" }
      athlete.look_yaw = 110
      assert.same({ "arrived", 1 }, { courses.travel(athlete, course.finish) })
      assert.near(110, athlete.look_yaw, 1e-6)
    end
  end)
end)
