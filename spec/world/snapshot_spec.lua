local fails = require "spec.fails"
local gait = require "gait"
local spec = require "gait.spec"

local diary = gait.ability {
  name = "diary",
  concurrent = true,
  state = { pages = {}, latest = false, friend = false, note = "" },
  update = function(self, character)
    if character.world.tick % 20 ~= 0 then return end
    self.latest = { at = character.position, ground = character.ground_body }
    table.insert(self.pages, self.latest)
  end,
}

local function busy_world(options)
  local world = spec.world(options)
  world:box {
    center = { 0, 0.1, -3 },
    size = { 4, 0.2, 4 },
    moving = true,
    angular_velocity = { 0, 40, 0 },
  }
  world:box { center = { 0, 1, -6 }, size = { 9, 2, 2 }, trigger = true, layer = "fog" }
  local hero =
    world:character { "humanoid", name = "hero", input_map = "default", add_abilities = { diary } }
  world:camera { character = hero }
  world:character { position = { 0, 0, 2 } }
  return world, hero
end

--- It has enough characters for the motor to be shared between two threads.
local function crowded_world(threads)
  local world = busy_world { threads = threads }
  for index = 1, 600 do
    local position = { index % 20 - 10, 0, index // 20 + 3 }
    world:character({ position = position, yaw = index * 37 }):set_input { forward = 1 }
  end
  return world
end

local function play(world)
  world:feed("key:w", 1)
  world:feed("mouse:x", 35)
  world:step(20)
  world:feed("key:space", 1)
  world:step(25)
  return world:hash()
end

describe("a snapshot", function()
  it("keeps a camera's picture, also once the camera has been removed", function()
    local world, other = spec.world(), spec.world()
    local camera = world:camera { character = world:character { name = "hero" } }
    world:step(5)
    other:restore(world:snapshot())
    assert.equal(camera.position, other:find("hero").camera.position)
    camera:remove()
    local without = world:snapshot()
    other:restore(without)
    assert.equal(without, other:snapshot())
  end)

  it("lets a character leave a trigger that had just been removed", function()
    local world = spec.world()
    local fog =
      world:box { center = { 0, 1, 0 }, size = { 4, 4, 4 }, trigger = true, layer = "fog" }
    local hero = world:character {}
    world:step(1)
    fog:remove()
    world:restore(world:snapshot())
    assert.is_true(hero:inside "fog")
    world:step(1)
    assert.is_false(hero:inside "fog")
  end)

  it("replays to the same hash, on any number of threads, in this world or a new one", function()
    local world = crowded_world(1)
    world:feed("key:d", 1)
    world:step(10)
    world:feed("mouse:y", 12)
    local start, hash = world:snapshot(), world:hash()
    local expected = play(world)
    assert.not_equal(hash, expected)
    for _, target in ipairs { world, crowded_world(2) } do
      target:restore(start)
      assert.equal(start, target:snapshot())
      assert.equal(expected, play(target))
    end
  end)

  it("fills an empty world that has numbered its layers and actions otherwise", function()
    local world = spec.world()
    world:box { center = { 0, 1, -2 }, size = { 4, 2, 1 }, layer = "glass" }
    world:character({ "humanoid", solid_layers = { except = "glass" } }):set_input { forward = 1 }
    local other = gait.world {}
    other:box { layer = "lava" }
    other:character { abilities = { { "jump", action = "hop" } } }
    other:restore(world:snapshot())
    world:step(60)
    other:step(60)
    assert.equal(world:hash(), other:hash())
    assert.is_true(other:characters()[1].position.z < -3)
  end)

  it("holds scripts' state, with its handles, nils and shared tables", function()
    local world, hero = busy_world()
    local self = hero:ability "diary"
    world:step(20)
    self.friend, self.note = world:characters()[2], nil
    local start = world:snapshot()
    world:step(20)
    self.friend, self.note = false, "later"
    world:restore(start)
    assert.equal(1, #self.pages)
    assert.equal(self.pages[1], self.latest)
    assert.equal(world:bodies()[1], self.latest.ground)
    assert.equal(world:characters()[2], self.friend)
    assert.is_nil(self.note)
  end)

  it("brings back what was removed, and takes away what was made since", function()
    local hero, world = spec.character { "humanoid" }
    local crate = world:box { center = { 5, 0, 0 }, color = { 1, 0, 0 } }
    local start = world:snapshot()
    hero:remove()
    crate:remove()
    local stranger, rock = world:character {}, world:sphere {}
    world:restore(start)
    world:character {}
    world:sphere {}
    assert.is_true(hero:start "jump")
    assert.equal(gait.vec(1, 0, 0), crate.color)
    assert.is_true(stranger.removed and rock.removed)
  end)

  it("does not turn a handle into the different character that once had its number", function()
    local world = gait.world {}
    local empty = world:snapshot()
    world:character { name = "cat" }
    local with_cat = world:snapshot()
    world:restore(empty)
    local dog = world:character { name = "dog" }
    world:restore(with_cat)
    assert.is_true(dog.removed)
    assert.equal("cat", world:characters()[1].name)
  end)

  it("sends no event and calls no script when it is restored", function()
    local hero, world = spec.character { "humanoid" }
    spec.hold(hero, { jump = true }, 0.2)
    local mid_jump = world:snapshot()
    spec.wait(hero, 2)
    local log = spec.events(hero, "ability_active")
    world:restore(mid_jump)
    assert.is_true(hero:active "jump")
    assert.same({}, log)
  end)

  it("is refused whole if any byte is wrong or missing", function()
    local _, world = spec.character { "humanoid" }
    local good = world:snapshot()
    world:step(5)
    local before = world:hash()
    for at = 1, #good, 97 do
      local flipped = good:sub(1, at - 1) .. string.char(good:byte(at) ~ 1) .. good:sub(at + 1)
      fails(function() world:restore(flipped) end, "restore: .*snapshot")
      fails(function() world:restore(good:sub(1, at - 1)) end, "restore: .*snapshot")
    end
    assert.equal(before, world:hash())
  end)

  it("is refused by name where a script or mesh is missing", function()
    local world, other = gait.world {}, spec.world()
    local before = other:hash()
    local writer = world:character { abilities = { diary } }
    fails(function() other:restore(world:snapshot()) end, "inline ability 'diary'")
    writer:remove()
    local folder = spec.folder { ["slab.obj"] = "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n" }
    finally(folder.remove)
    world:mesh { file = folder.path .. "/slab.obj" }
    folder:write("slab.obj", "v 0 0 0\nv 2 0 0\nv 0 0 1\nf 1 2 3\n")
    fails(function() other:restore(world:snapshot()) end, "lacks the mesh .*slab.obj")
    assert.equal(before, other:hash())
  end)

  it("hashes a model by what is in it, whatever its file is called", function()
    local slab, hashes = "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n", {}
    local folder <close> = spec.folder()
    for index, name in ipairs { "slab.obj", "Dalle é.OBJ" } do
      local world = gait.world {}
      world:mesh { file = folder:write(name, slab) }
      hashes[index] = world:hash()
    end
    assert.equal(hashes[1], hashes[2])
  end)

  it("names the state that is not plain data", function()
    local hero, world = spec.character { abilities = { diary } }
    hero:ability("diary").pages = { print }
    fails(
      function() world:snapshot() end,
      "snapshot_spec.lua:8: the state 'pages' of diary cannot be saved: .*a function"
    )
  end)
end)

describe("shared state that no ability declares any more", function()
  it("is saved where play has changed it, and is otherwise gone", function()
    local sharer = gait.ability { name = "sharer", shared = { count = 0 } }
    local world = gait.world {}
    local changed, read =
      world:character { abilities = { sharer } }, world:character { abilities = { sharer } }
    changed.shared.count = read.shared.count + 4
    changed:set_abilities {}
    read:set_abilities {}
    local hash = world:hash()
    world:restore(world:snapshot())
    assert.equal(hash, world:hash())
    fails(function() return read.shared end, "none of its abilities declares shared state")
    changed:set_abilities { sharer }
    assert.equal(4, changed.shared.count)
  end)
end)
