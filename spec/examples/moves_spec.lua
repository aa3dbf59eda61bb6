local Stage = require "spec.parkour.stage"
local demo = require "gait.demo"
local gait = require "gait"
local shell = require "spec.shell"
local spec = require "gait.spec"

local PROJECT = "examples/moves/"

local function new_stage(case, setting)
  case.scripts, case.hero = { PROJECT .. "scripts" }, { "adventurer" }
  return Stage.new(case, setting)
end

local function everywhere(name, case, play, needs_rig)
  for _, setting in ipairs(Stage.SETTINGS) do
    if not (needs_rig and setting.rig == false) then
      it(name .. ", " .. setting.name, function()
        local stage = new_stage(case, setting)
        play(stage, stage.hero)
      end)
    end
  end
end

--- A trigger round the whole stage, whose space is the stage's.
local function track(layer, spline)
  return {
    { -30, -30, -30 },
    { 30, 30, 30 },
    name = "track",
    trigger = true,
    layer = layer,
    surface = { spline = spline },
  }
end

local function off_track(stage, spline, height)
  local point = stage:at() + { 0, height, 0 }
  return spline:at(spline:nearest(point)):distance(point)
end

describe("the example grapple", function()
  local TOWER = { blocks = { { { -3, 0, -18 }, { 3, 8, -12 }, name = "tower" } } }

  local function throw(stage, hero)
    hero.look_pitch = 29
    stage:hold_until({ grapple = true }, "grapple")
  end

  everywhere("reels in along its rope, and hops onto the top", TOWER, function(stage, hero)
    throw(stage, hero)
    stage:hold({}, 0.6)
    local points = stage.world:drawn_beams()[1].points
    assert.is_near(0, stage.frame:to_local(points[2]):distance { 0, 7.65, -12 }, 0.1)
    assert.equal("reel", (hero:phase "grapple"))
    stage:hold_until({}, "not grapple", 1)
    assert.same({}, stage.world:drawn_beams())
    stage:hold_until({ forward = 1 }, function() return hero.grounded end)
    stage:hold({ forward = 1 }, 0.3)
    stage:expect { y = 8 }
  end)

  it("says that it has nothing to hook, and lets go of what is removed", function()
    local stage = new_stage(TOWER)
    stage.hero.look_pitch = 80
    spec.press(stage.hero, "grapple")
    assert.matches("there is nothing to hook", select(2, stage.hero:start "grapple"))
    throw(stage, stage.hero)
    stage:hold({}, 0.4)
    stage.world:find("tower"):remove()
    stage:hold_until({}, "not grapple", 0.1)
  end)

  it("is the one in the tutorial, and is under 30 lines", function()
    local script = shell.read(PROJECT .. "scripts/abilities/grapple.lua")
    assert.is_true(select(2, script:gsub("\n", "")) < 30)
    assert.truthy(shell.read("docs/build-a-grapple.md"):find(script, 1, true))
  end)
end)

describe("the example zip line", function()
  local LINE = gait.spline { { 0, 7, 1 }, { 0, 4.5, -10 }, { 4, 3, -20 } }
  local CASE =
    { blocks = { { { -1, 0, -1 }, { 1, 4, 1 } }, track("zip_line", LINE) }, at = { 0, 4.01, 0 } }

  everywhere("carries it down to the end, and lets it fly on", CASE, function(stage, hero)
    stage:hold_until({ jump = true }, "zip_line")
    stage:hold({}, 0.4)
    function stage.each() assert(not hero:active "zip_line" or off_track(stage, LINE, 2.05) < 0.02) end
    stage:hold_until({}, "not zip_line")
    stage:expect({ x = 4, z = -20 }, 0.4)
    assert.is_near(7.5, hero.speed, 1)
    assert.is_nil(hero.carrier)
  end)

  it("drops it at a press of jump, at a wall, or if the line goes", function()
    for _, cause in ipairs {
      function(stage) stage:tick { jump = true } end,
      function(stage) stage.world:box { center = { 0, 0, -5 }, size = { 9, 20, 1 } } end,
      function(stage) stage.world:find("track"):remove() end,
    } do
      local stage = new_stage(CASE)
      stage:hold_until({ jump = true }, "zip_line")
      stage:hold({}, 0.5)
      cause(stage)
      stage:hold_until({}, "not zip_line", 1.2)
      assert.is_true(stage:at().z > -5)
    end
  end)
end)

