-- Saving, restoring and stepping a character without the rest of its world.
local fails = require "spec.fails"
local gait = require "gait"
local spec = require "gait.spec"

local function ability(definition)
  definition.name, definition.concurrent = definition.name or "own", true
  return gait.ability(definition)
end

describe("a player that is restored alone", function()
  it("follows the keys that have changed since, and keeps its other actions", function()
    local world = spec.world { "flat" }
    local hero = world:character { "humanoid", input_map = "default" }
    world:feed("key:w", 1)
    hero:set_input { sprint = true }
    world:step(10)
    local saved, hash = hero:snapshot(), world:hash()
    hero:step(10)
    hero:restore(saved)
    assert.equal(hash, world:hash())

    world:feed("key:w", 0)
    world:feed("key:d", 1)
    hero:set_input { sprint = false }
    hero:restore(saved)
    world:step()
    assert.same({ 0, 1, 1 }, { hero:axis "forward", hero:axis "horizontal", hero:axis "sprint" })
  end)
end)

describe("a character's snapshot", function()
  local counter = ability {
    params = { step = 1 },
    state = { total = 0, me = false, rolls = {} },
    shared = { beats = 0 },
    on_start = function(self, character)
      self.me = character
      gait.every(self, 0.1, "beat")
    end,
    update = function(self) self.total = self.total + self.step end,
    timers = {
      beat = function(_, character) character.shared.beats = character.shared.beats + 1 end,
    },
  }
  local DESCRIPTION = {
    "humanoid",
    add_abilities = { counter },
    items = { { name = "bow" }, { name = "axe" } },
    states = { { "mud", motor = { speed = 1 } } },
  }

  local function busy_hero()
    local hero, world = spec.character(DESCRIPTION)
    world:camera { character = hero }
    hero:equip "axe"
    hero:set_state "mud"
    hero:set_movement "combat"
    hero:ability("own").step, hero.animator.waving = 2, false
    spec.hold(hero, { forward = 1, look_x = 40, jump = true }, 0.35)
    return hero, world
  end

  local function facts_of(hero)
    return {
      place = { hero.position, hero.velocity, hero.yaw, hero.camera.position, hero.camera.yaw },
      clock = { hero.tick, hero.time, hero.air_time, hero:active_time "jump" },
      playing = { hero:playing() },
      scripts = { hero.movement.name, hero:ability("own").total, hero.shared.beats },
      rest = { hero:item().name, hero.motor.speed, hero:axis "forward", hero.animator.waving },
    }
  end

  it("puts it back in place, with the same handles and `self` tables", function()
    local hero, world = busy_hero()
    local own, camera, shared = hero:ability "own", hero.camera, hero.shared
    local saved, facts, hash = hero:snapshot(), facts_of(hero), world:hash()
    hero:step(30)
    hero:set_abilities { "fall" }
    hero:set_items {}
    hero:set_state("mud", false)
    hero:set_movement "rpg"
    camera:remove()
    hero:restore(saved)
    assert.same(facts, facts_of(hero))
    assert.equal(hash, world:hash())
    assert.is_true(own == hero:ability "own" and camera == hero.camera and shared == hero.shared)
  end)

  it("leaves its name, input map and observers as they are, and sends no event", function()
    local hero, world = busy_hero()
    local other = world:character {
      "humanoid",
      add_abilities = { counter },
      name = "other",
      input_map = "default",
    }
    local heard = spec.events(other, "ability_active")
    other:restore(hero:snapshot())
    assert.same({ other, "default", {} }, { world:find "other", other.input_map, heard })
    other:stop("jump", true)
    assert.same({ { "jump", false } }, heard)
  end)

  it("makes a character of another world go on in the same way", function()
    local hero, world = busy_hero()
    local other = spec.world()
    other:character { position = { 9, 0, 9 } }
    other:step(100)
    local twin = other:character(DESCRIPTION)
    twin:restore(hero:snapshot())
    assert.equal(twin, twin:ability("own").me)
    for _ = 1, 2 do
      assert.same(facts_of(hero), facts_of(twin))
      world:step(45)
      other:step(45)
    end
    assert.equal(190, other.tick)
  end)

  it("is refused in words, and changes nothing, if it is of something else", function()
    local hero, world = busy_hero()
    local horse = world:character { "horse", position = { 9, 0, 0 } }
    local quick = spec.world({ tick_rate = 120 }):character(DESCRIPTION)
    local saved, hash = hero:snapshot(), world:hash()
    local function refused(subject, snapshot, pattern)
      fails(function() subject:restore(snapshot) end, "one_character_spec.lua:%d+: .*" .. pattern)
      assert.equal(hash, world:hash())
    end
    refused(hero, world:snapshot(), "a snapshot of a world, not of one character")
    refused(world, saved, "a snapshot of one character, not of a world")
    refused(horse, saved, "a character of another description")
    refused(hero, quick:snapshot(), "a tick rate of 120, and this one has 60")
    refused(hero, saved:sub(1, -2), "damaged or cut short")
    refused(hero, "hello", "this is not a snapshot")
    refused(hero, nil, "a snapshot must be a string, not nil")
  end)

  it("lets go of a carrier that it has come to carry", function()
    local rider, world = spec.character {}
    local mount = world:character { position = { 3, 0, 0 } }
    world:camera { character = rider }
    rider:attach(mount)
    local saved = rider:snapshot()
    rider:detach()
    mount:attach(rider)
    rider:restore(saved)
    assert.is_nil(rider.carrier)
    world:step(2)
    mount:restore(saved)
    assert.is_nil(mount.carrier)
    world:step(2)
  end)

  it("names the state that cannot be saved", function()
    local hero = busy_hero()
    hero:ability("own").me = print
    fails(function() hero:snapshot() end, "the state 'me' of own cannot be saved: holds a function")
  end)
end)

