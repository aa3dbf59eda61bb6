-- Capsules, cylinders, hulls and height fields in snapshots, recordings and reloads.
local data = require "gait.base.data"
local gait = require "gait"
local recording = require "gait.time.recording"
local samples = require "spec.shapes.samples"
local shell = require "spec.shell"
local spec = require "gait.spec"

local top = samples.top

local function flat_png(grey) return samples.png { { grey, grey }, { grey, grey } } end

local function forget_unused_meshes(world)
  for _ = 1, 70 do
    world:snapshot()
  end
end

for _, shape in ipairs { "capsule", "cylinder", "hull", "heightfield" } do
  describe("a moving " .. shape, function()
    it("plays the same after a restore, which brings it back with its handle", function()
      local world = gait.world {}
      local keys = { velocity = { 0.3, 0.2, 0 }, angular_velocity = { 0, 20, 0 } }
      local body = world[shape](world, data.merge(samples.unit(shape), keys))
      local hero = world:character { position = { 0.1, 1.1, 0 } }
      world:step(20)
      local saved = world:snapshot()
      world:step(30)
      local hash = world:hash()
      body:remove()
      world:step(5)
      world:restore(saved)
      world:step(30)
      assert.same({ hash, shape }, { world:hash(), body.shape })
      assert.equal(body, hero.ground_body)
    end)
  end)
end

