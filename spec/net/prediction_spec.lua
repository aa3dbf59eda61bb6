local demo = require "gait.demo"
local field = require "spec.net.field"
local gait = require "gait"
local spec = require "gait.spec"

local SEEDS = tonumber(os.getenv "GAIT_SEEDS") or 1

local function apart(a, b) return (a.position - b.position):length() end

describe("a client's prediction", function()
  it("answers its input on the very next step", function()
    local network, client, hero = field.joined { lag = 300 }
    network:step(30)
    hero:set_input("jump", true)
    client.world:step()
    assert.is_true(hero:active "jump")
    assert.is_false(client.character:active "jump")
  end)

  it("is never corrected in random play, and ends on the server's very bits", function()
    for seed = 1, SEEDS do
      local athlete = field.player { "athlete", input_map = "athlete" }
      local network, client, hero = field.joined(field.BAD, { seed = seed, spawn = athlete })
      field.play_at_random(client, seed, { "jump", "sprint", "crouch", "dash", "roll" })
      network:step(900)
      field.rest(network, client)
      assert.equal(0, client:status().corrections)
      assert.equal(0, apart(hero, client.character))
      assert.is_true(hero.position:length() > 1)
    end
  end)

  it("takes the parkour demo to where it ends offline, corrected only by the scene", function()
    local print_to_terminal = print
    _G.print = function() end
    finally(function() _G.print = print_to_terminal end)
    local offline = gait.load "parkour"
    demo.play(offline)
    for seed = 1, SEEDS do
      local network = spec.network { scene = "parkour", lag = 150, loss = 5, seed = seed }
      local client = network:join()
      local player, hero, has_ridden, ending =
        demo.new(client.world), client.world.player, false, nil
      function client.before_step()
        has_ridden = has_ridden or hero.carrier == client.world:find "horse"
        if not ending and not player:advance() then ending = hero.position end
      end
      assert.truthy(network:step(10000, function() return ending end))
      network:step(30)
      assert.is_true(has_ridden)
      assert.near(0, (ending - offline.player.position):length(), 0.1)
      assert.near(0, apart(client.character, offline.player), 0.1)
      -- The scene gives it two abilities on the way.
      assert.equal(2, client:status().corrections)
    end
  end)

  it("covers a script's declared state, its timers and its random numbers", function()
    local folder <close> = spec.folder {
      ["abilities/blink.lua"] = [[local gait = require "gait"
      return gait.ability {
        action = "interact",
        state = { charges = 3, places = {} },
        timers = { recharge = function(self) self.charges = self.charges + 1 end },
        can_start = function(self) return self.charges > 0 end,
        on_start = function(self, character)
          self.charges = self.charges - 1
          table.insert(self.places, character.position)
          character:move(gait.vec(math.random(), 0, -2))
          gait.after(self, 1, "recharge")
        end,
        update = function(self, character) character:stop(self) end,
      }]],
    }
    local network, client, hero = field.joined(field.BAD, {
      world = { scripts = { folder.path } },
      spawn = field.player { add_abilities = { "blink" } },
    })
    field.play_at_random(client, 5, { "interact" })
    network:step(600)
    field.rest(network, client)
    assert.equal(0, client:status().corrections)
    assert.is_true(#hero:ability("blink").places > 3)
    assert.same(client.character:ability("blink").places, hero:ability("blink").places)
  end)

  it("is corrected once for a press whose every copy was lost", function()
    local network, client, hero = field.joined { lag = 100 }
    network:step(60)
    client.up.loss = 100
    hero:set_input("forward", 1)
    network:step(12)
    client.up.loss = 0
    network:step(60)
    field.rest(network, client)
    assert.equal(1, client:status().corrections)
    assert.is_true(network.server:status(client.peer).missed_inputs > 0)
    assert.equal(0, apart(hero, client.character))
  end)

  it("has a press made on the server though it comes late", function()
    local network, client, hero = field.joined { lag = 100 }
    network:step(60)
    local started = spec.events(client.character, "ability_active")
    client.up.lag = 50 + 6 * 1000 / 60
    hero:set_input("jump", true)
    hero:set_input("jump", false)
    network:step(20)
    assert.is_true(network.server:status(client.peer).missed_inputs > 0)
    assert.same({ "jump", true }, started[1])
  end)

  local changes = {
    ["a parameter"] = {
      function(hero) hero.motor.speed = hero.motor.speed + 1e-3 end,
      function(hero) return hero.motor.speed end,
    },
    ["a shared number"] = {
      function(hero) hero.shared.health = 99.5 end,
      function(hero) return hero.shared.health end,
    },
    ["an ability that is switched off"] = {
      function(hero) hero:ability("jump").enabled = false end,
      function(hero) return hero:ability("jump").enabled end,
    },
    ["an ability that is added"] = {
      function(hero) hero:set_abilities { "jump", "fall", "dash" } end,
      function(hero) return hero:ability "dash" ~= nil end,
    },
    ["a movement type"] = {
      function(hero) hero:set_movement "combat" end,
      function(hero) return hero.movement.name end,
    },
    ["a view"] = {
      function(hero) hero.camera:set_view "combat" end,
      function(hero) return hero.camera.view.name end,
    },
    ["a time scale"] = {
      function(hero) hero.world.time_scale = 0.5 end,
      function(hero) return hero.world.time_scale end,
    },
    ["gravity"] = {
      function(hero) hero.world.gravity = 3 end,
      function(hero) return hero.world.gravity end,
    },
  }
  for name, change in pairs(changes) do
    it("is corrected once for " .. name .. " on the server", function()
      local spawn = field.player { shared = { health = 100.0 } }
      local network, client, hero = field.joined { lag = 150, spawn = spawn }
      network:step(30)
      local before = change[2](hero)
      change[1](client.character)
      network:step(90)
      assert.not_equal(before, change[2](hero))
      assert.equal(change[2](client.character), change[2](hero))
      assert.equal(1, client:status().corrections)
    end)
  end

  it("undoes what the client has done to its own character", function()
    local network, client, hero = field.joined { lag = 100 }
    network:step(30)
    hero:teleport { 50, 0.01, 0 }
    hero.motor.speed = 100
    network:step(60)
    assert.near(0, hero.position.x, 1e-6)
    assert.equal(client.character.motor.speed, hero.motor.speed)
  end)

  it("goes on after the server's world is restored", function()
    local network, client, hero = field.joined { lag = 100 }
    network:step(30)
    local saved = network.world:snapshot()
    hero:set_input("forward", 1)
    network:step(400)
    network.world:restore(saved)
    network:step(60)
    local corrections = client:status().corrections
    network:step(60)
    field.rest(network, client)
    assert.equal(corrections, client:status().corrections)
    assert.equal(0, apart(hero, client.character))
    assert.is_true(hero.position:length() > 1 and hero.position:length() < 12)
  end)

  it("runs no part of the scene but its setup", function()
    local folder <close> = spec.folder()
    local scene = folder:write(
      "counts.lua",
      [[local gait = require "gait"
      local function count(self) self.calls = self.calls + 1 end
      return gait.scene {
        state = { calls = 0 },
        setup = function(world) world:box { center = { 0, -0.5, 0 }, size = { 40, 1, 40 } } end,
        spawn = function(self, world) return world:character { "humanoid", input_map = "default" } end,
        update = count,
        events = { grounded = count, ability_active = count },
      }]]
    )
    local network = spec.network { scene = scene, lag = 50 }
    local client = network:connect()
    local before = client.world.scene.calls
    network:step(60)
    client.world.player:set_input("jump", true)
    network:step(60)
    assert.equal(before, client.world.scene.calls)
    assert.is_true(network.world.scene.calls > 120)
  end)
end)