describe("the example rail grind", function()
  local RAIL = gait.spline { { 0, 0.6, 2 }, { 0, 0.6, -5 }, { 5, 1.2, -10 }, { 12, 0.6, -10 } }

  everywhere(
    "follows a bend, faces along it, and leaps off",
    { blocks = { track("rail", RAIL) } },
    function(stage, hero)
      stage:hold_until({ jump = true }, "rail_grind")
      stage:hold({}, 0.4)
      function stage.each() assert.is_near(0, off_track(stage, RAIL, -0.06), 0.02) end
      stage:hold_until({}, function(at) return at.x > 9 end)
      assert.is_near(0, (stage.frame.rotation * gait.vec(1, 0, 0)):angle(hero.forward), 10)
      stage.each = nil
      stage:hold({ jump = true }, 0.4)
      assert.is_not_active(hero, "rail_grind")
      assert.is_true(stage:at().y > 1.9)
    end
  )

  it("goes on round a closed rail, and leaps off one that it stalls on", function()
    local loop = gait.spline(
      { { 0, 0.6, 0 }, { 2, 0.6, -2 }, { 4, 0.6, 0 }, { 2, 0.6, 2 } },
      { closed = true }
    )
    local stage = new_stage { blocks = { track("rail", loop) } }
    stage:hold_until({ jump = true }, "rail_grind")
    stage:hold({}, 3)
    assert.is_true(math.abs(stage.hero:ability("rail_grind").distance) > loop.length)
    stage.hero:ability("rail_grind").drag = 5
    stage:hold_until({}, "not rail_grind", 1)
  end)
end)

describe("the example attack", function()
  local function fight(stage, presses)
    local dummy, phases = stage:spawn("dummy", { 1.5, 0.01, -3 }), {}
    local blows, stopped = spec.events(dummy, "blow"), 0
    stage.hero:on(
      "ability_phase",
      function(name, phase) phases[#phases + 1] = name == "combo" and phase or nil end
    )
    function stage.each() stopped = stopped + (dummy.hit_stop > 0 and stage.world.dt or 0) end
    stage:hold({}, 0.2)
    for press = 1, presses do
      stage:hold({ attack = true }, 0.1)
      stage:hold({}, press == 1 and 0.1 or 0.3)
    end
    stage:hold_until({}, "not combo")
    assert.is_near(0.08 * #blows, stopped, 0.035 * #blows)
    return dummy, table.concat(phases, " ")
  end

  everywhere("closes in, and lands three blows with hit-stop", {}, function(stage)
    local dummy, phases = fight(stage, 3)
    assert.equal("slash backhand overhead recover", phases)
    assert.same({ 0, true }, { dummy.shared.health, dummy.dead })
  end, true)

  it("is one blow for one press", function()
    local dummy, phases = fight(new_stage {}, 1)
    assert.same({ "slash recover", 40 }, { phases, dummy.shared.health })
  end)
end)

describe("the example scene", function()
  it("has a demo that uses each move, and fells a dummy", function()
    local world, used = gait.load(PROJECT .. "scenes/main.lua"), {}
    world.player:on(
      "ability_phase",
      function(name, phase) used[#used + 1] = name .. ":" .. phase end
    )
    demo.play(world)
    assert.matches(
      "grapple:hop .*zip_line:let_go .*rail_grind:grind .*combo:overhead",
      table.concat(used, " ")
    )
    assert.is_true(world:find("dummy 1").dead)
  end)

  it(
    "has nothing for gait check to find",
    function() assert.same({}, require("gait.check").paths { PROJECT }) end
  )
end)
