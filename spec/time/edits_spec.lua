-- What becomes of a recording when its files, its place or Gait itself have changed.
local core = require "gait.core"
local files = require "gait.base.files"
local format = require "gait.tools.time.recording.format"
local gait = require "gait"
local recording = require "gait.time.recording"
local shell = require "spec.shell"
local spec = require "gait.spec"

local FLOOR, WALL = { -40, -1, -40, 40, 0, 40 }, { -40, 0, -3, 40, 9, -2 }

local PROJECT = {
  ["game/scenes/main.lua"] = [[return require("gait").scene {
  demo = { { 0.5, forward = 1 }, { 1, forward = 1, jump = true } },
  setup = function(world)
    world:level { file = "../levels/yard.obj" }
    world:character {
      "hero",
      position = { 0, 0, 0 },
      input_map = "default",
      rig = { "../art/hero.glb", props = { { "../art/hat.obj", joint = "head" } } },
    }
  end,
}]],
  ["game/scripts/characters/hero.lua"] = [[return require("gait").character {
  movement = "adventure",
  motor = { speed = 4 },
  abilities = { { "jump", height = 1 }, "fall" },
}]],
  ["game/levels/yard.obj"] = shell.obj_of { FLOOR },
  ["game/art/hat.obj"] = shell.obj_of { { 0, 0, 0, 0.1, 0.1, 0.1 } },
  ["game/mods/moon/mod.json"] = '{ "name": "moon", "version": "1.0.0" }',
  ["game/mods/moon/mod.lua"] = 'return require("gait").mod { set = { motor = { air_control = 0.5 } } }',
}

local HERO, SCENE = "game/scripts/characters/hero.lua", "game/scenes/main.lua"

