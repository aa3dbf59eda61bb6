-- A world that is called from unusual places.
local fails = require "spec.fails"
local gait = require "gait"
local spec = require "gait.spec"

local function when_collected(finalizer, object) setmetatable(object or {}, { __gc = finalizer }) end

describe("a finalizer", function()
  it("removes things at the end of the world's next call", function()
    local hero, world = spec.character {}
    local other, crate, camera = world:character {}, world:box {}, world:camera { character = hero }
    when_collected(function()
      other:remove()
      crate:remove()
      camera:remove()
    end)
    collectgarbage()
    assert.is_false(other.removed)
    hero:step()
    assert.is_true(other.removed and crate.removed and camera.removed)
  end)

  it("may do so at any moment", function()
    local world = spec.world()
    for index = 1, 1500 do
      local walker = world:character { abilities = { "jump" }, position = { index % 50, 0, 0 } }
      assert(walker:ability "jump")
      when_collected(function() walker:remove() end)
      if index % 20 == 0 then assert(world:snapshot() and world:characters()) end
    end
    collectgarbage()
    world:step()
    assert.same({}, world:characters())
  end)

  it("cannot step a world or start an ability", function()
    local hero, world = spec.character { abilities = { "jump" } }
    local messages = {}
    when_collected(
      function()
        messages =
          { select(2, pcall(world.step, world)), select(2, pcall(hero.start, hero, "jump")) }
      end
    )
    collectgarbage()
    for index = 1, 2 do
      assert.matches("reentry_spec.lua:%d+: a finalizer may remove things", messages[index])
    end
  end)

  it("gets an error from a world that is being collected with it", function()
    local message
    local function leave_as_garbage(game)
      when_collected(
        function() message = select(2, pcall(game.hero.joint, game.hero, "head")) end,
        game
      )
      game.hero = game.world:character { "humanoid" }
    end
    leave_as_garbage { world = gait.world {} }
    collectgarbage()
    assert.matches("this character has been removed", message)
  end)
end)

describe("a movement type's on_start", function()
  it("finds the rig of a character that is being spawned", function()
    local state
    local function on_start(_, character) state = character:joint "head" and character:playing() end
    spec
      .world()
      :character { "humanoid", movement = gait.movement { name = "curious", on_start = on_start } }
    assert.equal("move", state)
  end)
end)

describe("an observer", function()
  it("can resume a coroutine that calls the world, but cannot yield", function()
    local hero = spec.character { abilities = { "jump" } }
    hero:on("go", coroutine.wrap(function() coroutine.yield(hero:start "jump") end))
    hero:emit "go"
    assert.is_true(hero:active "jump")
    hero:on("wait", coroutine.yield)
    fails(coroutine.wrap(function() hero:emit "wait" end), "attempt to yield")
    hero.world:step()
  end)

  it("can step another world, whose observers cannot step the first", function()
    local hero, world = spec.character {}
    local guest, other = spec.character {}
    hero:on("visit", function()
      other:step(2)
      guest:emit "answer"
    end)
    guest:on("answer", function() world:step() end)
    fails(function() hero:emit "visit" end, "step cannot be called from inside a callback")
    assert.same({ 1, 3 }, { world.tick, other.tick })
  end)
end)
