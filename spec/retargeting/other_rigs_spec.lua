-- Clips from other files, on rigs that are not humanoids.
local fails = require "spec.fails"
local json = require "dkjson"
local puppet = require "spec.animation.puppet"
local shell = require "spec.shell"
local spec = require "gait.spec"
local stage = require "spec.retargeting.stage"

describe("a rig that is no humanoid", function()
  local folder = spec.folder()
  teardown(folder.remove)

  --- A puppet that plays a clip from another, whose arm and hand have these offsets.
  local function actor(arm, hand)
    local clips = { hold = { 1, arm = { arm, arm }, hand = { hand, hand } } }
    local gltf = json.decode(shell.read(puppet.write(folder, "other.gltf", clips)))
    gltf.nodes[3].translation, gltf.nodes[4].translation = arm, hand
    local other = folder:write("other.gltf", json.encode(gltf))
    return stage.actor { puppet.write(folder, "own.gltf", {}), clips = { other } }
  end

  it("keeps its bones' lengths in clips for other proportions", function()
    local hero = actor({ 0, 0.9, 0 }, { 0, 0, 0.2 })
    stage.play({ hero }, "hold", 5, function()
      assert.is_near(0.5, stage.bone(hero, { "hips", "arm" }):length(), 1e-5)
      assert.is_near(0.5, stage.bone(hero, { "arm", "hand" }):length(), 1e-5)
    end)
  end)

  it("refuses clips whose bones point other ways", function()
    fails(
      function() actor({ 0.5, 0, 0 }, { 0, -0.5, 0 }) end,
      "other.gltf: its clips are for another skeleton .* its bones point other ways"
    )
  end)
end)
