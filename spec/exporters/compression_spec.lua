-- glTF files as gltfpack and Draco's own tool compress them.
local core = require "gait.core"
local json = require "dkjson"
local shell = require "spec.shell"
local spec = require "gait.spec"
local tools = require "spec.exporters.tools"

describe("a compressed glTF file", function()
  local folder = spec.folder()
  teardown(folder.remove)

  local box, packed = folder.path .. "/box.glb", {}
  setup(function()
    local obj = folder:write("box.obj", shell.obj_of { { 0, 0, 0, 1, 2, 3 } })
    tools.run { "gltfpack", "-noq", "-i", obj, "-o", box }
    for _, packer in ipairs(tools.PACKERS) do
      packed[packer.name] = packer.pack(box, folder.path .. "/" .. packer.name)
    end
  end)

  for _, packer in ipairs(tools.PACKERS) do
    it("gives the same box, as " .. packer.name, function()
      assert.truthy(shell.read(packed[packer.name]):find(packer.extension, 1, true))
      local facts = core.describe_model(assert(core.load_model(packed[packer.name])))
      assert.equal(12, facts.triangles)
      assert.is_near(0, facts.min:distance { 0, 0, 0 } + facts.max:distance { 1, 2, 3 }, 1e-3)
    end)
  end

  for _, name in ipairs { "meshopt.glb", "draco.glb" } do
    it("loads or is refused, whichever byte of " .. name .. " is damaged", function()
      local whole, refused = shell.read(packed[name]), 0
      for place = 1, #whole do
        local byte = whole:byte(place)
        local other = byte >= ("0"):byte() and byte < ("9"):byte() and "9" or string.char(byte ~ 1)
        local path = folder.path .. "/damaged.glb"
        local file = assert(io.open(path, "wb"))
        assert(file:write(whole:sub(1, place - 1), other, whole:sub(place + 1))):close()
        local model, message = core.load_model(path)
        if model then core.release_model(model) end
        refused = refused + (model and 0 or 1)
        assert.truthy(model or message:find "damaged.glb: ")
      end
      assert.is_true(refused > #whole / 4 and refused < #whole)
    end)
  end

  it("is refused if it claims to hold far more than it can", function()
    local document = json.decode(shell.read(packed["meshopt.gltf"]))
    document.bufferViews[1].extensions.EXT_meshopt_compression.count = 50000000
    local _, message = core.load_model(folder:write("greedy.gltf", json.encode(document)))
    assert.matches("meshopt data of buffer view 0 is damaged", message)
  end)
end)
