-- Stride warping, orientation warping and lean, measured on the drawn skin of the soles.
local Soles = require "spec.animation.soles"
local assets = require "spec.assets"
local fails = require "spec.fails"
local gait = require "gait"
local spec = require "gait.spec"

local SWEEP = tonumber(os.getenv "GAIT_SWEEP") or 0
local MAX_SLIDE = 0.02 -- m/s
local LEVEL = { clearance = function(_, y) return y end }

--- It has one clip to move with, which walks forward at 2 m/s, and it always faces -Z.
local function walker(speed, warping, state)
  state = state or { "move", { blend = "travel", "idle", "walk_forward" } }
  return spec.character {
    rig = "humanoid",
    movement = "combat",
    motor = { speed = speed, backwards_multiplier = 1 },
    animator = gait.animator { states = { state }, feet = { "foot_l", "foot_r" }, warping = warping },
  }
end

local function toward(degrees, pace)
  local angle = math.rad(degrees)
  return { forward = (pace or 1) * math.cos(angle), horizontal = (pace or 1) * math.sin(angle) }
end

local function assert_holds(soles, what)
  assert(soles.contacts > 10, what .. ": its feet were hardly down")
  assert(soles.slide < MAX_SLIDE, ("%s: a sole slid at %.3f m/s"):format(what, soles.slide))
end

local function wander(soles, seed, moves)
  math.randomseed(seed)
  for _ = 1, moves do
    local input = toward(math.random(360), ({ 0, 0.1, 0.3, 0.5, 0.75, 1 })[math.random(6)])
    input.sprint = math.random() < 0.3
    soles:run(input, 0.7)
  end
  return soles
end

local function steps_a_second(hero)
  local count = 0
  spec.hold(hero, { forward = 1 }, 0.5)
  hero:on("footstep", function() count = count + 1 end)
  spec.hold(hero, { forward = 1 }, 6)
  return count / 6
end

--- Degrees by which a joint is drawn turned to the right, leaning to the right and leaning forward.
local function drawn_turn(hero, joint)
  local _, posed = hero:joint(joint)
  local _, drawn = hero:drawn_joint(joint)
  local change = drawn * posed:inverse()
  local ahead, up = change * hero.forward, change * hero.up
  return math.deg(math.asin(ahead:dot(hero.right))),
    math.deg(math.asin(up:dot(hero.right))),
    math.deg(math.asin(up:dot(hero.forward)))
end

local function drawn_after(hero, input, seconds, joint, each)
  spec.hold(hero, input, seconds, function()
    if each then each() end
    hero:drawn_joint(joint)
  end)
  return drawn_turn(hero, joint)
end

