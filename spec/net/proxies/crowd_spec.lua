local players = require "bench.players"
local watching = require "spec.net.proxies.watching"

local function runners(world, count, place)
  for i = 1, count do
    local runner = world:character { "humanoid", name = "runner " .. i, position = place(i) }
    runner:set_input { forward = 1, horizontal = 1 }
  end
  return function()
    for i = 1, count do
      world:find("runner " .. i).look_yaw = world.tick * 4 + i * 37
    end
  end
end

describe("a crowd of proxies", function()
  it("costs each of 64 clients under 150 kbit/s, and is drawn within 5 cm, at 5% loss", function()
    local result = players.measure { count = 64, seconds = 3, lag = 150, loss = 5, seed = 1 }
    assert.is_true(result.mean_speed > 2.5 and result.airborne > 0.2)
    assert.is_true(result.bits_per_second <= 150e3, result.bits_per_second)
    assert.is_true(result.updates_per_second >= 20, result.updates_per_second)
    assert.is_true(result.worst_error < 0.05, result.worst_error)
    assert.is_true(result.stalls < 0.002, result.stalls)
  end)

  it("costs nothing while it stands still", function()
    local network, client = watching.start { loss = 0 }
    network:step(120)
    local alone = watching.bytes_per_second(network, client)
    for i = 1, 30 do
      network.world:character {
        "humanoid",
        position = { 2 * i, 0, 0 },
        remove_abilities = { "idle" },
      }
    end
    network:step(120)
    assert.equal(31, #client.world:characters())
    assert.near(alone, watching.bytes_per_second(network, client), 40)
  end)

  it("costs less from far away, and still moves smoothly", function()
    local function cost_at(distance)
      local network, client = watching.start { loss = 0 }
      network:step(60)
      local alone = watching.bytes_per_second(network, client)
      local steer = runners(
        network.world,
        10,
        function(i) return { 4 * i - 20, 0, 20 - distance } end
      )
      network:step(150, steer)
      local shown = client.world:find "runner 1"
      local before = shown.position
      function client.after_step()
        local step = (shown.position - before):length() * 60
        assert(step > 2 and step < 5.5, step)
        before = shown.position
      end
      return watching.bytes_per_second(network, client, steer) - alone
    end
    assert.is_true(cost_at(150) < 0.5 * cost_at(15))
  end)

  it("fits the bandwidth however large it is, and the nearest are still drawn well", function()
    local network, client = watching.start { loss = 0, spawn = watching.player_at { -6, 0, 0 } }
    local steer = runners(
      network.world,
      400,
      function(i) return i == 1 and { -6, 0, 4 } or { 6 + i % 20 * 2.5, 0, i // 20 * 2.5 - 25 } end
    )
    network:step(420, steer)
    assert.equal(401, #client.world:characters())
    local before = {}
    for i, shown in ipairs(client.world:characters()) do
      before[i] = shown.position
    end
    assert.is_true(8 * watching.bytes_per_second(network, client, steer) < 150e3)
    for i, shown in ipairs(client.world:characters()) do
      assert.is_true(shown == client.world.player or shown.position ~= before[i])
    end
    local function nearest(world) return world:find("runner 1").position end
    assert.is_true(watching.worst_error(network, client, 60, nearest, steer) < 0.05)
  end)
end)