describe("a step of one character", function()
  it("moves nothing else, and leaves the world's clock", function()
    local hero, world = spec.character { "humanoid" }
    local other = world:character { "humanoid", position = { 5, 3, 0 } }
    local lift = world:box { center = { -5, 0, 0 }, velocity = { 0, 1, 0 } }
    local theirs = other:snapshot()
    hero:set_input { forward = 1 }
    hero:step(30)
    hero:step()
    hero:step(0)
    assert.is_true(hero.position.z < -1)
    assert.same({ 1, 32, 0 }, { world.tick, hero.tick, lift.position.y })
    assert.is_true(theirs == other:snapshot())
    world:step()
    assert.same({ 2, 33, 2 }, { world.tick, hero.tick, other.tick })
  end)

  it("meets the other characters where they stand", function()
    local hero, world = spec.character {}
    local other = world:character { position = { 0, 0, -2 } }
    world:step()
    local place = other.position
    hero:set_input { forward = 1 }
    hero:step(40)
    assert.is_near(-1.3, hero.position.z, 0.05)
    assert.equal(place, other.position)
  end)

  it("shows its scripts its own clock as the world's", function()
    local seen
    local hero, world = spec.character {
      abilities = {
        ability { update = function(_, me) seen = { me.world.tick, me.world.time } end },
      },
    }
    hero:step(10)
    hero:step(19)
    assert.same({ 30, 0.5 }, seen)
    assert.equal(1, world.tick)
  end)

  it("takes a lift along only if that is listed", function()
    local world = spec.world()
    local lift = world:box { center = { 0, 1, 0 }, size = { 4, 0.2, 4 }, velocity = { 1, 1, 0 } }
    local hero = world:character { "humanoid", position = { 0, 1.1, 0 } }
    world:step(90)
    local start, place = world:snapshot(), hero.position
    world:step(30)
    local expected, top = hero:snapshot(), lift.position
    world:restore(start)
    hero:step(30)
    assert.is_near(0, hero.position:distance(place), 1e-4)
    world:restore(start)
    hero:step(30, { with = { lift, lift, hero } })
    assert.is_true(expected == hero:snapshot())
    assert.equal(top, lift.position)
  end)

  it("is not carried again and again by a body that has been moved by hand", function()
    local world = spec.world()
    local raft = world:box { center = { 0, 1, 0 }, size = { 9, 0.2, 9 }, moving = true }
    local hero = world:character { position = { 0, 1.1, 0 } }
    world:step(10)
    raft.position = { 0.1, 1, 0 }
    hero:step(20)
    world:step()
    assert.is_near(0.1, hero.position.x, 1e-3)
  end)

  it("rides a horse that is listed", function()
    local hero, world = spec.character { "athlete" }
    local horse = world:character { "horse", position = { 1.5, 0, 0 } }
    world:camera { character = hero }
    world:step(5)
    hero:set_input { interact = true }
    local function ride(step)
      step(200)
      hero:set_input { forward = 1 }
      step(120)
      return hero:snapshot() .. horse:snapshot()
    end
    local start = world:snapshot()
    local expected = ride(function(ticks) world:step(ticks) end)
    world:restore(start)
    assert.is_true(expected == ride(function(ticks) hero:step(ticks, { with = { horse } }) end))
    assert.equal(horse, hero.carrier)
    assert.is_true(horse.position.z < -3)
  end)

  it("tells its own scripts of its events, and neither the scene nor observers", function()
    local folder <close> = spec.folder()
    local world = gait.load(folder:write(
      "scene.lua",
      [[
      local gait = require "gait"
      local function count(self) self.heard = self.heard + 1 end
      local events = { grounded = count, trigger_enter = count, hello = count }
      local listener = gait.ability {
        name = "listener", state = { heard = 0 }, events = events,
        on_start = function(_, character) character:emit "hello" end,
      }
      return gait.scene {
        state = { heard = 0 }, events = events, update = count,
        setup = function(world)
          world:box { center = { 0, -0.5, 0 }, size = { 9, 1, 9 } }
          world:box { trigger = true }
          world:character { name = "hero", abilities = { listener } }
        end,
      }]]
    ))
    local hero, observed = world:find "hero", 0
    for _, target in ipairs { hero, world } do
      target:on("grounded", function() observed = observed + 1 end)
    end
    hero:step(3)
    world:restore(world:snapshot())
    assert.same({ 3, 0, 0 }, { hero:ability("listener").heard, world.scene.heard, observed })
  end)

  it("reports a script's fault, which a restore takes back", function()
    local hero = spec.character {
      abilities = { ability { start = "manual", update = function() error "boom" end } },
    }
    local saved = hero:snapshot()
    hero:start "own"
    fails(function() hero:step(5) end, "one_character_spec.lua:%d+: boom %(own is suspended%)")
    hero:restore(saved)
    assert.equal("own is waiting for a script", hero:why "own")
  end)

  it("is refused in words", function()
    local hero, world = spec.character {}
    local gone = world:box {}
    local camera = world:camera {}
    gone:remove()
    local hash = world:hash()
    for _, case in ipairs {
      { "the number of ticks must be a number from 0", -1 },
      { "the number of ticks must be a whole number", 1.5 },
      { "unknown key 'wiht' in step; did you mean 'with'", 1, { wiht = {} } },
      { "'with' in step must be a table, not a gait.character", 1, { with = hero } },
      { "'with' must be a list of characters and bodies", 1, { with = { horse = hero } } },
      { "each of 'with' must be a body or a character", 1, { with = { camera } } },
      { "this body has been removed", 1, { with = { gone } } },
      { "belongs to another world", 1, { with = { gait.world({}):box {} } } },
    } do
      fails(function() hero:step(case[2], case[3]) end, "one_character_spec.lua:%d+: .*" .. case[1])
    end
    assert.equal(hash, world:hash())
    for _, method in ipairs { "step", "snapshot", "restore" } do
      hero:on(method, function() hero[method](hero) end)
      fails(function() hero:emit(method) end, method .. " cannot be called from inside a callback")
    end
  end)
end)
