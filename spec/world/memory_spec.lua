-- What a world no longer uses comes back. These count what is held.
local core = require "gait.core"
local fails = require "spec.fails"
local gait = require "gait"
local shell = require "spec.shell"
local spec = require "gait.spec"
local tuning = require "gait.tuning"

local RECENT_SNAPSHOTS = 64

local function lua_kilobytes()
  collectgarbage()
  collectgarbage()
  return collectgarbage "count"
end

--- The bytes of Lua's heap that each of `count` rounds adds, after as many to warm up.
local function growth(count, round)
  for index = 1, count do
    round(index)
  end
  local before = lua_kilobytes()
  for index = count + 1, 2 * count do
    round(index)
  end
  return (lua_kilobytes() - before) * 1024 / count
end

local function count_held(world, hashes)
  local count = 0
  for _, hash in ipairs(hashes) do
    count = count + (core.has_mesh(world, hash) and 1 or 0)
  end
  return count
end

local function count_of(set)
  local count = 0
  for _ in pairs(set) do
    count = count + 1
  end
  return count
end

local function slab(index) return shell.obj_of { { -20, -1 - index, -20, 20, 0, 20 } } end

local function tile_of_lists(index)
  return { vertices = { { 0, 0, 0 }, { 0, 0, 1 }, { index, 0, 0 } }, triangles = { { 1, 2, 3 } } }
end

