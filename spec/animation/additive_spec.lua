local gait = require "gait"
local puppet = require "spec.animation.puppet"
local scratch = require "gait.spec.folder"

describe("an additive layer", function()
  local folder
  local function about_y(degrees)
    return { 0, math.sin(math.rad(degrees / 2)), 0, math.cos(math.rad(degrees / 2)) }
  end
  local function held(value) return { value, value } end

  setup(function()
    folder = scratch()
    puppet.write(folder, "puppet.gltf", {
      stand = { 1, arm = held { 0, 1, 0 }, rotations = { arm = held(about_y(40)) } },
      shrug = {
        1,
        arm = { { 0, 5, 0 }, { 0, 5.4, 0 } },
        tail = { { 0, 0, -0.5 }, { 0, 0.2, -0.5 } },
        rotations = { arm = { about_y(100), about_y(150) } },
      },
      lunge = { 1, root = { { 0, 0, 0 }, { 0, 0, 3 } } },
      level = { 1, arm = held { 0, 2, 0 } },
      raised = { 1, arm = held { 0, 2.3, 0 } },
    })
  end)
  teardown(function() folder.remove() end)

  local function spawn(layer)
    local animator = gait.animator {
      parameters = { "amount" },
      states = { { "stand", "stand" } },
      layers = { layer },
    }
    local world = puppet.world()
    return world:character { rig = folder.path .. "/puppet.gltf", animator = animator }, world
  end

  local function height(hero, joint) return (hero:joint(joint) - hero:joint "hips").y end

  local function arm_yaw(hero)
    local arm = hero:joint "hand" - hero:joint "arm"
    return math.deg(math.atan(-arm.x, -arm.z))
  end

  local SHRUG = { { "shrug", "shrug", loop = false } }

  it("adds what its clip has done since its first frame", function()
    local hero, world = spawn { "extra", additive = true, states = SHRUG }
    assert.is_near(1, height(hero, "arm"), 1e-5)
    assert.is_near(40, arm_yaw(hero), 1e-2)
    world:step(90)
    assert.is_near(1.4, height(hero, "arm"), 1e-5)
    assert.is_near(0.2, height(hero, "tail"), 1e-5)
    assert.is_near(90, arm_yaw(hero), 1e-2)
  end)

  it("is scaled by its weight, and kept to its mask", function()
    local hero, world =
      spawn { "extra", additive = true, mask = "arm", weight = "amount", states = SHRUG }
    hero.animator.amount = 0.5
    world:step(90)
    assert.is_near(1.2, height(hero, "arm"), 1e-5)
    assert.is_near(0, height(hero, "tail"), 1e-5)
    assert.is_near(65, arm_yaw(hero), 1e-2)
  end)

  it("counts from another clip's first frame, with relative_to", function()
    local aim = { blend = "amount", { "level", at = 0 }, { "raised", at = 1 } }
    local hero, world =
      spawn { "extra", additive = true, states = { { "aim", aim, relative_to = "level" } } }
    hero.animator.amount = 0.5
    world:step()
    assert.is_near(1.15, height(hero, "arm"), 1e-5)
  end)

  it("adds a clip that is played on it by name, but not its root motion", function()
    local hero, world = spawn { "extra", additive = true, states = { { "none" } } }
    hero:play("shrug", { layer = "extra", fade = 0.1 })
    world:step(30)
    assert.is_near(1.2, height(hero, "arm"), 1e-4)
    hero:play("lunge", { layer = "extra", fade = 0.1 })
    world:step(30)
    assert.is_near(1, height(hero, "arm"), 1e-4)
    assert.is_near(0, hero:joint("hips").z, 1e-4)
  end)

  it("names a reference that the rig lacks", function()
    local states = { { "aim", "raised", relative_to = "levle" } }
    assert.error_matches(
      function() spawn { "extra", additive = true, states = states } end,
      "unknown clip 'levle'.*did you mean 'level'"
    )
  end)
end)
