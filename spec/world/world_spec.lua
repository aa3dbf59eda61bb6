local gait = require "gait"
local spec = require "gait.spec"

describe("a world", function()
  it("counts ticks and time at its own rate", function()
    local world = gait.world { tick_rate = 120 }
    world:step()
    world:step(59)
    world:step(0)
    assert.same({ 60, 0.5, 120 }, { world.tick, world.time, world.tick_rate })
  end)

  it("pulls with its own gravity", function()
    local world = gait.world { gravity = 2 }
    local stone = world:character {}
    world:step(60)
    assert.near(-1, stone.position.y, 1e-4)
  end)

  it("finds the oldest that is left of several with one name, after a restore too", function()
    local world, crates = gait.world {}, {}
    for i = 1, 5 do
      crates[i] = world:box { name = "crate" }
    end
    local all = world:snapshot()
    for _, step in ipairs { { 2, 1 }, { 1, 3 }, { 5, 3 }, { 3, 4 } } do
      crates[step[1]]:remove()
      assert.equal(crates[step[2]], world:find "crate")
    end
    local newest = world:box { name = "crate" }
    assert.same({ crates[4], newest }, world:bodies())
    crates[4]:remove()
    assert.equal(newest, world:find "crate")
    newest:remove()
    assert.is_nil(world:find "crate")
    world:restore(all)
    assert.equal(crates[1], world:find "crate")
    assert.same(crates, world:bodies())
  end)

  it("finds characters and bodies by name, and lists them oldest first", function()
    local world = gait.world {}
    local door, hero = world:box { name = "door" }, world:character { name = "hero" }
    local extra = world:character {}
    assert.equal(hero, world:find "hero")
    assert.equal(door, world:find "door")
    assert.same({ hero, extra }, world:characters())
    hero:remove()
    assert.is_nil(world:find "hero")
    assert.same({ extra }, world:characters())
  end)

  it("knows nothing of another", function()
    local alone, beside, other = spec.world(), spec.world(), spec.world "stairs"
    for _, world in ipairs { alone, beside, other } do
      world:character({ "humanoid" }):set_input { forward = 1, jump = true }
    end
    alone:step(60)
    for _ = 1, 60 do
      beside:step()
      other:step(2)
    end
    assert.equal(alone:hash(), beside:hash())
  end)

  it("is collected once nothing refers to it, and not while a character does", function()
    local seen = setmetatable({}, { __mode = "v" })
    local function make()
      local world = spec.world()
      seen[#seen + 1] = world
      return world:character { "humanoid", input_map = "default" }
    end
    local kept = make()
    make()
    collectgarbage()
    collectgarbage()
    assert.is_nil(seen[2])
    kept.world:step(10)
    assert.is_true(kept.grounded)
  end)

  it("makes no garbage on a steady tick", function()
    local hero, world = spec.character { "humanoid" }
    world:camera { character = hero }
    hero:set_input { forward = 0.3, horizontal = 0.2, sprint = true }
    world:step(120)
    assert.equal(0, spec.garbage(world, 100))
  end)
end)

describe("a mistake in a call", function()
  local world, hero, box

  before_each(function()
    hero, world = spec.character { "humanoid" }
    box = world:box { center = { 9, 0, 0 } }
  end)

  local NAN = 0 / 0
  local mistakes = {
    ["'tickrate' in gait.world; did you mean 'tick_rate'?"] = function()
      gait.world { tickrate = 30 }
    end,
    ["'tick_rate' in gait.world must be a finite number from 1 to 10000, not 0"] = function()
      gait.world { tick_rate = 0 }
    end,
    ["the scripts folder 'no/such' is not there"] = function()
      gait.world { scripts = { "no/such" } }
    end,
    ["'centre' in box; did you mean 'center'?"] = function() world:box { centre = { 0, 0, 0 } } end,
    ["'size' in box must be above 0"] = function() world:box { size = { 1, 0, 1 } } end,
    ["'center' in sphere must be a vector"] = function() world:sphere { center = { 0, NAN, 0 } } end,
    ["triangles[1] must be three vertex numbers from 1 to 1"] = function()
      world:mesh { vertices = { { 0, 0, 0 } }, triangles = { { 1, 2, 3 } } }
    end,
    ["nothing.obj"] = function() world:mesh { file = "nothing.obj" } end,
    ["only a body made with moving = true"] = function() box.velocity = { 1, 0, 0 } end,
    ["'movment' in character; did you mean 'movement'?"] = function()
      world:character { movment = "rpg" }
    end,
    ["there is no movement/adventur.lua; did you mean 'adventure'?"] = function()
      world:character { movement = "adventur" }
    end,
    ["'hieght' in jump; did you mean 'height'?"] = function()
      world:character { abilities = { { "jump", hieght = 2 } } }
    end,
    ["'jump' is listed twice"] = function() world:character { abilities = { "jump", "jump" } } end,
    ["'radius' in motor must be a finite number from 0.01 to 50, not -1"] = function()
      world:character { radius = -1 }
    end,
    ["up must not be zero"] = function() hero.up = { 0, 0, 0 } end,
    ["'speed' in motor must be"] = function() hero.motor.speed = "fast" end,
    ["unknown action 'foward'; did you mean 'forward'?"] = function()
      hero:set_input { horizontal = 1, foward = 1 }
    end,
    ["forward must be a finite number, not NaN"] = function() hero:set_input { forward = NAN } end,
    ["the position must be finite"] = function() hero:teleport { math.huge, 0, 0 } end,
    ["unknown character field 'postion'; did you mean 'position'?"] = function()
      print(hero.postion)
    end,
    ["a character's 'grounded' cannot be set"] = function() hero.grounded = false end,
    ["with a colon"] = function() hero.teleport { 0, 0, 0 } end,
    ["the direction must not be zero"] = function() world:raycast({ 0, 1, 0 }, { 0, 0, 0 }, 1) end,
    ["unknown option 'trigger'; did you mean 'triggers'?"] = function()
      world:raycast({ 0, 1, 0 }, { 0, 1, 0 }, 1, { trigger = true })
    end,
    ["the number of ticks must be a whole number, not 1.5"] = function() world:step(1.5) end,
  }

  for expected, mistake in pairs(mistakes) do
    it(("says “%s” with its line, and changes nothing"):format(expected), function()
      local before, where = world:hash(), debug.getinfo(mistake, "S")
      local done, message = pcall(mistake)
      assert.is_false(done)
      assert.matches(expected, message, 1, true)
      local line = tonumber(message:match "world_spec%.lua:(%d+): ")
      assert.is_true(line >= where.linedefined and line <= where.lastlinedefined, message)
      assert.equal(before, world:hash())
    end)
  end
end)

describe("a removed object", function()
  it("is an error to use, and never comes to mean another", function()
    local hero, world = spec.character { "humanoid" }
    local box, camera, jump = world:box {}, world:camera {}, hero:ability "jump"
    hero:remove()
    box:remove()
    world:character {}
    world:box {}
    world:step()
    assert.is_true(hero.removed and box.removed and camera.removed)
    assert.error_matches(function() return hero.position end, "this character has been removed")
    assert.error_matches(function() hero:start "jump" end, "this character has been removed")
    assert.error_matches(function() jump.height = 2 end, "this character has been removed")
    assert.error_matches(function() box:remove() end, "this body has been removed")
    assert.error_matches(function() return camera.yaw end, "this camera has been removed")
  end)

  it("stays until the end of the phase in which a callback removes it", function()
    local seen = {}
    local vanish = gait.ability {
      name = "vanish",
      update = function(_, character)
        character:remove()
        character:remove()
        seen.removed, seen.spawned = character.removed, character.world:character { name = "ghost" }
      end,
    }
    local world = spec.world()
    local hero = world:character { abilities = { vanish } }
    world:step()
    assert.is_false(seen.removed)
    assert.is_true(hero.removed)
    assert.same({ seen.spawned }, world:characters())
  end)
end)

describe("among many of a name, world:find", function()
  it("gives the oldest, through any removals and restores", function()
    local world, snapshots = gait.world {}, {}
    math.randomseed(1)
    for _ = 1, 600 do
      local bodies, roll = world:bodies(), math.random(10)
      if roll <= 5 then
        world:box { name = "crate" .. math.random(3) }
      elseif roll <= 8 and bodies[1] then
        bodies[math.random(#bodies)]:remove()
      elseif roll == 9 and snapshots[1] then
        world:restore(snapshots[math.random(#snapshots)])
      else
        table.insert(snapshots, world:snapshot())
      end
      local oldest = {}
      for _, body in ipairs(world:bodies()) do
        oldest[body.name] = oldest[body.name] or body
      end
      for index = 1, 3 do
        assert.equal(oldest["crate" .. index], world:find("crate" .. index))
      end
    end
  end)
end)
