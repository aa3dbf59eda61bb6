-- On a platform at a steady velocity, every shipped script does what it does on the ground.
local Stage = require "spec.parkour.stage"
local gait = require "gait"
local shipped = require "spec.shipped"
require "gait.spec"

local vec = gait.vec

local PLATFORMS = {
  { name = "going up", velocity = vec(0, 6, 0) },
  { name = "going down", velocity = vec(0, -6, 0) },
  { name = "going sideways", velocity = vec(7, 0, 9) },
  { name = "moved diagonally, by its position", velocity = vec(-4, 5, 6), by_position = true },
  { name = "a conveyor", velocity = vec(2, 0, -3), conveyor = true },
}
local TOLERANCE = 0.03 -- metres and m/s. Half a millimetre in one tick is this fast.

local cases = {}
for _, list in ipairs { "spec.parkour.cases", "spec.parkour.everyday_cases" } do
  table.move(require(list), 1, #require(list), #cases + 1, cases)
end

local function wander(stage)
  stage:hold({ forward = 1, horizontal = 0.5 }, 0.5)
  stage:hold({ forward = 1, jump = true }, 0.4)
  stage:hold({ horizontal = -1, turn = 0.5 }, 0.9)
end

local STEPS = { { { -9, 0, -9 }, { 9, 0.25, -0.8 } }, { { -9, 0, 2 }, { 9, 4, 3 } } }
for _, name in ipairs(shipped "movement") do
  table.insert(
    cases,
    { "runs and jumps", movement = name, hero = { movement = name }, play = wander }
  )
end
for _, name in ipairs(shipped "views") do
  table.insert(cases, { "follows", view = name, blocks = STEPS, play = wander })
end

local function subjects_of(case)
  local subject = case.ability or case.movement or case.view
  return type(subject) == "table" and subject or { subject }
end

--- All that a player or a script could notice of a tick, in the platform's frame.
local function observe(stage, events)
  local hero, active = stage.hero, {}
  for _, ability in ipairs(hero.abilities) do
    if hero:active(ability) then table.insert(active, ability.name) end
  end
  return {
    active = table.concat(active, " "),
    grounded = hero.grounded,
    position = stage:at(),
    velocity = vec(hero:local_velocity()),
    forward = hero.forward,
    speed = hero.speed,
    vertical_speed = hero.vertical_speed,
    travel = hero.animator.travel,
    rise = hero.animator.rise,
    landed = events.landed or 0,
    eye = stage.frame:to_local(hero.camera.position),
  }
end

local function record(case, platform)
  local stage, ticks, events = Stage.new(case, platform), {}, {}
  stage.world:camera { character = stage.hero, view = case.view }
  stage.hero:on("landed", function(speed) events.landed = speed end)
  stage:hold({}, 0.1)
  function stage.each() table.insert(ticks, observe(stage, events)) end
  case.play(stage)
  for _, name in ipairs(case.ability and subjects_of(case) or {}) do
    assert(stage.used[name], name .. " was never active")
  end
  return ticks
end

local function is_near(a, b)
  if type(a) == "number" then return math.abs(a - b) <= TOLERANCE end
  return a == b or gait.type(a) == "vec" and a:distance(b) <= TOLERANCE
end

local function assert_same_play(expected, actual)
  for tick = 1, math.min(#expected, #actual) do
    local wrong = {}
    for key, value in pairs(expected[tick]) do
      if not is_near(value, actual[tick][key]) then
        table.insert(wrong, ("%s is %s, not %s"):format(key, actual[tick][key], value))
      end
    end
    if wrong[1] then error(("on tick %d, %s"):format(tick, table.concat(wrong, "; "))) end
  end
  assert.equal(#expected, #actual)
end

describe("on a platform", function()
  for _, case in ipairs(cases) do
    describe(table.concat(subjects_of(case), ", ") .. " " .. case[1], function()
      local on_ground
      for _, platform in ipairs(PLATFORMS) do
        -- A conveyor carries the character past any blocks.
        local applies = not (platform.conveyor and (case.blocks or case.conveyor == false))
        if applies and (not case.props or gait.world():can_have_props()) then
          it("as on the ground: " .. platform.name, function()
            on_ground = on_ground or record(case)
            assert_same_play(on_ground, record(case, platform))
          end)
        end
      end
    end)
  end

  it("every shipped ability has a case", function()
    local covered = {}
    for _, case in ipairs(cases) do
      for _, name in ipairs(case.ability and subjects_of(case) or {}) do
        covered[name] = true
      end
    end
    covered.steed = covered.ride -- it is the horse's half of that
    for _, name in ipairs(shipped "abilities") do
      assert(covered[name], name .. " needs a case in spec/parkour/cases.lua or everyday_cases.lua")
    end
  end)
end)

describe("off a lift, over fixed ground", function()
  local function leaving(velocity)
    local stage = Stage.new { at = { 0, 9.01, 0 } }
    local lift = stage.world:box { center = { 0, 8.5, 0 }, size = { 2, 1, 2 }, moving = true }
    stage:hold({}, 0.1)
    lift.velocity = velocity
    stage:hold_until({ forward = 1 }, function() return stage.hero.air_time > 0.3 end)
    return stage, stage.hero
  end

  it("a glide comes to sink toward that ground", function()
    local stage, hero = leaving { 0, 3, 0 }
    stage:hold({ jump = true }, 0.5)
    assert.near(3, hero.platform_velocity.y, 1e-3)
    stage:hold({ jump = true }, 2.5)
    assert.is_active(hero, "glide")
    assert.near(-1.6, hero.velocity.y, 0.01)
  end)

  it("a flight comes to rest over it", function()
    local stage, hero = leaving { 4, 3, 0 }
    stage:hold({ fly = true }, 4)
    assert.near(0, hero.velocity:length(), 0.01)
  end)

  it("a kick off a fixed wall is measured against that wall", function()
    local stage, hero = leaving { 0, -3, 0 }
    stage.world:box { center = hero.position + { 0.9, 0, 0 }, size = { 1, 20, 20 } }
    stage:hold { jump = true }
    assert.is_active(hero, "wall_jump")
    assert.near(4.89, hero.velocity.y, 0.01)
  end)
end)
