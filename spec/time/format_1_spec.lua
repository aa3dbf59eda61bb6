-- Files written by the first release. Every later one has to open them, though its hashes may differ.
local gait = require "gait"
local recording = require "gait.time.recording"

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

  it("of a recording opens whole, and plays its input, tuning and cut", function()
    local playback <close> = recording.open(FOLDER .. "meadow.gaitplay")
    assert.equal(FOLDER .. "scenes/meadow.lua", playback.header.scene)
    local world, seen = gait.load(playback.header.scene), {}
    for frame in function() return playback:advance(world, true) end do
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
