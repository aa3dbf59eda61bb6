-- Files written by the first release. Every later one has to open them, though its hashes may differ.
local files = require "gait.base.files"
local gait = require "gait"
local recording = require "gait.time.recording"
local shell = require "spec.shell"
local spec = require "gait.spec"

local FOLDER = "spec/time/format_1/"

describe("format 1", function()
  it("of a snapshot gives back every value", function()
    local world = gait.load(FOLDER .. "scenes/meadow.lua")
    local file <close> = assert(io.open(FOLDER .. "meadow.snapshot", "rb"))
    world:restore(file:read "a")
    local hero, raft = world.player, world:find "raft"
    local tally = hero:ability "tally"
    assert.same({ 20, 20 }, { world.tick, world.scene.ticks })
    assert.same({ 1.5, 2, -3.25 }, { hero:position_xyz() })
    assert.near(0, hero.velocity:distance { 1, 2, 3 }, 1e-5)
    assert.same(
      { 30, 45, -10, 6 },
      { hero.yaw, hero.camera.yaw, hero.camera.pitch, hero.motor.speed }
    )
    assert.same({ "pad:lefty" }, world:held_controls())
    assert.is_true(hero:held "sprint")
    assert.same({ 1, "é" }, { tally.presses, tally.notes[1] })
    assert.equal(gait.vec(1, 2, 3), tally.notes.place)
    assert.equal(raft, tally.notes.raft)
    assert.equal(gait.vec(0, 0, -1), raft.velocity)
    assert.same(
      { "water", 2, true },
      { world:find("pond").layer, world:find("pond").radius, raft.moving }
    )

    world:step(45)
    assert.is_true(hero:active "tally")
    world:step(10)
    assert.is_false(hero:active "tally")
  end)

  it("of a snapshot finds meshes whose files are read differently now", function()
    local folder <close> = require("gait.spec").folder()
    local world, prop = require "spec.time.format_1.yard"(folder)
    local file <close> = assert(io.open(FOLDER .. "7ac58f6/yard.snapshot", "rb"))
    local snapshot = file:read "a"
    assert.error_matches(function() world:restore(snapshot) end, "lacks the mesh crate.fbx")
    world:box {}
    world:mesh { file = prop, scale = 2 }
    assert.error_matches(function() world:restore(snapshot) end, "lacks the mesh crate.fbx")
    world:mesh { file = prop }
    world:restore(snapshot)
    local function body_below(x, z) return world:raycast({ x, 5, z }, { 0, -1, 0 }, 9).body end
    assert.same({ 3, 30 }, { #world:bodies(), world.tick })
    assert.near(0.1, body_below(9, 0).friction, 1e-6)
    assert.same({ 1, "crate" }, { body_below(0, 0).friction, body_below(0, 13).name })
    assert.is_true(world:find("hero").grounded)
  end)

  it("of a recording opens whole, and plays its input, tuning and cut", function()
    local playback <close> = recording.open(FOLDER .. "meadow.gaitplay")
    assert.equal(FOLDER .. "scenes/meadow.lua", playback.header.scene)
    local world, seen = gait.load(playback.header.scene), {}
    for frame in function() return playback:advance(world) end do
      local hero = world.player
      assert.equal(frame.tick, world.tick)
      seen[frame.tick] = { select(2, hero:input_xy()), hero:ability("tally").presses, frame.cut }
    end
    assert.same({ 40, false }, { world.tick, playback.cut_short })
    assert.same({ 0, 0, "start" }, seen[0])
    assert.same({ { 0, 0 }, { 1, 0 }, { 1, 1 } }, { seen[5], seen[6], seen[11] })
    assert.near(seen[16][1], world.player:axis "forward" / 2, 1e-6)
    assert.is_true(seen[16][1] > 0.1)
    assert.same({ "console", 6 }, { seen[21][3], world.player.motor.speed })
  end)
end)

for _, commit in ipairs { "3a01573", "7ac58f6" } do
  describe("format 1, as commit " .. commit .. " wrote it,", function()
    local function restored(scene, name)
      local world = gait.load(scene)
      local file <close> = assert(io.open(("%s%s/%s.snapshot"):format(FOLDER, commit, name), "rb"))
      world:restore(file:read "a")
      return world, world.player
    end
    local function harbour() return restored(FOLDER .. "scenes/harbour.lua", "harbour") end

    it("gives back bodies, and the scene's state, parameters and timers", function()
      local world = harbour()
      local quay, mire = world:find "quay", world:find "mire"
      assert.same({ 2, 2, gait.vec(0, 0, 1) }, { quay.triangle_count, quay.scale, quay.color })
      assert.same({ "mud", { depth = 3 } }, { mire.state, mire.surface })
      assert.same({ false, false }, { world:find("ramp").visible, world:find("flag").solid })
      assert.equal("boats", world:find("boat").layer)
      assert.is_nil(world:find "crate")
      assert.same({ 45, 3, 4 }, { world.tick, world.scene.bells, world.scene.tide })
      world:step(15)
      assert.equal(4, world.scene.bells)
    end)

    it("gives back declared state, with its handles and the tables that it shares", function()
      local world, hero = harbour()
      local haul = hero:ability "haul"
      assert.equal(haul.left, haul.right)
      assert.equal(world:find "mate", haul.left[1])
      assert.is_nil(haul.grip)
      assert.is_true(haul.lost.removed)
      assert.same({ 1, 1 }, { hero.shared.pulls, hero:ability("tally").presses })
      assert.matches("suspended", hero:why "clumsy")
    end)

    it("gives back every layer of parameters, and takes each away in its turn", function()
      local world, hero = harbour()
      local haul, motor = hero:ability "haul", hero.motor
      assert.same({ world:find "boat", 2, 1 }, { haul.load, haul.effort, haul.timeout })
      assert.equal(9, hero:ability("heave").effort)
      assert.same(
        { 2, 0.2, 0.9, 30, 3 },
        { motor.speed, motor.step_height, motor.air_control, motor.max_slope, motor.damping }
      )
      assert.same({ true, 0.5 }, { hero.animator.hauling, hero.animator.mood })
      world:step(60)
      assert.same({ false, false }, { hero:active "haul", hero:active "tally" })
      assert.same({ 50, 10, false }, { motor.max_slope, motor.damping, hero.animator.hauling })
    end)

    it("gives back items, bindings, held keys, and what was changed in play", function()
      local world, hero = harbour()
      local mate = world:find "mate"
      assert.equal("hook", hero:item().name)
      assert.same({ { "pad:leftx", scale = 2 } }, hero:bindings "sprint")
      assert.same({ "key:space", "key:w" }, world:held_controls())
      assert.same({ "march", 7 }, { mate.movement.name, mate.movement.steps })
      assert.same({ 1, world:find "boat" }, { #mate.abilities, mate.carrier })
      mate:set_movement "stroll"
      assert.equal(0.5, mate.movement.pace)
    end)

    it("gives back a camera that goes on blending and shaking as it did", function()
      local world, hero = harbour()
      local camera = hero.camera
      assert.same({ "eyes", 2, true }, { camera.view.name, camera.view.blinks, camera.blending })
      assert.equal(world:find "mate", camera.target)
      world:step(10)
      assert.near(0, hero.position:distance { 0, 0.005, -0.4177084 }, 1e-4)
      assert.near(0, camera.position:distance { 0, 1.520625, 2.957292 }, 1e-4)
      assert.near(0, camera.sway:distance { 0.595161, -1.291329, -0.08626107 }, 1e-4)
      assert.near(83.887245, camera.field_of_view, 1e-4)
      camera:toggle_perspective()
      assert.same({ "behind", "stroll" }, { camera.view.name, hero.movement.name })
    end)

    it("gives back the shipped humanoid in the middle of a jump", function()
      local world, hero = restored("adventure", "adventure")
      assert.near(0, hero.position:distance { 0, 0.6774528, 5.533333 }, 1e-4)
      assert.same({ true, "jump" }, { hero:active "jump", (hero:playing()) })
      world:step(60)
      assert.is_true(hero.grounded)
    end)

    it("plays a recording to its end", function()
      local playback <close> = recording.open(("%s%s/harbour.gaitplay"):format(FOLDER, commit))
      local world = gait.load(playback.header.scene)
      while playback:advance(world) do
      end
      assert.same({ 40, 1 }, { world.tick, world.player:ability("tally").presses })
      assert.near(0, world.player.position:distance { 0, 0.005, -0.1677083 }, 1e-4)
    end)

    it("is played whole by gait run, from any folder, which says that it is not checked", function()
      local path = ("%s/%s%s/harbour.gaitplay"):format(shell.root, FOLDER, commit)
      for _, more in ipairs { {}, { "--unchecked" } } do
        local result = shell.gait("/", "run", "--input", path, table.unpack(more))
        assert.matches("could not be checked", result.err)
        assert.same({ 0, "40" }, { result.code, result.out:match "ticks=(%d+)" })
      end
    end)

    it("finds a rig that it names from the folder above, in a project that has moved", function()
      local folder <close> = spec.folder {
        ["scenes/main.lua"] = shell.read(FOLDER .. "scenes/fitting.lua"),
        ["art/hero.glb"] = shell.read(files.rigs .. "/humanoid.glb"),
        ["quay.obj"] = shell.read(FOLDER .. "quay.obj"),
        ["run.gaitplay"] = shell.read(("%s%s/fitting.gaitplay"):format(FOLDER, commit)),
      }
      local playback <close> = recording.open(folder.path .. "/run.gaitplay")
      local world = playback:load()
      local own_rig = world.player:snapshot()
      while playback:advance(world) do
      end
      assert.equal(20, world.tick)
      assert.is_nil(world:snapshot():find("old_game", 1, true))
      world.player:restore(own_rig)
    end)
  end)
end
