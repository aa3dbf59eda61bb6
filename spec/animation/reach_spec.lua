local gait = require "gait"
local humanoids = require "spec.animation.humanoids"
local spec = require "gait.spec"

local vec, quat = gait.vec, gait.quat

local BONES = {
  hand = { "upper_arm", "forearm", "hand" },
  foot = { "thigh", "shin", "foot" },
}

local function standing(rig)
  local hero, world = spec.character { "humanoid", rig = rig, remove_abilities = { "idle" } }
  spec.wait(hero, 0.1)
  return hero, world
end

local function joints_of(hero, limb)
  local kind, side = limb:match "(.+)(_.)"
  local names = BONES[kind]
  return hero:joint(names[1] .. side), hero:joint(names[2] .. side), (hero:joint(names[3] .. side))
end

describe("reach", function()
  humanoids.each(
    "brings each limb to any point within its length, and stretches no bone",
    function(rig)
      local hero, world = standing(rig)
      math.randomseed(5)
      for _, limb in ipairs { "hand_l", "hand_r", "foot_l", "foot_r" } do
        local top, middle, tip = joints_of(hero, limb)
        local upper, lower = top:distance(middle), middle:distance(tip)
        assert.is_near(upper + lower, hero:limb(limb), 0.01)
        for _ = 1, 12 do
          local way = vec(math.random() - 0.5, math.random() - 0.5, -math.random() / 2):unit()
          local point = top + way * (upper + lower) * (0.5 + 0.45 * math.random())
          hero:reach(limb, point, 1, { fade = 0 })
          world:step()
          local a, b, c = joints_of(hero, limb)
          assert(c:distance(point) < 0.003 and hero:drawn_joint(limb):distance(point) < 0.003)
          assert.is_near(upper, a:distance(b), 1e-3)
          assert.is_near(lower, b:distance(c), 1e-3)
        end
        hero:reach(limb, nil)
      end
    end
  )

  it("keeps the elbow out of the chest", function()
    local hero, world = standing()
    for x = -0.3, 0.6, 0.15 do
      for y = 1, 1.9, 0.15 do
        hero:reach("hand_r", { x, y, -0.25 }, 1, { fade = 0 })
        world:step()
        local elbow = hero:joint "forearm_r" - hero:joint "chest"
        assert(elbow.x > 0.17 or elbow.z < -0.12 or elbow.y > 0.25, ("%g %g"):format(x, y))
      end
    end
  end)

  it("eases in, from point to point, and out, and goes part of the way for a weight", function()
    local hero = standing()
    local rest = hero:joint "hand_r"
    local last, fastest = rest, 0
    local function watch()
      local hand = hero:joint "hand_r"
      last, fastest = hand, math.max(fastest, hand:distance(last))
    end
    for _, point in ipairs { vec(0.3, 1.4, -0.4), vec(0.1, 1.7, -0.2) } do
      hero:reach("hand_r", point)
      assert.same({ point, false }, { hero:reaching "hand_r" })
      spec.hold(hero, {}, 0.25, watch)
      assert.same({ point, true }, { hero:reaching "hand_r" })
    end
    hero:reach("hand_r", { 0.3, 1.4, -0.4 }, 0.3)
    spec.hold(hero, {}, 0.25, watch)
    assert(last:distance(rest * 0.7 + vec(0.3, 1.4, -0.4) * 0.3) < 0.02)
    hero:reach("hand_r", nil)
    assert.is_nil(hero:reaching "hand_r")
    spec.hold(hero, {}, 0.25, watch)
    assert.is_near(0, last:distance(rest), 0.02)
    assert(fastest < 0.12, "each move is of 0.4 to 0.7 m")
  end)

  it("turns the hand from fingers forward and palm down", function()
    local hero = standing()
    -- The shipped hands hang with their fingers down and their palms in.
    for limb, side in pairs { hand_l = -1, hand_r = 1 } do
      local hanging = select(2, hero:joint(limb)):inverse()
      local turn = quat({ 1, 0, 0 }, 40)
      hero:reach(limb, { 0.25 * side, 1.3, -0.45 }, 1, { rotation = turn })
      spec.wait(hero, 0.3)
      local now = select(2, hero:joint(limb)) * hanging
      assert((now * vec(0, -1, 0)):dot(turn * vec(0, 0, -1)) > 0.9)
      assert((now * vec(-side, 0, 0)):dot(turn * vec(0, -1, 0)) > 0.9)
    end
  end)

  it("leans for a point that is out of reach, and moves the body only if it may", function()
    local hero = standing()
    local hips, foot = hero:joint "hips", hero:joint "foot_l"
    hero:reach("hand_r", { 0.2, 1.4, -0.62 })
    spec.wait(hero, 0.3)
    assert(hero:joint "hand_r":distance { 0.2, 1.4, -0.62 } < 0.01)
    hero:reach("hand_r", { 0.2, 0.6, -0.7 })
    spec.wait(hero, 0.3)
    assert(hero:joint "hips":distance(hips) < 0.02 and hero:joint "hand_r".y > 0.7)
    hero:reach("hand_r", { 0.2, 0.6, -0.7 }, 1, { pull = 0.6 })
    spec.wait(hero, 0.3)
    assert(hero:joint "hand_r":distance { 0.2, 0.6, -0.7 } < 0.01)
    assert(hero:joint "foot_l":distance(foot) < 0.02 and hero.position:length() < 0.01)
  end)

  it("stays on a moving body, and on a point that is set on every tick", function()
    local hero, world = standing()
    local bar = world:box {
      center = { 0.2, 1.4, -0.4 },
      size = { 0.2, 0.1, 0.1 },
      trigger = true,
      moving = true,
    }
    hero:reach("hand_r", bar, 1, { offset = { 0.1, 0, 0 } })
    hero:reach("hand_l", { -0.2, 1.2, -0.3 })
    spec.wait(hero, 0.3)
    bar.angular_velocity = { 0, 400, 0 }
    for tick = 1, 40 do
      bar.velocity = { 0, 2 * math.cos(tick / 4), 0 }
      local point = vec(-0.2, 1.2 + 0.2 * math.sin(tick / 4), -0.3)
      hero:reach("hand_l", point)
      world:step()
      assert(hero:joint "hand_r":distance(bar:to_world { 0.1, 0, 0 }) < 0.002)
      assert(hero:joint "hand_l":distance(point) < 0.002)
    end
    bar:remove()
    assert.is_nil(hero:reaching "hand_r")
    spec.wait(hero, 0.3)
    assert(hero:joint "hand_r".y < 1)
  end)

  it("takes the nearest point of a surface in plain numbers", function()
    local hero, world = standing()
    hero.yaw = 90
    local far = world:box { center = { 1.5, 1, 0 }, size = { 2, 2, 2 } }
    local ball = world:sphere { center = { 0.4, 1.2, 0.5 }, radius = 0.2 }
    local distance, right, _, _, body = hero:nearest(0.2, 1.2, 0.4, 1, ball)
    assert.is_near(0.1, distance, 1e-4)
    assert(body == ball and right < -0.99)
    assert.equal(far, select(5, hero:nearest(-0.2, 1.2, 0.4, 1)))
    assert.is_near(-0.1, hero:nearest(0, 1.2, 0.6, 1), 1e-4)
    assert.is_nil(hero:nearest(0, 5, 0, 1))
    hero:reach_local("hand_r", ball, 0.3, 1.2, 0.4, 0, 0, -90, 0, 0)
    world:step()
    assert(hero:joint("hand_r"):distance { 0.4, 1.2, 0.3 } < 0.01)
    assert.is_near(0.3, hero:reaching_local "hand_r", 1e-4)
  end)

  it("is in snapshots, lasts through a reload, and is not changed by drawing", function()
    local hero, world = standing()
    hero:reach("foot_l", { -0.1, 0.4, -0.3 }, 0.8, { rotation = quat({ 1, 0, 0 }, 20) })
    world:step(5)
    local saved = world:snapshot()
    world:step(3)
    local hash, foot = world:hash(), hero:joint "foot_l"
    world:restore(saved)
    for _ = 1, 3 do
      hero:drawn_joint "foot_l"
      world:step()
    end
    assert.equal(hash, world:hash())
    world:reload()
    assert.equal(foot, (hero:joint "foot_l"))
  end)

  it("refuses bad arguments", function()
    local hero, world = standing()
    local point = { 0, 1, 0 }
    for message, arguments in pairs {
      ["not 'head'"] = { "head", point },
      ["the weight"] = { "hand_r", point, 2 },
      ["takes a point"] = { "hand_r", 7 },
      ["did you mean 'rotation'"] = { "hand_r", point, 1, { rotaton = quat() } },
    } do
      assert.error_matches(function() hero:reach(table.unpack(arguments)) end, message)
    end
    local horse = spec.character({ "horse", position = { 5, 0, 0 } }, world)
    assert.is_nil(horse:limb "foot_l")
    assert.error_matches(function() horse:reach("foot_l", point) end, "not a humanoid")
  end)
end)