describe("a streamed world", function()
  local folder
  before_each(function() folder = spec.folder() end)
  after_each(function() folder:remove() end)

  local function tile_of_file(index) return { file = folder:write(index .. ".obj", slab(index)) } end

  --- Gives a function that puts a new tile in place of the last, and the hashes of all of them.
  local function streamer(world, tile)
    local hashes, last = {}, nil
    return function()
      if last then last:remove() end
      last = world:mesh(tile(#hashes + 1))
      hashes[#hashes + 1] = core.mesh_of(last)
      return last
    end,
      hashes
  end

  for name, tile in pairs { lists = tile_of_lists, files = tile_of_file } do
    it("holds only the mesh that is in use, with tiles from " .. name, function()
      local world = gait.world {}
      local next_tile, hashes = streamer(world, tile)
      for _ = 1, 50 do
        next_tile()
        assert.equal(1, count_held(world, hashes))
      end
    end)

    it("holds those of its recent snapshots too, with tiles from " .. name, function()
      local world, snapshots = gait.world {}, {}
      local next_tile, hashes = streamer(world, tile)
      for index = 1, 200 do
        next_tile()
        snapshots[index] = world:snapshot()
      end
      assert.equal(RECENT_SNAPSHOTS, count_held(world, hashes))
      world:restore(snapshots[201 - RECENT_SNAPSHOTS])
    end)
  end

  it("lets go in the middle of a long step", function()
    local world, max_meshes, max_archetypes = gait.world {}, 0, 0
    local next_tile, hashes = streamer(world, tile_of_lists)
    local function update()
      next_tile()
      world:character({ speed = #hashes }):remove()
      max_meshes = math.max(max_meshes, count_held(world, hashes))
      max_archetypes = math.max(max_archetypes, #core.archetypes(world))
    end
    world:character { abilities = { gait.ability { name = "streamer", update = update } } }
    world:step(400)
    assert.equal(2, max_meshes)
    assert.is_true(max_archetypes < 100, max_archetypes)
  end)

  it("lets go of the models that it keeps for drawing", function()
    local world, models = gait.world { keep_models = true }, {}
    local next_tile = streamer(world, tile_of_file)
    for index = 1, 50 do
      models[index] = next_tile().model
    end
    for index, model in ipairs(models) do
      assert.equal(index == 50, (pcall(core.describe_model, model)), index)
    end
  end)

  describe("for a snapshot whose mesh it has let go", function()
    local function world_and_old_snapshot(tile)
      local world = gait.world {}
      local next_tile, hashes = streamer(world, tile)
      local first, old, hash = next_tile(), world:snapshot(), world:hash()
      for _ = 1, RECENT_SNAPSHOTS do
        next_tile()
        world:snapshot()
      end
      assert.is_false(core.has_mesh(world, hashes[1]))
      return world, old, hash, first
    end

    it("loads that again from its file", function()
      local world, old, hash, first = world_and_old_snapshot(tile_of_file)
      world:restore(old)
      assert.equal(hash, world:hash())
      assert.equal(first, world:raycast({ 0, -9, 0 }, { 0, 1, 0 }, 7.5).body)
    end)

    it("refuses it whole, and names a file that has changed or gone", function()
      local world, old = world_and_old_snapshot(tile_of_file)
      local hash, path = world:hash(), folder:write("1.obj", slab(0.5))
      for _ = 1, 2 do
        fails(function() world:restore(old) end, "lacks the mesh .*/1.obj, and that file does not")
        assert.equal(hash, world:hash())
        os.remove(path)
      end
    end)

    it("refuses it whole if that came from no file", function()
      local world, old = world_and_old_snapshot(tile_of_lists)
      local hash = world:hash()
      fails(function() world:restore(old) end, "lacks the mesh %x+$")
      assert.equal(hash, world:hash())
    end)
  end)

  it("holds one mesh of a level that is exported a hundred times", function()
    local world, hashes = gait.load(folder:write("level.obj", slab(0)), { keep_models = true }), {}
    local bytes = growth(50, function(index)
      folder:write("level.obj", slab(index) .. ("\n"):rep(index))
      assert(world:reload())
      hashes[index] = core.mesh_of(world:bodies()[1])
    end)
    assert.equal(1, count_held(world, hashes))
    assert.is_true(bytes < 400, bytes)
  end)
end)

describe("a world stays as large as it was", function()
  it("as characters come and go with new descriptions, names and observers", function()
    local world, handles = spec.world(), setmetatable({}, { __mode = "k" })
    for index = 1, 600 do
      local character = world:character {
        name = "walker" .. index,
        speed = index,
        abilities = { { "jump", height = index / 100 } },
        items = { { name = "item" .. index } },
      }
      handles[character], handles[character:ability "jump"] = true, true
      handles[world:camera { character = character }] = true
      character:on("grounded", function() return character end)
      world:step()
      character:remove()
    end
    lua_kilobytes()
    assert.equal(0, count_of(handles))
    assert.is_true(#core.archetypes(world) < 100)
  end)

  it("as characters come and go with rigs of new sizes", function()
    local world, rigs = spec.world(), setmetatable({}, { __mode = "k" })
    for index = 1, 20 do
      local character = world:character { rig = { "horse", scale = 1 + index / 100 } }
      rigs[core.archetype(character).animation.rig] = true
      character:remove()
    end
    for speed = 1, 100 do
      world:character({ speed = speed }):remove()
    end
    lua_kilobytes()
    assert.is_true(count_of(rigs) <= 8, count_of(rigs))
  end)

  it("as new inline definitions are given, but keeps those that are in use", function()
    local folder <close> = spec.folder()
    folder:write(
      "characters/guard.lua",
      [[local gait = require "gait"
      return gait.character { abilities = { gait.ability { name = "watch" } } }]]
    )
    local world, definitions =
      gait.world { scripts = { folder.path } }, setmetatable({}, { __mode = "k" })
    local function new_ability()
      local definition = gait.ability { name = "passing", update = function() end }
      definitions[definition] = true
      return definition
    end
    world:character({ "guard" }):remove()
    local steady = world:character { abilities = { gait.ability { name = "steady" } } }
    steady:set_movement(gait.movement { name = "chosen" })
    local changing = world:character { abilities = { new_ability() } }
    local old, recent = world:snapshot(), nil
    for index = 1, 1500 do
      world:character({ gait.character { abilities = { new_ability() } } }):remove()
      changing:set_abilities { new_ability() }
      changing:ability "passing"
      recent = index == 1200 and world:snapshot() or recent
    end
    lua_kilobytes()
    assert.is_true(count_of(definitions) < 1500, count_of(definitions))
    fails(function() world:restore(old) end, "no longer has, the inline ability 'passing'")
    world:restore(recent)
    local guard = world:character { "guard" }
    world:step()
    assert.is_true(guard:active "watch" and steady:active "steady")
    assert.equal("chosen", steady.movement.name)
  end)

  it("through reloads, whether or not they fail", function()
    local folder <close> = spec.folder()
    local path = folder:write(
      "scene.lua",
      [[local gait = require "gait"
      return gait.scene { setup = function(world)
        world:on("grounded", function() end)
        world:character { abilities = { require "edited", gait.ability { name = "own" } } }
      end }]]
    )
    local EDITED = "return require('gait').ability { name = 'edited', state = { count = %d } }"
    folder:write("edited.lua", EDITED:format(0))
    local world = gait.load(path)
    local bytes = growth(150, function(index)
      folder:write("edited.lua", index % 3 == 1 and "(" or EDITED:format(index))
      assert.equal(index % 3 ~= 1, (world:reload()))
      world:step()
    end)
    assert.is_true(bytes < 100, bytes)
    assert.equal(1, #core.archetypes(world))
  end)

  it("through edits of its tuning", function()
    local hero, world = spec.character { abilities = { "jump" } }
    local bytes = growth(
      500,
      function(index) tuning.set(hero:ability "jump", "height", index / 1000) end
    )
    assert.is_true(bytes < 20, bytes)
    assert.equal(1, #core.archetypes(world))
  end)
end)
