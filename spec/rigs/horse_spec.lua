local spec = require "gait.spec"

local HOOVES = { "fore_hoof_l", "fore_hoof_r", "hind_hoof_l", "hind_hoof_r" }

local function clip(horse) return (select(2, horse:playing())) end

-- The phase in the middle of each hoof's stance, and whether all four are ever in the air.
local function footfalls(input)
  local horse = spec.character({ "horse" }, { "flat", tick_rate = 240 })
  spec.hold(horse, input, 2)
  local last, sums, flies = {}, {}, false
  for _, hoof in ipairs(HOOVES) do
    last[hoof], sums[hoof] = horse:joint(hoof), { 0, 0 }
  end
  spec.hold(horse, input, 4, function()
    local angle, airborne = 2 * math.pi * select(3, horse:playing()), true
    for _, hoof in ipairs(HOOVES) do
      local place, sum = horse:joint(hoof), sums[hoof]
      if place:distance(last[hoof]) < 0.001 then
        sum[1], sum[2] = sum[1] + math.sin(angle), sum[2] + math.cos(angle)
      end
      last[hoof], airborne = place, airborne and place.y > 0.22
    end
    flies = flies or airborne
  end)
  local function after(hoof, other)
    local a, b = sums[hoof], sums[other]
    return (math.atan(a[1], a[2]) - math.atan(b[1], b[2])) / (2 * math.pi) % 1
  end
  return after, flies, clip(horse)
end

describe("the shipped horse", function()
  it("walks in four even beats, each foreleg after the hind leg on its side", function()
    local after, flies, name = footfalls { forward = 0.5 }
    assert.same({ "walk", false }, { name, flies })
    assert.is_near(0.25, after("fore_hoof_l", "hind_hoof_l"), 0.04)
    assert.is_near(0.5, after("hind_hoof_r", "hind_hoof_l"), 0.04)
    assert.is_near(0.75, after("fore_hoof_r", "hind_hoof_l"), 0.04)
  end)

  for gait, forward in pairs { trot = 1, reverse = -1 } do
    it("moves in diagonal pairs in its " .. gait, function()
      local after, _, name = footfalls { forward = forward }
      assert.equal(gait, name)
      assert.is_near(0.5, after("fore_hoof_l", "hind_hoof_l"), 0.04)
      assert.is_near(0.5, after("fore_hoof_r", "hind_hoof_r"), 0.04)
      assert.is_near(0.5, after("fore_hoof_r", "fore_hoof_l"), 0.04)
    end)
  end

  it("gallops on the left lead, and leaves the ground", function()
    local after, flies, name = footfalls { forward = 1, sprint = true }
    assert.same({ "gallop", true }, { name, flies })
    local previous = 0
    for _, hoof in ipairs { "hind_hoof_l", "fore_hoof_r", "fore_hoof_l" } do
      assert.is_near(previous + 0.17, after(hoof, "hind_hoof_r"), 0.05)
      previous = after(hoof, "hind_hoof_r")
    end
  end)

  for name, input in pairs {
    turn_left = { horizontal = -1 },
    turn_right = { horizontal = 1 },
    walk_right = { horizontal = 1, forward = 0.5 },
    jog_left = { horizontal = -1, forward = 1 },
    canter_right = { horizontal = 1, forward = 1, sprint = true },
    reverse_left = { horizontal = 1, forward = -1 },
  } do
    it("steers in " .. name .. " by root motion as it does by the motor", function()
      local function steer(root_motion)
        local motor =
          { use_root_motion_position = root_motion, use_root_motion_rotation = root_motion }
        local horse = spec.character { "horse", motor = motor }
        spec.hold(horse, input, 2)
        local sideways, _, forward = horse:local_velocity()
        assert.is_near(0, sideways, 0.02 * math.abs(forward) + 0.001)
        return horse.animator.yaw_rate, forward, clip(horse)
      end
      local yaw_rate, speed = steer(false)
      local root_yaw_rate, root_speed, playing = steer(true)
      assert.equal(name, playing)
      assert.is_near(name:find "left" and -60 or 60, yaw_rate, 0.1)
      assert.is_near(yaw_rate, root_yaw_rate, 1)
      assert.is_near(speed, root_speed, 0.03 * math.abs(speed) + 0.001)
    end)
  end

  it("arcs when the camera turns it, with the stick straight", function()
    local horse = spec.character { "horse" }
    horse.look_yaw = -120
    spec.hold(horse, { forward = 1 }, 1)
    assert.equal("trot_left", clip(horse))
  end)

  it("bends its neck into a turn by `horizontal`", function()
    for _, side in ipairs { -1, 1 } do
      local horse = spec.character { "horse" }
      spec.hold(horse, { horizontal = side, forward = 1 }, 1)
      assert.is_true(side * horse.right:dot(horse:joint "head" - horse:joint "saddle") > 0.15)
    end
  end)
end)
