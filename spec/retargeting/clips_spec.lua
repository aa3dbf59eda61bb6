local core = require "gait.core"
local fails = require "spec.fails"
local gait = require "gait"
local mannequin = require "spec.retargeting.mannequin"
local puppet = require "spec.animation.puppet"
local shell = require "spec.shell"
local spec = require "gait.spec"
local stage = require "spec.retargeting.stage"

local SEEDS = (tonumber(os.getenv "GAIT_RIG_SEEDS") or 120) // 24
local FORWARD = gait.vec(0, 0, -1)

describe("retargeting", function()
  local folder = spec.folder()
  teardown(folder.remove)

  local count = 0
  local function write(options)
    count = count + 1
    return (mannequin.write(folder, "rig" .. count, options))
  end

  local function facts_of(hero) return core.archetype(hero).animation.rig.facts end

  --- Returns a function that gives a joint's height, and its m/s over the ground since the last call.
  local function watch(hero, name)
    local last = hero:joint(name)
    return function()
      local position = hero:joint(name)
      local moved = (position - last) * hero.world.tick_rate
      last = position
      return position.y - hero.position.y, math.sqrt(moved.x ^ 2 + moved.z ^ 2)
    end
  end

  for seed = 1, SEEDS do
    it(("gives any humanoid the shipped one's moves (seed %d)"):format(seed), function()
      local options = mannequin.random(seed)
      local actors =
        { stage.actor { write(options), clips = { "humanoid" } }, stage.actor "humanoid" }
      local hero, shipped = table.unpack(actors)
      local scale = stage.leg_length(hero) / stage.leg_length(shipped)
      assert.is_near(options.thigh + options.shin, stage.leg_length(hero), 0.001)
      local check_lengths = stage.watch_lengths(hero)

      stage.play(actors, "idle", 5, check_lengths)
      assert.is_near(options.ankle, hero:joint("foot_l").y - hero.position.y, 0.003)

      -- A foot bears on its toe joint, or with none is still only while it is flat.
      local planted, still_ticks = options.toes and "toe_l" or "foot_l", 0
      local own, theirs = watch(hero, planted), watch(shipped, planted)
      stage.play(actors, "walk_forward", 45, function()
        check_lengths()
        local height, slide = own()
        if select(2, theirs()) > 0.005 then return end
        still_ticks = still_ticks + 1
        assert.is_near(0, slide, 0.02)
        assert.is_near(options.toes and 0.02 or options.ankle, height, 0.003)
      end)
      assert.is_true(still_ticks > 3)
      assert.is_near(shipped.position.z * scale, hero.position.z, 0.002)

      for _, clip in ipairs { "sprint_forward", "roll", "hang" } do
        stage.play(actors, clip, 20, function()
          check_lengths()
          for _, bone in ipairs(stage.LIMB_BONES) do
            -- Arms keep clear of the hips, and legs bend to bring the feet to the ground.
            assert.is_near(0, stage.bone(hero, bone):angle(stage.bone(shipped, bone)), 22)
          end
        end)
      end
    end)
  end

  it("plays any humanoid's clip on any other, with its travel scaled to the legs", function()
    for seed = 1, 2 * SEEDS do
      local from = mannequin.random(100 + seed, { clip = true, loose_feet = false, lift = 0 })
      from.skinless = seed % 3 == 0 and not (from.controls or from.mirrored)
      local hero = stage.actor { write(mannequin.random(200 + seed)), clips = { write(from) } }
      local check_lengths, where = stage.watch_lengths(hero), "seed " .. seed
      stage.play({ hero }, "salute", 59, check_lengths)
      local side = from.mirrored and "_r" or "_l"
      local forearm = stage.bone(hero, { "forearm" .. side, "hand" .. side })
      assert.is_near(0, forearm:angle(FORWARD), 4, where)
      assert.is_near(-1.5 * 59 / 60, hero.position.z / stage.leg_length(hero), 0.03, where)
      assert.is_near(0, hero.position.x, 0.01, where)
    end
  end)

  it("bends every bone of a spine, wherever the model's origin is", function()
    local actors = { stage.actor "humanoid" }
    for _, lift in ipairs { 0, -0.9 } do
      local path = write(mannequin.plain { spines = 5, necks = 2, lift = lift })
      table.insert(actors, stage.actor { path, clips = { "humanoid" } })
    end
    local rest = {}
    for index, actor in ipairs(actors) do
      rest[index] = select(2, actor:joint "chest"):inverse() * FORWARD
    end
    stage.play(actors, "roll", 15, function() end)
    local function facing(index) return select(2, actors[index]:joint "chest") * rest[index] end
    assert.is_near(0, facing(1):angle(facing(2)), 1)
    assert.is_near(0, facing(1):angle(facing(3)), 1)
    for _, joint in ipairs { "mixamorig:Spine2", "mixamorig:Neck1", "head" } do
      assert.is_near(0, actors[2]:joint(joint):distance((actors[3]:joint(joint))), 1e-3)
    end
  end)

  it("does not take a skeleton for the same because its names are", function()
    for _, changes in ipairs { { thigh = 0.3, forearm = 0.4 }, { random_axes = true, seed = 4 } } do
      changes.clip = true
      local hero =
        stage.actor { write(mannequin.plain {}), clips = { write(mannequin.plain(changes)) } }
      stage.play({ hero }, "salute", 59, stage.watch_lengths(hero))
      assert.is_near(0, stage.bone(hero, { "forearm_l", "hand_l" }):angle(FORWARD), 4)
    end
  end)

  it("refuses clips that would tear a rig apart", function()
    local human = write(mannequin.plain { clip = true })
    local doll = puppet.write(folder, "doll.gltf", puppet.clips)
    fails(function() stage.actor { "horse", clips = { human } } end, "horse.glb: .*not a humanoid")
    fails(function() stage.actor { human, clips = { "horse" } } end, "horse.glb: .*not a humanoid")
    fails(function() stage.actor { doll, clips = { "horse" } } end, "for another skeleton")
  end)

  it("leaves a rig's own clips as they were, beside the shipped ones", function()
    local path = write(mannequin.plain { clip = true, biped = true })
    local athlete = spec.world():character { "athlete", rig = path }
    athlete:play("salute", { fade = 0 })
    athlete.world:step(59)
    assert.is_near(0, stage.bone(athlete, { "forearm_l", "hand_l" }):angle(FORWARD), 2)
    assert.is_near(0.19 + 0.28, athlete.position.x - athlete:joint("forearm_l").x, 1e-4)
  end)

  it("spreads a wrist's twist along the forearm's twist bones", function()
    local source = mannequin.plain { clip = "twist" }
    local hero = stage.actor {
      write(mannequin.plain { twist = "leaf", naming = "unreal" }),
      clips = { write(source) },
    }
    local function turn_of(name) return select(2, hero:joint(name)) * FORWARD end
    local before = { turn_of "forearm_twist_01_l", turn_of "hand_l" }
    stage.play({ hero }, "salute", 59, function() end)
    assert.is_near(40, turn_of("forearm_twist_01_l"):angle(before[1]), 2)
    assert.is_near(80, turn_of("hand_l"):angle(before[2]), 2)
  end)

  describe("fits a model", function()
    local TALL = 0.09 + 0.42 + 0.44 + 0.5 + 0.36

    it("to its `height`", function()
      local hero = stage.actor { write(mannequin.plain { lift = -0.9, yaw = 90 }), height = 1.2 }
      assert.is_near(0, facts_of(hero).min.y, 1e-4)
      assert.is_near(1.2, facts_of(hero).max.y, 1e-4)
      assert.is_true(hero:joint("hand_r").x > 0.4)
      local pony = stage.actor { "horse", height = 1 }
      assert.is_near(1, facts_of(pony).max.y - facts_of(pony).min.y, 1e-4)
      fails(function() stage.actor { "horse", height = 1, scale = 2 } end, "not both")
    end)

    it("to its character only if it is in some other unit", function()
      local world, giant = spec.world(), {}
      for key, metres in pairs(mannequin.PLAIN) do
        giant[key] = type(metres) == "number" and metres > 0 and metres < 1 and 10 * metres or nil
      end
      local own = world:character { "athlete", rig = write(mannequin.plain {}) }
      assert.is_near(TALL, facts_of(own).height, 1e-3)
      local fitted =
        world:character { "athlete", rig = write(mannequin.plain(giant)), height = 1.5 }
      assert.is_near(1.5, facts_of(fitted).height, 1e-3)
    end)
  end)

  it("leaves out the meshes in `hide`, and changes nothing else", function()
    local path = write(mannequin.plain {})
    local whole = stage.actor { path, height = 1.5 }
    local headless = stage.actor { path, height = 1.5, hide = { "Skull" } }
    assert.equal(facts_of(whole).triangles - 12, facts_of(headless).triangles)
    assert.equal(whole:joint "head", (headless:joint "head"))
    fails(
      function() stage.actor { path, hide = "Skul" } end,
      "no mesh 'Skul'.*did you mean 'Skull'"
    )
  end)

  it("follows the model when it is saved, and is restored from a snapshot", function()
    local path = mannequin.write(folder, "saved", mannequin.plain {})
    local world = spec.world()
    local hero =
      world:character { "athlete", rig = { path, hide = "Skull", humanoid = { neck = false } } }
    hero:set_input { forward = 1 }
    world:step(20)
    local other = spec.world()
    other:restore(world:snapshot())
    world:step(20)
    other:step(20)
    assert.equal(world:hash(), other:hash())
    assert.equal(hero:joint "hand_r", (other:characters()[1]:joint "hand_r"))

    mannequin.write(
      folder,
      "saved",
      mannequin.plain { naming = "unreal", thigh = 0.3, toes = false }
    )
    assert.is_true(world:reload())
    world:step()
    assert.is_near(0.72, stage.leg_length(hero), 0.001)
    assert.equal("move", (hero:playing()))
  end)

  it("gives the player, and no other, the model in --rig, in recordings too", function()
    local path = write(mannequin.plain { thigh = 0.2, shin = 0.2 })
    local world = gait.load("parkour", { rig = path })
    assert.is_near(world.player.motor.height, facts_of(world.player).height, 1e-3)
    assert.is_nil(facts_of(world:find "horse").humanoid)
    local played = shell.gait(
      folder.path,
      "run",
      "rigs",
      "--ticks",
      "60",
      "--rig",
      path,
      "--record",
      "a.gaitplay"
    )
    assert.equal(0, played.code, played.err)
    assert.equal(played.out, shell.gait(folder.path, "run", "--input", "a.gaitplay").out)
    assert.matches(
      "lost.glb: there is no such file",
      shell.gait(folder.path, "run", "--rig", "lost.glb").err
    )
  end)
end)
