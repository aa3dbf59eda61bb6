-- A server, and a client that watches it from the side.
local spec = require "gait.spec"

local watching = {}

function watching.floor(world)
  world:box { name = "floor", center = { 0, -0.5, 0 }, size = { 1000, 1, 1000 } }
end

function watching.player_at(position, name)
  return function(world)
    local hero =
      world:character { "humanoid", name = name, position = position, input_map = "default" }
    world:camera { character = hero, view = "adventure" }
    return hero
  end
end

--- Both worlds have a floor, and whatever `options.build` adds.
function watching.start(options)
  local given = { lag = 150, loss = 5, spawn = watching.player_at { 0, 0, 20 } }
  for key, value in pairs(options or {}) do
    given[key] = value
  end
  function given.build(world)
    watching.floor(world)
    if options and options.build then options.build(world) end
  end
  local network = spec.network(given)
  return network, network:join()
end

--- Steps the network. After each of the client's steps, `compare` gets what `read` gives for its
--- world, and what it gave for the server's on the ticks either side of the one on show.
function watching.follow(network, client, ticks, read, compare, each)
  local past, compared = {}, 0
  function client.after_step()
    local view = client:status().seen_tick
    local from, to = past[math.floor(view)], past[math.ceil(view)]
    if not (from and to) then return end
    compared = compared + 1
    compare(read(client.world), from, to, view % 1)
  end
  network:step(ticks, function(tick)
    past[network.world.tick] = read(network.world)
    if each then each(tick) end
  end)
  client.after_step = nil
  assert(not client.reason, client.reason)
  assert(compared > ticks - 40, "the client has shown too few of those ticks")
  return compared
end

--- The furthest, in metres, that a client shows a point from where it was on the server.
function watching.worst_error(network, client, ticks, point_in, each)
  local worst = 0
  watching.follow(
    network,
    client,
    ticks,
    point_in,
    function(shown, from, to, fraction)
      worst = math.max(worst, (shown - from:lerp(to, fraction)):length())
    end,
    each
  )
  return worst
end

--- The bytes that a client receives in a second.
function watching.bytes_per_second(network, client, each)
  local before = client:status().bytes_received
  network:step(120, each)
  return (client:status().bytes_received - before) / 2
end

return watching
