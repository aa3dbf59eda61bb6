local JoinedGame = require "gait.tools.net.joined_game"
local Lan = require "spec.net.serve.lan"
local Loop = require "gait.tools.host.loop"
local Screen = require "gait.tools.host.screen"
local plots = require "gait.tools.workbench.plots"

describe("the window of a client", function()
  local screen, folder, lan, loop

  local function frames(count)
    for _ = 1, count do
      lan:step()
      if not loop:advance(1.0001 / 60) then return false end
    end
    return true
  end

  local function open()
    loop = Loop.new(screen, folder.path .. "/scenes/main.lua", {
      threads = 1,
      new_game = function(scene, options)
        options.report = function() end
        return JoinedGame.new(scene, options, { join = lan.address, lag = 100 })
      end,
    })
  end

  local function press(key)
    loop.devices:handle("key", key, 1)
    frames(1)
    loop.devices:handle("key", key, 0)
  end

  setup(
    function() screen = assert(Screen.open { width = 1280, height = 480, off_screen = true }) end
  )
  teardown(function() screen:close() end)

  before_each(function()
    folder = Lan.project()
    lan = Lan.serve(folder, 1)
  end)

  after_each(function()
    loop:close()
    lan:__close()
    folder.remove()
  end)

  it("plots corrections, bandwidth and the round trip, and cannot hold or wind time", function()
    open()
    assert.is_true(frames(90))
    press "key:f2"
    lan.world.player:impulse { 6, 0, 0 }
    for _, key in ipairs { "key:f4", "key:f5", "key:f6", "key:f7", "key:f8", "key:f9", "key:f10" } do
      local tick = loop.game.world.tick
      loop.game.notice = nil
      press(key)
      assert.matches("The server's time goes on", loop.game.notice)
      frames(10)
      assert.near(11, loop.game.world.tick - tick, 2)
    end
    loop:draw()
    local samples, history = loop.bench.samples, loop.bench.transport.history
    assert.is_true(select(2, plots.range(samples:of "corrections", history)) > 1)
    assert.near(100, samples:of("round trip")[history.at], 50)
    assert.near(50, samples:of("bandwidth")[history.at], 49)
    assert.is_nil(loop.game.fault)
    assert.is_at(loop.game.world.player, lan.world.player.position, 1e-6)
  end)

  it("stays open, with the reason, when the server goes", function()
    open()
    frames(90)
    lan.server:close()
    lan.stalled = true
    assert.is_true(frames(10))
    loop:draw()
    assert.matches("the server has shut down", loop.game.fault)
  end)

  it("closes, with the reason, if it cannot join", function()
    lan:join(folder)
    open()
    assert.is_false(frames(90))
    assert.matches("the server is full", select(2, loop:close()))
  end)
end)
