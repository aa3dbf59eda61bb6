-- Whatever the scripts of a character that is stepped alone do to anything else is dropped.
local gait = require "gait"
local spec = require "gait.spec"

local SCENE = [[
local gait = require "gait"
local tally = gait.ability {
  name = "tally", start = "manual", concurrent = true,
  params = { step = 1 }, state = { count = 0, list = {} }, shared = { flag = false },
  on_start = function(self) self.count = math.random(1000) end,
  events = { poke = function(self) self.count = self.count + 1 end },
  timers = { ring = function() end },
}
local clumsy = gait.ability { name = "clumsy", start = "manual", on_start = function() error "tripped" end }
return gait.scene {
  params = { level = 1 }, state = { score = 0 }, timers = { ring = function() end },
  events = { poke = function(self) self.score = self.score + 1 end },
  setup = function(world)
    world:box { center = { 0, -0.5, 0 }, size = { 40, 1, 40 } }
    world:box { name = "crate", center = { 5, 0.5, 0 }, surface = { hits = 0 } }
    world:box { name = "lift", center = { -5, 0, 0 }, velocity = { 0, 1, 0 } }
    world:box { name = "zone", size = { 20, 4, 20 }, trigger = true }
    local other = world:character {
      "humanoid", name = "other", position = { 0, 0, 5 }, input_map = "default",
      add_abilities = { tally, clumsy }, items = { { name = "bow" }, { name = "axe" } },
      states = { { "mud", motor = { speed = 1 } } },
    }
    world:camera { character = other }
  end,
}]]

local CAPSULES = { { from = { 0, 0.5, 0 }, to = { 0, 1, 0 }, radius = 0.5 } }

--- Each gets the world, the other character and the one that is stepped.
local DEEDS = {
  ["moves another"] = function(_, other)
    other:teleport { 9, 0, 9 }
    other:impulse(0, 3, 0)
    other:move(1, 0, 0)
  end,
  ["gives another input"] = function(_, other)
    other:set_input { forward = 1 }
    other.look_yaw = 40
  end,
  ["kills another"] = function(_, other) other.dead = true end,
  ["tunes another"] = function(_, other)
    other.motor.speed, other:ability("tally").step, other.height = 9, 2, 1
  end,
  ["changes another's state"] = function(_, other)
    table.insert(other:ability("tally").list, 1)
    other.shared.flag = true
  end,
  ["starts another's ability"] = function(_, other) assert(other:start "tally") end,
  ["breaks another's ability"] = function(_, other) other:start "clumsy" end,
  ["sets another's timer"] = function(_, other) gait.after(other:ability "tally", 0, "ring") end,
  ["sets another's character state"] = function(_, other)
    other:set_state "mud"
    other:equip "axe"
  end,
  ["sets another's animator"] = function(_, other) other.animator.waving = true end,
  ["sets its own animator"] = function(_, _, me) me.animator.waving = true end,
  ["changes another's description"] = function(_, other)
    other:set_abilities {}
    other:set_items {}
    other:set_input_map "top_down"
    other:set_capsules(CAPSULES)
  end,
  ["switches another's scripts"] = function(_, other)
    other:set_movement "combat"
    other.camera:set_view "rpg"
  end,
  ["moves another's camera"] = function(_, other, me)
    other.camera:shake(3)
    other.camera:lock_on(me)
  end,
  ["starts another's camera afresh"] = function(world, other)
    world:camera { character = other, view = "top_down" }
  end,
  ["rebinds another"] = function(_, other) other:bind("jump", "key:j") end,
  ["picks another up"] = function(_, other, me) other:attach(me) end,
  ["emits to another"] = function(_, other) other:emit "poke" end,
  ["moves a body"] = function(world)
    world:find("crate").position = { 0, 1, 5 }
    world:find("lift"):teleport { 0, 9, 0 }
  end,
  ["changes a body"] = function(world)
    local lift = world:find "lift"
    lift.velocity, lift.color, lift.layer, lift.friction, lift.surface =
      { 1, 0, 0 }, { 1, 0, 0 }, "ice", 0, {}
  end,
  ["changes a surface in place"] = function(world) world:find("crate").surface.hits = 1 end,
  ["gives a trigger a state"] = function(world) world:find("zone").state = "mud" end,
  ["changes the scene"] = function(world)
    world.scene.score, world.scene.level = 5, 2
    gait.after(world.scene, 0, "ring")
  end,
  ["changes gravity"] = function(world) world.gravity = 1 end,
  ["makes bodies"] = function(world)
    world:box { name = "crate", center = { 0, 1, 5 }, layer = "new" }
    world:box { size = { 30, 4, 30 }, trigger = true, state = "mud" }
    world:mesh { vertices = { { 0, 0, 0 }, { 0, 0, 1 }, { 1, 0, 0 } }, triangles = { { 1, 2, 3 } } }
  end,
  ["makes characters"] = function(world)
    world:camera {
      character = world:character {
        "horse",
        name = "other",
        position = { 9, 0, 9 },
        input_map = "default",
      },
    }
  end,
  ["removes things"] = function(world, other, me)
    world:find("crate"):remove()
    other.camera:remove()
    other:remove()
    me:remove()
  end,
  ["feeds controls"] = function(world)
    world:release_controls()
    world:feed("key:s", 1)
    world:feed("mouse:x", 9)
  end,
  ["adds a label"] = function(world) world:label { text = "here" } end,
  ["adds an observer"] = function(world, other)
    world:on("poke", error)
    other:on("poke", error)
  end,
  ["names a layer"] = function(world)
    world:raycast({ 0, 1, 0 }, { 0, -1, 0 }, 2, { layers = "new" })
  end,
}

