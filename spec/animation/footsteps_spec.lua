local gait = require "gait"
local spec = require "gait.spec"

local FEET = {
  humanoid = { foot_l = "toe_l", foot_r = "toe_r" },
  horse = { fore_hoof_l = false, fore_hoof_r = false, hind_hoof_l = false, hind_hoof_r = false },
}

describe("footstep", function()
  local world = spec.world()
  local character, steps, height_of

  local function spawn(who, description, where)
    description = description or {}
    description[1] = who
    character = spec.character(description, where or world)
    steps = spec.events(character, "footstep")
    local rest = {}
    local function lift(joint) return character:joint(joint).y - rest[joint] end
    for ankle, toe in pairs(FEET[who]) do
      rest[ankle], rest[toe or ankle] = character:joint(ankle).y, character:joint(toe or ankle).y
    end
    function height_of(ankle) return math.min(lift(ankle), lift(FEET[who][ankle] or ankle)) end
  end

  after_each(function() character:remove() end)

  --- Holds some input, and counts each foot's landings in the pose, less its events.
  local function unsent(who, input, seconds, lifted)
    local sent, counts = #steps, {}
    spec.hold(character, input, seconds, function()
      for foot in pairs(FEET[who]) do
        local height = height_of(foot)
        if lifted[foot] and height < 0.02 then counts[foot] = (counts[foot] or 0) + 1 end
        lifted[foot] = height > 0.035 or lifted[foot] and height >= 0.02
      end
      for index = sent + 1, #steps do
        local foot = steps[index][1]
        assert.is_true(
          height_of(foot) < 0.06,
          ("%s is %.2f m up in %s"):format(foot, height_of(foot), select(2, character:playing()))
        )
        counts[foot] = (counts[foot] or 0) - 1
      end
      sent = #steps
    end)
    return counts
  end

  -- stylua: ignore
  for _, case in ipairs {
    { "humanoid", "walk", { forward = 0.5 } },
    { "humanoid", "run", { forward = 1 } },
    { "humanoid", "sprint", { forward = 1, sprint = true } },
    { "humanoid", "strafe", { horizontal = 1, aim = true } },
    { "humanoid", "backward run", { forward = -1, aim = true } },
    { "humanoid", "crouch", { forward = 1, crouch = true } },
    { "horse", "walk", { forward = 0.5 } },
    { "horse", "trot", { forward = 1 } },
    { "horse", "canter", { forward = 1.4 } },
    { "horse", "gallop", { forward = 2 } },
    { "horse", "reverse", { forward = -1 } },
    { "horse", "turn on the spot", { horizontal = 1 } },
  } do
    local who, input = case[1], case[3]
    it(("is sent as each foot lands in the %s's %s"):format(who, case[2]), function()
      for _, by_clips in ipairs { false, true } do
        if by_clips then character:remove() end
        spawn(who, { use_root_motion_position = by_clips })
        spec.hold(character, input, 1.5)
        local before, counts = #steps, unsent(who, input, 5, {})
        assert.is_true(#steps - before >= 10)
        for foot in pairs(FEET[who]) do
          assert.near(0, counts[foot], 1, foot)
        end
      end
    end)
  end

  it("is sent for each landing of a start and a stop, and then no more", function()
    for _, seconds in ipairs { 0.4, 0.75, 1.1 } do
      spawn "humanoid"
      local lifted = {}
      local starting = unsent("humanoid", { forward = 1 }, seconds, lifted)
      local started = #steps
      local stopping = unsent("humanoid", {}, 1.2, lifted)
      assert.is_true(started >= 1 and #steps >= started + 2)
      for foot in pairs(FEET.humanoid) do
        assert.equal(0, (starting[foot] or 0) + (stopping[foot] or 0), foot)
      end
      local stopped = #steps
      spec.wait(character, 12)
      assert.equal(stopped, #steps)
      if seconds < 1 then character:remove() end
    end
  end)

  it("is not sent in the air, and is for both feet on landing", function()
    spawn "humanoid"
    spec.hold(character, { jump = true }, 0.1)
    spec.hold_until(character, { jump = true }, function() return character.grounded end)
    assert.same({}, steps)
    spec.wait(character, 1)
    assert.same({ { "foot_l" }, { "foot_r" } }, steps)
  end)

  it("alternates, as often at any tick rate", function()
    for _, tick_rate in ipairs { 5, 60, 240 } do
      spawn("humanoid", {}, { tick_rate = tick_rate })
      spec.hold(character, { forward = 2 }, 2)
      local before = #steps
      spec.hold(character, { forward = 2 }, 5.2)
      assert.near(20, #steps - before, 1)
      for index = before + 1, #steps do
        assert.are_not.equal(steps[index - 1][1], steps[index][1])
      end
    end
  end)

  it("goes on the same from a snapshot", function()
    spawn "humanoid"
    spec.hold(character, { forward = 1 }, 1.25)
    local saved, before = world:snapshot(), #steps
    world:step(20)
    local count = #steps - before
    world:restore(saved)
    world:step(20)
    assert.is_true(count > 0)
    assert.same(
      { table.unpack(steps, before + 1, before + count) },
      { table.unpack(steps, before + count + 1) }
    )
  end)

  it("is left to an animator that places its own", function()
    local states = { { "run", "run_forward", events = { footstep = 0.1 } } }
    spawn(
      "humanoid",
      { animator = gait.animator { feet = { "foot_l", "foot_r" }, states = states } }
    )
    spec.hold(character, { forward = 1 }, 2)
    assert.same({ {}, {}, {} }, steps)
  end)
end)
