local gait = require "gait"
local watching = require "spec.net.proxies.watching"

local function position_of(name)
  return function(world) return world:find(name).position end
end

local function add_lift(world)
  world:box { name = "lift", center = { 0, 2, 0 }, size = { 4, 0.4, 4 }, moving = true }
end

local function swing_lift(world)
  local lift = world:find "lift"
  lift.velocity = { 0, 2 * math.cos(world.tick / 30), 0 }
  lift.angular_velocity = { 0, 40, 0 }
end

describe("a proxy", function()
  for _, tick_rate in ipairs { 30, 60, 120 } do
    it(("keeps to its path through starts, stops and jumps, at %d Hz"):format(tick_rate), function()
      local network, client = watching.start { jitter = 20, world = { tick_rate = tick_rate } }
      local other = network.world:character { "humanoid", name = "other" }
      network:step(tick_rate)
      local worst = watching.worst_error(
        network,
        client,
        8 * tick_rate,
        position_of "other",
        function(tick)
          local time = tick / tick_rate
          other:set_input {
            horizontal = time % 2.3 < 1.2 and (time % 0.7 < 0.3 and 1 or -1) or 0,
            sprint = time > 4,
            jump = time % 3.1 > 2.9,
          }
        end
      )
      assert.is_true(worst < 0.05, worst)
    end)
  end

  it("is as exact far from the origin", function()
    local far = gait.vec(3e8, 0, -3e8)
    local network, client = watching.start {
      build = function(world) world:box { center = far - { 0, 0.5, 0 }, size = { 90, 1, 90 } } end,
      spawn = watching.player_at(far + { 0, 0, 9 }),
    }
    network.world
      :character({ "humanoid", name = "other", position = far })
      :set_input { forward = 1 }
    network:step(60)
    assert.is_true(watching.worst_error(network, client, 90, position_of "other") < 0.05)
  end)

  it("is never shown on the way between the ends of a teleport", function()
    local network, client = watching.start { build = add_lift }
    local other = network.world:character { "humanoid", name = "other", position = { 0, 0, 8 } }
    network:step(60)
    local shown, lift = client.world:find "other", client.world:find "lift"
    local cuts = shown.teleport_count
    network:step(230, function(tick)
      if tick % 25 == 0 and tick <= 200 then
        other:teleport { tick % 50 == 0 and 0 or 1, 0, 8 }
        network.world:find("lift"):teleport { tick % 50 == 0 and 0 or 9, 2, 0 }
      end
      assert.near(0.5, math.abs(shown.position.x - 0.5), 0.01)
      assert.near(4.5, math.abs(lift.position.x - 4.5), 0.01)
    end)
    assert.equal(cuts + 8, shown.teleport_count)
  end)

  for place, at in pairs { ["watches"] = { 0, 0, 20 }, ["predicts"] = { 1.2, 2.2, 1.2 } } do
    it("neither sinks nor floats on a lift that the client " .. place, function()
      local network, client = watching.start { build = add_lift, spawn = watching.player_at(at) }
      -- One that stood idle within reach would be predicted too.
      network:join(watching.player_at({ -1.2, 2.2, -1.2 }, "other"))
      network:step(60, function() swing_lift(network.world) end)
      local shown, lift = client.world:find "other", client.world:find "lift"
      local low, high = math.huge, -math.huge
      network:step(200, function()
        swing_lift(network.world)
        assert.near(0.2, shown.position.y - lift.position.y, 0.02)
        assert.near(1.7, (shown.position - lift.position):length(), 0.05)
        assert.is_true(shown.speed < 0.1 and shown.ground_body == lift)
        low, high = math.min(low, lift.position.y), math.max(high, lift.position.y)
      end)
      assert.is_true(high - low > 1.5)
    end)
  end

  it("keeps to its path as it lands on a moving platform and runs off it", function()
    local network, client = watching.start()
    local world = network.world
    world:box { center = { 0, 1, 0 }, size = { 4, 0.4, 4 }, velocity = { 2, 0, 0 } }
    local other = world:character { "humanoid", name = "other", position = { 2, 9, 0 } }
    network:step(40)
    local has_ridden = false
    local worst = watching.worst_error(network, client, 150, position_of "other", function(tick)
      has_ridden = has_ridden or other.grounded and other.ground_body.moving
      other:set_input { forward = tick > 50 and 1 or 0 }
    end)
    assert.is_true(has_ridden and other.position.y < 0.1)
    assert.is_true(worst < 0.05, worst)
  end)

  it("gets onto a platform that the client predicts with no jump", function()
    local network, client = watching.start { spawn = watching.player_at { 3, 0.4, 3 } }
    local world = network.world
    world:box { center = { 0, 0.1, 0 }, size = { 30, 0.2, 8 }, velocity = { 2, 0, 0 } }
    local other = world:character { "humanoid", name = "other", position = { 0, 0, -8 } }
    other:set_input { forward = -0.5 }
    network:step(60)
    local shown = client.world:find "other"
    local before = shown.position
    function client.after_step()
      assert.is_true((shown.position - before):length() < 0.1)
      before = shown.position
    end
    network:step(150)
    assert.is_true(shown.ground_body.moving)
  end)

  it("stays in the saddle of its horse", function()
    local network, client = watching.start()
    local rider = network.world:character { "athlete", name = "rider" }
    local horse = network.world:character { "horse", name = "horse", position = { 2, 0, 0 } }
    network:step(10)
    rider:set_input { interact = true }
    network:step(150)
    assert.equal(horse, rider.carrier)
    rider:set_input { forward = 1, horizontal = 0.6, sprint = true }
    local function seat(world) return world:find("rider").position - world:find("horse").position end
    assert.is_true(watching.worst_error(network, client, 180, seat) < 0.03)
    local shown = client.world:find "rider"
    assert.equal(client.world:find "horse", shown.carrier)
    assert.equal("ride", shown:playing())
    assert.is_true(shown.carrier.speed > 4)
  end)

  it("stands still on a conveyor", function()
    local network, client = watching.start {
      build = function(world)
        world:box { center = { 0, 0.1, 0 }, size = { 40, 0.2, 2 }, conveyor = { 2, 0, 0 } }
      end,
    }
    network.world:character { "humanoid", name = "other", position = { 0, 0.2, 0 } }
    network:step(120)
    local shown = client.world:find "other"
    assert.is_true(shown.position.x > 2 and shown.speed < 0.3)
  end)

  it("follows a prop that tumbles and comes to rest", function()
    local network, client = watching.start()
    if not network.world:can_have_props() then return pending "there is no Jolt" end
    local crate =
      network.world:box { name = "crate", center = { 0, 0.5, 0 }, size = { 1, 1, 1 }, mass = 10 }
    network:step(60)
    crate:apply_impulse({ 30, 50, 0 }, { 0, 1, 0.3 })
    assert.is_true(watching.worst_error(network, client, 300, position_of "crate") < 0.02)
    local shown = client.world:find "crate"
    assert.is_true(shown.sleeping and shown.position.x > 2)
    assert.near(
      0,
      (shown.rotation * gait.vec(1, 1, 1) - crate.rotation * gait.vec(1, 1, 1)):length(),
      1e-3
    )
  end)

  it("is solid to casts and to the player", function()
    local network, client = watching.start { spawn = watching.player_at { 0, 0, 3 } }
    network:join(watching.player_at({ 0, 0, 0 }, "other"))
    network:step(60)
    local hero, shown = client.world.player, client.world:find "other"
    assert.equal(
      shown,
      client.world:raycast({ 5, 1, 0 }, { -1, 0, 0 }, 9, { characters = true }).character
    )
    hero:set_input { forward = 1 }
    local nearest = math.huge
    network:step(
      90,
      function() nearest = math.min(nearest, (hero.position - shown.position):length()) end
    )
    assert.near(hero.radius + shown.radius, nearest, 0.06)
  end)

  it("goes from being predicted back to its path with no jump", function()
    local network, client = watching.start {
      build = function(world)
        world:box { name = "train", center = { 0, 1, 17 }, size = { 2, 1, 2 }, moving = true }
      end,
    }
    network.world:find("train").velocity = { 3, 0, 0 }
    network:step(40)
    local train, leads = client.world:find "train", {}
    local before = client:drawn(train).x
    function client.after_step()
      local x = client:drawn(train).x
      assert(x - before > 0 and x - before < 0.07, x - before)
      before, leads[#leads + 1] = x, x - network.world:find("train").position.x
    end
    network:step(360)
    assert.is_true(leads[1] > 0 and leads[#leads] < -0.3)
  end)

  it("carries on after an outage", function()
    local network, client = watching.start()
    local other = network.world:character { "humanoid", name = "other" }
    other:set_input { horizontal = 0.5 }
    network:step(60)
    local receive = client.receive
    client.receive = function() end
    network:step(150)
    client.receive = receive
    network:step(150)
    assert.is_true(watching.worst_error(network, client, 60, position_of "other") < 0.05)
    assert.is_true(network.world.tick - client:status().seen_tick < 30)
  end)
end)