describe("when a character is stepped alone, nothing else changes if its script", function()
  local folder, path
  setup(function()
    folder = spec.folder()
    path = folder:write("scene.lua", SCENE)
  end)
  teardown(function() folder:remove() end)

  local function world_with(deed)
    local faults, done = {}, {}
    local world =
      gait.load(path, { on_error = function(message) table.insert(faults, message) end })
    local meddler = gait.ability {
      name = "meddler",
      action = "use",
      on_start = function(_, me)
        deed(world, world:find "other", me)
        table.insert(done, true)
      end,
    }
    local hero =
      world:character { abilities = { meddler }, states = { { "mud", motor = { speed = 1 } } } }
    world:feed("key:w", 1)
    world:step(5)
    return world, hero, faults, done
  end

  for name, deed in require("gait.base.data").sorted(DEEDS) do
    it(name, function()
      local world, hero, faults, done = world_with(deed)
      local untouched = world_with(deed)
      local other, saved = world:find "other", hero:snapshot()
      local held = { other.camera, other:ability "tally", other.shared, world:find "crate" }
      hero:set_input { use = true }
      hero:step(4)
      assert.same({ true }, done, faults[1])
      assert.equal(4, hero.motor.speed)
      hero:restore(saved)
      assert.is_true(untouched:snapshot() == world:snapshot())
      for index, now in ipairs {
        other.camera,
        other:ability "tally",
        other.shared,
        world:find "crate",
      } do
        assert.equal(held[index], now)
      end
      for _, each in ipairs { world, untouched } do
        each:find("other"):emit "poke"
        each:step(10)
      end
      assert.equal(untouched:hash(), world:hash())
      assert.same({ other, {} }, { world.player, world:labels() })
      assert.equal(name:find "^breaks" and 1 or 0, #faults)
    end)
  end

  it("cancels an observer", function()
    local cancel
    local world, hero = world_with(function() cancel() end)
    local heard = 0
    cancel = world:on("poke", function() heard = heard + 1 end)
    hero:set_input { use = true }
    hero:step()
    hero:emit "poke"
    assert.equal(1, heard)
  end)

  it("keeps what it has made, which is then a removed object for good", function()
    local made
    local world, hero = world_with(function(world) made = world:box {} end)
    hero:set_input { use = true }
    hero:step()
    assert.not_equal(made, world:box {})
    assert.is_true(made.removed)
  end)
end)
