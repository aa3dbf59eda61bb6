local core = require "gait.core"
local gait = require "gait"
local shell = require "spec.shell"
local spec = require "gait.spec"
local stage = require "spec.retargeting.stage"

local ARM = [[
HIERARCHY
ROOT Upper Arm
{
  OFFSET 0 0 0
  CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
  JOINT rig:Elbow
  {
    OFFSET 60 0 0
    CHANNELS 3 Yrotation Zrotation Xrotation
    End Site
    {
      OFFSET 50 0 0
    }
  }
}
MOTION
Frames: 2
Frame Time: 0.5
0 100 0 90 0 90 0 0 0
0 100 0 90 0 90 90 90 0
]]

--- Each joint's offset when it stands, in centimetres, and the turn that its zero pose is out by.
local SKELETON = {
  "Hips",
  { 0, 0, 0 },
  70,
  {
    "Spine",
    { 0, 10, 0 },
    -90,
    {
      "Chest",
      { 0, 20, 0 },
      40,
      { "Head", { 0, 30, 0 }, 120 },
      {
        "LeftArm",
        { 18, 18, 0 },
        90,
        { "LeftForeArm", { 0, -28, 0 }, 0, { "LeftHand", { 0, -26, 0 }, 0 } },
      },
      {
        "RightArm",
        { -18, 18, 0 },
        30,
        { "RightForeArm", { 0, -28, 0 }, 9, { "RightHand", { 0, -26, 0 }, 0 } },
      },
    },
  },
  {
    "LeftUpLeg",
    { 9, -5, 0 },
    150,
    { "LeftLeg", { 0, -45, 0 }, 0, { "LeftFoot", { 0, -45, 0 }, 60 } },
  },
  {
    "RightUpLeg",
    { -9, -5, 0 },
    20,
    { "RightLeg", { 0, -45, 0 }, 0, { "RightFoot", { 0, -45, 0 }, 0 } },
  },
}

