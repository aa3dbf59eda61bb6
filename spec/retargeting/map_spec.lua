local core = require "gait.core"
local fails = require "spec.fails"
local gait = require "gait"
local mannequin = require "spec.retargeting.mannequin"
local namings = require "spec.retargeting.namings"
local shell = require "spec.shell"
local spec = require "gait.spec"
local stage = require "spec.retargeting.stage"

local SEEDS = tonumber(os.getenv "GAIT_RIG_SEEDS") or 120

describe("a humanoid's joint map", function()
  local folder = spec.folder()
  teardown(folder.remove)

  local function map_of(path)
    local facts, map = core.describe_model(assert(core.load_rig { path = path })), {}
    for _, standard in ipairs(assert(facts.humanoid, facts.humanoid_fault)) do
      map[standard.name] = standard.joint and facts.joints[standard.joint].name
    end
    return map
  end

  local function check(options)
    local path, expected = mannequin.write(folder, "rig", options)
    assert.same(expected, map_of(path), "seed " .. tostring(options.seed))
  end

  it("is found whatever its names, axes, unit, pose, proportions and extra bones", function()
    for seed = 1, SEEDS do
      check(mannequin.random(seed))
    end
  end)

  it("is found in a file of clips, which has no skin to tell by", function()
    for seed = 1, SEEDS // 2 do
      local options = mannequin.random(seed, { skinless = true, clip = true, mirrored = false })
      -- With no names either, nothing tells a loose foot from a control in the same place.
      options.controls = options.controls and (options.naming or not options.loose_feet)
      check(options)
    end
  end)

  for naming in pairs(namings) do
    it(
      ("is found from %s names, where the shape would mislead"):format(naming),
      function()
        check(mannequin.plain { naming = naming, twist = "chain", upper_arm = 0.08, forearm = 0.5 })
      end
    )
  end

  for version = 0, 1 do
    it(("is taken from a VRM %d file, which then faces forward"):format(version), function()
      local options =
        { naming = false, vrm = version, twist = "chain", upper_arm = 0.08, forearm = 0.5 }
      check(mannequin.plain(options))
      local hero = stage.actor((mannequin.write(folder, "rig", mannequin.plain(options))))
      assert.is_near(-0.14, stage.bone(hero, { "foot_r", "toe_r" }).z, 1e-4)
      assert.is_true(hero:joint("hand_r").x > 0.5)
    end)
  end

  it("gives a joint by its standard name, or a neighbour for one that the rig lacks", function()
    local path, map =
      mannequin.write(folder, "rig", mannequin.plain { toes = false, controls = true })
    local hero = stage.actor { path, clips = { "humanoid" } }
    stage.play({ hero }, "roll", 20, function() end)
    for standard, own in pairs { hand_r = map.hand_r, toe_l = map.foot_l, head = map.head } do
      assert.equal(hero:joint(own), (hero:joint(standard)))
    end
  end)

  it("is corrected by the rig's `humanoid` key", function()
    local path, map = mannequin.write(folder, "rig", mannequin.plain {})
    local hero = stage.actor { path, humanoid = { chest = "mixamorig:Spine1", toe_l = false } }
    assert.equal(hero:joint "mixamorig:Spine1", (hero:joint "chest"))
    assert.equal(hero:joint(map.foot_l), (hero:joint "toe_l"))
  end)

  it("names the joint that it cannot find, and the key that corrects it", function()
    for _, joint in ipairs { "hand_l", "foot_r", "shin_l" } do
      local path = mannequin.write(folder, joint, mannequin.plain { without = joint })
      fails(
        function() spec.world():character { "athlete", rig = path } end,
        ("%s.gltf: .*its '%s' .*humanoid = { %s = "):format(joint, joint, joint)
      )
    end
  end)

  it("refuses a correction that cannot be right", function()
    local path, map = mannequin.write(folder, "rig", mannequin.plain {})
    for message, humanoid in pairs {
      ["unknown humanoid joint 'hand_x'; did you mean 'hand_[lr]'"] = { hand_x = map.hand_l },
      ["it has no joint 'Paw'"] = { hand_l = "Paw" },
      ["cannot do without its 'head'"] = { head = false },
      ["'foot_l' would be a joint that stands for another"] = { foot_l = map.head, head = map.head },
      ["'forearm_l' would be above"] = { hand_l = map.upper_arm_l, upper_arm_l = map.hand_l },
    } do
      fails(function() stage.actor { path, humanoid = humanoid } end, message)
    end
  end)

  it("is not found in a horse", function()
    fails(
      function() spec.world():character { "athlete", rig = "horse" } end,
      "horse.glb: .*is not a humanoid"
    )
  end)

  it("is shown by gait inspect, with the meshes and each clip's speed", function()
    local path = mannequin.write(folder, "rig", mannequin.plain { clip = true, necks = 0 })
    local out = shell.gait(".", "inspect", path).out
    assert.matches("\nmeshes +Body, Skull\n", out)
    assert.matches("\n  hand_l +mixamorig:LeftHand +hand_r +mixamorig:RightHand\n", out)
    assert.matches("\n  neck +%(none%)\n", out)
    assert.matches("salute +1.000 s +root motion 1.29 m forward; 1.29 m/s\n", out)
  end)

  it("lets an animator name feet and masks as on the shipped humanoid", function()
    local path = mannequin.write(folder, "rig", mannequin.plain { loose_feet = true, biped = true })
    local hero = spec.world():character {
      rig = path,
      animator = gait.animator {
        states = { { "stand", "idle" } },
        layers = { { "arms", mask = "chest", states = { { "up", "hang" } } } },
        feet = { "foot_l", "foot_r" },
      },
    }
    hero.world:step(2)
    assert.is_true(hero:joint("hand_l").y > hero:joint("head").y)
    assert.is_near(0.09, hero:drawn_joint("foot_l").y, 0.02)
  end)
end)
