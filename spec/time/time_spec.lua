local Ghost = require "gait.tools.time.ghost"
local History = require "gait.tools.time.history"
local core = require "gait.core"
local fails = require "spec.fails"
local gait = require "gait"
local recording = require "gait.time.recording"
local shell = require "spec.shell"
local spec = require "gait.spec"
local to_spec = require "gait.tools.time.to_spec"
local tuning = require "gait.tuning"
local yard = require "spec.workbench.yard"

local YARD = [[return require("gait").scene {
  setup = function(world)
    world:box { center = { 0, -0.5, 0 }, size = { 400, 1, 400 } }
    world:camera { character = world:character { "runner", input_map = "default" } }
  end,
}]]
local RUNNER =
  'return require("gait").character { movement = "adventure", abilities = { { "jump", height = %s } } }'

describe("play", function()
  local folder, scene, world

  --- Runs, looks round and jumps, by keys that depend only on the tick.
  local function play(ticks, after_tick)
    for _ = 1, ticks do
      if world.tick % 90 == 5 then world:feed("key:w", 1) end
      if world.tick % 45 == 20 then world:feed("key:space", world.tick % 90 < 45) end
      if world.tick % 50 == 0 then world:feed("mouse:x", 120) end
      world:step()
      after_tick()
    end
  end

  local function save_jump(height)
    folder:write("scripts/characters/runner.lua", RUNNER:format(height))
  end

  before_each(function()
    folder = spec.folder()
    scene = folder:write('scenes/"my" yard.lua', YARD)
    save_jump(1)
    world = gait.load(scene)
  end)

  after_each(function() folder.remove() end)

  describe("that is rewound", function()
    it("is at any earlier tick exactly as it was, and can be wound on again", function()
      local history, hashes = History.new(world), { world:hash() }
      play(200, function()
        history:record()
        hashes[history.last] = world:hash()
      end)
      for _, number in ipairs { 1, 107, 16, 201, 44 } do
        history:seek(number)
        assert.equal(hashes[number], world:hash())
      end
    end)

    it("goes on from there, forgetting what had come after", function()
      local history = History.new(world)
      play(100, function() history:record() end)
      history:seek(41)
      world:feed("key:d", 1)
      play(10, function() history:record() end)
      local hash = world:hash()
      assert.same({ 51, 50 }, { history.last, world.tick })
      history:seek(1)
      history:seek(math.maxinteger)
      assert.equal(hash, world:hash())
    end)

    it("reaches back its seconds, or as far as its bytes allow", function()
      play(600, function() end) -- a snapshot grows as abilities come to be used
      local long, small =
        History.new(world, { seconds = 2 }),
        History.new(world, { bytes = 3 * #world:snapshot() + 900 })
      play(600, function()
        long:record()
        small:record()
      end)
      assert.near(120 + 7, long.last - long.first, 8)
      assert.near(30 + 7, small.last - small.first, 8)
    end)
  end)

  describe("that is marked as a ghost", function()
    local function peak(path)
      local highest = 0
      for _, point in ipairs(path) do
        highest = math.max(highest, point.y)
      end
      return highest
    end

    it("is redrawn by each save and each change of tuning, leaving the live world alone", function()
      local history = History.new(world)
      play(100, function() history:record() end)
      local ghost = Ghost.mark(history, 10, history.last)
      assert.equal(world.player.position, ghost.old[#ghost.old])
      assert.equal(ghost.old, ghost.new)
      assert.is_false(ghost:update())
      save_jump(2)
      assert(world:reload())
      local hash = world:hash()
      assert.is_true(ghost:update())
      assert.equal(hash, world:hash())
      assert.near(2, peak(ghost.new), 0.02)
      tuning.set(world.player:ability "jump", "height", 0.5)
      assert.is_true(ghost:update())
      assert.near(0.5, peak(ghost.new), 0.02)
      assert.near(1, peak(ghost.old), 0.02)
    end)
  end)

  describe("that is recorded", function()
    local path

    local function record(ticks, half_way)
      path = folder.path .. "/run é.gaitplay"
      local recorder = assert(recording.start(world, path))
      play(ticks // 2, function() recorder:record() end)
      if half_way then half_way() end
      play(ticks // 2, function() recorder:record() end)
      return recorder
    end

    local function replay() return yard.replay(path) end

    local function edit(change) folder:write("run é.gaitplay", change(shell.read(path))) end

    it("replays to the same hash, through tuning and a rewind", function()
      local start = world:snapshot()
      assert(record(200, function()
        world:restore(start)
        tuning.set(world.player.motor, "speed", 6)
      end):close())
      assert.equal(world:hash(), replay():hash())
    end)

    it("names the first tick that differs under other scripts", function()
      assert(record(100):close())
      save_jump(1.5)
      fails(replay, "run é.gaitplay: tick 21 differs from the recording")
    end)

    it("loses under a second if it is never closed, or is cut anywhere", function()
      record(200)
      assert.equal(180, replay().tick)
      edit(function(bytes) return bytes:sub(1, -9) end)
      local other, playback = replay()
      assert.same({ 150, true }, { other.tick, playback.cut_short })
    end)

    it("is refused by name if it is damaged, empty, or something else", function()
      assert(record(100):close())
      edit(function(bytes) return bytes:sub(1, -50) .. "?" .. bytes:sub(-48) end)
      fails(replay, "run é.gaitplay: the recording is damaged at byte %d+")
      for expected, bytes in pairs {
        ["is empty"] = "",
        ["not a recording"] = YARD,
        ["later release"] = "GAITPLAY\3\0\0\0",
      } do
        edit(function() return bytes end)
        fails(replay, "run é.gaitplay: .*" .. expected)
      end
    end)

    it("is refused by name if its digests are true but its contents are wrong", function()
      path = folder.path .. "/run é.gaitplay"
      local header = recording.header_of(world)
      local start = { tick = 0, cut = "start", snapshot = world:snapshot(), tuning = {} }
      start.hash = world:hash()
      for _, blocks in ipairs {
        { { scene = header.scene }, { start } },
        { header, { { tick = 0 } } },
        { header, { start }, {} },
        { header, { start, { tick = 1, inputs = { { "shout" } } } } },
        { header, { start, { tick = 1, cut = "console" } } },
      } do
        local bytes = "GAITPLAY\1\0\0\0"
        for _, block in ipairs(blocks) do
          block = core.encode(world, block)
          bytes = bytes .. ("<I4i8"):pack(#block, core.hash_bytes(block)) .. block
        end
        folder:write("run é.gaitplay", bytes)
        fails(replay, "run é.gaitplay: the recording is damaged at byte %d+$")
      end
    end)

    it("never takes a damaged byte for good, wherever it is", function()
      assert(record(60):close())
      local good = shell.read(path)
      for at = 1, #good, 211 do
        edit(
          function()
            return good:sub(1, at - 1) .. string.char(good:byte(at) ~ 0x40) .. good:sub(at + 1)
          end
        )
        local done, result, playback = pcall(replay)
        assert.is_true(
          done and playback.cut_short or result:find("run é.gaitplay: ", 1, true) ~= nil
        )
      end
    end)

    it("says so where it cannot be written", function()
      local recorder, message = recording.start(world, folder.path .. "/no/such/run")
      assert.is_nil(recorder)
      assert.matches("no/such/run: cannot be written: No such file", message)
    end)

    for when, half_way in pairs { ["from the start"] = false, ["from its last reload"] = true } do
      it("becomes a spec, " .. when .. ", which passes until the jump is changed", function()
        assert(record(150, half_way and function()
          save_jump(1.1)
          assert(world:reload())
        end):close())
        to_spec.from_file(path, folder.path .. "/run_spec.lua")
        local function run() yard.run_spec(folder.path .. "/run_spec.lua") end
        run()
        save_jump(3)
        assert.error_matches(run, "Expected")
      end)
    end
  end)
end)
