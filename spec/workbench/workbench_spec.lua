local WindowSession = require "spec.host.window_session"
local controls = require "gait.tools.workbench.controls"
local files = require "gait.base.files"
local gait = require "gait"
local monkey = require "spec.workbench.monkey"
local shell = require "spec.shell"
local tuning = require "gait.tuning"
local virtual = require "spec.virtual_devices"
local yard = require "spec.workbench.yard"

local CRAB = [[return require("gait").movement {
  params = { claws = 1 },
  input = function(_, _, x, y) return y, x end,
}]]

describe("the workbench", function()
  local folder, scene, session, world, hero, bench

  local function sit(extra, more_files)
    folder, scene = yard.new(extra)
    for name, text in pairs(more_files or {}) do
      folder:write(name, text)
    end
    session = WindowSession.open(scene, 960, 540)
    world, hero, bench = session.world, session.world.player, session.bench
    session:frames(5)
  end

  after_each(function()
    session:close()
    folder.remove()
  end)

  local function run_and_jump()
    session:send("key", "key:w", 1)
    session:frames(20)
    session:press("space", 70)
    session:send("key", "key:w", 0)
    session:frames(30)
  end

  local function save(name, text)
    folder:write(name, text)
    session:frames(5)
    assert.is_nil(session.game.fault)
  end

  local function highest(path, axis)
    local most = 0
    for _, point in ipairs(path) do
      most = math.max(most, math.abs(point[axis]))
    end
    return most
  end

  local function hint_of(id) return select(3, session:place_of(id)).hint end

  describe("and what a character declares", function()
    local RUNNER = yard.RUNNER:gsub(
      "}$",
      'states = { { "mud", motor = { speed = 2 } } }, shared = { health = 75 } }'
    )

    --- All the text of one frame.
    local function shown()
      local texts, ui = {}, bench.ui
      function ui.text(_, box, text)
        texts[#texts + 1] = utf8.len(text) <= box.width / ui.letter + 0.01 and text or "CUT"
      end
      bench:draw()
      ui.text = nil
      return table.concat(texts, " "):gsub("%s+", " ")
    end

    it("tunes a value in a state and one in a phase, and keeps both", function()
      sit('phases = { { "wind", duration = 0.3 } }', { ["scripts/characters/runner.lua"] = RUNNER })
      session:press "f2"
      session:drag("slider speed in mud", 0.1, 0.5)
      session:click "ability extra"
      session:drag("slider wind.duration", 0.1, 0.8)
      session:click "keep"
      local kept = gait.load(scene).player
      assert.equal(4, kept.motor.speed)
      kept:set_state("mud", true)
      assert.is_true(kept.motor.speed > 5)
      assert.is_true(kept:ability("extra")["wind.duration"] > 0.6)
      session:click "motor"
      session:click("parameter speed in mud", "right")
      hero:set_state("mud", true)
      assert.equal(2, hero.motor.speed)
    end)

    it("marks what the character looks at, reaches for and is warped to", function()
      sit()
      session:press "f2"
      local ahead = hero.position + hero.forward + hero.up
      hero.look_at = ahead
      hero:reach("hand_r", ahead)
      hero:warp_motion(ahead, { seconds = 5 })
      session:frames(2)
      session.loop:draw()
      assert.matches("look_at.*warp_motion.*hand_r", (shown()))
    end)

    it("shows a long reason whole, a phase, and shared fields", function()
      local reason =
        "the hook is not in reach of anything that could bear its weight, or so it seems"
      local extra = (
        'phases = { { "wind", duration = 3 } }, concurrent = true, state = { ready = false },'
        .. "can_start = function(self) return self.ready, %q end"
      ):format(reason)
      sit(extra, { ["scripts/characters/runner.lua"] = RUNNER })
      session:press "f2"
      assert.matches(reason, shown(), 1, true)
      hero:ability("extra").ready = true
      hero:start "extra"
      assert.matches("extra wind: 0%.%d+ of 3 s.*shared health=75", shown())
    end)
  end)

  describe("and time", function()
    it("pauses, steps each way, and slows", function()
      sit()
      session:press("w", 10)
      session:press("f5", 10)
      local tick, hash = world.tick, world:hash()
      session:press "f7"
      assert.equal(tick + 1, world.tick)
      session:press "f6"
      session:press "f6"
      assert.equal(tick - 1, world.tick)
      session:press "f7"
      assert.equal(tick, world.tick)
      assert.not_equal(hash, world:hash()) -- the key was let go after that tick
      session:press "f8"
      session:press "f8"
      session:press("f5", 40)
      assert.near(tick + 10, world.tick, 1)
    end)

    it("scrubs to exactly what was, and plays on with the keys that are held now", function()
      sit()
      local hashes = {}
      session:send("key", "key:w", 1)
      for _ = 1, 120 do
        session:frames()
        hashes[world.tick] = world:hash()
      end
      session:send("key", "key:w", 0)
      session:press "f5"
      session:drag("timeline", 0.01, 0.1)
      assert.near(60, world.tick, 1)
      assert.equal(hashes[world.tick], world:hash())
      session:send("key", "key:d", 1)
      session:press("f6", 30)
      assert.is_true(world.tick < 50)
      session:press("f5", 2)
      assert.same({ 1, 0 }, { hero:raw_input_xy() })
    end)

    it("keeps the current scene when it goes back past a save", function()
      sit()
      session:frames(30)
      save("scenes/yard.lua", (yard.SCENE:gsub("%-12%.5", "-5.5")))
      session:press("f6", 60)
      assert.equal(0, world.tick)
      assert.equal(-5.5, world:find("wall").position.z)
      assert.equal(2, #world:bodies())
    end)

    it("looks round a paused world without changing it", function()
      sit()
      session:press "f5"
      local hash = world:hash()
      session:send("mouse", "mouse:wheel", -3)
      session.loop:draw()
      assert.is_true(session.screen.window:eye():distance(hero.camera.position) > 2)
      assert.equal(hash, world:hash())
    end)

    it("is worked from a gamepad while its guide button is held", function()
      sit()
      local pad = virtual.plug_pad()
      finally(function() virtual.unplug_pad(pad) end)
      session:frames(20)
      local function tap(button)
        for value = 1, 0, -1 do
          virtual.set_pad(pad, button, value)
          session:frames(2)
        end
      end
      virtual.set_pad(pad, "guide", 1)
      session:frames()
      tap "y"
      tap "a"
      local tick = world.tick
      tap "dpleft"
      assert.same({ true, tick - 1, true }, { bench.open, world.tick, hero.grounded })
      tap "a"
      virtual.set_pad(pad, "guide", 0)
      -- SDL draws a short press of this button out to a quarter of a second.
      shell.wait_for("the button to come up", function()
        session:frames()
        return not bench.down["pad:guide"]
      end)
      tap "a"
      assert.is_false(hero.grounded)
    end)

    it("keeps no history of a crowd until it is used", function()
      local crowd = 'for i = 1, 300 do world:character { "runner", position = { i / 2, 0, 9 } } end'
      sit(nil, { ["scenes/yard.lua"] = yard.SCENE:gsub("world:camera", crowd .. " %0") })
      session:frames(20)
      assert.equal(1, bench.transport.history.last)
      session:press "f2"
      bench:draw()
      session:frames(3)
      local hash = world:hash()
      session:frames()
      session:press "f6"
      assert.equal(hash, world:hash())
    end)

    it("plays on where state cannot be saved, and says so", function()
      sit "state = { f = false }, watch = function(self) self.f = print end"
      session:frames(60)
      assert.equal(65, world.tick)
      assert.matches("the state 'f' of extra cannot be saved", session.game.notice)
      session:press "f2"
      session.loop:draw()
    end)
  end)

  describe("and ghosts", function()
    it("moves the arc with a slider, and with a save", function()
      sit()
      run_and_jump()
      session:press "f4"
      session:press "f2"
      session:click "ability jump"
      session:drag("slider height", 0.1, 0.5)
      assert.near(2, hero:ability("jump").height, 0.03)
      assert.near(1, highest(bench.ghost.old, "y"), 0.02)
      assert.near(2, highest(bench.ghost.new, "y"), 0.1)
      session:click("parameter height", "right")
      assert.equal(bench.ghost.old, bench.ghost.new)
      save("scripts/characters/runner.lua", (yard.RUNNER:gsub("= 1", "= 0.5")))
      assert.near(0.5, highest(bench.ghost.new, "y"), 0.02)
    end)

    it("meets a wall that has been moved", function()
      sit()
      run_and_jump()
      session:press "f4"
      save("scenes/yard.lua", (yard.SCENE:gsub("%-12%.5", "-3.5")))
      assert.near(3 - 0.35, highest(bench.ghost.new, "z"), 0.01)
    end)

    it("shows a save that came before the mark, however long ago the play was", function()
      sit()
      run_and_jump()
      session:frames(700)
      save("scripts/characters/runner.lua", (yard.RUNNER:gsub("= 1", "= 4")))
      session:press "f4"
      assert.near(1, highest(bench.ghost.old, "y"), 0.02)
      assert.is_true(highest(bench.ghost.new, "y") > 3.5)
    end)

    it("follows a longer jump to its landing", function()
      sit()
      session:press("space", 65)
      session:press "f4"
      save("scripts/characters/runner.lua", (yard.RUNNER:gsub("= 1", "= 4")))
      assert.is_true(#bench.ghost.new > #bench.ghost.old + 30)
      assert.near(0, bench.ghost.new[#bench.ghost.new].y, 0.01)
    end)

    it("takes up a character's new movement type, as does a rewind", function()
      sit(nil, { ["scripts/movement/crab.lua"] = CRAB })
      run_and_jump()
      session:press "f4"
      save("scripts/characters/runner.lua", (yard.RUNNER:gsub("adventure", "crab")))
      assert.is_true(highest(bench.ghost.new, "x") > 4 and highest(bench.ghost.old, "x") == 0)
      session:drag("timeline", 0.05)
      assert.equal(1, hero.movement.claws)
    end)

    it("marks the stretch that is dragged over", function()
      sit()
      run_and_jump()
      session:press "f5"
      session:drag("timeline", 0.15, 0.05, "right")
      assert.near(60, #bench.ghost.new, 2)
      assert.near(30, bench.ghost.from, 2)
    end)

    it("keeps the last path while a script fails, and recovers", function()
      sit()
      run_and_jump()
      session:press "f4"
      local failing = "watch = function(_, c) assert(c.grounded, 'too high') end"
      save("scripts/abilities/extra.lua", yard.extra(failing))
      assert.matches("extra.lua:3: too high", bench.ghost.fault)
      session.loop:draw()
      save("scripts/abilities/extra.lua", yard.extra())
      assert.is_nil(bench.ghost.fault)
      assert.equal(bench.ghost.old, bench.ghost.new)
    end)
  end)

  describe("and its panels", function()
    it("says why, without letting a can_start change the world", function()
      sit [[state = { asked = 0 }, can_start = function(self)
        self.asked = self.asked + math.random()
        return false, "not today"
      end]]
      session:press "f2"
      local hash = world:hash()
      assert.matches("extra cannot start: not today", hint_of "ability extra")
      assert.equal(hash, world:hash())
      session:frames()
      assert.is_nil(bench.transport.history:cut_at(bench.transport.history.last))
    end)

    it("shows where a value came from, and keeps the tuning in its own file", function()
      sit('params = { loud = false, kind = { "a", choices = { "a", "b" } }, size = 1 }', {
        ["mods/big/mod.json"] = '{ "name": "big", "version": "1.0.0" }',
        ["mods/big/mod.lua"] = 'return require("gait").mod { set = { ["abilities/extra"] = { size = 9 } } }',
      })
      session:press "f2"
      session:click "ability extra"
      assert.matches("comes from the mod big", hint_of "parameter size")
      session:click "value loud"
      session:click "value kind"
      session:click "value size"
      session:enter "1234"
      assert.matches("comes from the tuning", hint_of "parameter size")
      session:click "keep"
      assert.matches("comes from the mod big", hint_of "parameter size")
      local kept = gait.load(scene).player:ability "extra"
      assert.same({ true, "b", 9 }, { kept.loud, kept.kind, kept.size })
      assert.matches("size = 1234", require("gait.base.files").read_source(tuning.save(world)))
      assert.is_false(tuning.unsaved(world))
    end)

    it("runs Lua, which is a cut only where it changes something", function()
      sit()
      session:press "f3"
      local history = bench.transport.history
      assert.equal("4   true", session:enter "hero.motor.speed, hero.grounded")
      assert.matches("did you mean 'speed'", session:enter "hero.sped")
      assert.is_nil(history:cut_at(history.last))
      session:press("w", 2)
      assert.equal(0, hero.speed)
      session:send("text", "hero:telep")
      session:press "tab"
      session:enter " { 5, 0, 0 }"
      assert.equal("console", history:cut_at(history.last))
      assert.near(5, hero.position.x, 1e-6)
      assert.matches("too long", session:enter "while true do end")
      session:send("text", "'é€x'")
      for _, key in ipairs { "left", "left", "backspace", "end" } do
        session:press(key)
      end
      assert.equal("éx", session:enter "")
    end)

    it("shows whole numbers in full, and outlives a command that takes its names", function()
      sit()
      session:press "f3"
      session:enter "world, hero = nil"
      assert.equal("123456789   60", session:enter "123456789, world.tick_rate | 0")
    end)

    it("draws what reaches past the edge of the world", function()
      sit "watch = function(_, c) c.world:draw_sphere(c.position, 1e300) end"
      hero:teleport { 1e9, 0, 0 }
      session:press("f2", 2)
      assert.equal(1e300, bench.profiler.marks[1].radius)
      assert.has_no_error(function() session.loop:draw() end)
    end)

    it("plots what a script plots, and draws at any size", function()
      sit 'watch = function(_, c) c:plot("speed", 7) c.world:draw_text(c.position, "\\xff") end'
      session:press("f2", 5)
      assert.equal(7, bench.samples:of_script("speed")[bench.transport.history.at])
      session:close()
      session = WindowSession.open(scene, 64, 36)
      for _, key in ipairs { "w", "f2", "f4", "f3" } do
        session:press(key, 5)
      end
      session.loop:draw()
    end)

    it("takes no key that a shipped scene binds", function()
      sit()
      for name in pairs(files.scripts_in("scenes", {})) do
        local player = gait.load(name).player
        local bound = require("gait.base.data").to_source(player and player:bindings() or {})
        for control in pairs(controls.KEYS) do
          assert.is_nil(bound:find('"' .. control .. '"', 1, true), name)
        end
        assert.is_nil(bound:find "pad:guide", name)
      end
    end)
  end)

  describe("and what it writes", function()
    it(
      "records play that replays to the same hash, through the tuner, console and rewind",
      function()
        sit()
        session:press "f9"
        session:press "f2"
        session:drag("slider acceleration", 0.5, 0.7)
        run_and_jump()
        session:press("f6", 40)
        session:press("f5", 10)
        session:press "f3"
        session:enter "hero:impulse(0, 3, 0) hero.hit_stop, world.time_scale = 0.05, 0.5"
        session:frames(20)
        local hash = world:hash()
        session:press "f9"
        assert.equal(hash, yard.replay(folder.path .. "/recordings/yard.gaitplay"):hash())
      end
    )

    it("records whatever is done to it at random, and that replays too", function()
      sit()
      local played, replayed = monkey(session, folder.path .. "/monkey.gaitplay", 1, 80)
      assert.equal(played, replayed)
    end)

    it("turns play into a short spec, beside any that is there, which fails on a change", function()
      sit(nil, { ["spec/yard_play_spec.lua"] = "mine" })
      session:send("key", "key:w", 1)
      for tick = 1, 200 do
        world:feed("mouse:x", tick % 5)
        world:feed("mouse:y", tick % 3 - 1)
        world:feed("mouse:cursor_x", tick / 300)
        session:frames()
      end
      run_and_jump()
      session:press "f10"
      local path = folder.path .. "/spec/yard_play_2_spec.lua"
      assert.equal("Wrote " .. path, session.game.notice)
      assert.equal("mine", files.read_source(folder.path .. "/spec/yard_play_spec.lua"))
      local text = files.read_source(path)
      assert.is_true(select(2, text:gsub("\n", "")) < 60, text)
      assert.same(
        { true },
        { text:find "mouse:x" ~= nil, text:find "cursor", (text:find "mouse:y") }
      )
      assert.is_nil(text:find "snapshot")
      yard.run_spec(path)
      folder:write("scripts/characters/runner.lua", (yard.RUNNER:gsub("= 1", "= 1.1")))
      assert.error_matches(function() yard.run_spec(path) end, "fall cannot start")
    end)
  end)
end)
