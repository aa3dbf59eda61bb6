local data = require "gait.base.data"
local gait = require "gait"
local samples = require "spec.shapes.samples"
local shell = require "spec.shell"
local spec = require "gait.spec"

local top, vec = samples.top, gait.vec
local CUBE = samples.corners(2, 2, 2)

describe("a capsule", function()
  it("stands upright, and its height includes its caps", function()
    local world = gait.world {}
    local body = world:capsule { center = { 0, 5, 0 }, radius = 0.5, height = 3 }
    assert.same(
      { "capsule", 0.5, 3, vec(1, 3, 1) },
      { body.shape, body.radius, body.height, body.size }
    )
    assert.near(6.5, top(world, 0, 0), 1e-4)
    assert.near(6.4, top(world, 0.3, 0), 1e-4)
  end)

  it("lies down when it is given a rotation", function()
    local world = gait.world {}
    world:capsule { height = 6, rotation = gait.quat({ 0, 0, 1 }, 90) }
    assert.near(0.5, top(world, 2.4, 0), 1e-4)
    assert.is_nil(top(world, 3.1, 0))
  end)
end)

describe("a cylinder", function()
  it("has flat ends and a round side", function()
    local world = gait.world {}
    local body = world:cylinder { radius = 2, height = 0.5 }
    assert.same({ "cylinder", vec(4, 0.5, 4) }, { body.shape, body.size })
    assert.near(0.25, top(world, 1.4, 1.4), 1e-4)
    assert.is_nil(top(world, 1.45, 1.45))
  end)
end)

describe("a hull", function()
  it("wraps its points, and is filled", function()
    local world = gait.world {}
    local points =
      { { 0, 0.1, 0 }, { 0, 2, 0 }, { 2, 0, 2 }, { 2, 0, -2 }, { -2, 0, 2 }, vec(-2, 0, -2) }
    local body = world:hull { points = points, position = { 0, 1, 0 }, scale = 2 }
    assert.same({ "hull", vec(8, 4, 8), 6 }, { body.shape, body.size, body.triangle_count })
    assert.near(4, top(world, 1, 0), 1e-4)
    assert.equal(body, world:overlap_sphere({ 0, 2, 0 }, 0.1)[1].body)
  end)

  it("wraps a model file, which is what a host draws", function()
    local folder <close> = spec.folder {}
    local file =
      folder:write("posts.obj", shell.obj_of { { 0, 0, 0, 1, 2, 1 }, { 4, 0, 0, 5, 2, 1 } })
    local world = gait.world {}
    local body = world:hull { file = file, scale = 2 }
    assert.near(4, top(world, 5, 1), 1e-4)
    assert.is_not_nil(body.model)
    body:remove()
    world:mesh { file = file, scale = 2 }
    assert.is_nil(top(world, 5, 1))
  end)
end)

describe("a height field", function()
  it("has rows that run along +X, one after another along +Z", function()
    for _, keys in ipairs {
      { heights = { 0, 1, 2, 10, 11, 12 }, columns = 3 },
      { heights = { { 0, 1, 2 }, { 10, 11, 12 } } },
      { heights = { 0, 0.5, 1, 5, 5.5, 6 }, columns = 3, height_scale = 2 },
    } do
      local world = gait.world {}
      local body = world:heightfield(data.merge({ spacing = 2, position = { 10, 1, 20 } }, keys))
      assert.same({ "heightfield", 3, 2, 2 }, { body.shape, body.columns, body.rows, body.spacing })
      assert.near(1 + 1.5 + 2.5, top(world, 13, 20.5), 1e-4)
      assert.is_nil(top(world, 9.9, 20.5))
    end
  end)

  it("has a hole where a height is false", function()
    local world = gait.world {}
    local heights = samples.heights(5, 5, function(x, z) return not (x == 2 and z == 2) and 1 end)
    world:heightfield { heights = heights, columns = 5 }
    assert.is_nil(top(world, 2.3, 1.8))
    assert.near(1, top(world, 3.1, 2), 1e-5)
  end)

  it("takes a 16-bit PNG, with its top row first", function()
    local folder <close> = spec.folder {}
    local file = folder:write("é hill.PNG", samples.png { { 0, 1, 65535 }, { 13107, 0, 0 } })
    local world = gait.world {}
    local body = world:heightfield { file = file, spacing = 2, height_scale = 50 }
    assert.same({ vec(4, 50, 2) }, { body.size, body.model })
    assert.near(50 / 65535, top(world, 2, 0), 1e-4)
    assert.near(50, top(world, 4, 0), 1e-4)
    assert.near(10, top(world, 0, 2), 1e-4)
    assert.equal(vec(2, 1, 1), world:heightfield({ file = file }).size)
  end)

  it("has a hole where a PNG is transparent", function()
    local folder <close> = spec.folder {}
    local rows = { { 9, 0, 9, 65535, 9, 65535 }, { 9, 65535, 9, 65535, 9, 40000 } }
    local world = gait.world {}
    world:heightfield { file = folder:write("cave.png", samples.png(rows, { channels = 2 })) }
    assert.is_nil(top(world, 0.4, 0.5))
    assert.is_not_nil(top(world, 1.6, 0.5))
  end)
end)

