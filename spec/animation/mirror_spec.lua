local assets = require "spec.assets"
local gait = require "gait"
local puppet = require "spec.animation.puppet"

describe("a mirrored clip", function()
  local world = puppet.world()

  local function spawn(rig, motion, options)
    options = options or {}
    options.rig, options.collide_characters = rig, false
    options.animator =
      gait.animator { states = { { "only", motion, match_speed = false } }, feet = options.feet }
    options.feet = nil
    return world:character(options)
  end

  local function opposite(name)
    return (
      name:gsub(
        "([_.])([lrLR])$",
        function(dot, side) return dot .. ({ l = "r", r = "l", L = "R", R = "L" })[side] end
      )
    )
  end

  local function image(point) return gait.vec(-point.x, point.y, point.z) end

  --- Plays a clip and its image side by side, and gives the furthest that a joint is from where a
  --- mirror has its opposite.
  local function worst_error(rig, clip, joints, options)
    local heroes, worst, moved = {}, 0, 0
    for index, mirror in ipairs { false, true } do
      local own = {}
      for key, value in pairs(options or {}) do
        own[key] = value
      end
      heroes[index] = spawn(rig, { clip, mirror = mirror }, own)
    end
    for _ = 1, 12 do
      world:step(7)
      for _, joint in ipairs(joints) do
        for _, name in ipairs { joint, opposite(joint) } do
          local mirrored = heroes[2]:joint(name)
          worst = math.max(worst, mirrored:distance(image(heroes[1]:joint(opposite(name)))))
          moved = math.max(moved, mirrored:distance((heroes[1]:joint(name))))
        end
      end
    end
    assert.is_true(moved > 0.1, "the clip is its own image")
    return worst, heroes
  end

  after_each(function()
    for _, character in ipairs(world:characters()) do
      character:remove()
    end
  end)

  it("is the humanoid's clip as a mirror shows it", function()
    local joints = { "head", "hand_l", "forearm_l", "shin_l", "toe_l" }
    assert.is_true(worst_error("humanoid", "run_forward_left", joints) < 1e-3)
  end)

  it("is the horse's too, and turns and travels the other way", function()
    local moving = { use_root_motion_position = true, use_root_motion_rotation = true }
    local joints = { "head", "fore_hoof_l", "hind_hoof_l" }
    local worst, heroes = worst_error("horse", "canter_left", joints, moving)
    assert.is_true(worst < 2e-3)
    assert.is_true(heroes[1].yaw < -20 and heroes[1].position.x < -0.5)
    assert.is_near(-heroes[1].yaw, heroes[2].yaw, 0.01)
  end)

  if assets.folder then
    it("is right whatever the axes of the joints", function()
      local rig = assets.folder .. "/characters/AnimationLibrary_Godot_Standard.gltf"
      local joints = { "DEF-head", "DEF-hand.L", "DEF-f_index.03.L", "DEF-toe.L" }
      assert.is_true(worst_error(rig, "Sword_Attack", joints) < 2e-3)
    end)
  end

  local function heard(motion, events)
    local hero, list = spawn("humanoid", motion, { feet = { "foot_l", "foot_r" } }), {}
    for _, event in ipairs(events) do
      hero:on(event, function(foot) table.insert(list, foot or event) end)
    end
    world:step(100)
    return list
  end

  it("lands each foot when the clip lands the other", function()
    local plain = heard("walk_forward", { "footstep" })
    assert.is_true(#plain >= 3)
    for index, foot in ipairs(heard({ "walk_forward", mirror = true }, { "footstep" })) do
      assert.equal(opposite(plain[index]), foot)
    end
  end)

  it("sends the events of the other side", function()
    local events = { swing_l = 0.1, rightHit = 0.2, lower = 0.3 }
    local names = { "swing_l", "swing_r", "leftHit", "rightHit", "lower" }
    local list = heard({ "walk_forward", mirror = true, events = events }, names)
    assert.same({ "swing_r", "leftHit", "lower" }, { table.unpack(list, 1, 3) })
  end)

  it("keeps step with the other clips of a blend over travel", function()
    local function first_feet(right)
      local blend = { blend = { "travel_x", "travel_y" }, right }
      return table.concat(heard(blend, { "footstep" }), " ", 1, 2)
    end
    assert.equal(first_feet "walk_forward_right", first_feet { "walk_forward_left", mirror = true })
  end)

  it("is the clip again when it is mirrored twice", function()
    local twice = { choose = "leg", mirror = true, [0] = { "run_left", mirror = true } }
    local a, b = spawn("humanoid", "run_left"), spawn("humanoid", twice)
    world:step(10)
    assert.equal(a:joint "hand_l", (b:joint "hand_l"))
  end)
end)