describe("a snapshot", function()
  local function field(side, middle)
    local world = gait.world {}
    local heights = samples.heights(side, side, function(x, z) return x * z % 7 end)
    heights[#heights // 2] = middle
    world:heightfield { heights = heights, columns = side, moving = true }
    return world
  end

  it("is no larger for a large height field, and a hash tells one sample from another", function()
    assert.equal(#field(3, 1):snapshot(), #field(200, 1):snapshot())
    assert.equal(field(20, 1):hash(), field(20, 1):hash())
    assert.not_equal(field(20, 1):hash(), field(20, 2):hash())
    assert.not_equal(field(20, 1):hash(), field(20, false):hash())
  end)

  it("is refused whole by a world that lacks its heights", function()
    local other = field(20, 2)
    local before = other:hash()
    assert.error_matches(function() other:restore(field(20, 1):snapshot()) end, "lacks the mesh")
    assert.equal(before, other:hash())
  end)

  it("brings a hull and a height field into another world from their files", function()
    local folder <close> = spec.folder {}
    local world, other = gait.world {}, gait.world {}
    local rock =
      folder:write("rock.obj", shell.obj_of { { 5, 0, 0, 6, 1, 1 }, { 8, 0, 0, 9, 1, 1 } })
    world:hull { file = rock, scale = 2 }
    world:heightfield { file = folder:write("a.png", flat_png(65535)), spacing = 3, height_scale = 7 }
    local saved = world:snapshot()
    other:restore(saved)
    assert.equal(world:hash(), other:hash())
    assert.near(2, top(other, 14, 1), 1e-4)
    assert.near(7, top(other, 2.5, 2.5), 1e-4)
    folder:write("a.png", flat_png(1))
    assert.error_matches(
      function() gait.world({}):restore(saved) end,
      "a.png, and that file does not"
    )
  end)

  it("keeps many hulls that were removed one at a time, until it is old", function()
    local world, bodies = gait.world {}, {}
    for index = 1, 200 do
      bodies[index] =
        world:hull { points = samples.corners(1, index, 1), position = { 2 * index, 0, 0 } }
    end
    local saved, hash = world:snapshot(), world:hash()
    for _ = 1, 2 do
      for _, body in ipairs(bodies) do
        body:remove()
      end
      world:restore(saved)
      assert.equal(hash, world:hash())
    end
    bodies[77]:remove()
    forget_unused_meshes(world)
    assert.error_matches(function() world:restore(saved) end, "lacks the mesh")
    assert.near(39, top(world, 156, 0), 1e-4)
  end)
end)

local SCENE = [[
return require("gait").scene {
  setup = function(world)
    world:heightfield { name = "land", file = "../land.png", spacing = 20, position = { -10, 0, -10 } }
    world:hull { name = "rock", file = "../rock.obj" }
    world:cylinder { name = "post", center = { -5, 0, 0 }, height = HEIGHT }
    world:hull { name = "spike", points = { { 0, 0, 7 }, { 1, 0, 7 }, { 0, 0, 8 }, { 0, HEIGHT, 7 } } }
    world:heightfield { heights = { { 0, 0 }, { 0, HEIGHT } }, position = { 30, 0, 0 } }
    world:character { name = "hero", position = { 0, 0.01, 0 }, input_map = "default" }
  end,
}]]

local function project()
  local folder = spec.folder {
    ["scenes/main.lua"] = SCENE:gsub("HEIGHT", "4"),
    ["land.png"] = flat_png(0),
    ["rock.obj"] = shell.obj_of { { 4, 0, 0, 5, 2, 1 } },
  }
  return folder, gait.load(folder.path .. "/scenes/main.lua")
end

describe("a reload", function()
  local function reloaded(world)
    shell.wait_for("the reload", function() return world:reload() end)
  end

  it("takes up a saved height map, and lifts a character out of it", function()
    local folder <close>, world = project()
    local rock = world:find "rock"
    world:step(5)
    folder:write("land.png", flat_png(65535))
    reloaded(world)
    world:step(60)
    assert.is_at(world.player, { 0, 1, 0 })
    assert.equal(rock, world:find "rock")
  end)

  it("takes up a hull's file, and the sizes and lists in a scene", function()
    local folder <close>, world = project()
    local land = world:find "land"
    folder:write("rock.obj", shell.obj_of { { 4, 0, 0, 5, 3.5, 1 } })
    folder:write("scenes/main.lua", (SCENE:gsub("HEIGHT", "6.0")))
    reloaded(world)
    assert.near(3.5, top(world, 4.5, 0.5), 1e-4)
    assert.same({ 6, 6 }, { world:find("post").height, world:find("spike").height })
    assert.same({ 5, true }, { #world:bodies(), land == world:find "land" })
  end)

  it("keeps the old ground while a height map is broken, and says why", function()
    local folder <close>, world = project()
    folder:write("land.png", flat_png(65535):sub(1, 50))
    local done, message = world:reload()
    assert.is_false(done)
    assert.matches("main.lua:3: .*land.png: the PNG is damaged", message)
    assert.near(0, top(world, 1, 1), 1e-4)
    folder:write("land.png", flat_png(13107))
    reloaded(world)
    assert.near(0.2, top(world, 1, 1), 1e-4)
  end)
end)

describe("a recording", function()
  local function record(world, path)
    local recorder = assert(recording.start(world, path))
    world:feed("key:w", 1)
    for _ = 1, 20 do
      world:step()
      recorder:record()
    end
    assert(recorder:close())
  end

  local function play(path, options)
    local playback <close> = recording.open(path, options)
    local world = playback:load()
    while playback:advance(world) do
    end
    return world, table.concat(playback:notes(), "\n")
  end

  it("holds the hulls and height fields that play has made from lists", function()
    local folder <close>, world = project()
    world:hull { points = samples.corners(3, 0.2, 3), position = { 0, 0.1, -2 } }
    world:heightfield {
      heights = { { 1, 2, false }, { 3, 4, 5 } },
      spacing = 0.7,
      position = { 50, 0, 0 },
    }
    record(world, folder.path .. "/run.gaitplay")
    local again, notes = play(folder.path .. "/run.gaitplay")
    assert.same({ world:hash(), "" }, { again:hash(), notes })
  end)

  it(
    "names a height map that has changed, and plays in the current shapes when unchecked",
    function()
      local folder <close>, world = project()
      world:step(5)
      local path = folder.path .. "/run.gaitplay"
      record(world, path)
      folder:write("land.png", samples.png { { 0, 0 }, { 0, 9 } })
      assert.error_matches(function() play(path) end, "land.png has changed")
      folder:write("scenes/main.lua", (SCENE:gsub("HEIGHT", "6.0")))
      local today = play(path, { unchecked = true })
      assert.same({ 25, 5, 6 }, { today.tick, #today:bodies(), today:find("spike").height })
      assert.near(9 / 65535, today:find("land").height, 1e-7)
    end
  )
end)
