-- Many clients on one server, whose players never stop running, turning and jumping. It gives what
-- each client receives, how far from their true paths it draws the others, and the server's cost.
local gait = require "gait"
local net = require "gait.net"
local spec = require "gait.spec"

local players = {}

local TICK_RATE = 60
local RADIUS = 13 -- metres from the middle, beyond which a player turns back
local TRANSPORT_BYTES = 28 + 12 -- IPv4 and UDP; and ENet's header, with an unsequenced command's

local function build(world) world:box { center = { 0, -0.5, 0 }, size = { 80, 1, 80 } } end

local function spawner(number)
  local position = { (number - 1) % 8 * 2.4 - 8.4, 0, (number - 1) // 8 % 8 * 2.4 - 8.4 }
  return function(world)
    local name = tostring(number)
    local hero =
      world:character { "humanoid", name = name, position = position, input_map = "default" }
    world:camera { character = hero, view = "adventure" }
    return hero
  end
end

--- The stick is always fully out. It swings at a rate that changes a few times a second, and now and
--- then flicks to anywhere. The mouse never rests either.
local function player_of(client)
  local heading, swing, look, ticks_left, jump_in = math.random() * 360, 0, 0, 0, math.random(120)
  return function()
    local hero = client.world.player
    if not hero then return end
    if ticks_left == 0 then
      ticks_left, swing, look = math.random(10, 40), math.random() * 8 - 4, math.random() * 3 - 1.5
      if math.random(4) == 1 then heading = math.random() * 360 end
    end
    local at = hero.position
    if at.x * at.x + at.z * at.z > RADIUS * RADIUS then
      heading = math.deg(math.atan(-at.x, at.z))
    end
    heading, ticks_left, jump_in = heading + swing, ticks_left - 1, jump_in - 1
    local stick = math.rad(heading - hero.look_yaw)
    hero:set_input {
      horizontal = math.sin(stick),
      forward = math.cos(stick),
      look_x = look,
      jump = jump_in < 0,
    }
    if jump_in < -10 then jump_in = math.random(60, 180) end
  end
end

---@class bench.PlayersOptions
---@field count integer
---@field seconds number that are measured, once all have joined
---@field lag number milliseconds, of the round trip
---@field loss number percent, each way
---@field seed integer
---@field clock? fun(): number

---@class bench.PlayersResult
---@field bits_per_second number the most that any client received, with the transport's headers
---@field updates_per_second number the fewest packets that any was sent
---@field worst_error number metres from where a character truly was at the tick on show
---@field mean_error number
---@field delay number the mean seconds by which that tick trails the server
---@field stalls number the fraction of a client's ticks on which its view waited for a packet
---@field mean_speed number m/s
---@field airborne number the fraction of the time
---@field tick_cost? number given a clock: the server's seconds, with taking in and giving out packets

local function drain(next_item, world)
  while next_item(world) do
  end
end

--- Gives, by tick, a list of functions that do to another server what is done to this one.
local function record_server(network)
  local server, calls = network.server, {}
  local receive, possess = server.receive, server.possess
  local function note(call)
    local tick = network.world.tick + 1
    calls[tick] = calls[tick] or {}
    table.insert(calls[tick], call)
  end
  function server.receive(_, peer, bytes)
    note(function(other) other:receive(peer, bytes) end)
    return receive(server, peer, bytes)
  end
  function server.possess(_, peer, character)
    local spawn = spawner(tonumber(character.name))
    note(function(other) other:possess(peer, spawn(other.world)) end)
    return possess(server, peer, character)
  end
  return calls
end

local function join_all(network, options)
  for number = 1, options.count do
    local client = network:connect(spawner(number))
    client.before_step = player_of(client)
  end
  assert(network:step(20 * TICK_RATE, function()
    for _, client in ipairs(network.clients) do
      assert(not client.reason, client.reason)
      if not client.world.player or #client.world:characters() < options.count then return end
    end
    return true
  end))
end

--- Counts what is sent to a client, whether or not it is then lost.
local function count_packets(client)
  local tally, push = { packets = 0, bytes = 0 }, client.down.push
  function client.down.push(down, time, bytes)
    tally.packets, tally.bytes = tally.packets + 1, tally.bytes + #bytes + TRANSPORT_BYTES
    return push(down, time, bytes)
  end
  return tally
end

local function watch_errors(network, client, paths, sums)
  local others, last_view = {}, client:status().seen_tick
  for number in ipairs(network.clients) do
    local other = client.world:find(tostring(number))
    others[number] = other ~= client.world.player and other or nil
  end
  function client.after_step()
    local view = client:status().seen_tick
    local from, to, fraction = paths[math.floor(view)], paths[math.ceil(view)], view % 1
    for number, other in pairs(others) do
      local off = (from[number]:lerp(to[number], fraction) - other.position):length()
      sums.worst, sums.error, sums.drawn =
        math.max(sums.worst, off), sums.error + off, sums.drawn + 1
    end
    sums.steps, sums.delay = sums.steps + 1, sums.delay + network.world.tick - view
    sums.stalls, last_view = sums.stalls + (view - last_view < 0.5 and 1 or 0), view
  end
end

--- Does it all again on a server alone, where 64 clients' worlds do not crowd it out of the caches.
---@return number seconds for each of the last `timed` ticks
local function replay_server(network, calls, timed, clock)
  local world, cost = gait.world(), 0
  build(world)
  local server = net.server(world)
  for _ in ipairs(network.clients) do
    server:accept()
  end
  collectgarbage()
  for tick = 1, network.world.tick do
    local start = clock()
    for _, call in ipairs(calls[tick] or {}) do
      call(server)
    end
    world:step()
    drain(server:events())
    drain(server:packets())
    if tick > network.world.tick - timed then cost = cost + clock() - start end
  end
  assert(world:hash() == network.world:hash(), "the server has not played the same game again")
  return cost / timed
end

---@param options bench.PlayersOptions
---@return bench.PlayersResult
function players.measure(options)
  math.randomseed(options.seed)
  local network =
    spec.network { build = build, lag = options.lag, loss = options.loss, seed = options.seed }
  local calls, paths, tallies = options.clock and record_server(network), {}, {}
  join_all(network, options)
  local sums = { worst = 0, error = 0, drawn = 0, steps = 0, delay = 0, stalls = 0 }
  local function note_paths()
    local places = {}
    for number, client in ipairs(network.clients) do
      places[number] = client.character.position
      sums.speed = sums.speed + client.character.speed
      sums.airborne = sums.airborne + (client.character.grounded and 0 or 1)
    end
    paths[network.world.tick] = places
  end
  -- The views have to come to ticks whose places are known.
  sums.speed, sums.airborne = 0, 0
  network:step(TICK_RATE, note_paths)
  sums.speed, sums.airborne = 0, 0
  for number, client in ipairs(network.clients) do
    tallies[number] = count_packets(client)
    watch_errors(network, client, paths, sums)
  end
  local ticks, bytes, packets = math.floor(options.seconds * TICK_RATE), 0, math.huge
  network:step(ticks, note_paths)
  for _, tally in ipairs(tallies) do
    bytes, packets = math.max(bytes, tally.bytes), math.min(packets, tally.packets)
  end
  return {
    bits_per_second = 8 * bytes / options.seconds,
    updates_per_second = packets / options.seconds,
    worst_error = sums.worst,
    mean_error = sums.error / sums.drawn,
    delay = sums.delay / sums.steps / TICK_RATE,
    stalls = sums.stalls / sums.steps,
    mean_speed = sums.speed / ticks / options.count,
    airborne = sums.airborne / ticks / options.count,
    tick_cost = calls and replay_server(network, calls, ticks, options.clock),
  }
end

return players
