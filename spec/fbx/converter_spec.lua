local core = require "gait.core"
local shell = require "spec.shell"
local spec = require "gait.spec"
local writer = require "spec.fbx.writer"

describe("the FBX converter", function()
  local folder, file
  before_each(function()
    folder, file = spec.folder(), writer.new()
    file:cube "Floor"
  end)
  after_each(function() folder.remove() end)

  local function refusal(text)
    local path = folder:write("bad.fbx", text)
    local result = shell.gait(folder.path, "inspect", "bad.fbx")
    assert.equal(1, result.code)
    assert.equal(1, select(2, (result.out .. result.err):gsub("\n", "")))
    return select(2, core.load_model(path))
  end

  it("refuses what is not FBX, or is cut short", function()
    assert.matches("bad.fbx: .*FBX", refusal "not a model at all, by any means {")
    assert.matches("bad.fbx: .*end of file", refusal(file:text():match "^.*Vertices: %*24 {"))
  end)

  it("refuses a file that crashes assimp", function()
    local inner = file:node("Inner", {}, 1)
    file:link(1, inner)
    assert.matches("bad.fbx: it is a damaged FBX file", refusal(file:text()))
  end)

  it("refuses axes and transforms that make no sense", function()
    file.settings.UpAxis = 0
    assert.matches("its axes or its unit make no sense", refusal(file:text()))
    file.settings.UpAxis = 1
    file:node("Lost", { RotationOffset = { "nan", 0, 0 } })
    assert.matches("node 'Lost' is not finite", refusal(file:text()))
  end)

  it("loads or refuses a file that is damaged anywhere", function()
    math.randomseed(3)
    file:clip("walk", { { 1, "Lcl Translation", "Z", 0, 150 } })
    local text, refused = file:text(), 0
    for _ = 1, 30 do
      local at = math.random(#text)
      local damaged = text:sub(1, at - 1) .. string.char(math.random(0, 255)) .. text:sub(at + 3)
      local model, message = core.load_model(folder:write("bad.fbx", damaged))
      if not model then
        assert.matches("bad.fbx: %S", message)
        refused = refused + 1
      end
    end
    assert.is_true(refused > 0)
  end)

  it("is named as the reason where it is missing, or cannot be started", function()
    folder:write("gait/core.so", shell.read(shell.build .. "/lib/gait/core.so"))
    local program = ("package.cpath = %q print(require('gait.core').load_model(%q))"):format(
      folder.path .. "/?.so",
      file:save(folder)
    )
    local function printed() return shell.must { "env", shell.preload(), "lua5.4", "-e", program } end
    assert.matches(
      "model.fbx: FBX needs the program gait%-fbx, .* export the model as glTF",
      printed()
    )
    folder:write("gait/gait-fbx", "")
    assert.matches("gait%-fbx, which could not be started", printed())
  end)

  it("is the only part of Gait that links assimp", function()
    for _, binary in ipairs { "gait", "lib/libgait.so", "lib/gait/core.so", "lib/gait/window.so" } do
      assert.not_matches("assimp", shell.must { "readelf", "-d", shell.build .. "/" .. binary })
    end
  end)
end)
