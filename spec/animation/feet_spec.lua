local Tracks = require "spec.animation.tracks"
local gait = require "gait"
local spec = require "gait.spec"

local FEET = {
  humanoid = { { "foot_l", "toe_l" }, { "foot_r", "toe_r" } },
  horse = { { "fore_hoof_l" }, { "fore_hoof_r" }, { "hind_hoof_l" }, { "hind_hoof_r" } },
}
local GROUNDS = {
  ["up a 25° slope"] = { "slope", degrees = 25 },
  ["down a 25° slope"] = { "slope", degrees = -25 },
  ["up stairs"] = { "stairs", rise = 0.18, steps = 40 },
  ["down stairs"] = { "stairs", rise = -0.18, steps = 40 },
}

local function tracked(description, ground)
  local hero = spec.character(description, ground)
  spec.wait(hero, 0.3)
  return Tracks.new(hero, FEET[description[1]]), hero
end

local function assert_no_slide(tracks, steps)
  assert(tracks.steps >= steps, ("only %d steps were seen"):format(tracks.steps))
  assert(tracks.slide < 0.02, ("a foot slid %.3f m in one step"):format(tracks.slide))
end

local function assert_on_ground(tracks)
  assert(tracks.planted >= 4, "no foot was seen planted")
  assert(tracks.gap < 0.02, ("a planted foot was %.3f m off the ground"):format(tracks.gap))
end

for _, rig in ipairs { "humanoid", "horse" } do
  describe(("the %s's planted feet"):format(rig), function()
    for _, by_clips in ipairs { false, true } do
      local how = by_clips and "by root motion" or "by the motor"
      local description = { rig, use_root_motion_position = by_clips }

      it("do not slide from rest to any pace and back, moving " .. how, function()
        for _, forward in ipairs { 0.3, 0.5, 0.75, 1, 2, -1 } do
          local tracks = tracked(description)
          assert_no_slide(tracks:run({ forward = forward }, 1.5):run({ forward = 0 }, 1), 5)
        end
      end)

      for name, ground in pairs(GROUNDS) do
        it(("stay put and on the ground %s, moving %s"):format(name, how), function()
          for _, forward in ipairs { 0.5, 1 } do
            local tracks, hero = tracked(description, ground)
            tracks:run({ forward = forward }, 1.5 / forward):reset()
            assert_no_slide(tracks:run({}, 1.4 / forward), 3)
            assert_on_ground(tracks)
            assert.is_true(math.abs(hero.position.y) > 2)
          end
        end)
      end
    end

    it("do not slide through turns", function()
      local tracks = tracked { rig }
      tracks
        :run({ forward = 1 }, 1)
        :run({ horizontal = 1 }, 1)
        :run({ forward = 0, horizontal = -1 }, 1.5)
      assert_no_slide(tracks, 10)
    end)

    it("ride with a platform", function()
      local world = spec.world "empty"
      local platform = world:box { center = { 0, -0.5, 0 }, size = { 40, 1, 40 }, moving = true }
      local tracks = tracked({ rig }, world)
      platform.velocity, tracks.frame = { 3, 1, 0 }, platform
      assert_no_slide(tracks:run({}, 1), 2)
      assert.equal(#FEET[rig], tracks.steps)
      assert_no_slide(tracks:run({ forward = 0.5 }, 1.5), 5)
    end)

    it("find a slope on a wall, where gravity leads there", function()
      local world, onto_wall = spec.world "empty", gait.quat({ 0, 0, 1 }, -90)
      local tilt = onto_wall * gait.quat({ 1, 0, 0 }, 25)
      world:box { center = { -0.5, 0, 0 }, size = { 40, 1, 40 }, rotation = onto_wall }
      world:box {
        center = gait.vec(0, 0, -2) + tilt * gait.vec(0, -0.5, -10),
        size = { 40, 1, 20 },
        rotation = tilt,
      }
      local tracks, hero = tracked({ rig, up = { 1, 0, 0 } }, world)
      tracks:run({ forward = 0.5 }, 2):reset()
      assert_no_slide(tracks:run({}, 2), 4)
      assert_on_ground(tracks)
      assert.is_true(hero.position.x > 1.5)
    end)
  end)
end

describe("foot IK", function()
  local function astride_a_step(animator)
    local world = spec.world()
    world:box { center = { -1.02, 0.1, 0 }, size = { 2, 0.2, 2 } }
    local hero =
      spec.character({ rig = "humanoid", animator = animator, position = { 0, 0.2, 0 } }, world)
    spec.wait(hero, 0.5)
    return hero, world
  end

  it("lowers the pelvis for a foot that has to reach down, unless it is off", function()
    for ik, drop in pairs { [true] = 0.2, [false] = 0 } do
      local hero = astride_a_step(
        gait.animator { states = { { "idle", "idle" } }, feet = { "foot_l", "foot_r" }, ik = ik }
      )
      for joint, expected in pairs { foot_l = 0, foot_r = drop, hips = drop } do
        assert.is_near(expected, hero:joint(joint).y - hero:drawn_joint(joint).y, 0.02)
      end
    end
  end)

  it("pitches a horse that stands level on stairs", function()
    local tracks, hero = tracked({ "horse", abilities = {} }, { "stairs", rise = 0.1, steps = 40 })
    tracks:run({ forward = 0.5 }, 3):run({ forward = 0 }, 1.5)
    local _, level = hero:joint "saddle"
    local _, drawn = hero:drawn_joint "saddle"
    assert.is_near(
      math.sin(math.atan(0.1, 0.3)),
      (drawn * (level:inverse() * hero.forward)).y,
      0.08
    )
  end)

  it("changes nothing but the picture", function()
    local hashes = {}
    for index, is_drawn in ipairs { false, true } do
      local hero, world = spec.character({ "humanoid" }, "stairs")
      spec.hold(hero, { forward = 1 }, 1.2, function()
        if is_drawn then hero:drawn_joint "hips" end
      end)
      hashes[index] = world:hash() .. tostring(hero:joint "foot_l")
    end
    assert.equal(hashes[1], hashes[2])
  end)

  it("is out of the reach of scripts", function()
    local peek = gait.ability {
      name = "peek",
      update = function(_, character) character:drawn_joint "hips" end,
    }
    assert.error_matches(
      function() spec.character { rig = "humanoid", abilities = { peek } } end,
      "drawn_joint"
    )
  end)
end)
