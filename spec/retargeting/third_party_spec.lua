local assets = require "spec.assets"
local core = require "gait.core"
local json = require "dkjson"
local spec = require "gait.spec"
local stage = require "spec.retargeting.stage"
local third_party = require "spec.retargeting.third_party"

describe("a third party's walk", function()
  if not assets.folder then return pending "plays on every humanoid" end

  --- With how many of its legs' lengths each travels in a second.
  local WALKS = {
    { "mocap/Male1_B3_Walk.bvh", "Male1_B3_Walk", 1.3 },
    { "characters/locomotions.fbx", "walk", 1.25 },
    { "characters/AnimationLibrary_Godot_Standard.gltf", "Walk_Loop", 0 },
    { "characters/RobotExpressive.glb", "Walking", 0 },
  }

  for _, rig in ipairs { "humanoid", table.unpack(third_party) } do
    it("plays upright and on the ground on " .. rig:match "[^/]*$", function()
      local clips = {}
      for _, walk in ipairs(WALKS) do
        local path = assets.folder .. "/" .. walk[1]
        if path ~= rig then table.insert(clips, path) end
      end
      local hero = stage.actor { rig, height = 1.8, clips = clips }
      local leg, ankle = stage.leg_length(hero), hero:joint("foot_l").y
      local check_lengths = stage.watch_lengths(hero)
      for _, walk in ipairs(WALKS) do
        local start, lowest, is_own = hero.position, math.huge, rig:find(walk[1], 1, true)
        stage.play({ hero }, walk[2], 55, function()
          if not is_own then check_lengths() end
          assert.is_near(0, stage.bone(hero, { "hips", "head" }):angle(hero.up), 20, walk[2])
          lowest = math.min(lowest, hero:joint("foot_l").y - hero.position.y)
        end)
        assert.is_near(ankle, lowest, 0.03, walk[2])
        assert.is_near(walk[3], (start.z - hero.position.z) / leg * 60 / 55, 0.2, walk[2])
      end
    end)
  end
end)

describe("a third party's avatar", function()
  if not assets.folder then return pending "is mapped without its names" end

  local function body_of(path)
    local joints = {}
    for _, standard in ipairs(core.describe_model(assert(core.load_rig { path = path })).humanoid) do
      if not standard.name:find "%d" then joints[standard.name] = standard.joint end
    end
    return joints
  end

  it("is mapped without its names, though the top of its head has a joint of its own", function()
    local path = assets.folder .. "/characters/cryptovoxels.vrm"
    local file <close> = assert(io.open(path, "rb"))
    local bytes = file:read "a"
    local length = string.unpack("<I4", bytes, 13)
    local text = bytes:sub(21, 20 + length)
    local scene = json.decode(text)
    for index, node in ipairs(scene.nodes) do
      node.name = "n" .. index
    end
    scene.extensions, scene.extensionsUsed = nil, nil
    text = json.encode(scene)
    text = text .. (" "):rep(-#text % 4)
    local chunks = string.pack("<I4", #text) .. "JSON" .. text .. bytes:sub(21 + length)
    local folder <close> = spec.folder()
    local erased =
      folder:write("erased.glb", string.pack("<c4I4I4", "glTF", 2, #chunks + 12) .. chunks)
    assert.same(body_of(path), body_of(erased))
  end)
end)
