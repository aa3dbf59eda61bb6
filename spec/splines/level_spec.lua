local gait = require "gait"
local json = require "dkjson"
local spec = require "gait.spec"

local GROUND = "o Ground\nv -9 0 -9\nv -9 0 9\nv 9 0 0\nf 1 2 3\n"
local SQUARE = "v 0 1 0\nv 4 1 0\nv 4 1 4\nv 0 1 4\n"

local function level_of(files, name, options)
  local folder <close> = spec.folder(files)
  options = options or {}
  options.file = folder.path .. "/" .. name
  return gait.world():level(options)
end

local function from_obj(name, lines, options)
  return level_of(
    { ["a.obj"] = ("%so %s\n%s%s"):format(GROUND, name, SQUARE, lines) },
    "a.obj",
    options
  )
end

--- The first node is marked, and the others are its children. Each mesh is one triangle's corners.
local function from_gltf(mode, ...)
  local bytes = ("<fffffffff"):pack(0, 0, 0, 3, 0, 0, 3, 0, -4)
  local nodes =
    { { name = "Track-spline-straight=true", mesh = mode and 1, translation = { 0, 5, 0 } }, ... }
  nodes[1].children = nodes[2] and table.move({ 1, 2, 3 }, 1, #nodes - 1, 1, {})
  nodes[#nodes + 1] = { name = "Ground", mesh = 0 }
  local text = json.encode {
    asset = { version = "2.0" },
    nodes = nodes,
    meshes = {
      { primitives = { { attributes = { POSITION = 0 } } } },
      { primitives = { { attributes = { POSITION = 0 }, mode = mode or 4 } } },
    },
    accessors = { { bufferView = 0, componentType = 5126, count = 3, type = "VEC3" } },
    bufferViews = { { buffer = 0, byteLength = #bytes } },
    buffers = { { uri = "a.bin", byteLength = #bytes } },
  }
  return level_of({ ["a.gltf"] = text, ["a.bin"] = bytes }, "a.gltf").splines.track
end

describe("a level's spline", function()
  it("joins edges in any order, the way that the first one runs, where the level is put", function()
    local level = from_obj(
      "Rail-spline-straight=true",
      "l 6 5\nl 6 7\nl 4 5\nl 5 6\n",
      { position = { 0, 0, 1 }, scale = 2 }
    )
    local rail = level.splines.rail
    assert.same({ rail, 24, false }, { level.splines[1], rail.length, rail.closed })
    assert.equal(gait.vec(0, 2, 9), (rail:at(0)))
  end)

  it("is closed if its edges are, or if it is marked so", function()
    assert.is_true(from_obj("Rail-spline", "l -4 -3 -2 -1 -4\r\n").splines.rail.closed)
    assert.is_true(from_obj("Rail-closed=true-SPLINE.001", "l 4 5 6\n").splines.rail.closed)
  end)

  it("is read from each of glTF's kinds of line", function()
    assert.same({ 3, 12, 7 }, { from_gltf(1).length, from_gltf(2).length, from_gltf(3).length })
    assert.equal(gait.vec(0, 5, 0), (from_gltf(3):at(0)))
  end)

  it("takes its children in the natural order of their names", function()
    local function at(name, x) return { name = name, translation = { x, 0, 0 } } end
    local track = from_gltf(nil, at("Point 10", 9), at("point 2", 4), at("Point", 1))
    assert.same({ gait.vec(1, 5, 0), gait.vec(4, 5, 0), gait.vec(9, 5, 0) }, track.points)
    assert.error_matches(function() from_gltf(nil, at("A", 1), at("A", 2)) end, "have no order")
  end)

  it("is refused, by name, unless it is one line", function()
    for cause, lines in pairs {
      ["its edges fork at %(4, 1, 0%)"] = "l 4 5 6\nl 5 7\n",
      ["its edges are in several pieces"] = "l 4 5\nl 6 7\n",
      ["a spline needs a curve with no bevel"] = "f 4 5 6\n",
      [".*fewer than two different points"] = "l 4 4\n",
    } do
      assert.error_matches(
        function() from_obj("Rail-spline", lines) end,
        "the node 'Rail%-spline': " .. cause
      )
    end
    assert.error_matches(
      function() from_obj("Door-closed=true", "f 4 5 6\n") end,
      "marked %-spline too"
    )
  end)
end)
