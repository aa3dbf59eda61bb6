-- For coyote time after a ledge, a press of jump is an ordinary jump, whatever else is in reach.
local Stage = require "spec.parkour.stage"
require "gait.spec"

local CLIFF = { { -4, 0, -2 }, { 4, 20, 9 } }
local SLOW, SPRINT = { forward = 0.3 }, { forward = 1, sprint = true }

local function opposite(top, keys)
  local wall = keys or {}
  wall[1], wall[2] = { -4, 0, -9 }, { 4, 20 + top, -2.85 }
  return wall
end

-- Each is an ability that could start as the athlete leaves the cliff, and what it needs.
-- stylua: ignore
local RIVALS = {
  { "wall_jump", input = SLOW, late = true },
  { "glide", input = { forward = 1 }, late = true,
    hero = { add_abilities = { { "glide", before = "jump" } }, remove_abilities = { "wall_jump" } } },
  { "mantle", input = SLOW, block = opposite(1) },
  { "ledge_hang", input = SLOW, block = opposite(1.8), hero = { remove_abilities = { "mantle" } } },
  { "free_climb", input = SLOW, block = opposite(9, { layer = "climbable" }) },
  { "ladder", input = { forward = 0.6 },
    block = { { -0.4, 0, -2.95 }, { 0.4, 30, -2.72 }, trigger = true, layer = "ladder" } },
  { "wall_run", input = SPRINT, block = { { 0.5, 0, -30 }, { 2, 30, -1 } } },
}

local function off_the_cliff(rival, ticks)
  local stage = Stage.new {
    blocks = { CLIFF, rival.block },
    at = { 0, 20.01, rival.input == SLOW and -1.5 or 1 },
    hero = rival.hero,
  }
  stage:hold_until(rival.input, function() return not stage.hero.grounded end)
  for _ = 1, ticks do
    stage:tick(rival.input)
  end
  return stage
end

local function press(stage, rival)
  stage:tick { forward = rival.input.forward, sprint = rival.input.sprint, jump = true }
end

describe("a late press of jump", function()
  for _, rival in ipairs(RIVALS) do
    it(("is not lost to %s, which has its turn afterwards"):format(rival[1]), function()
      for ticks = 0, 6 do
        local stage = off_the_cliff(rival, ticks)
        press(stage, rival)
        assert.is_active(stage.hero, "jump")
        assert.is_nil(stage.used[rival[1]])
        assert.near(4.69, stage.hero.vertical_speed, 0.01)
      end
      local stage = off_the_cliff(rival, 8)
      if rival.late then
        press(stage, rival)
      else
        stage:hold(rival.input, 0.1)
      end
      assert.is_nil(stage.used.jump)
      assert.equal(1, stage.used[rival[1]])
    end)
  end
end)
