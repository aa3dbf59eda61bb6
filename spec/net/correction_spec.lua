local field = require "spec.net.field"
local gait = require "gait"
local spec = require "gait.spec"

describe("a correction", function()
  it("for a shove is absorbed with no jump in the picture", function()
    local network, client, hero = field.joined(field.BAD)
    network:step(60)
    local body, eye = field.watch(client, hero), field.watch(client, hero.camera)
    client.character:impulse { 8, 4, 0 }
    network:step(150)
    assert.equal(1, client:status().corrections)
    assert.is_true(client:status().last_error > 1)
    -- The shove itself starts it at 15 cm a tick, and the picture has to catch up with that.
    for _, seen in ipairs { body, eye } do
      assert.near(0, seen.jolt, 0.2)
      assert.near(0, seen.move, 2 * 0.15)
    end
    assert.equal(0, (client:drawn(hero) - client.character.position):length())
  end)

  it("eases the rig's pose over too", function()
    local network, client, hero = field.joined { lag = 200 }
    network:step(60)
    local function limbs()
      local places = {}
      for index, name in ipairs { "hand_l", "hand_r", "foot_l", "foot_r" } do
        places[index] = hero:joint(name) - hero.position
      end
      return places
    end
    local before = limbs()
    assert(client.character:start "jump")
    assert.truthy(network:step(60, function()
      if client:status().corrections > 0 then return true end
      before = limbs()
    end))
    local at_once = limbs()
    network:step(20)
    local moved = 0
    for index, later in ipairs(limbs()) do
      assert.near(0, (at_once[index] - before[index]):length(), 0.03)
      moved = math.max(moved, (later - before[index]):length())
    end
    assert.is_true(moved > 0.2)
  end)

  it("leaves the look direction as the player has it", function()
    local network, client, hero = field.joined { lag = 200 }
    network:step(30)
    local last, turns = hero.look_yaw, {}
    function client.before_step() client.world:feed("mouse:x", 5) end
    function client.after_step()
      turns[#turns + 1], last = gait.yaw.delta(last, hero.look_yaw), hero.look_yaw
    end
    network:step(20)
    client.character:impulse { 5, 3, 0 }
    client.up.loss = 100
    network:step(15)
    client.up.loss = 0
    network:step(90)
    assert.is_true(client:status().corrections > 0 and turns[1] ~= 0)
    for _, turn in ipairs(turns) do
      assert.near(turns[1], turn, 1e-9)
    end
  end)

  it("keeps what the player is holding, and a press that no tick has taken", function()
    local network, client, hero = field.joined { lag = 100 }
    network:step(30)
    client.character.motor.speed = 3
    local presses, seen = 0, 0
    hero:set_input("forward", 1)
    function client.before_step()
      hero:set_input("interact", true)
      hero:set_input("interact", false)
      presses = presses + 1
    end
    function client.after_step() seen = seen + (hero:pressed "interact" and 1 or 0) end
    network:step(60)
    assert.equal(1, client:status().corrections)
    assert.equal(presses, seen)
    assert.near(3, hero.speed, 0.01)
  end)

  it("for a teleport is a cut, and brings the look direction that the server has set", function()
    local network, client, hero = field.joined { lag = 100 }
    network:step(30)
    client.character:teleport { 40, 0.01, 0 }
    client.character.look_yaw = 90
    assert.truthy(network:step(60, function() return hero.position.x > 1 end))
    assert.near(40, client:drawn(hero).x, 1e-6)
    assert.near(0, (client:drawn(hero.camera) - hero.position):length(), 8)
    network:step(60)
    assert.equal(90, hero.look_yaw)
    assert.equal(90, client.character.look_yaw)
  end)

  it("sends no event twice, however often its tick is replayed", function()
    local ping = gait.ability {
      name = "ping",
      action = "interact",
      concurrent = true,
      state = { count = 0 },
      on_start = function(self, character)
        self.count = self.count + 1
        character:emit("ping", self.count)
      end,
      update = function(self, character) character:stop(self) end,
    }
    local network, client, hero = field.joined(field.BAD, {
      build = function(world)
        field.build(world)
        world:character({ abilities = { ping } }):remove()
      end,
      spawn = field.player { add_abilities = { ping }, shared = { nudges = 0 } },
    })
    local heard, happened = {}, {}
    for _, event in ipairs { "ping", "grounded", "ability_active", "footstep" } do
      heard[event], happened[event] = spec.events(hero, event), spec.events(client.character, event)
    end
    field.play_at_random(client, 3, { "interact", "jump" })
    network:step(600, function(tick) client.character.shared.nudges = tick end)
    field.rest(network, client)
    assert.is_true(client:status().corrections > 15)
    assert.is_true(#happened.ping > 3 and #happened.footstep > 3)
    assert.same(happened, heard)
  end)

  it("tells observers what the server has done to the character", function()
    local network, client, hero = field.joined { lag = 150 }
    network:step(30)
    local grounded, dead = spec.events(hero, "grounded"), spec.events(hero, "dead")
    client.character:impulse { 0, 6, 0 }
    network:step(150)
    client.character.dead = true
    network:step(60)
    assert.same({ { false }, { true } }, grounded)
    assert.same({ { true } }, dead)
  end)
end)