--- A figure that stands and glides for a second at 1.35 m/s, far from the origin and at 50° to +Z.
local function take()
  local lines, turns = { "HIERARCHY" }, {}
  local function add(joint, parent_turn)
    local offset = gait.quat({ 0, 0, 1 }, -parent_turn) * gait.vec(table.unpack(joint[2]))
    local is_root = joint == SKELETON
    lines[#lines + 1] = ("%s %s {"):format(is_root and "ROOT" or "JOINT", joint[1])
    lines[#lines + 1] = ("OFFSET %f %f %f"):format(offset:unpack())
    lines[#lines + 1] = is_root and "CHANNELS 5 Xposition Yposition Zposition Yrotation Zrotation"
      or "CHANNELS 1 Zrotation"
    turns[#turns + 1] = joint[3] - parent_turn
    for index = 4, #joint do
      add(joint[index], joint[3])
    end
    lines[#lines + 1] = "}"
  end
  add(SKELETON, 0)
  lines[#lines + 1] = "MOTION\nFrames: 3\nFrame Time: 0.5"
  for frame = 0, 2 do
    local at = gait.vec(300, 107, -200) + gait.quat({ 0, 1, 0 }, 50) * gait.vec(0, 0, 67.5 * frame)
    lines[#lines + 1] = ("%f %f %f 50 %s"):format(at.x, at.y, at.z, table.concat(turns, " "))
  end
  return table.concat(lines, "\n")
end

describe("a BVH file", function()
  local folder = spec.folder()
  teardown(folder.remove)

  local function tip_at_each_end(text, name)
    local hero, tips = stage.actor(folder:write(name or "wave.bvh", text)), {}
    local clip = core.archetype(hero).animation.rig.facts.clips[1]
    assert.equal(0.5, clip.duration)
    hero = spec.world():character {
      rig = folder.path .. "/" .. (name or "wave.bvh"),
      animator = gait.animator {
        parameters = "at",
        states = { { "it", clip.name, loop = false, progress = "at" } },
      },
    }
    for at = 0, 1 do
      hero.animator.at = at
      hero.world:step(2)
      local tip = hero:joint "rig:Elbow_end" - hero.position
      tips[at + 1] = ("%.3f %.3f %.3f"):format((tip + gait.vec(5, 5, 5)):unpack())
    end
    return tips
  end

  -- The model is turned to face -Z.
  local TIPS = { "5.000 6.000 6.100", "5.500 6.000 5.600" }

  it(
    "turns each joint in the order of its own channels, in the unit that suits a body",
    function() assert.same(TIPS, tip_at_each_end(ARM)) end
  )

  it("reads the same however it was saved", function()
    for index, text in ipairs {
      (ARM:gsub("\n", "\r\n")),
      (ARM:gsub("\n", "\r")),
      "\u{FEFF}\n\n" .. ARM:gsub("\n", " \t\n\n"),
      (ARM:gsub("%s*\n%s*{", "{"):gsub(": ", " :")),
      (ARM:gsub("%u%u+", string.lower)
        :gsub("rotation", "ROTATION")
        :gsub("Frame Time", "frame time")),
      (ARM:gsub("100", "+1.0e+002"):gsub("%s+$", "")),
    } do
      assert.same(TIPS, tip_at_each_end(text, ("prise é %d.BVH"):format(index)))
    end
  end)

  it("is refused with its line and the cause", function()
    for _, case in ipairs {
      { "OFFSET 60", "OFFSET 60,5", "line 8: '60,5' stands where a number with a decimal point" },
      { "3 Yrotation", "3 Wrotation", "line 9: 'Wrotation' stands where a channel" },
      { "CHANNELS 3", "CHANNELS 300", "line 9: the number of channels must be whole" },
      { "}\nMOTION", "MOTION", "line 15: 'motion' stands where CHANNELS, JOINT, End Site or '}'" },
      { "Frames: 2", "Frames: 3", "line 20: the file is cut short: it has 2 frames" },
      { "Frames: 2", "Frames: 1", "line 20: there are more frames than the 1" },
      {
        "Frames: 2",
        "Frames: 1e9",
        "line 17: the number of frames must be whole, and at most 500000",
      },
      { "Time: 0.5", "Time: 0", "line 18: the frame time must be above 0" },
      { "0 0 0\n0 100", "0\n0 100", "line 19: this frame is 2 numbers short" },
      { "90 90 0", "90 90 0 7", "line 20: this frame has more numbers than the 9 channels" },
      { "90 90 0", "90 nan 0", "line 20: 'nan' stands where a number" },
      { "  }\n}.*", "", "line 13: the file ends" },
      {
        "JOINT rig:Elbow",
        ("JOINT a { OFFSET 0 0 0\n"):rep(3000),
        "line 2052: there may be at most 2047",
      },
    } do
      local _, message = core.load_model(folder:write("bad.bvh", (ARM:gsub(case[1], case[2], 1))))
      assert.matches("bad.bvh: " .. case[3], message, 1, true)
    end
  end)

  it("plays on a humanoid from the origin and forward, whatever its zero pose", function()
    local path = folder:write("glide.bvh", take())
    assert.matches(
      "glide +1.000 s +root motion 1.35 m forward; 1.35 m/s",
      shell.gait(".", "inspect", path).out
    )
    local hero = stage.actor { "humanoid", clips = { path } }
    local ankle = hero:joint("foot_l").y
    stage.play({ hero }, "glide", 30, function()
      for _, bone in ipairs(stage.LIMB_BONES) do
        assert.is_near(0, stage.bone(hero, bone):angle(-hero.up), 10)
      end
      assert.is_near(0, stage.bone(hero, { "hips", "head" }):angle(hero.up), 1)
      assert.is_near(ankle, hero:joint("foot_l").y - hero.position.y, 0.003)
      assert.is_near(-0.13, stage.bone(hero, { "foot_l", "toe_l" }).z, 0.003)
      assert.is_near(hero.position.z, hero:joint("hips").z, 0.02)
    end)
    assert.is_near(-0.75 * stage.leg_length(hero), hero.position.z, 0.03)
  end)
end)