describe("the point of a sole that bears the weight", function()
  for name, description in pairs {
    humanoid = { "humanoid" },
    ["strafing humanoid"] = { "humanoid", movement = "combat" },
    ["humanoid under root motion"] = { "humanoid", use_root_motion_position = true },
    horse = { "horse" },
  } do
    it(("stays still as the %s changes speed and heading"):format(name), function()
      local soles = Soles.new(spec.character(description), LEVEL)
      assert_holds(wander(soles, 1, 10 + 10 * SWEEP), name)
      assert.is_true(soles.depth < 0.002)
    end)
  end

  it("stays still at any rate of ticks and of frames", function()
    for _, rates in ipairs { { 30, 1 }, { 240, 1 }, { 60, 4 } } do
      local hero, world = spec.character({ "humanoid" }, { "flat", tick_rate = rates[1] })
      local soles = Soles.new(hero, LEVEL)
      for _, input in ipairs { toward(0, 0.5), toward(70), toward(0, 0) } do
        hero:set_input(input)
        for _ = 1, rates[1] // rates[2] do
          world:step(rates[2])
          soles:sample(rates[2] / rates[1])
        end
      end
      assert_holds(soles, rates[1] // rates[2] .. " frames a second")
    end
  end)

  for _, rig in ipairs { "humanoid", "horse" } do
    it(("stays still under the %s, on a platform that rises and spins"):format(rig), function()
      local world = spec.world "empty"
      local platform = world:box { center = { 0, -0.5, 0 }, size = { 60, 1, 60 }, moving = true }
      local hero = spec.character({ rig }, world)
      platform.velocity, platform.angular_velocity = { 2, 1, 0 }, { 0, 40, 0 }
      assert_holds(wander(Soles.new(hero, { platform = platform }), 2, 5), rig)
    end)

    it(("stays still under the %s, on a slope with gravity to one side"):format(rig), function()
      local world = spec.world "empty"
      local tilt = gait.quat({ 0, 0, 1 }, -90) * gait.quat({ 1, 0, 0 }, 20)
      world:box { center = tilt * gait.vec(0, -0.5, 0), size = { 80, 1, 80 }, rotation = tilt }
      local hero = spec.character({ rig, up = { 1, 0, 0 }, position = { 0.5, 0, 0 } }, world)
      spec.wait(hero, 1)
      assert_holds(wander(Soles.new(hero), 3, 5), rig)
    end)
  end

  it("does not jump as the horse changes gait", function()
    for delay = 0, 31, SWEEP > 0 and 1 or 8 do
      local hero, last, fastest = spec.character { "horse" }, {}, 0
      local function follow()
        for _, hoof in ipairs { "fore_hoof_l", "fore_hoof_r", "hind_hoof_l", "hind_hoof_r" } do
          local at = hero:drawn_joint(hoof) - hero.position
          fastest, last[hoof] = math.max(fastest, at:distance(last[hoof] or at)), at
        end
      end
      spec.hold(hero, { forward = 1, sprint = true }, 1.3)
      spec.hold(hero, { forward = 1, sprint = true }, 0.6 + delay / 60, follow)
      local galloping = fastest
      spec.hold(hero, { forward = 0 }, 0.8, follow)
      assert(
        fastest < 1.5 * galloping,
        ("%.2f m in a tick, against %.2f"):format(fastest, galloping)
      )
    end
  end)
end)

describe("stride warping", function()
  it("keeps the feet of one walk at any speed", function()
    for _, speed in ipairs { 0.3, 1, 3, 5, 8 } do
      local hero = walker(speed, nil, { "move", "walk_forward" })
      assert_holds(Soles.new(hero, LEVEL):run({ forward = 1 }, 2), speed .. " m/s")
    end
  end)

  it("keeps its cadence natural, unless it is off", function()
    local own = steps_a_second(walker(2))
    assert.is_near(1.68, steps_a_second(walker(8)) / own, 0.1)
    assert.is_near(0.6, steps_a_second(walker(0.4, nil, { "move", "walk_forward" })) / own, 0.1)
    assert.is_near(4, steps_a_second(walker(8, { stride = false })) / own, 0.2)
  end)

  it("never straightens a knee with a snap", function()
    local hero, last, fastest = walker(4), nil, 0
    spec.hold(hero, { forward = 1 }, 2, function()
      local hip, knee, ankle =
        hero:drawn_joint "thigh_l", hero:drawn_joint "shin_l", hero:drawn_joint "foot_l"
      local bend = math.deg(math.acos(math.min((knee - hip):unit():dot((ankle - knee):unit()), 1)))
      assert.is_near(0.856, hip:distance(knee) + knee:distance(ankle), 0.002)
      assert.is_true(bend > 3)
      fastest, last = math.max(fastest, math.abs(bend - (last or bend))), bend
    end)
    assert(fastest < 30, ("the knee turned by %.0f° in a tick"):format(fastest))
  end)

  it("is refused a key that it does not have", function()
    fails(function() walker(2, { strides = false }) end, "did you mean 'stride'")
  end)
end)

describe("orientation warping", function()
  it("keeps the feet of one walk at any heading", function()
    for degrees = 0, 359, SWEEP > 0 and 5 or 45 do
      local hero = walker(2)
      assert_holds(Soles.new(hero, LEVEL):run(toward(degrees), 1.5), degrees .. "°")
    end
  end)

  it("turns the legs to the way of travel, and leaves the chest facing as it was", function()
    for degrees, legs in pairs { [45] = 45, [-80] = -80, [135] = -45, [180] = 0 } do
      local hero = walker(2)
      assert.is_near(0, drawn_after(hero, toward(degrees), 1.5, "chest"), 2)
      assert.is_near(0.6 * legs, drawn_turn(hero, "hips"), 4)
      assert.is_near(legs, drawn_turn(hero, "foot_l"), 8)
    end
    assert.is_near(0, drawn_after(walker(2, false), toward(60), 1, "hips"), 0.1)
  end)

  it("plays the walk backward to go backward, and still sends its events", function()
    local hero = walker(2, nil, { "move", "walk_forward", events = { swish = 0.3 } })
    local count = 0
    hero:on("swish", function() count = count + 1 end)
    spec.hold(hero, { forward = -1 }, 4.3)
    local before = select(3, hero:playing())
    hero.world:step()
    assert.is_near(-1 / 60 / 0.86, (select(3, hero:playing()) - before + 0.5) % 1 - 0.5, 1e-3)
    assert.is_near(5, count, 1)
  end)
end)

describe("lean", function()
  it("is into a turn, on two legs and on four", function()
    for _, side in ipairs { -1, 1 } do
      local hero = spec.character { "humanoid" }
      local function steer() hero.look_yaw = hero.look_yaw + 2 * side end
      assert.is_near(
        10,
        side * select(2, drawn_after(hero, { forward = 1 }, 1.5, "hips", steer)),
        3
      )
      local input = { forward = 1, horizontal = side, sprint = true }
      assert.is_near(
        8,
        side * select(2, drawn_after(spec.character { "horse" }, input, 2, "back")),
        4
      )
    end
  end)

  it("is into a change of speed, and is gone at a steady one", function()
    local hero = walker(4)
    hero:drawn_joint "hips"
    assert.is_true(select(3, drawn_after(hero, { forward = 1 }, 0.15, "hips")) > 3)
    assert.is_near(0, select(3, drawn_after(hero, { forward = 1 }, 1.5, "hips")), 0.1)
    assert.is_true(select(3, drawn_after(hero, { forward = 0.3 }, 0.15, "hips")) < -1)
  end)

  it("is into a climb", function()
    local hero = spec.character({ "humanoid" }, { "slope", degrees = 30 })
    assert.is_near(7, select(3, drawn_after(hero, { forward = 0.5 }, 3, "hips")), 1.5)
  end)
end)

describe("the feet of a third-party rig", function()
  local it = assets.folder and it or pending
  for file, rig in pairs {
    ["RobotExpressive.glb"] = { scale = 0.4, feet = { "foot_l", "foot_r" }, "Idle", "Running" },
    ["AnimationLibrary_Godot_Standard.gltf"] = {
      feet = { "DEF-foot.L", "DEF-foot.R" },
      "Idle_Loop",
      "Jog_Fwd_Loop",
    },
  } do
    it(("are kept by its own clips at any speed and heading: %s"):format(file), function()
      local hero = spec.character {
        rig = { file = assets.folder .. "/characters/" .. file, scale = rig.scale },
        animator = gait.animator {
          states = { { "move", { blend = "travel", rig[1], rig[2] } } },
          feet = rig.feet,
        },
        movement = "combat",
      }
      assert_holds(wander(Soles.new(hero, LEVEL), 4, 8), file)
    end)
  end
end)