describe("a recording", function()
  local folder, recorded

  local function run_in(place, ...) return shell.gait(folder.path .. "/" .. place, "run", ...) end
  local function replay(...) return run_in("game", "--input", "run.gaitplay", ...) end
  local function sh(line) shell.must { "env", "-C", folder.path, "sh", "-c", line } end

  local function edit(path, old, new)
    local text, count = shell.read(folder.path .. "/" .. path):gsub(old, new)
    assert(count > 0, "nothing to edit")
    folder:write(path, text)
  end

  local function expect(result, code, pattern)
    assert.matches(pattern, result.err)
    assert.equal(code, result.code, result.err)
    return result
  end

  local function position(result) return result.out:match "position=[^\n]*" or error(result.err) end

  --- Records 90 ticks of running from Lua, with calls before some of them.
  local function record(before_tick, before_start)
    local world = gait.load(folder.path .. "/" .. SCENE)
    world:feed("key:w", 1)
    if before_start then before_start(world) end
    local recorder = assert(recording.start(world, folder.path .. "/game/run.gaitplay"))
    for tick = 1, 90 do
      if before_tick[tick] then before_tick[tick](world) end
      world:step()
      recorder:record()
    end
    assert(recorder:close())
    return world
  end

  local function saving(...)
    local change = { ... }
    return function(world)
      edit(table.unpack(change))
      assert(world:reload())
    end
  end

  local function step_on(world) world:step(20) end

  before_each(function()
    folder = spec.folder(PROJECT)
    folder:write("game/art/hero.glb", shell.read(files.rigs .. "/humanoid.glb"))
    recorded = expect(run_in("game", "--record", "run.gaitplay"), 0, "^$")
  end)

  after_each(function() folder.remove() end)

  describe("that is played from elsewhere", function()
    it("is checked from any folder, and after its project has moved", function()
      assert.same(recorded, run_in(".", "--input", "game/run.gaitplay"))
      assert.same(recorded, run_in("game/art", "--input", "../run.gaitplay"))
      sh "mkdir away && mv game 'away/my gäme'"
      assert.same(
        recorded,
        shell.gait("/", "run", "--input", folder.path .. "/away/my gäme/run.gaitplay")
      )
    end)

    it("finds its project once it has been sent elsewhere, or says that it cannot", function()
      sh "mkdir inbox game/bugs && cp game/run.gaitplay game/bugs && mv game/run.gaitplay inbox"
      assert.same(recorded, run_in("game", "--input", "../inbox/run.gaitplay"))
      assert.same(recorded, run_in(".", "--input", "game/bugs/run.gaitplay"))
      assert.same(recorded, run_in("inbox", "../" .. SCENE, "--input", "run.gaitplay"))
      expect(run_in("inbox", "--input", "run.gaitplay"), 1, "scene scenes/main.lua cannot be found")
    end)

    it("is the same file wherever it was made from, and holds no folder of this machine", function()
      assert.same(
        recorded,
        shell.gait(
          "/",
          "run",
          folder.path .. "/" .. SCENE,
          "--record",
          folder.path .. "/game/other.gaitplay"
        )
      )
      local bytes = shell.read(folder.path .. "/game/other.gaitplay")
      assert.is_true(bytes == shell.read(folder.path .. "/game/run.gaitplay"))
      for _, place in ipairs { folder.path, files.home, "game/" } do
        assert.is_nil(bytes:find(place, 1, true))
      end
    end)

    it(
      "takes the scripts and mods of the project in which a level or a shipped scene was played",
      function()
        folder:write(
          "game/scripts/abilities/jump.lua",
          'return require("gait").ability { action = "jump" }'
        )
        for _, scene in ipairs { "levels/yard.obj", "adventure" } do
          local result = run_in("game", scene, "--ticks", 200, "--record", "run.gaitplay")
          assert.same(result, run_in(".", "--input", "game/run.gaitplay", "--spec", "run_spec.lua"))
          assert.equal(0, shell.gait(folder.path, "test", "run_spec.lua").code)
          sh "rm run_spec.*"
        end
      end
    )

    it("finds a level that was played from the folder above, once its own has moved", function()
      local result =
        run_in(".", "game/levels/yard.obj", "--ticks", 30, "--record", "game/run.gaitplay")
      sh "rm -r game/mods && mv game moved"
      assert.same(result, run_in(".", "--input", "moved/run.gaitplay"))
    end)

    it("goes with a mod from outside its project, wherever that is now", function()
      sh "cp game/art/hero.glb game/mods/moon/alien.glb"
      folder:write(
        "game/mods/moon/scripts/lib/alien.lua",
        'return function(w) w:character { rig = "../../alien.glb", position = { 9, 0, 0 } } end'
      )
      edit(SCENE, "world:level", 'require "lib.alien"(world)\n%0')
      recorded = expect(run_in("game", "--record", "run.gaitplay"), 0, "^$")
      sh "mv game/mods/moon ."
      assert.same(recorded, replay("--mod", "../moon"))
      assert.same(
        recorded,
        run_in("game", "--mod", folder.path .. "/moon", "--record", "run.gaitplay")
      )
      sh "mkdir away && mv game away"
      assert.same(recorded, run_in(".", "--input", "away/game/run.gaitplay"))
    end)

    it("is loaded with the options that its world had", function()
      local world = gait.load(folder.path .. "/" .. SCENE, { tick_rate = 30, seed = 7 })
      local recorder = assert(recording.start(world, folder.path .. "/game/run.gaitplay"))
      world:feed("key:w", 1)
      for _ = 1, 30 do
        world:step()
        recorder:record()
      end
      assert(recorder:close())
      assert.matches(world:hash(), replay("--unchecked").out)
    end)
  end)

  describe("whose files have changed", function()
    it("fails at the first tick that differs, and names the file", function()
      for _, case in ipairs {
        {
          "tick 31 differs.*; scripts/characters/hero.lua has changed;",
          HERO,
          "height = 1",
          "height = 2",
        },
        {
          "differs.*; mods/moon/mod.lua has changed;",
          "game/mods/moon/mod.lua",
          "air_control = 0.5",
          "speed = 2",
        },
        { "tick 0: .*; levels/yard.obj has changed;", "game/levels/yard.obj", "40", "41" },
      } do
        expect(edit(table.unpack(case, 2)) or replay(), 1, case[1])
        folder:write(case[2], PROJECT[case[2]])
      end
    end)

    it("names a script that now hides a shipped one, and a mod that has come or gone", function()
      folder:write("game/scripts/abilities/fall.lua", 'return require("gait").ability {}')
      expect(replay(), 1, "differs.*; scripts/abilities/fall.lua is new;")
      sh "rm game/scripts/abilities/fall.lua"
      folder:write("game/mods/slow/mod.json", '{ "name": "slow", "version": "1.0.0" }')
      folder:write(
        "game/mods/slow/mod.lua",
        'return require("gait").mod { set = { motor = { speed = 1 } } }'
      )
      expect(replay(), 1, "differs.*; mods/slow/mod.json is new;")
      sh "rm -r game/mods"
      assert.matches("mods/moon/mod.json is missing", replay().err)
    end)

    it("passes if it still plays the same, and names them all the same", function()
      edit(SCENE, "0, 0, 0", "5, 0, 0")
      edit("game/art/hat.obj", "0%.1", "0.2")
      folder:write(
        "game/art/hero.glb",
        shell.read(files.rigs .. "/humanoid.glb"):gsub('"generator":"G', '"generator":"g') .. ""
      )
      folder:write("game/gait-tuning.lua", "return { motor = { speed = 1 } }")
      local named =
        "art/hat.obj has changed, art/hero.glb has changed, gait%-tuning.lua is new, and scenes/main.lua has changed"
      assert.equal(recorded.out, expect(replay(), 0, named).out)
    end)

    it("takes no account of line endings, a byte-order mark or the case of a name", function()
      for path, text in pairs(PROJECT) do
        folder:write(path, "\xEF\xBB\xBF" .. text:gsub("\n", "\r\n"))
      end
      sh "cd game/scripts/characters && mv hero.lua Hero.LUA"
      assert.same(recorded, replay())
    end)

    it("names one that was first read in the middle of play", function()
      local crawl = 'return require("gait").movement { input = function() return %d, 0 end }'
      folder:write("game/scripts/movement/crawl.lua", crawl:format(0))
      edit(
        SCENE,
        "setup =",
        'update = function(_, w) if w.tick == 50 then w.player:set_movement "crawl" end end,\nsetup ='
      )
      record {}
      folder:write("game/scripts/movement/crawl.lua", crawl:format(1))
      expect(replay(), 1, "tick 5%d differs.*; scripts/movement/crawl.lua has changed;")
    end)

    it("finds a change of state that moves nothing within a quarter of a second", function()
      edit(
        SCENE,
        "setup =",
        "state = { n = 0 }, update = function(s, w) s.n = w.tick // 100 end,\nsetup ="
      )
      record {}
      edit(SCENE, "// 100", "// 50")
      expect(
        replay(),
        1,
        "tick 60 differs from the recording, in state that was the same at tick 45"
      )
    end)
  end)

  describe("that is played --unchecked", function()
    it(
      "says that the path has not moved if nothing has changed",
      function()
        assert.equal(
          recorded.out,
          expect(replay "--unchecked", 0, "^[^\n]*moved by 0.000 m[^\n]*\n$").out
        )
      end
    )

    it(
      "goes as the demo now does, under an edited level, scene or tuning, and says how far it moved",
      function()
        folder:write("game/levels/yard.obj", shell.obj_of { FLOOR, WALL })
        local result = expect(replay "--unchecked", 0, "levels/yard.obj has changed")
        assert.equal(run_in("game").out, result.out)
        local function z_of(run) return tonumber(position(run):match "%S+$") end
        assert.near(
          z_of(result) - z_of(recorded),
          tonumber(result.err:match "ended (%S+) m"),
          0.002
        )

        folder:write("game/levels/yard.obj", PROJECT["game/levels/yard.obj"])
        edit(SCENE, "0, 0, 0", "3, 0, 0")
        expect(replay "--unchecked", 0, "up to 3.000 m.*first moved at tick 0")
        folder:write("game/gait-tuning.lua", "return { motor = { speed = 1 } }")
        assert.equal(run_in("game").out, replay("--unchecked").out)
      end
    )

    it("starts where it did in a level with no spawn, whatever has been added far away", function()
      run_in("game", "levels/yard.obj", "--ticks", 60, "--record", "run.gaitplay")
      folder:write("game/levels/yard.obj", shell.obj_of { FLOOR, { 100, 0, 0, 101, 1, 1 } })
      expect(replay "--unchecked", 0, "moved by 0.000 m")
    end)

    it(
      "starts in the middle of play if it was made there, in a level that has changed or gone",
      function()
        record({}, step_on)
        folder:write("game/levels/yard.obj", shell.obj_of { FLOOR, WALL })
        local walled = replay "--unchecked"
        assert.matches("ticks=110\nposition=0.000 0.005 %-1%.[67]", walled.out)
        sh "mv game/levels/yard.obj game/levels/court.obj"
        edit(SCENE, "yard", "court")
        assert.equal(
          position(walled),
          position(expect(replay "--unchecked", 0, "yard.obj is missing"))
        )
      end
    )

    it("keeps what play had done to the scene, if only a character's script has changed", function()
      edit(
        SCENE,
        "world:level",
        'world:box { name = "door", center = { 0, 1, -4 }, size = { 9, 9, 1 } }\n%0'
      )
      record({}, function(world) world:find("door"):remove() end)
      edit(HERO, "height = 1", "height = 2")
      expect(replay "--unchecked", 0, "moved by 0.000 m")
    end)

    it("plays its input in another scene that is named", function()
      folder:write("game/scenes/other.lua", (PROJECT[SCENE]:gsub("0, 0, 0", "2, 0, 0")))
      expect(replay "other", 1, "it was recorded in scenes/main.lua, not in scenes/other.lua")
      expect(replay("other", "--unchecked"), 0, "up to 2.000 m")
    end)
  end)

  describe("that spans a save", function()
    it("is checked wherever its files match", function()
      local world = record { [41] = saving(HERO, "speed = 4", "speed = 6") }
      local result =
        expect(replay(), 0, "^[^\n]*ticks %d+ to 40 could not be checked.*hero.lua has changed\n$")
      assert.matches(world:hash(), result.out)
      edit(HERO, "speed = 6", "speed = 4")
      expect(replay(), 0, "^[^\n]*ticks 4%d to 90 could not be checked.*hero.lua has changed\n$")
      edit(HERO, "speed = 4", "speed = 5")
      expect(replay(), 1, "tick 4%d differs.*hero.lua has changed")
    end)

    it("fails in a part whose files match", function()
      local function cheat(world) world.player:teleport { 9, 0, 0 } end
      record { [20] = cheat, [41] = saving(HERO, "speed = 4", "speed = 6") }
      edit(HERO, "speed = 6", "speed = 4")
      expect(replay(), 1, "tick 20 differs from the recording; none of its files has changed")
    end)

    it("plays whole when the save was of its level", function()
      local world = record({ [41] = saving("game/levels/yard.obj", "40", "50") }, step_on)
      assert.matches(world:hash(), expect(replay(), 0, "ticks 20 to 60 could not be.*yard.obj").out)
    end)

    it("is one unbroken run of its input when it is played --unchecked", function()
      record { [41] = saving(HERO, "speed = 4", "speed = 6") }
      local result = replay "--unchecked"
      assert.matches(record({}):hash(), result.out)
    end)
  end)

  describe("from another build", function()
    local function rewrite_header(change)
      local bytes = shell.read(folder.path .. "/game/run.gaitplay")
      local length, _, at = format.BLOCK:unpack(bytes, 13)
      local header = core.decode(bytes:sub(at, at + length - 1))
      change(header)
      header = core.encode(gait.world {}, header)
      local block = format.BLOCK:pack(#header, core.hash_bytes(header)) .. header
      folder:write("game/run.gaitplay", bytes:sub(1, 12) .. block .. bytes:sub(at + length))
    end

    it("plays whole, and says that it could not be checked", function()
      edit(HERO, "speed = 4", "speed = 5")
      rewrite_header(function(header) header.simulation = header.simulation + 1 end)
      assert.matches(
        "ticks=90",
        expect(replay(), 0, "could not be checked.*simulation version").out
      )
      rewrite_header(function(header) header.release = "0.0.1" end)
      folder:write("game/levels/yard.obj", shell.obj_of { FLOOR, WALL })
      local result =
        expect(replay(), 0, "could not be checked.*0%.0%.1.*yard.obj has changed.*path moved")
      assert.matches("ticks=90", result.out)
    end)
  end)

  describe("replays exactly", function()
    local function assert_replays(world) assert.matches(world:hash(), expect(replay(), 0, "^$").out) end

    it("through a character that is stepped and restored alone", function()
      local saved
      assert_replays(record {
        [10] = function(world) saved = world.player:snapshot() end,
        [30] = function(world) world.player:step(7) end,
        [31] = function(world) world.player:restore(saved) end,
        [60] = function(world)
          world:feed("key:d", 1)
          world.player:restore(saved)
          world.player:step(5)
        end,
      })
    end)

    it("through a rewind to meshes that a script made from lists, and has since removed", function()
      edit(
        SCENE,
        "setup =",
        [[state = { chunk = false }, update = function(self, world)
        if world.tick %% 10 ~= 1 then return end
        if self.chunk then self.chunk:remove() end
        local y = world.tick / 1000
        self.chunk = world:mesh {
          vertices = { { -9, y, 9 }, { 9, y, 9 }, { 0, y, -30 } }, triangles = { { 1, 2, 3 } } }
      end, setup =]]
      )
      local saved
      local function restore(world) world:restore(saved) end
      assert_replays(record {
        [15] = function(world) saved = world:snapshot() end,
        [50] = restore,
        [51] = restore,
        [80] = restore,
      })
    end)
  end)
end)
