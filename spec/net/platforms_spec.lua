local field = require "spec.net.field"
local gait = require "gait"
local spec = require "gait.spec"
local tour = require "lib.tour"
local demo = require "gait.demo"

local SEEDS = tonumber(os.getenv "GAIT_SEEDS") or 1

--- Plays a demo on a client to its end.
local function play(network, client, steps, each)
  local player, is_over = demo.new(client.world, steps), false
  function client.before_step() is_over = is_over or not player:advance() end
  assert.truthy(network:step(20000, function()
    if each then each() end
    return is_over
  end))
end

describe("a rider", function()
  it("of the playground's lift and ferry is never corrected, getting on and off", function()
    for seed = 1, SEEDS do
      local network = spec.network { scene = "playground", lag = 150, loss = 5, seed = seed }
      local client = network:join(function(world)
        local hero = world:add_player()
        hero:teleport { -14, 0.03, -3 }
        return hero
      end)
      local hero, ridden = client.world.player, {}
      local lift, ferry = client.world:find "lift", client.world:find "ferry"
      play(
        network,
        client,
        {
          { 3 },
          tour.hold_until({}, function() return lift.position.y < 0.3 and lift.velocity.y < 0 end),
          tour.walk_to { -14, -8.4 },
          { 8 },
          { 0.3, horizontal = 0.4 },
          { 0.3, horizontal = -0.4 },
          tour.hold_until({}, function() return lift.position.y > 4.75 end),
          tour.walk_to { -14, -12.2 },
          tour.hold_until(
            {},
            function() return ferry.position.x < -13.7 and ferry.velocity.x < 0 end
          ),
          tour.walk_to { -14, -15.6 },
          { 9 },
        },
        function() ridden[hero.ground_body or hero] = (ridden[hero.ground_body or hero] or 0) + 1 end
      )
      assert.is_true(ridden[lift] > 500 and ridden[ferry] > 500)
      assert.equal(0, client:status().corrections)
    end
  end)

  local function triangle(time, period) return math.abs(time / period % 1 * 2 - 1) end

  -- Each gives the platform's place and its yaw, at a time.
  local motions = {
    ["bounces between the floor and a height"] = function(time)
      return gait.vec(0, 0.1 + 4 * triangle(time + 1.5, 3), 0), 0
    end,
    ["starts and stops at once"] = function(time)
      return gait.vec(math.min(1, math.max(0, 3 * triangle(time + 2, 4) - 1)) * 4, 0.1, 0), 0
    end,
    ["shakes"] = function(time)
      return gait.vec(0.3 * math.sin(17 * time), 1 + 0.2 * math.sin(23 * time), 0), 0
    end,
    ["circles as it turns to and fro"] = function(time)
      return gait.vec(3 * math.sin(time), 0.1, 3 - 3 * math.cos(time)), 90 * math.sin(time)
    end,
    ["spins one way and then the other"] = function(time)
      return gait.vec(0, 0.1, 0), 200 * triangle(time + 2, 4)
    end,
  }

  local function ride(motion, seed)
    local start = motion(0)
    local network, client, hero = field.joined(field.BAD, {
      seed = seed,
      build = function(world)
        field.build(world)
        world:box { name = "deck", center = start, size = { 8, 0.2, 8 }, moving = true }
      end,
      spawn = field.player { position = start + gait.vec(1, 0.11, 0) },
    })
    network:step(30)
    local deck, time = network.world:find "deck", 0
    local function drive()
      local _, yaw = motion(time)
      time = time + 1 / 60
      local place, next_yaw = motion(time)
      deck.velocity = (place - deck.position) * 60
      deck.angular_velocity = { 0, (next_yaw - yaw) * 60, 0 }
    end
    return network, client, hero, drive
  end

  for name, motion in pairs(motions) do
    it("who stands and walks on a platform that " .. name .. " is never corrected", function()
      for seed = 1, SEEDS do
        local network, client, hero, drive = ride(motion, seed)
        local steps =
          { { 4 }, { 0.5, forward = 0.6 }, { 0.7, forward = -0.6, horizontal = -0.3 }, { 3 } }
        play(network, client, steps, drive)
        assert.equal(client.world:find "deck", hero.ground_body)
        assert.equal(0, client:status().corrections)
      end
    end)
  end

  it("is corrected once when its platform sweeps it into a wall", function()
    local network, client, hero = field.joined(field.BAD, {
      build = function(world)
        field.build(world)
        world:box { center = { 4, 2, 0 }, size = { 1, 3, 8 } }
        local deck = world:box { center = { 0, 0.1, 0 }, size = { 40, 0.2, 8 }, moving = true }
        deck.velocity = { 2, 0, 0 }
      end,
      spawn = field.player { position = { 0, 0.21, 0 } },
    })
    network:step(300)
    assert.near(3.5 - hero.radius, hero.position.x, 0.02)
    assert.equal(1, client:status().corrections)
  end)

  it("is corrected when the server moves it along its platform", function()
    local network, client, hero, drive = ride(motions["circles as it turns to and fro"], 1)
    network:step(100, drive)
    client.character:move { 0.05, 0, 0 }
    network:step(100, drive)
    assert.equal(1, client:status().corrections)
    local there = gait.vec(client.character:point_on(network.world:find "deck", 0, 0, 0))
    assert.near(
      0,
      (gait.vec(hero:point_on(client.world:find "deck", 0, 0, 0)) - there):length(),
      1e-3
    )
  end)
end)
