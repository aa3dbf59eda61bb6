local Stage = require "spec.parkour.stage"
local cases = require "spec.parkour.cases"
local spec = require "gait.spec"

local FORWARD = { forward = 1 }

local function ahead(top, gap, depth) return { { -6, 0, -gap - (depth or 4) }, { 6, top, -gap } } end
local function roof(y, from, to) return { { -6, y, to or -9 }, { 6, y + 3, from or 9 } } end
local function zone(layer, low, high) return { low, high, trigger = true, layer = layer } end

-- The hero is put `at` a place with a velocity, and pushes forward for a tick.
-- stylua: ignore
local REFUSALS = {
  { "dash", "no room ahead", blocks = { ahead(3, 0.5) } },
  { "roll", "no room ahead", blocks = { ahead(3, 0.5) } },
  { "roll", "no room to get up", blocks = { roof(1, -1) } },
  { "slide", "no room ahead", blocks = { ahead(3, 1.2) }, velocity = { 0, 0, -8 } },
  { "slide", "too slow" },
  { "vault", "no room on the far side", blocks = { ahead(1, 0.5, 0.3), ahead(3, 1.2) } },
  { "vault", "no room on the far side", blocks = { ahead(1, 0.5, 0.3), roof(1.9) } },
  { "vault", "too deep", blocks = { ahead(1, 0.5) } },
  { "mantle", "no room on top", blocks = { ahead(2, 0.4), roof(3, -0.4) }, at = { 0, 1, 0 } },
  { "mantle", "no ledge", blocks = { ahead(9, 0.4) }, at = { 0, 1, 0 } },
  { "ledge_hang", "no room to hang", blocks = { ahead(1.9, 0.4), roof(2.3, -0.4) }, at = { 0, 0.1, 0 } },
  { "wall_run", "no room ahead", blocks = { ahead(9, 1.2), { { 0.5, 0, -9 }, { 2, 9, 9 } } },
    at = { 0, 2, 0 }, velocity = { 0, 0, -8 } },
  { "wall_jump", "no room behind", blocks = { ahead(9, 0.4), ahead(9, -1.5, 1) }, at = { 0, 2, 0 } },
  { "ladder", "no room on the ladder",
    blocks = { ahead(4, 1.2), zone("ladder", { -0.4, 0, -2.2 }, { 0.4, 5, -0.2 }), ahead(0.9, 0.5, 0.7) } },
  { "free_climb", "no room above",
    blocks = { { { -2, 0, -2 }, { 2, 4, -0.356 }, layer = "climbable" }, roof(1.9) } },
  { "swim", "too shallow", blocks = { zone("water", { -9, 0, -9 }, { 9, 1, 9 }) } },
  { "glide", "no room below", at = { 0, 1, 0 } },
  { "fly", "no room above", blocks = { roof(1.9) } },
  { "ride", "no room to mount", blocks = { roof(2.3) }, horse = { 2, 0.01, 0 } },
  { "ride", "no way to the stirrup", blocks = { { { -9, 0, -9 }, { -2.8, 0.352, 9 } } }, horse = { -2, 0.01, 0 } },
  { "knock_back", "no room to be thrown", blocks = { ahead(3, -1.37, 1) } },
  { "launch_pad", "no room above", blocks = { roof(1.9), zone("launch_pad", { -1, 0, -1 }, { 1, 1, 1 }) } },
}

local function mounted(blocks)
  local stage = Stage.new { blocks = blocks, horse = { 1.5, 0.01, 0 } }
  stage:hold({ interact = true }, 2)
  assert.is_animating(stage.hero, 12, 2)
  return stage, stage.hero, stage.horse
end

describe("a refusal", function()
  for _, case in ipairs(REFUSALS) do
    it(("of %s says '%s'"):format(case[1], case[2]), function()
      local stage = Stage.new(case)
      if case.velocity then stage.hero.velocity = case.velocity end
      stage:hold(FORWARD)
      assert.matches(case[2], stage.hero:why(case[1]))
      assert.is_false((stage.hero:start(case[1])))
    end)
  end
end)

describe("a rider", function()
  it("stays on between two walls, and gets off on the right of one", function()
    local stage, hero =
      mounted { { { -3, 0, -20 }, { 0.8, 4, -4 } }, { { 2.2, 0, -9 }, { 5, 4, -4 } } }
    stage:hold_until(FORWARD, function(at) return at.z < -6 end)
    stage:hold({ interact = true }, 1.2)
    assert.is_animating(hero, 12, 2)
    assert.matches("no room to dismount", select(2, hero:stop "ride"))
    stage:hold_until(FORWARD, function(at) return at.z < -11 end)
    stage:hold_until({ interact = true }, "not ride")
    stage:expect { x = 2.45, y = 0 }
  end)

  it("is swept off by a beam that the horse passes under", function()
    local stage, hero, horse = mounted { roof(2.2, -5, -6) }
    stage:hold_until(FORWARD, "not ride")
    stage:hold({}, 1)
    assert.is_grounded(hero)
    assert.is_true(hero:fits() and horse.speed < 0.1)
  end)

  it("falls to the ground if the horse is removed, and frees the horse if it is itself", function()
    local stage, hero, horse = mounted()
    horse:remove()
    stage:hold({}, 1)
    assert.is_grounded(hero)
    stage, hero, horse = mounted()
    stage:hold(FORWARD, 0.5)
    hero:remove()
    spec.step(horse, 90)
    assert.is_not_active(horse, "steed")
    assert.has_speed(horse, 0)
  end)
end)

describe("each move", function()
  local STOP = {}

  --- Plays a case until its ability has been active for some ticks.
  local function part_way(case, ticks)
    local stage = Stage.new(case)
    stage:hold({}, 0.1)
    function stage.each()
      ticks = ticks - (stage.hero:active(case.ability) and 1 or 0)
      if ticks == 0 then error(STOP) end
    end
    assert.equal(STOP, select(2, pcall(case.play, stage)))
    stage.each = nil
    return stage
  end

  it("makes no garbage while it is under way", function()
    for _, case in ipairs(cases) do
      assert.equal(0, spec.garbage(part_way(case, 4).world, 4), case.ability .. " " .. case[1])
    end
  end)

  it("lets go when what it holds is removed", function()
    local held = 0
    for _, case in ipairs(cases) do
      local stage = part_way(case, 4)
      local carrier = stage.hero.carrier
      if carrier then
        held = held + 1
        carrier:remove()
        stage:hold({}, 0.1)
        assert.is_nil(stage.hero.carrier, case.ability)
        assert.is_not_active(stage.hero, case.ability)
      end
    end
    assert.is_true(held > 0)
  end)

  it("lets go when it is teleported", function()
    for _, case in ipairs(cases) do
      local stage = part_way(case, 4)
      stage.hero:teleport { 30, 50, 30 }
      stage:hold({}, 0.1)
      assert.is_nil(stage.hero.carrier, case.ability)
      assert.is_true(stage.hero.position:distance { 30, 50, 30 } < 2, case.ability)
    end
  end)
end)
