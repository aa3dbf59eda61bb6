local humanoids = require "spec.animation.humanoids"
local spec = require "gait.spec"

--- Degrees between the look direction and the line from the shoulders through the hands.
local function miss(hero, read, sides)
  local line = hero.up * 0
  for side in sides:gmatch "." do
    line = line + read(hero, "hand_" .. side) - read(hero, "upper_arm_" .. side)
  end
  return math.deg(math.acos(math.min(line:unit():dot(hero.look_direction), 1)))
end

local MOVES = {
  {},
  { forward = 1, sprint = true },
  { horizontal = 1 },
  { horizontal = -1, forward = -1 },
  { horizontal = -1, sprint = true },
  { horizontal = 1, forward = 1, crouch = true },
  { forward = 1, jump = true },
}

describe("aim", function()
  humanoids.each("follows the look within 5°, whatever the legs do", function(rig)
    local hero = spec.character { "humanoid", rig = rig }
    for index, move in ipairs(MOVES) do
      local input = { aim = true }
      for action, value in pairs(move) do
        input[action] = value
      end
      spec.hold(hero, input, 0.3)
      for _, pitch in ipairs { -75, -30, 0, 45, 75 } do
        hero.look_pitch, hero.look_yaw = pitch, 50 * index + pitch / 2
        spec.hold(hero, input, 0.15, function()
          for _, read in ipairs { hero.joint, hero.drawn_joint } do
            local degrees = miss(hero, read, "lr")
            assert(degrees < 5, ("%.1f° in move %d at %d°"):format(degrees, index, pitch))
          end
        end)
      end
    end
  end)

  it("keeps the hands together, and eases in and out", function()
    local hero = spec.character { "humanoid" }
    local function span() return hero:joint "hand_l":distance(hero:joint "hand_r") end
    spec.hold(hero, { aim = true }, 0.5)
    local level, last = span(), nil
    spec.wait(hero, 0.5)
    hero.look_pitch = 70
    local function smooth()
      local hand = hero:joint "hand_r"
      assert(not last or hand:distance(last) < 0.3)
      last = hand
    end
    spec.hold(hero, { aim = true }, 0.5, smooth)
    assert.is_near(level, span(), 0.02)
    assert(last.y > 1.8)
    spec.hold(hero, {}, 0.5, smooth)
    assert(last.y < 1)
  end)

  it("lands the strike of `use` along the line of fire", function()
    for _, pitch in ipairs { -40, 0, 40 } do
      local hero = spec.character { "humanoid", items = { { name = "sword" } } }
      hero:equip "sword"
      hero.look_pitch = pitch
      spec.hold(hero, { use = true, horizontal = 1 }, 0.25)
      assert(miss(hero, hero.joint, "r") < 5)
    end
  end)

  it("stays level where the camera looks down on the character", function()
    local hero = spec.character { "humanoid", movement = "top_down" }
    hero.look_pitch = -60
    spec.hold(hero, { aim = true }, 0.5)
    assert.is_near(hero:joint "upper_arm_r".y, hero:joint "hand_r".y, 0.1)
  end)

  it("is in snapshots", function()
    local hero, world = spec.character { "humanoid" }
    hero.look_pitch = 50
    spec.hold(hero, { aim = true }, 0.1)
    local saved, hand = world:snapshot(), hero:joint "hand_r"
    spec.wait(hero, 1)
    world:restore(saved)
    assert.equal(hand, (hero:joint "hand_r"))
  end)
end)
