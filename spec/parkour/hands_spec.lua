local gait = require "gait"
local hands = require "spec.parkour.hands"
local humanoids = require "spec.animation.humanoids"
local spec = require "gait.spec"

local vec, quat = gait.vec, gait.quat

--- Plays until an ability starts, and then each { input, seconds }. Checks the hands throughout.
local function play(hero, ability, approach, moves, least)
  spec.hold_until(hero, approach, function() return hero:active(ability) end)
  local watch = hands.watch(hero)
  for _, move in ipairs(moves) do
    spec.hold(hero, move[1], move[2], watch.tick)
  end
  assert(watch.worst < 0.03, ("%s: %.3f m off in %s"):format(ability, watch.worst, watch.worst_at))
  assert(watch.held >= least, ("%s: held for only %.2f s"):format(ability, watch.held))
  return watch
end

local function assert_free(hero)
  for _, limb in ipairs { "hand_l", "hand_r", "foot_l", "foot_r" } do
    assert.is_nil(hero:reaching(limb))
  end
end

local FORWARD, LEAP = { forward = 1 }, { forward = 1, jump = true }

describe("hands", function()
  humanoids.each("hold a ledge through a shimmy and a climb, while it moves", function(rig)
    local hero, world = spec.character { "athlete", rig = rig }
    local wall = world:box { center = { 0, 1.5, -2 }, size = { 20, 3, 3 }, moving = true }
    wall.velocity = { 0.5, 0, 0 }
    local moves =
      { { {}, 0.5 }, { { horizontal = 1 }, 1 }, { { horizontal = -0.5 }, 1 }, { FORWARD, 1 } }
    play(hero, "ledge_hang", LEAP, moves, 2.7)
    assert(hero.position.y > 2.9)
    assert_free(hero)
  end)

  humanoids.each("are planted in a vault and a mantle of any size", function(rig)
    for _, size in ipairs { { 0.6, 0.05 }, { 1, 0.4 }, { 1.25, 0.9 }, { 1.5, 4 }, { 2.2, 4 } } do
      local hero, world = spec.character { "athlete", rig = rig }
      local height, depth = size[1], size[2]
      world:box { center = { 0, height / 2, -0.9 - depth / 2 }, size = { 9, height, depth } }
      spec.hold(hero, FORWARD, 0.1)
      play(hero, depth < 1 and "vault" or "mantle", LEAP, { { FORWARD, 0.8 } }, 0.05)
      assert_free(hero)
    end
  end)

  humanoids.each("and feet keep to the rungs of a ladder at any lean", function(rig)
    for _, lean in ipairs { -15, 0, 25 } do
      local hero, world = spec.character { "athlete", rig = rig }
      local rotation = quat({ 1, 0, 0 }, -lean)
      local ladder = world:box {
        center = vec(0, 0, -1.5) + rotation * vec(0, 4, 0),
        size = { 0.8, 8, 0.4 },
        rotation = rotation,
        trigger = true,
        layer = "ladder",
        surface = { rung_spacing = 0.25 },
      }
      play(
        hero,
        "ladder",
        FORWARD,
        { { FORWARD, 1.5 }, { { forward = -0.5 }, 0.7 }, { {}, 0.5 } },
        2
      )
      for limb, lift in pairs { hand_l = 0, hand_r = 0, foot_l = 0.1, foot_r = 0.1 } do
        local point, arrived = hero:reaching(limb)
        assert(arrived and hero:drawn_joint(limb):distance(point) < 0.03, limb)
        local place = ladder:to_local(point)
        assert(math.abs(place.x) < 0.4 and math.abs(place.z) < 0.025 + 3 * lift)
        if lift == 0 then assert.is_near(0, (place.y + 0.125) % 0.25 - 0.125, 0.01) end
      end
      spec.hold(hero, { crouch = true }, 0.1)
      assert_free(hero)
    end
  end)

  humanoids.each("cling to a round wall", function(rig)
    local hero, world = spec.character { "athlete", rig = rig }
    world:cylinder { center = { 0, 4, -3 }, radius = 2, height = 8, layer = "climbable" }
    local moves =
      { { FORWARD, 1 }, { { horizontal = 1 }, 1 }, { { horizontal = -1, forward = 1 }, 1 } }
    play(hero, "free_climb", FORWARD, moves, 2.4)
  end)

  humanoids.each("hold the reins at a gallop", function(rig)
    local hero, world = spec.character { "athlete", rig = rig }
    local horse = spec.character({ "horse", position = { 1.5, 0, 0 } }, world)
    spec.hold(hero, { interact = true }, 0.1)
    spec.wait(hero, 2)
    spec.hold(hero, { forward = 1, horizontal = 0.5, sprint = true }, 1.5, function()
      local rein = horse.position + horse.rotation * horse:ability("steed").reins
      assert(hero:drawn_joint "hand_r":distance(rein) < 0.03)
    end)
    hero:stop "ride"
    assert_free(hero)
  end)

  humanoids.each("touch the handle of what is used", function(rig)
    local hero, world = spec.character { "humanoid", rig = rig }
    local handle = vec(0.3, 1.1, -0.6)
    world:box {
      center = { 0, 1, 0 },
      size = { 2, 2, 2 },
      trigger = true,
      layer = "interactable",
      surface = { handle = handle },
    }
    spec.wait(hero, 0.1)
    spec.hold(hero, { interact = true }, 0.45)
    assert(hero:drawn_joint "hand_r":distance(handle) < 0.03)
    spec.wait(hero, 0.3)
    assert_free(hero)
  end)

  if not gait.world({}):can_have_props() then return end

  humanoids.each("carry a prop of any shape, and push one of any height", function(rig)
    for _, shape in ipairs {
      { "box", size = vec(0.3, 0.3, 0.3) },
      { "box", size = vec(1.1, 0.5, 0.8) },
      { "sphere", radius = 0.25 },
    } do
      local hero, world = spec.character { "humanoid", rig = rig, add_abilities = { "carry" } }
      world[shape[1]](
        world,
        { center = { 0.1, 0.25, -0.9 }, size = shape.size, radius = shape.radius, mass = 8 }
      )
      spec.wait(hero, 0.3)
      play(
        hero,
        "carry",
        { carry = true },
        { { {}, 0.6 }, { FORWARD, 0.6 }, { { horizontal = 1 }, 0.6 } },
        1.2
      )
      spec.hold(hero, { use = true }, 0.1)
      assert_free(hero)
    end
    for _, height in ipairs { 0.7, 1.6 } do
      local hero, world = spec.character { "humanoid", rig = rig, add_abilities = { "push" } }
      world:box { center = { 0, height / 2, -1.5 }, size = { 1.2, height, 1.2 }, mass = 50 }
      play(hero, "push", FORWARD, { { FORWARD, 1 }, { {}, 0.1 } }, 0.7)
      assert_free(hero)
    end
  end)
end)
