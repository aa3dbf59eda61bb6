local gait = require "gait"
local watching = require "spec.net.proxies.watching"

local EYE, AHEAD = gait.vec(0, 1, 20), gait.vec(0, 0, -1)

local function add_targets(world)
  world
    :character({ "humanoid", name = "runner", position = { -12, 0, 10 } })
    :set_input { horizontal = 1 }
  world:box {
    name = "cart",
    center = { 12, 1, 5 },
    size = { 0.6, 0.6, 0.6 },
    velocity = { -4, 0, 0 },
  }
end

--- It notes what is straight ahead on each tick, with no network code, wherever it runs.
local function shooter(sightings)
  local look = gait.ability {
    name = "look",
    concurrent = true,
    start = "automatic",
    update = function(_, character)
      local world = character.world
      local options = { characters = true, ignore = character, seen_by = character }
      local hit = world:raycast(EYE, AHEAD, 30, options)
      sightings[world] = sightings[world] or {}
      local seen = sightings[world]
      seen[character.tick] = seen[character.tick]
        or hit and (hit.character or hit.body).name
        or "nothing"
    end,
  }
  local function spawn(world)
    return world:character { "humanoid", position = { 0, 0, 20 }, add_abilities = { look } }
  end
  return spawn, function(world) spawn(world):remove() end
end

describe("a cast that is `seen_by` a player", function()
  it("hits on the server what it hit on the client, on the same ticks", function()
    local sightings = {}
    local spawn, introduce = shooter(sightings)
    local network, client = watching.start { spawn = spawn, build = introduce }
    add_targets(network.world)
    network.world:find("cart"):teleport { 16, 1, 5 }
    network:step(330)
    local counts, differences = {}, 0
    for tick, name in pairs(sightings[network.world]) do
      counts[name] = (counts[name] or 0) + 1
      if name ~= (sightings[client.world][tick] or "nothing") then differences = differences + 1 end
    end
    assert.is_true(counts.runner >= 8 and counts.cart >= 8)
    assert.is_true(differences <= 2, differences)
  end)

  it("works for sweeps and overlaps, and leaves the world exactly as it was", function()
    local function play(casts)
      local network, client = watching.start { build = add_targets }
      local world, options = network.world, { characters = true, seen_by = client.character }
      local runner = world:find "runner"
      network:step(60)
      network:step(60, function()
        if not casts then return end
        local lag = (world.tick - network.server:status(client.peer).seen_tick) / 60
        local past = runner.position - runner.velocity * lag + { 0, 1, 0 }
        assert.is_true(lag > 0.2)
        assert.equal(runner, world:overlap_sphere(past, 0.1, options)[1].character)
        assert.equal(runner, world:spherecast(past + { 0, 0, 3 }, 0.1, AHEAD, 4, options).character)
        assert.equal(
          runner,
          world:boxcast(past + { 0, 0, 3 }, { 0.1, 0.1, 0.1 }, nil, AHEAD, 4, options).character
        )
        assert.same({}, world:overlap_sphere(past, 0.1, { characters = true }))
        assert.same({}, world:overlap_sphere(runner.position + { 0, 1, 0 }, 0.1, options))
      end)
      return world:hash()
    end
    assert.equal(play(false), play(true))
  end)

  it("goes back no more than a second, however stale the client", function()
    local network, client = watching.start { build = add_targets }
    network:step(60)
    client.receive = function() end
    network:step(180)
    local runner = network.world:find "runner"
    local hit = network.world:raycast(
      runner.position + { -99, 1, 0 },
      { 1, 0, 0 },
      200,
      { characters = true, seen_by = client.character }
    )
    assert.near(runner.position.x - runner.speed - runner.radius, hit.point.x, 0.1)
  end)

  it("is an ordinary cast for a character that no client has", function()
    local network = watching.start { build = add_targets }
    network:step(60)
    local runner = network.world:find "runner"
    local options = { characters = true, seen_by = runner }
    assert.equal(
      runner,
      network.world:overlap_sphere(runner.position + { 0, 1, 0 }, 0.1, options)[1].character
    )
    assert.error_matches(
      function() network.world:raycast(EYE, AHEAD, 1, { seen_by = network.world:find "cart" }) end,
      "seen_by must be a character"
    )
  end)
end)
