-- Other people's rigs and levels, from the folder that GAIT_TEST_ASSETS names.
local assets = require "spec.assets"
local gait = require "gait"
local scratch = require "gait.spec.folder"
local shell = require "spec.shell"
local spec = require "gait.spec"

local it = assets.folder and it or pending

local CHARACTERS = {
  fox = { files = { "Fox.glb" }, head = "b_Head_05", clips = { "Survey", "Walk", "Run" } },
  pony = { files = { "horse-animations.glb" }, head = "head", clips = { "Idle", "Trot", "Run" } },
  mannequin = {
    files = { "AnimationLibrary_Godot_Standard.gltf", "AnimationLibrary_Godot_Standard.bin" },
    head = "DEF-toe.L",
    clips = { "Idle_Loop", "Jog_Fwd_Loop", "Sprint_Loop" },
  },
}

--- A scripts folder as a user would have it: the two scripts, and the model beside the first.
local function project(name)
  local files, lines = {}, 0
  for _, folder in ipairs { "characters", "animators" } do
    local script = ("%s/%s.lua"):format(folder, name)
    files[script] = shell.read("spec/animation/third_party/" .. script)
    lines = lines + select(2, files[script]:gsub("\n", ""))
  end
  for _, file in ipairs(CHARACTERS[name].files) do
    files["characters/" .. file] = shell.read(assets.folder .. "/characters/" .. file)
  end
  return scratch(files), lines
end

describe("a third-party rig", function()
  for name, facts in pairs(CHARACTERS) do
    it(("makes the %s playable in under 40 lines"):format(name), function()
      local scripts, lines = project(name)
      finally(scripts.remove)
      assert.is_true(lines < 40)
      local hero = spec.character(
        { name, input_map = "default" },
        { "flat", scripts = { scripts.path } }
      )
      assert.is_true(hero:joint(facts.head).z < hero.position.z)
      for index, keys in ipairs {
        {},
        { ["key:w"] = true },
        { ["key:w"] = true, ["key:left_shift"] = true },
      } do
        spec.hold(hero, keys, 1.5)
        assert.equal(facts.clips[index], (select(2, hero:playing())))
      end
      assert.is_true(hero.position.z < -5)
    end)
  end

  for name, count in pairs { fox = 4, pony = 4, mannequin = 2 } do
    it(("sends a footstep for each foot of the %s in each stride"):format(name), function()
      local scripts = project(name)
      finally(scripts.remove)
      local hero = spec.character({ name }, { "flat", scripts = { scripts.path } })
      for _, forward in ipairs { 0.4, 1, 2 } do
        spec.hold(hero, { forward = forward }, 1)
        local steps, strides, phase = spec.events(hero, "footstep"), 0, select(3, hero:playing())
        spec.step(hero, 600, function()
          local now = select(3, hero:playing())
          strides, phase = strides + (now - phase) % 1, now
        end)
        assert.near(count * strides, #steps, count, "at " .. forward)
      end
    end)
  end

  it("rolls 4.99 m by root motion at any tick rate, and stops at a wall", function()
    local scripts = project "mannequin"
    finally(scripts.remove)
    local function roll(ground)
      ground.scripts = { scripts.path }
      local hero = spec.character({ "mannequin", use_root_motion_position = true }, ground)
      hero:on("rolled", function() hero.animator.rolling = false end)
      hero.animator.rolling = true
      spec.wait(hero, 2.5)
      assert.equal("move", (hero:playing()))
      return -hero.position.z
    end
    for _, rate in ipairs { 30, 60, 144 } do
      assert.is_near(4.9914, roll { "flat", tick_rate = rate }, 0.005)
      assert.is_near(2 - 0.35, roll { "wall", tick_rate = rate }, 0.02)
    end
  end)

  it("loops a root-motion walk whose first key comes late", function()
    local walk = gait.animator { states = { { "walk", "Walk RM" } } }
    local rig = { file = assets.folder .. "/characters/kaiju-animations.glb" }
    local hero, world =
      spec.character { rig = rig, animator = walk, use_root_motion_position = true }
    world:step(2 * 200 - 1)
    assert.is_near(2 * -1.5036, hero.position.z, 0.005)
  end)

  it("moves the joint, not the rigid part, where the two share a name", function()
    local walk = gait.animator { states = { { "walk", "Walking" } } }
    local rig = { file = assets.folder .. "/characters/RobotExpressive.glb", scale = 0.4 }
    local hero = spec.character { rig = rig, animator = walk }
    local front, back = 0, 0
    spec.wait(hero, 1, function()
      local z = hero:joint("Foot.L").z
      front, back = math.min(front, z), math.max(back, z)
    end)
    assert.is_true(front < -0.1 and back > 0.1)
    assert.is_near(1.2, hero:joint("Head").y, 0.2)
  end)
end)

describe("a third-party level", function()
  for file, point in pairs {
    ["dungeon.obj"] = { 39.1, 9.998, 1.1 },
    ["nav_test.obj"] = { -20.4, -2.369, 8.1 },
    ["undulating.obj"] = { 5069.3, 3.754, 5037.3 },
    ["truck_town/town_model.gltf"] = { -20.1, 5.182, 17.1 },
  } do
    it("can be stood on and walked: " .. file, function()
      local world = spec.world "empty"
      world:mesh { file = assets.folder .. "/levels/" .. file }
      local hero = spec.character({ "humanoid", position = point }, world)
      spec.wait(hero, 0.2)
      assert.is_at(hero, point, 0.03)
      for _, way in ipairs {
        { forward = 1 },
        { horizontal = 1 },
        { forward = -1 },
        { horizontal = -1 },
      } do
        hero:teleport(point)
        spec.hold_until(hero, way, function() return (hero.position - point):length() > 0.5 end, 1)
        assert.is_grounded(hero)
      end
    end)
  end
end)
