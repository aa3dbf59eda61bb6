local field = require "spec.net.field"

local function paddock(world)
  field.build(world)
  world:character { "horse", name = "horse", position = { 0, 0.01, 0 } }
end

local function rider(x)
  return field.player { "athlete", position = { x, 0.01, 0 }, input_map = "athlete" }
end

local function tap(network, client, button)
  client.world.player:set_input(button, true)
  network:step(3)
  client.world.player:set_input(button, false)
end

describe("a mount", function()
  it("is predicted from the press that mounts it, and is a proxy again once it is left", function()
    local network, client, hero = field.joined(field.BAD, { build = paddock, spawn = rider(-1) })
    local horse = client.world:find "horse"
    network:step(60)
    local seen = field.watch(client, horse)
    tap(network, client, "interact")
    network:step(90)
    assert.equal(horse, hero.carrier)
    field.play_at_random(client, 4, { "sprint", "jump" })
    network:step(400)
    field.rest(network, client)
    tap(network, client, "interact")
    network:step(90)
    hero:set_input("horizontal", 1)
    network:step(300)
    assert.is_nil(hero.carrier)
    assert.equal(0, client:status().corrections)
    assert.is_true(horse.position:length() > 1)
    assert.near(0, (horse.position - network.world:find("horse").position):length(), 0.01)
    assert.near(0, seen.move, 0.25)
  end)

  it("goes to the one that the server chooses, when two players mount it at once", function()
    local network, first = field.joined(field.BAD, { build = paddock, spawn = rider(-1) })
    local second = network:join(rider(-2))
    network:step(60)
    second.world.player:set_input("interact", true)
    tap(network, first, "interact")
    network:step(400)
    first.world.player:set_input("forward", 1)
    local corrections = first:status().corrections
    network:step(120)
    for _, player in ipairs { first.character, first.world.player } do
      assert.equal("horse", player.carrier.name)
    end
    assert.is_nil(second.character.carrier or second.world.player.carrier)
    assert.equal(corrections, first:status().corrections)
  end)
end)
