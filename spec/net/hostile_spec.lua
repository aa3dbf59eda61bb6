-- Packets that no honest peer would send. GAIT_FUZZ_SEEDS makes it longer.
local field = require "spec.net.field"
local gait = require "gait"

local SEEDS = tonumber(os.getenv "GAIT_FUZZ_SEEDS") or 1
local INPUT, HORIZONTAL, FORWARD = "\2", 1, 2

local function varint(number)
  if number >> 7 == 0 then return string.char(number) end
  return string.char(number & 0x7f | 0x80) .. varint(number >> 7)
end

--- Takes a client's place, with packets that are well formed and say whatever it likes.
local function impostor(network, client)
  local sequence, segment = 1000000, 1 -- the greeting was the only one before
  client.up.loss = 100
  network:step(5)
  local function send(stream, body)
    sequence = sequence + 1
    local head = INPUT .. varint(sequence) .. "\0\0\0"
    local segments = stream and "\1" .. varint(segment) .. varint(#stream) .. stream or "\0"
    segment = segment + (stream and 1 or 0)
    network.server:receive(client.peer, head .. segments .. (body or "\1\0\0\0"))
  end
  local function input(tick, values, deltas)
    local floats = string.pack("<BffBff", HORIZONTAL | FORWARD, values, values, 3, deltas, deltas)
    send(nil, "\1\0\0\1" .. varint(tick) .. "\3" .. floats .. "\0")
  end
  return send, input
end

describe("a hostile client", function()
  it("moves no faster for a stick that goes further, or for more inputs than ticks", function()
    local network, client = field.joined()
    local bystander = network:join(field.player { position = { -9, 0.01, 9 } })
    local _, input = impostor(network, client)
    local hero, start = client.character, bystander.character.position
    network:step(120, function()
      for ahead = 1, 30 do
        input(network.world.tick + ahead, 1e6, 1e6)
      end
    end)
    assert.equal(0, network.server:status(client.peer).bad_packets)
    assert.near(hero.motor.speed, hero.speed, 1e-3)
    assert.is_true(hero.position:length() <= 2 * hero.motor.speed)
    assert.near(0, (bystander.character.position - start):length(), 0.01)
  end)

  it("has its numbers checked", function()
    local network, client = field.joined()
    local _, input = impostor(network, client)
    for _, number in ipairs { 0 / 0, math.huge, -1e30 } do
      input(network.world.tick + 1, number, 0)
    end
    input(math.maxinteger, 1, 0)
    network:step(5)
    assert.equal(4, network.server:status(client.peer).bad_packets)
    assert.equal(0, client.character.speed)
  end)

  local streams = {
    ["a message of 4 GB"] = string.pack("<BI4", 1, 0xffffffff),
    ["a table with more items than bytes"] = string.pack(
      "<Bs4",
      1,
      ("\9\16\0\0\0\0\0\0\0"):rep(50)
    ),
    ["a correction"] = string.pack("<Bs4", 2, "\0"),
    ["a second greeting"] = string.pack("<Bs4", 0, ""),
  }
  for name, stream in pairs(streams) do
    it("is dropped for sending " .. name, function()
      local network, client = field.joined()
      impostor(network, client)(stream)
      network:step()
      assert.equal("the protocol was broken", client.dropped)
    end)
  end

  it("is dropped once a megabyte of its messages lies unread", function()
    local network, client = field.joined()
    local send, stream = impostor(network, client), string.pack("<Bs4", 1, "\2"):rep(85)
    for _ = 1, 20 do
      for _ = 1, 60 do
        send(stream)
      end
      network.world:step()
    end
    assert.is_nil(network.server:status(client.peer))
  end)

  it("gets no more than its bandwidth by being wrong all the time", function()
    local network, client, hero = field.joined { net = { bandwidth = 50000 } }
    field.play_at_random(client, 1)
    function client.after_step() hero:move { 0.1, 0, 0 } end
    local before = client:status().bytes_received
    network:step(600)
    assert.is_true(client:status().corrections > 50)
    assert.is_true((client:status().bytes_received - before) * 8 / 10 < 50000)
  end)

  it("loses its place if it never greets the server", function()
    local network = field.network { net = { timeout = 1 } }
    local peer = network.server:accept()
    network:step(
      70,
      function(tick) network.server:receive(peer, INPUT .. varint(tick) .. "\0\0\0\0" .. "\0\0\0\0") end
    )
    assert.is_nil(network.server:status(peer))
  end)
end)

describe("a server", function()
  it("learns nothing of a client's files by naming a script that it lacks", function()
    local source = 'return require("gait").ability {}'
    local ours <close> = gait.spec.folder { ["abilities/secret.lua"] = source }
    local theirs <close> = gait.spec.folder { ["abilities/secrets.lua"] = source }
    local options = { scripts = { ours.path } }
    local network = field.network { world = options }
    options.scripts[1] = theirs.path
    local client = network:connect(field.player { add_abilities = { "secret" } })
    network:step(30)
    assert.matches("did you mean 'secrets'", client.reason)
    assert.equal("the client cannot follow the server", client.dropped)
  end)
end)

local EDGES = { "\0", "\1", "\127", "\128", "\255", "\255\255\255\255", "\0\0\192\127", "\0\0\0\0" }

--- The first bytes are mostly left alone, so that it gets past the sequence numbers.
local function mutate(bytes)
  local at = math.random(math.random() < 0.9 and math.min(#bytes, 8) or 1, #bytes)
  local choice, new = math.random(), string.char(bytes:byte(at) ~ 1 << math.random(0, 7))
  if choice < 0.03 then return bytes:sub(1, at) end
  if choice < 0.06 then return bytes:sub(1, at) .. bytes:sub(math.random(#bytes)) end
  if choice < 0.4 then new = EDGES[math.random(#EDGES)] end
  return bytes:sub(1, at - 1) .. new .. bytes:sub(at + #new)
end

local function damage(link, chance)
  local push = link.push
  function link.push(_, now, bytes)
    while math.random() < chance(bytes) do
      bytes = mutate(bytes)
    end
    push(link, now, bytes)
  end
end

local function is_finite(character) return character.position:length() < math.huge end

--- A player with a platform and a mount in reach, which the server keeps correcting.
local function fuzz(seed, direction, chance)
  math.randomseed(seed)
  local network, honest = field.joined {
    lag = 30,
    seed = seed,
    world = { threads = 1, on_error = function() end },
    build = function(world)
      field.build(world)
      world:box { center = { -2, 0, 0 }, size = { 3, 0.2, 3 }, moving = true }.angular_velocity =
        { 0, 40, 0 }
      world:character { "horse", position = { 2, 0.01, 0 } }
    end,
    spawn = field.player { position = { 100, 0.01, 0 } },
  }
  field.play_at_random(honest, seed)
  local is_noticed = false
  for _ = 1, 6 do
    local client = network:connect(field.player { "athlete", input_map = "athlete" })
    field.play_at_random(client, math.random(1000), { "jump", "interact", "crouch" })
    network:step(math.random(0, 20))
    damage(client[direction], chance)
    network:step(60, function(tick)
      local status = network.server:status(client.peer)
      if not status or client.reason then return true end
      if status.character and tick % 5 == 0 then status.character:impulse { 0, 1, 1 } end
      network.server:send(client.peer, { tick, at = gait.vec(1, 2, 3), who = status.character })
      client:send { tick, at = gait.vec(1, 2, 3), who = client.world.player }
      is_noticed = is_noticed or status.bad_packets + client:status().bad_packets > 0
      for _, world in ipairs { network.world, client.world } do
        for _, character in ipairs(world:characters()) do
          assert(is_finite(character))
        end
      end
    end)
    is_noticed = is_noticed or client.reason or client.dropped
    if network.server:status(client.peer) then network.server:drop(client.peer) end
    table.remove(network.clients)
  end
  assert.truthy(is_noticed)
  assert.is_nil(honest.reason)
  assert.equal(0, honest:status().corrections)
end

describe("damaged packets", function()
  it("from a client harm neither the server nor another client", function()
    for seed = 1, SEEDS do
      fuzz(seed, "up", function() return 0.15 end)
    end
  end)

  it("from a server raise no error in a client, which at worst leaves", function()
    for seed = 1, SEEDS do
      fuzz(seed, "down", function(bytes) return #bytes > 200 and 0.3 or 0.1 end)
    end
  end)
end)
