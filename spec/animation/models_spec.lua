local puppet = require "spec.animation.puppet"
local scratch = require "gait.spec.folder"
local shell = require "spec.shell"
local spec = require "gait.spec"

describe("a level file", function()
  it("blocks the way where a mirrored node puts it", function()
    local folder = scratch()
    finally(folder.remove)
    local corners = ""
    for index in ("023031457476015054267273046062137175"):gmatch "." do
      index = tonumber(index)
      corners = corners .. string.pack("<fff", index & 1, index >> 1 & 1, index >> 2)
    end
    folder:write("cube.bin", corners)
    local file = folder:write(
      "mirror.gltf",
      [[{ "asset": { "version": "2.0" },
          "nodes": [{ "translation": [10, 0, 0], "scale": [-2, 1, 1], "children": [1] },
                    { "translation": [1, 0, 0], "mesh": 0 }],
          "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
          "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 36, "type": "VEC3" }],
          "bufferViews": [{ "buffer": 0, "byteLength": 432 }],
          "buffers": [{ "uri": "cube.bin", "byteLength": 432 }] }]]
    )
    local hero, world = spec.character { position = { 0, 0, 0.5 }, yaw = 90 }
    world:mesh { file = file }
    spec.hold(hero, { forward = 1 }, 3)
    assert.is_near(5.64, hero.position.x, 0.01)
  end)
end)

describe("gait inspect", function()
  local folder
  before_each(function() folder = scratch() end)
  after_each(function() folder.remove() end)

  local function inspect(...) return shell.gait(folder.path, "inspect", ...) end

  it("shows a model's size, triangles, joints, clips and root motion", function()
    local result = inspect(puppet.write(folder, "puppet.gltf", puppet.clips), "--scale", 2)
    assert.equal(0, result.code)
    for _, line in ipairs {
      "size +0.20 x 0.20 x 0.00 m",
      "triangles +1",
      " +hand",
      "clips +10",
      " +idle +3.000 s +in place",
      " +sidestep +0.800 s +root motion 2.40 m right; 3.00 m/s",
      " +circle +1.000 s +root motion 4.00 m forward, 4.00 m right, 90° right; 6.28 m/s",
    } do
      assert.matches("\n" .. line .. "\n", result.out)
    end
  end)

  it("names a damaged file and the cause, and tells that from a wrong call", function()
    local result = inspect(folder:write("cut.obj", "v 0 0 0\nv 1 0"))
    assert.matches("cut.obj: line 2: a vertex needs three coordinates", result.err, 1, true)
    assert.equal(1, result.code)
    assert.equal(2, inspect("cut.obj", "--scale", "none").code)
  end)
end)
