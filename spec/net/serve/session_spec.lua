local Lan = require "spec.net.serve.lan"
local demo = require "gait.demo"
local gait = require "gait"
local project = require "spec.mods.project"
local protocol = require "gait.tools.net.protocol"
local scenes = require "gait.world.scene"
local transport = require "gait.transport"

describe("a served scene", function()
  it("gives each client a player, updates on the server alone, and sends its help", function()
    local folder <close> = Lan.project()
    local lan <close> = Lan.serve(folder)
    lan:step(100)
    assert.same({}, lan.world:characters())
    local first, second = lan:join(folder), lan:join(folder)
    first.world:feed("key:w", 1)
    lan.world.scene.help = { "Go\27[2J" }
    lan:step(60)
    first.world:feed("key:w", 0)
    lan:step(60)
    assert.same({ "p1", "p2" }, { first.world.player.name, second.world.player.name })
    assert.near(-3, lan.world:find("p1").position.z, 0.5)
    assert.is_at(first.world.player, lan.world:find("p1").position, 1e-6)
    assert.is_at(second.world:find "p1", first.world.player.position, 0.02)
    assert.same({ lan.world.tick, 0 }, { lan.world.scene.updates, first.world.scene.updates })
    assert.same({ "Go [2J" }, second.help)
    assert.same({}, lan.faults)
  end)

  it("removes a player who quits at once, and one who falls silent after the timeout", function()
    local folder <close> = Lan.project()
    local lan <close> = Lan.serve(folder)
    local quitter, silent, stayer = lan:join(folder), lan:join(folder), lan:join(folder)
    quitter:close()
    silent.stalled = true
    lan:step(60)
    assert.equal("player 1 left: it has quit", lan.told[4])
    assert.equal(2, #stayer.world:characters())
    lan:step(60 * (protocol.TIMEOUT_SECONDS + 1))
    assert.matches("^player 2 left: ", lan.told[5])
    assert.same({ stayer.world.player }, stayer.world:characters())
    assert.matches("^disconnected from 127.0.0.1:%d+: ", silent:failure())
    assert.equal("p1", lan:join(folder).world.player.name)
  end)

  it(
    "tells a client that it is full, that it has shut down, or that it is another version",
    function()
      local folder <close> = Lan.project()
      local lan <close> = Lan.serve(folder, 1)
      local first = lan:join(folder)
      assert.matches("^cannot join 127.0.0.1:%d+: the server is full$", lan:join(folder):failure())
      local other <close> = assert(transport.connect("127.0.0.1", lan.address.port, 1))
      lan:step_until("a refusal", function()
        local kind, _, reason = other:poll()
        return kind == "disconnect" and reason == protocol.REASONS.other_version
      end)
      lan.server:close()
      lan.stalled = true
      lan:step(2)
      assert.matches("^disconnected from .*: the server has shut down$", first:failure())
    end
  )

  it("gives up on a server that does not answer, or that stops answering", function()
    local folder <close> = Lan.project()
    local lan <close> = Lan.serve(folder)
    local first = lan:join(folder)
    lan.stalled = true
    assert.matches("^cannot join .*: no server answers", lan:join(folder):failure())
    lan:step_until("the timeout", function() return first:failure() end)
    assert.matches("^disconnected from ", first:failure())
  end)

  it("needs no spawn: clients of an older scene are predicted, and never corrected", function()
    local folder <close> = project.new {
      ["scenes/main.lua"] = project.scene(
        '"humanoid", input_map = "default"',
        'world:camera { character = world:find "hero" }'
      ),
    }
    local lan <close> = Lan.serve(folder)
    lan:step(100)
    for index, name in ipairs { "hero", "hero 2" } do
      local client = lan:join(folder, { lag = 100 })
      client.world:feed("key:w", 1)
      client.world:feed("key:space", 1)
      lan:step(60 * (3 - index))
      client.world:release_controls()
      lan:step(90)
      assert.is_true(client.world.player.position.z < -2)
      assert.is_at(client.world.player, lan.world:find(name).position, 1e-6)
      assert.equal(0, client:status().corrections)
    end
  end)

  it("drops a client for whom spawn fails, and serves the next", function()
    local text = Lan.SCENE:gsub("return hero", "assert(number == 1, 'one at a time'); return hero")
    local folder <close> = Lan.project { ["scenes/main.lua"] = text }
    local lan <close> = Lan.serve(folder)
    local first = lan:join(folder)
    assert.matches("could not spawn a player$", lan:join(folder):failure())
    assert.matches("one at a time", lan.faults[1])
    first:close()
    lan:step(2)
    assert.is_nil(lan:join(folder):failure())
  end)

  it("follows a player whom the scene gives another character", function()
    local path = scenes.locate "rigs"
    local lan <close> = Lan.serve(path)
    local client = lan:join(path)
    for _, name in ipairs { "horse", "hero" } do
      client.world:feed("key:tab", 1)
      lan:step(5)
      client.world:feed("key:tab", 0)
      lan:step(40)
      assert.equal(name, client.world.player.name)
    end
  end)

  it("ends the parkour demo where it ends offline, at 150 ms and 5% loss", function()
    local path = scenes.locate "parkour"
    local offline = gait.load(path, { threads = 1 })
    demo.play(offline)
    local lan <close> = Lan.serve(path)
    lan:step(37)
    local player, is_over
    local function before_tick()
      local client = lan.clients[1]
      if not client.has_played then return end
      player = player or demo.new(client.world)
      is_over = not player:advance()
    end
    local client = lan:join(path, { lag = 150, loss = 5, before_tick = before_tick })
    lan:step_until("the demo to end", function() return is_over end, 90)
    assert.is_at(client.world.player, offline.player.position, 0.1)
    assert.matches("^Course complete", client.help[1])
  end)
end)
