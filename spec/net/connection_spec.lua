local field = require "spec.net.field"
local gait = require "gait"
local net = require "gait.net"

describe("a connection", function()
  it("carries messages once and in order, both ways, on a dreadful network", function()
    local network = field.network { lag = 200, jitter = 80, loss = 30, duplication = 20 }
    local client, messages = network:connect(), {}
    for index = 1, 100 do
      messages[index] =
        { index, at = gait.vec(index, 0, 0), text = ("x"):rep(index % 50 * index % 700) }
    end
    messages[50].text = ("long"):rep(8000)
    for _, message in ipairs(messages) do
      assert(client:send(message))
      assert(network.server:send(client.peer, message))
    end
    network:step(6000, function() return #client.messages >= 100 and #client.sent >= 100 end)
    network:step(60)
    assert.same(messages, client.messages)
    assert.same(messages, client.sent)
  end)

  it("refuses a message that is too large, or when too much is waiting", function()
    local _, client = field.joined()
    assert.matches("may take 65536 bytes", select(2, client:send(("x"):rep(70000))))
    assert.error_matches(function() client:send { print } end, "a function")
    for _ = 1, 4 do
      assert(client:send(("x"):rep(60000)))
    end
    assert.matches("too much is waiting", select(2, client:send(("x"):rep(60000))))
  end)

  it("lets players join late, and leave", function()
    local network, first = field.joined(field.BAD)
    network:step(200)
    local second = network:join(field.player { name = "late", position = { 9, 0.01, 0 } })
    network:step(60)
    assert.equal("late", second.world.player.name)
    assert.truthy(first.world:find "late")
    second:leave "bedtime"
    network:step(90)
    assert.equal("bedtime", second.dropped)
    assert.is_nil(network.server:status(second.peer))
    assert.is_nil(first.world:find "late")
    network.server:drop(first.peer, "closing\27[2J")
    network:step(30)
    assert.equal("closing [2J", first.reason)
  end)

  it("times out at both ends, and a silent player soon stands still", function()
    local network, client, hero = field.joined { lag = 50, net = { timeout = 2 } }
    hero:set_input("forward", 1)
    network:step(30)
    client.up.loss, client.down.loss = 100, 100
    network:step(100)
    assert.equal(0, client.character.speed)
    assert.is_nil(client.dropped or client.reason)
    network:step(30)
    assert.same({ "timed out", "timed out" }, { client.dropped, client.reason })
  end)

  it("is refused when the server is full, or has another tick rate", function()
    local network = field.joined { net = { max_clients = 2 } }
    local slow, peer = net.client(gait.world { tick_rate = 30 }), network.server:accept()
    assert.same({ nil, "the server is full" }, { network.server:accept() })
    slow.world:step()
    for bytes in slow:packets() do
      network.server:receive(peer, bytes)
    end
    for bytes in network.server:packets() do
      slow:receive(bytes)
    end
    assert.matches("different tick rates", slow:events()(slow.world).reason)
  end)

  it("can be given another character, or none, but not someone else's", function()
    local network, client = field.joined { lag = 100 }
    local other = network:join(field.player { position = { 9, 0.01, 0 } })
    local server, spare =
      network.server, field.player { name = "spare", position = { -9, 0.01, 0 } }
    assert.error_matches(
      function() server:possess(client.peer, other.character) end,
      "another client"
    )
    server:possess(client.peer, spare(network.world))
    network:step(60)
    assert.equal("spare", client:status().character.name)
    client.world.player:set_input("forward", 1)
    network:step(60)
    assert.is_true(network.world:find("spare").speed > 1)
    assert.equal(0, client.character.speed)
    assert.equal(0, client:status().corrections)
    server:possess(client.peer, nil)
    network:step(90)
    assert.is_nil(client:status().character)
    assert.equal(0, network.world:find("spare").speed)
  end)

  it("brings the bindings that the server has given a player", function()
    local network, client = field.joined {
      spawn = function(world)
        local hero = field.player()(world)
        hero:bind("jump", "key:j")
        return hero
      end,
    }
    network:step(20)
    client.world:feed("key:j", 1)
    assert.truthy(network:step(20, function() return client.character:active "jump" end))
  end)
end)

describe("a client's clock", function()
  local function lead(network, client) return client.world.tick - network.world.tick end

  for _, rate in ipairs { 0.99, 1, 1.01 } do
    it("stays just ahead when it runs at " .. rate .. " of the server's", function()
      local network, client = field.joined { lag = 100, loss = 5 }
      client.clock_rate = rate
      field.play_at_random(client, 1)
      network:step(1500)
      -- Three ticks of that are the way there.
      assert.near(8, lead(network, client), 2.5)
      assert.near(0.1, client:status().round_trip, 0.03)
      assert.equal(0, network.server:status(client.peer).missed_inputs)
    end)
  end

  local upsets = {
    ["the lag rises"] = function(_, client) client.up.lag = 250 end,
    ["the lag falls"] = function(_, client)
      client.up.lag, client.down.lag = 0, 0
    end,
    ["the client stalls"] = function(_, client) client.owed = -40 end,
    ["the client stalls for long"] = function(_, client) client.owed = -400 end,
    ["the server stalls"] = function(_, client) client.owed = 40 end,
    ["the server stalls for long"] = function(_, client) client.owed = 400 end,
  }
  for name, upset in pairs(upsets) do
    it("recovers when " .. name, function()
      local network, client, hero = field.joined { lag = 150 }
      field.play_at_random(client, 2)
      network:step(60)
      upset(network, client)
      network:step(120 + math.max(0, -math.ceil(client.owed)))
      local corrections = client:status().corrections
      network:step(300)
      assert.near(client.up.lag * 0.06 + 5, lead(network, client), 2.5)
      field.rest(network, client)
      assert.equal(corrections, client:status().corrections)
      assert.near(0, (hero.position - client.character.position):length(), 0.02)
    end)
  end
end)