describe("a bad shape", function()
  local function refused(shape, keys, cause)
    local world = gait.world {}
    local before = world:hash()
    keys.layer = "unused"
    local done, message = pcall(function() world[shape](world, keys) end)
    assert.is_false(done)
    assert.matches("^[^:]*bodies_spec.lua:%d+: ", message)
    assert.matches(cause, message)
    assert.same({ before, 0 }, { world:hash(), #world:bodies() })
  end

  local many = {}
  for index = 1, 100001 do
    many[index] = CUBE[index % 8 + 1]
  end

  for name, case in pairs {
    ["a flat hull"] = { "hull", { points = samples.corners(2, 0, 2) }, "flat" },
    ["a hull along a line"] = { "hull", { points = samples.corners(2, 0, 0) }, "flat" },
    ["a hull of three points"] = { "hull", { points = { table.unpack(CUBE, 1, 3) } }, "points" },
    ["a hull of no points"] = { "hull", { points = {} }, "points" },
    ["a hull of too many points"] = { "hull", { points = many }, "at most 100000 points" },
    ["NaN in a hull"] = {
      "hull",
      { points = { { 0, 0, 0 }, { 0 / 0, 0, 0 } } },
      "points%[2%] must be",
    },
    ["a hull of numbers"] = { "hull", { points = { 0, 0, 0, 1, 1, 1 } }, "points%[1%] must be" },
    ["a hull of nothing"] = { "hull", {}, "either a file, or points" },
    ["a hull of a file and points"] = { "hull", { file = "a.obj", points = CUBE }, "either a file" },
    ["a hull of a missing file"] = { "hull", { file = "gone.obj" }, "gone.obj: " },
    ["a hull with vertices"] = { "hull", { vertices = CUBE }, "unknown key 'vertices' in hull" },
    ["a short last row"] = { "heightfield", { heights = { 0, 0, 0, 0, 0 }, columns = 2 }, "5 .*2" },
    ["ragged rows"] = { "heightfield", { heights = { { 0, 0 }, { 0 } } }, "ragged: heights%[2%]" },
    ["one row"] = { "heightfield", { heights = { 0, 0 }, columns = 2 }, "rows" },
    ["no heights"] = { "heightfield", { heights = {}, columns = 2 }, "rows" },
    ["an empty first row"] = { "heightfield", { heights = { {}, {} } }, "columns" },
    ["no columns"] = { "heightfield", { heights = { 0, 0, 0, 0 } }, "needs 'columns'" },
    ["too many columns"] = { "heightfield", { heights = many, columns = 9000 }, "at most 8193" },
    ["a height of NaN"] = {
      "heightfield",
      { heights = { 0, 0, 0 / 0, 0 }, columns = 2 },
      "heights%[3%] must be a finite number, or false for a hole",
    },
    ["a height of text"] = {
      "heightfield",
      { heights = { { 0, 0 }, { 0, "1" } } },
      "heights%[2%]%[2%]",
    },
    ["only holes"] = { "heightfield", { heights = { { false, 0 }, { 0, false } } }, "hole" },
    ["no spacing"] = {
      "heightfield",
      { heights = { { 0, 0 }, { 0, 0 } }, spacing = 0 },
      "'spacing'",
    },
    ["a centred field"] = {
      "heightfield",
      { file = "a.png", center = { 0, 0, 0 } },
      "first corner",
    },
    ["a missing PNG"] = { "heightfield", { file = "gone.png" }, "gone.png: " },
    ["a squat capsule"] = { "capsule", { radius = 1, height = 1.9 }, "at least 2 " },
    ["a radius of NaN"] = { "capsule", { radius = 0 / 0 }, "'radius' in capsule must be" },
    ["a cylinder of no height"] = { "cylinder", { height = 0 }, "'height' in cylinder must be" },
    ["a misspelt key"] = { "cylinder", { heigth = 1 }, "did you mean 'height'" },
    ["a box with a height"] = { "box", { height = 1 }, "unknown key 'height' in box" },
  } do
    it("is refused, and changes nothing: " .. name, function() refused(table.unpack(case)) end)
  end

  local SQUARE = { { 1, 2 }, { 3, 4 } }
  local whole = samples.png(SQUARE)

  for name, case in pairs {
    ["of 8 bits"] = { samples.png(SQUARE, { bits = 8 }), "it is 8%-bit" },
    ["in colour"] = {
      samples.png({ { 1, 2, 3, 4, 5, 6 }, { 1, 2, 3, 4, 5, 6 } }, { channels = 3 }),
      "it is in colour",
    },
    ["that is huge"] = {
      samples.png(SQUARE, { width = 1 << 30 }),
      "it is 1073741824 by 2 .* at most 8193",
    },
    ["of one row"] = { samples.png { { 1, 2 } }, ".*rows" },
    ["that lacks pixels"] = { samples.png(SQUARE, { width = 9 }), "the PNG is damaged" },
    ["that is empty"] = { "", "the file is empty" },
    ["that is a JPEG"] = { "\xff\xd8\xff\xe0", "it is not a PNG" },
    ["that Git has not fetched"] = {
      "version https://git-lfs.github.com/spec/v1",
      "it is a Git LFS",
    },
  } do
    it("is refused, with its file: a PNG " .. name, function()
      local folder <close> = spec.folder {}
      refused("heightfield", { file = folder:write("map.png", case[1]) }, "map.png: " .. case[2])
    end)
  end

  it("is refused, with its file: a PNG that is cut short anywhere in its contents", function()
    local folder <close> = spec.folder {}
    for length = 8, #whole - #"IEND" - 1 do
      local file = folder:write(length .. ".png", whole:sub(1, length))
      refused("heightfield", { file = file }, "%.png: the PNG is damaged or cut short")
    end
  end)

  it("is refused, with its file: a hull of a flat model", function()
    local folder <close> = spec.folder {}
    local file = folder:write("sheet.obj", "v 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\nf 1 2 3 4\n")
    refused("hull", { file = file }, "sheet.obj: .*flat")
  end)
end)

describe("a box cast", function()
  local DOWN, ONE = { 0, -1, 0 }, { 1, 1, 1 }

  for _, shape in ipairs { "box", "sphere", "capsule", "cylinder", "hull", "heightfield" } do
    it("meets a " .. shape, function()
      local world = gait.world {}
      local body = world[shape](world, samples.unit(shape))
      local hit = world:boxcast({ 0.2, 5, 0 }, ONE, nil, DOWN, 9)
      assert.equal(body, hit.body)
      assert.near(3.5, hit.distance, 1e-3)
      assert.near(1, hit.point.y, 1e-3)
      assert.near(1, hit.normal.y, 1e-3)
      assert.is_nil(world:boxcast({ 0.2, 5, 0 }, ONE, nil, DOWN, 3.4))
      assert.is_nil(world:boxcast({ 1.6, 5, 0 }, ONE, nil, DOWN))
    end)
  end

  it("is turned by its rotation", function()
    local world = spec.world()
    local hit = world:boxcast({ 0, 5, 0 }, ONE, gait.quat({ 0, 0, 1 }, 45), DOWN)
    assert.near(5 - math.sqrt(0.5), hit.distance, 1e-3)
  end)

  it("takes the options of any cast", function()
    local world = gait.world {}
    local floor = world:box { size = { 9, 2, 9 }, center = { 0, -1, 0 }, layer = "floor" }
    local mist = world:cylinder { center = { 0, 5, 0 }, trigger = true }
    local hero, twin = world:character { height = 2 }, world:character { height = 2 }
    local function cast(options) return world:boxcast({ 0.4, 9, 0 }, ONE, nil, DOWN, nil, options) end
    assert.equal(floor, cast().body)
    assert.equal(mist, cast({ triggers = true, characters = true }).body)
    assert.equal(hero, cast({ characters = true, solids = false }).character)
    assert.near(6.5, cast({ characters = true }).distance, 1e-3)
    assert.equal(twin, cast({ characters = true, ignore = hero }).character)
    assert.is_nil(cast { ignore = floor })
    assert.is_nil(cast { layers = { except = "floor" } })
  end)

  it("refuses a size or a rotation that is no good", function()
    local world = gait.world {}
    for _, size in ipairs { { 1, 0, 1 }, { 1, -1, 1 }, { 0 / 0, 1, 1 }, { 1e5, 1, 1 }, 1 } do
      assert.error_matches(function() world:boxcast(ONE, size, nil, DOWN) end, "the size must be")
    end
    assert.error_matches(function() world:boxcast(ONE, ONE, DOWN, 5) end, "the rotation must be")
  end)
end)
