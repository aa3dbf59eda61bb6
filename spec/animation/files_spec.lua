local fails = require "spec.fails"
local gait = require "gait"
local puppet = require "spec.animation.puppet"
local scratch = require "gait.spec.folder"

local ANIMATOR = [[
local gait = require "gait"
return gait.animator {
  smoothing = { travel = 0.3 },
  states = {
    { "move", { blend = "travel", "idle", "walk", "run" }, events = { step = 0.1 } },
    { "lunge", "lunge", loop = false },
  },
  transitions = {
    { to = "lunge", when = "aiming", fade = 0.4 },
    { to = "move", fade = 0.4 },
  },
}
]]

describe("with its files", function()
  local folder, world, rig

  local function save_animator(from, to)
    local text, count = ANIMATOR:gsub(from and from:gsub("%p", "%%%0") or "^", to or "", 1)
    assert.equal(1, count)
    folder:write("animators/puppet.lua", text)
  end

  local function spawn(into)
    return (into or world):character {
      rig = rig,
      animator = "puppet",
      use_root_motion_position = true,
    }
  end

  local function assert_fails(expected, call) fails(call, expected, 1, true) end

  before_each(function()
    folder = scratch()
    rig = { file = puppet.write(folder, "puppet.gltf", puppet.clips) }
    save_animator()
    world = puppet.world { scripts = { folder.path } }
  end)
  after_each(function() folder.remove() end)

  describe("an animator", function()
    local function into_a_fade()
      local hero = spawn()
      hero:set_input { forward = 0.6 }
      world:step(20)
      hero.animator.aiming = true
      world:step(9)
      hero.animator.aiming = false
      world:step(3)
      return hero
    end

    it("carries on bit for bit from a snapshot, in another world too", function()
      local hero = into_a_fade()
      local snapshot, hash, hand = world:snapshot(), world:hash(), hero:joint "hand"
      world:step(40)
      local later = world:hash()
      for _, other in ipairs { world, puppet.world { scripts = { folder.path } } } do
        other:restore(snapshot)
        assert.equal(hash, other:hash())
        assert.equal(hand, (other:characters()[1]:joint "hand"))
        other:step(40)
        assert.equal(later, other:hash())
      end
    end)

    it("keeps its place by name through a reload", function()
      local hero = into_a_fade()
      local playing, hand = { hero:playing() }, hero:joint "hand"
      save_animator("states = {", 'states = { { "new", "high" },')
      assert.is_true(world:reload())
      assert.same(playing, { hero:playing() })
      assert.equal(hand, (hero:joint "hand"))
    end)

    it("starts afresh when a reload takes away its state", function()
      local hero = into_a_fade()
      folder:write(
        "animators/puppet.lua",
        'return require("gait").animator { states = { { "new", "high" } } }'
      )
      assert.is_true(world:reload())
      world:step()
      assert.equal("new", (hero:playing()))
    end)

    it("plays on when a reload fails", function()
      local hero = into_a_fade()
      save_animator('"walk"', '"wlak"')
      local fine, message = world:reload()
      assert.is_false(fine)
      assert.matches(
        "puppet.lua:5: unknown clip 'wlak' in puppet.gltf; did you mean 'walk'?",
        message,
        1,
        true
      )
      world:step(200)
      assert.is_near(-2.4, hero.velocity.z, 0.01)
    end)

    for _, case in ipairs {
      { "loop = false", "lop = false", "6: unknown key 'lop' in a state; did you mean 'loop'?" },
      { 'to = "move"', 'to = "mvoe"', "10: unknown state 'mvoe'; did you mean 'move'?" },
      { '"aiming"', '"speed > 1 and aimng"', "9: unknown animator parameter 'aimng'" },
      { '"aiming"', '"speed => 1"', "9: cannot read 'speed => 1' as a condition" },
      { "step = 0.1", "step = 0.7", "5: the event 'step' at 0.7 s is outside 'run'" },
      { "step = 0.1", "grounded = 0", "5: 'grounded' is an event that Gait sends" },
      { '"run"', '"high"', "5: 'high' stands at the same place in its blend" },
      {
        'blend = "travel"',
        'blend = "forward"',
        "5: each motion of a blend over 'forward' needs an 'at'",
      },
      { '"run"', '{ choose = "leg", "run" }', "5: a choice cannot be inside a blend" },
      { "fade = 0.4", "fade = 0 / 0", "9: 'fade' in a transition must be a finite number" },
      { '{ "lunge", "lunge"', '{ "move", "lunge"', "5: two states are named 'move'" },
      {
        "smoothing",
        'feet = { "hnad", "tail" }, smoothing',
        "3: unknown joint 'hnad' in puppet.gltf",
      },
      {
        "smoothing",
        'feet = { "root", "tail" }, smoothing',
        "3: the foot 'root' does not hang from a knee",
      },
      {
        "smoothing",
        'feet = { { "tail", knee = "arm", hip = "hips" }, "hand" }, smoothing',
        "3: 'tail' is not a descendant of 'arm'",
      },
      {
        "smoothing",
        'feet = { { "hand", knee = "arm", hip = "tail" }, "hand" }, smoothing',
        "3: 'arm' is not a descendant of 'tail'",
      },
      {
        "smoothing",
        'feet = { "tail", "hand" }, smoothing',
        "3: the foot 'tail' hangs from 'hips' and 'root', which do not make a leg above it",
      },
    } do
      it("is refused at its line: " .. case[3]:sub(4), function()
        save_animator(case[1], case[2])
        assert_fails("animators/puppet.lua:" .. case[3], spawn)
        assert.equal(0, #world:characters())
      end)
    end

    it("is refused when its motions nest too deeply", function()
      local motion = { "idle" }
      for _ = 1, 17 do
        motion = { choose = "leg", motion }
      end
      local animator = gait.animator { states = { { "endless", motion } } }
      assert_fails("nest", function() world:character { rig = rig, animator = animator } end)
    end)

    it("needs a rig", function()
      assert_fails(
        "an animator needs a rig",
        function() world:character { animator = "puppet" } end
      )
    end)
  end)

  describe("a rig", function()
    local function distance_in_a_second(clip)
      local animator = gait.animator { states = { { "only", clip } } }
      local hero =
        world:character { rig = rig, animator = animator, use_root_motion_position = true }
      world:step(60)
      return -hero.position.z, hero
    end

    it("stands at rest with no animator", function()
      local hero = world:character { rig = rig }
      world:step(2)
      assert.is_near(1.5, hero:joint("hand").y - hero.position.y, 1e-5)
      assert_fails("unknown joint 'hnad'; did you mean 'hand'?", function() hero:joint "hnad" end)
    end)

    it("is reloaded when its file is saved", function()
      local _, hero = distance_in_a_second "walk"
      puppet.write(folder, "puppet.gltf", { walk = { 1, root = { { 0, 0, 0 }, { 0, 0, 7 } } } })
      assert.is_true(world:reload())
      world:step()
      assert.is_near(-7, hero.velocity.z, 1e-3)
    end)

    it("takes clips from a second file by joint name", function()
      rig.clips = {
        puppet.write(folder, "more.gltf", { dash = { 1, root = { { 0, 0, 0 }, { 0, 0, 6 } } } }),
      }
      assert.is_near(6, distance_in_a_second "dash", 1e-3)
    end)

    it("takes a clip by a name map, under a new name and from another unit", function()
      local clips = { take = { 1, arm = { { 0, 80, 0 }, { 0, 80, 0 } } } }
      local file = puppet.write(folder, "more.gltf", clips, { prefix = "other:", unit = 0.01 })
      rig.clips = { { file, name = "reach" } }
      assert_fails("more.gltf: its clips move no joint that the rig has", spawn)
      rig.clips[1].joints = { ["other:arm"] = "arm" }
      local _, hero = distance_in_a_second "reach"
      assert.is_near(1.8, hero:joint("arm").y - hero.position.y, 1e-4)
    end)

    it("names the file and the cause when it cannot be loaded", function()
      rig.root = "pelvis"
      assert_fails("puppet.gltf: it has no joint 'pelvis'", spawn)
      rig.root, rig.props = nil, { { folder.path .. "/sword.obj", joint = "hand" } }
      assert_fails("sword.obj: there is no such file", spawn)
      rig = "humanoyd"
      assert_fails("unknown shipped rig 'humanoyd'; did you mean 'humanoid'?", spawn)
    end)
  end)
end)
