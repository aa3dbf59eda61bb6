local assets = require "spec.assets"
local core = require "gait.core"
local fails = require "spec.fails"
local gait = require "gait"
local puppet = require "spec.animation.puppet"
local shell = require "spec.shell"
local spec = require "gait.spec"
local writer = require "spec.fbx.writer"

local ALL_CORNERS = { 0, 1, 2, 3, 4, 5, 6, 7 }

local function assert_near(expected, actual)
  for axis, value in ipairs { actual:unpack() } do
    assert.is_near(expected[axis], value, 1e-4, tostring(actual))
  end
end

local function inspect(path) return shell.must { shell.build .. "/gait", "inspect", path } end

--- Half a second into the clip `walk`.
local function joint_of(rig, name)
  local world = spec.world()
  local animator = gait.animator { states = { { "walk", "walk" } } }
  local hero = world:character { rig = rig, animator = animator }
  world:step(30)
  return hero:joint(name) - hero.position
end

describe("an FBX rig", function()
  local folder
  before_each(function() folder = spec.folder() end)
  after_each(function() folder.remove() end)

  it("has its skin where the mesh's node, pivot and geometric offset put it", function()
    local file = writer.new()
    local hips = file:bone("Hips", { 0, 100, 0 })
    local _, geometry = file:cube("Body", {
      ["Lcl Translation"] = { 200, 0, 0 },
      RotationOffset = { 0, 0, 300 },
      GeometricTranslation = { 0, 50, 0 },
    })
    file:skin(geometry, { { hips, at = { 0, 80, 0 }, corners = ALL_CORNERS } }, { 200, 0, 300 })
    local facts = core.describe_model(assert(core.load_model(file:save(folder))))
    assert_near({ 1.5, 0.2, 2.5 }, facts.min)
    assert_near({ 2.5, 1.2, 3.5 }, facts.max)
  end)

  it("keeps apart a bone and a mesh of one name", function()
    local file = writer.new()
    local mesh, geometry = file:cube "Head"
    local head = file:bone("Head", { 0, 50, 0 }, file:bone("Hips", { 0, 100, 0 }))
    file:skin(geometry, { { head, at = { 0, 150, 0 }, corners = ALL_CORNERS } })
    file:clip(
      "walk",
      { { mesh, "Lcl Translation", "Y", 0, 0 }, { head, "Lcl Translation", "Y", 50, 70 } }
    )
    assert_near({ 0, 1.6, 0 }, joint_of({ file = file:save(folder), root = "Hips" }, "Head"))
  end)

  local function many_bones(count, meshes)
    local file, bones = writer.new(), {}
    for index = 1, count do
      bones[index] = file:bone("bone" .. index, { 0, 1, 0 }, bones[1])
    end
    for mesh = 1, meshes do
      local clusters, at = {}, { 100 * mesh, 0, 0 }
      for index, bone in ipairs(bones) do
        clusters[index] = { bone, at = { 0, math.min(index, 2), 0 } }
      end
      for corner = 0, 7 do
        clusters[count - corner].corners = { corner }
      end
      file:skin(select(2, file:cube("Part" .. mesh, { ["Lcl Translation"] = at })), clusters, at)
    end
    file:clip("walk", { { bones[count], "Lcl Translation", "Y", 0, 100 } })
    return file:save(folder)
  end

  it(
    "may have a thousand bones, if few of them move vertices",
    function() assert_near({ 0, 0.51, 0 }, joint_of({ file = many_bones(1100, 1) }, "bone1100")) end
  )

  it(
    "counts a bone once, however many meshes it moves",
    function() assert_near({ 0, 0.51, 0 }, joint_of({ file = many_bones(8, 40) }, "bone8")) end
  )

  it("is told how many nodes it may have", function()
    local path = many_bones(2100, 1)
    fails(function() joint_of({ file = path }, "bone1") end, "2101 nodes, .* at most 2047")
  end)

  for _, kind in ipairs { "LimbNode", "Null" } do
    it("of clips alone has root motion under still nodes, with " .. kind .. " joints", function()
      local file = writer.new()
      file:node "Camera"
      local reference = file:node("Reference", {}, file:node "Armature", kind)
      local hips = file:node("Hips", {}, reference, kind)
      file:node("Spine", {}, hips, kind)
      file:clip(
        "walk",
        { { reference, "Lcl Translation", "Z", 0, 0 }, { hips, "Lcl Translation", "Z", 0, 150 } }
      )
      assert.matches(
        "root Hips\n.*walk +1.000 s +root motion 1.50 m forward",
        inspect(file:save(folder))
      )
    end)
  end

  it("lends a clip to a glTF rig whose topmost node has another scale and tilt", function()
    local file = writer.new { UnitScaleFactor = 100.0 }
    local top = file:node("root", { ["Lcl Rotation"] = { 90, 0, 0 } }, nil, "LimbNode")
    local hips = file:bone("hips", { 0, 0, -1 }, top)
    file:clip("walk", {
      { top, "Lcl Rotation", "X", 90, 90 },
      { hips, "Lcl Translation", "Z", -1, -2 },
      { hips, "Lcl Rotation", "X", -90, -90 },
    })
    local rig = {
      file = puppet.write(folder, "puppet.gltf", {}, { unit = 0.01 }),
      root = "hips",
      clips = { file:save(folder) },
    }
    assert_near({ 0, 0.5, -0.5 }, joint_of(rig, "hand") - joint_of(rig, "hips"))
    assert_near({ 0, 1.5, 0 }, joint_of(rig, "hips"))
  end)

  if not assets.folder then
    pending "from a third party has its clips' root motion"
    return
  end
  it("from a third party has its clips' root motion", function()
    local printed = inspect(assets.folder .. "/characters/locomotions.fbx")
    assert.matches("jog[^\n]* 2.50 m.*run[^\n]* 3.35 m.*walk[^\n]* 1.43 m", printed)
  end)
end)
