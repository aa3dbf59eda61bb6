local gait = require "gait"
local json = require "dkjson"
local shell = require "spec.shell"
local spec = require "gait.spec"
local writer = require "spec.fbx.writer"

describe("an FBX file's", function()
  local folder
  before_each(function() folder = spec.folder() end)
  after_each(function() folder.remove() end)

  local function spawn_with(properties, respell)
    local file = writer.new()
    file:cube "Floor"
    file:node("Start-spawn", properties)
    local text = file:text()
    local path = folder:write("level.fbx", respell and respell(text) or text)
    return gait.world {}:level({ file = path }).spawns[1]
  end

  it(
    "custom properties are read, whatever their type",
    function()
      assert.same(
        {
          depth = 0.1,
          lives = 3,
          speed = 1.5,
          open = true,
          sign = 'say "a; b: {c}"',
          wind = { 1, 2, 3 },
          tint = { 1, 0.5, 0, 0.25 },
          birth = 2,
        },
        spawn_with({
          depth = '"double", "Number", "U",0.1',
          lives = '"int", "Integer", "U",3',
          speed = '"Number", "", "A+U",1.5,0,10',
          open = '"Bool", "", "A+U",1',
          sign = '"KString", "", "U", "say &quot;a; b: {c}&quot;"',
          wind = '"Vector", "", "A+U",1,2,3',
          tint = '"ColorAndAlpha", "", "A+U",1,0.5,0,0.25',
          birth = '"KTime", "Time", "U",92372316000',
        }).properties
      )
    end
  )

  it(
    "own properties are left out, and its exporters' too",
    function()
      assert.same(
        {},
        spawn_with({
          InheritType = 1,
          DefaultAttributeIndex = 0,
          ScalingMax = { 0, 0, 0 },
          Started = '"KTime", "Time", "",0',
          currentUVSet = '"KString", "", "U", "map1"',
          MaxHandle = '"int", "Integer", "UH",7',
        }).properties
      )
    end
  )

  it("user-defined text from 3ds Max is read a line at a time", function()
    local text = '"KString", "", "U", "team = red&cr;&lf;lives=3&cr;&lf;open = true&cr;&lf;a note"'
    assert.same(
      { team = "red", lives = 3, open = true },
      spawn_with({ UDP3DSMAX = text }).properties
    )
  end)

  it("text may have CRLF, a byte-order mark, and Latin-1", function()
    local spawn = spawn_with(
      { town = '"KString", "", "U", "Li\xE8ge"', river = '"KString", "", "U", "Rhône"' },
      function(text) return "\xEF\xBB\xBF" .. text:gsub("\n", "\r\n") end
    )
    assert.same({ town = "Liège", river = "Rhône" }, spawn.properties)
  end)

  it("nodes keep their own properties when they share a name", function()
    local file = writer.new()
    file:cube "Floor"
    for number = 1, 3 do
      file:node("S-spawn", {
        number = '"int", "", "U",' .. number,
        RotationOffset = { 100 * number, 0, 0 },
      })
    end
    local spawns = gait.world {}:level({ file = file:save(folder) }).spawns
    assert.equal(3, #spawns)
    for _, spawn in ipairs(spawns) do
      assert.equal("S", spawn.name)
      assert.is_near(spawn.properties.number, spawn.position.x, 1e-6)
    end
  end)

  it("materials keep their colour, opacity and image's name", function()
    local file = writer.new()
    local paint = { DiffuseColor = '"Color", "", "A",1,0.5,0', Opacity = 0.25 }
    file:material(file:cube "Window", paint, "C:\\art\\100% a+b.png")
    local glb = shell.must {
      "sh",
      "-c",
      '"$0" <"$1"',
      shell.build .. "/lib/gait/gait-fbx",
      file:save(folder),
    }
    local model = json.decode(glb, 21)
    assert.same({ 1, 0.5, 0, 0.25 }, model.materials[1].pbrMetallicRoughness.baseColorFactor)
    assert.equal("BLEND", model.materials[1].alphaMode)
    local name = model.images[1].uri:gsub(
      "%%(..)",
      function(hex) return string.char(tonumber(hex, 16)) end
    )
    assert.equal("C:\\art\\100% a+b.png", name)
  end)
end)
