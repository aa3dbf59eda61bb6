-- GAIT_SEEDS=50 throws more ragdolls than the usual few.
local assets = require "spec.assets"
local dice = require("spec.abilities.monkey").dice
local gait = require "gait"
local spec = require "gait.spec"
local yard = require "spec.physics.yard"

local vec = gait.vec
local SEEDS = tonumber(os.getenv "GAIT_SEEDS") or 1

local BONES = { { "hips", "thigh_l" }, { "hips", "thigh_r" } }
local JOINTS = { "hips", "head" }
for _, side in ipairs { "_l", "_r" } do
  for _, limb in ipairs { { "thigh", "shin", "foot" }, { "upper_arm", "forearm", "hand" } } do
    for index, joint in ipairs(limb) do
      table.insert(JOINTS, joint .. side)
      if index > 1 then table.insert(BONES, { limb[index - 1] .. side, joint .. side }) end
    end
  end
end

local function plain(options)
  local world = gait.world(options or {})
  world:box { center = { 0, -0.5, 0 }, size = { 200, 1, 200 } }
  return world
end

local function spawn(world, description)
  description = description or {}
  description[1], description.name = "humanoid", description.name or "hero"
  local hero = world:character(description)
  world:step(5)
  return hero
end

local function places(hero, method)
  local found = {}
  for _, joint in ipairs(JOINTS) do
    found[joint] = hero[method or "joint"](hero, joint)
  end
  return found
end

local function momentum(hero)
  local sum = vec()
  for _, part in ipairs(hero:ragdoll_parts()) do
    sum = sum + part.velocity * part.mass
  end
  return sum
end

--- Steps until it rests, and gives the seconds that took.
local function settle(hero, each)
  for tick = 1, 8 * hero.world.tick_rate // 1 do
    hero.world:step()
    if each then each() end
    if hero.ragdoll == "resting" then return tick / hero.world.tick_rate end
  end
  error "it has not come to rest"
end

--- For a character that is standing: a function that gives the degrees by which a knee or an elbow is
--- bent. That is below zero the wrong way.
local function protractor(hero, top, middle, tip, sign)
  local hinge = select(2, hero:joint(top)):inverse() * hero.right * sign
  return function()
    local a, rotation = hero:joint(top)
    local b, c = hero:joint(middle), hero:joint(tip)
    local upper, lower = (b - a):unit(), (c - b):unit()
    return math.deg(math.atan(upper:cross(lower):dot(rotation * hinge), upper:dot(lower)))
  end
end

local function describe_body(rig)
  for seed = 1, rig and SEEDS or 3 * SEEDS do
    it("keeps its bones and limits, stays above the floor and rests, with seed " .. seed, function()
      local roll = dice("ragdoll", seed)
      local world = gait.world { tick_rate = ({ 60, 30, 144 })[seed % 3 + 1] }
      local corners = { { -90, 0, -90 }, { -90, 0, 90 }, { 90, 0, 90 }, { 90, 0, -90 } }
      world:mesh { vertices = corners, triangles = { { 1, 2, 3 }, { 1, 3, 4 } } }
      local hero = spawn(world, { rig = rig, yaw = roll(360) })
      local bends = {}
      for _, s in ipairs { "_l", "_r" } do
        table.insert(bends, protractor(hero, "thigh" .. s, "shin" .. s, "foot" .. s, -1))
        table.insert(bends, protractor(hero, "upper_arm" .. s, "forearm" .. s, "hand" .. s, 1))
      end
      spec.hold(hero, { forward = 1, sprint = roll(2) == 1, jump = roll(3) == 1 }, roll(60) / 60)
      local first = places(hero)
      assert(hero:start_ragdoll())
      hero:push_ragdoll(vec(roll(401) - 201, roll(401) - 301, roll(401) - 201))
      assert.is_true(settle(hero, function()
        local now = places(hero)
        for _, bone in ipairs(BONES) do
          local a, b = bone[1], bone[2]
          assert.near(first[a]:distance(first[b]), now[a]:distance(now[b]), 1e-3, b)
        end
        for joint, place in pairs(now) do
          assert(place.y > -0.02, joint .. " is in the floor")
        end
        for index, bend in ipairs(bends) do
          assert.near(67, bend(), 85, "limb " .. index)
        end
        assert.near(0, (now.hips - hero.position):flatten(hero.up):length(), 0.25)
      end) < 5)
      local lying = places(hero)
      world:step(30)
      -- But for rounding, as the character's origin comes to be under its hips.
      for joint, place in pairs(places(hero)) do
        assert.near(0, place:distance(lying[joint]), 1e-6, joint)
      end
    end)
  end

  it("moves no joint suddenly as it begins, or as it gets up from either side", function()
    for side, push in pairs { front = -150, back = 150 } do
      local world = plain()
      local hero = spawn(world, { rig = rig })
      local last = places(hero, "drawn_joint")
      local function fastest(ticks)
        local most = 0
        for _ = 1, ticks do
          world:step()
          local now = places(hero, "drawn_joint")
          for joint, place in pairs(now) do
            most = math.max(most, place:distance(last[joint]) * world.tick_rate)
          end
          last = now
        end
        return most
      end
      assert(hero:start "ragdoll")
      assert.near(0, fastest(3), 0.6)
      hero:push_ragdoll { 0, 0, push }
      local first
      while hero:phase "ragdoll" == "limp" do
        first = fastest(1)
      end
      assert.matches("get_up_" .. (rig and "" or side), (hero:playing()))
      assert.near(0, math.max(first, fastest(3)), 0.2)
      assert.near(0, fastest(110), 6)
      assert.is_not_active(hero, "ragdoll")
      assert.is_true(hero.grounded and last.head.y > last.hips.y + 0.2)
    end
  end)

  it("stops at a thin wall, at any speed", function()
    for _, speed in ipairs(rig and { 30 } or { 8, 30, 80 }) do
      local world = plain()
      local corners = { { -40, 0, -3 }, { -40, 40, -3 }, { 40, 40, -3 }, { 40, 0, -3 } }
      world:mesh { vertices = corners, triangles = { { 1, 2, 3 }, { 1, 3, 4 } } }
      local hero = spawn(world, { rig = rig })
      hero:start_ragdoll()
      hero:impulse { 0, 2, -speed }
      spec.wait(hero, 0.8, function()
        for joint, place in pairs(places(hero)) do
          assert(place.z > -3.05, ("%s is at %g, at %d m/s"):format(joint, place.z, speed))
        end
      end)
      hero:stop_ragdoll()
      assert.is_true(hero:fits() and hero.position.z > -3)
    end
  end)
end

yard.describe(describe, pending, "a ragdoll", function()
  describe_body(nil)

  it("starts from the pose that the character is in, with its momentum", function()
    local hero = spawn(plain { gravity = 0 }, { mass = 60, position = { 0, 5, 0 } })
    hero:play("sprint_forward", { root_motion = false, fade = 0 })
    hero.world:step(9)
    hero.velocity = vec(1, 2, -6)
    local before = places(hero)
    hero:start_ragdoll()
    for joint, place in pairs(places(hero)) do
      assert.near(0, place:distance(before[joint]), 1e-4, joint)
    end
    hero.world:step(60)
    assert.near(0, momentum(hero):distance(vec(60, 120, -360)), 0.5)
    assert.near(0, hero:joint("hips"):distance(before.hips + vec(1, 2, -6)), 0.3)
  end)

  it("does not go through a thin floor or a thin platform from a great height", function()
    for _, moving in ipairs { false, true } do
      local world = gait.world {}
      world:box { center = { 0, -0.005, 0 }, size = { 50, 0.01, 50 }, moving = moving }
      local hero = spawn(world, { position = { 0, 20, 0 } })
      hero:start_ragdoll()
      hero:impulse { 0, -60, 0 }
      settle(hero, function()
        for joint, place in pairs(places(hero)) do
          assert(place.y > -0.05, joint .. " is at " .. place.y)
        end
      end)
    end
  end)

  it("is not crushed through a thin floor, by a moving body or a heavy prop", function()
    for _, crusher in ipairs {
      { velocity = { 0, -0.5, 0 } },
      { velocity = { 0, -6, 0 } },
      { velocity = { 0, -10, 0 }, mass = 5000 },
    } do
      local world = gait.world {}
      local corners = { { -90, 0, -90 }, { -90, 0, 90 }, { 90, 0, 90 }, { 90, 0, -90 } }
      world:mesh { vertices = corners, triangles = { { 1, 2, 3 }, { 1, 3, 4 } } }
      local hero = spawn(world)
      hero:start_ragdoll()
      settle(hero)
      crusher.center, crusher.size = { 0, 1.2, 0 }, { 6, 1, 6 }
      local press = world:box(crusher)
      spec.wait(hero, 2, function()
        if press.position.y < 0.5 then press.velocity = vec() end
      end)
      press:remove()
      world:step(5)
      settle(hero)
      for joint, place in pairs(places(hero)) do
        assert(place.y > 0, joint .. " is at " .. place.y)
      end
    end
  end)

  it("knocks props over, and is struck by them where it lies", function()
    local world = plain()
    local crate = world:box { center = { 0, 0.4, -1.5 }, size = { 0.8, 0.8, 0.8 }, mass = 10 }
    local hero = spawn(world)
    world:step(60)
    hero:start_ragdoll()
    hero:impulse { 0, 1, -6 }
    settle(hero)
    assert.is_true(crate.position.z < -2)
    local hips = hero:joint "hips"
    local ball = world:sphere { center = hips + vec(0, 3, 0), radius = 0.3, mass = 20 }
    repeat
      world:step()
    until ball.velocity.y > -0.1
    assert.is_true(ball.position.y > 0.45)
  end)

  it("lands on another", function()
    local world = plain()
    local under = spawn(world)
    under:start_ragdoll()
    under:push_ragdoll { 0, 0, -150 }
    settle(under)
    local over = spawn(world, { name = "over", position = under.position + vec(0, 2, 0) })
    over:start_ragdoll()
    local disturbed
    settle(over, function() disturbed = disturbed or under.ragdoll == "moving" end)
    assert.is_true(disturbed)
  end)

  it("rides a platform, gets up on it, and falls when what it lies on is removed", function()
    local world = plain()
    local size = { 8, 0.5, 8 }
    local deck = world:box { center = { 0, 2.75, 0 }, size = size, velocity = { 3, 0.5, 0 } }
    local hero = spawn(world, { position = { 0, 3, 0 } })
    spec.wait(hero, 1)
    local place = hero.position - deck.position
    hero:start "ragdoll"
    assert.near(0, momentum(hero):distance(deck.velocity * 80), 1)
    spec.wait(hero, 6)
    assert.is_not_active(hero, "ragdoll")
    assert.equal(deck, hero.ground_body)
    assert.near(0, place:distance(hero.position - deck.position), 1.8) -- its own length
    deck.velocity = vec()
    hero:start_ragdoll()
    settle(hero)
    world:step(5)
    deck:remove()
    world:step(2)
    settle(hero)
    assert.near(0, hero.position.y, 0.02)
  end)

  it("falls by the character's own gravity, and gets up against it", function()
    local world = gait.world {}
    world:box { center = { 3.5, 0, 0 }, size = { 1, 50, 50 } }
    local hero = spawn(world, { gravity_scale = 0.5 })
    hero.gravity_direction = vec(1, 0, 0)
    hero:start "ragdoll"
    local before = momentum(hero)
    world:step(30)
    assert.near(0, (momentum(hero) - before):distance(vec(80 * 9.81 / 4, 0, 0)), 1)
    spec.wait(hero, 8)
    assert.is_not_active(hero, "ragdoll")
    assert.is_true(hero.grounded)
    assert.near(3, hero.position.x, 0.02)
  end)

  it("takes its camera along, and goes along with a teleport", function()
    local world = plain()
    local hero = spawn(world)
    local camera = world:camera { character = hero, view = "adventure" }
    hero:start "ragdoll"
    hero:impulse { 9, 4, 0 }
    world:step(90)
    assert.is_true(hero.position.x > 7)
    assert.near(hero:joint("hips").x, camera.position.x, 0.5)
    local hips = hero:joint "hips" - hero.position
    hero:teleport(hero.position + vec(0, 0, 30))
    assert.near(0, hips:distance(hero:joint "hips" - hero.position), 1e-4)
    settle(hero)
    assert.near(30, hero:joint("hips").z, 1)
  end)

  it("gets up where there is room, after sliding under something low", function()
    for _, depth in ipairs { 3, 30 } do
      local world = plain()
      local hero = spawn(world)
      hero:start_ragdoll()
      hero:push_ragdoll { 0, 0, -150 }
      settle(hero)
      hero:teleport(hero.position + vec(50, 0, 0))
      world:box { center = hero.position + vec(0, 1.2, 0), size = { depth, 1, depth } }
      hero:stop_ragdoll()
      assert.is_true(hero:fits(hero.position, 1.8))
      assert.near(depth == 3 and 50 or 0, hero.position.x, 2.5)
    end
  end)

  it("goes limp again in the middle of getting up, without a jump", function()
    local hero = spawn(plain())
    hero:start "ragdoll"
    repeat
      hero.world:step()
    until hero:phase "ragdoll" == "get_up"
    hero.world:step(14)
    local before = places(hero)
    assert.is_true(hero:start "ragdoll")
    assert.equal("moving", hero.ragdoll)
    for joint, place in pairs(places(hero)) do
      assert.near(0, place:distance(before[joint]), 1e-3, joint)
    end
  end)

  it("is how `die` falls if it is asked to, until the character is revived", function()
    local hero = spawn(plain())
    hero:ability("die").ragdoll = true
    hero.dead = true
    settle(hero)
    spec.wait(hero, 1)
    assert.equal("resting", hero.ragdoll)
    assert.is_true(hero:start "revive")
    assert.matches("^get_up_", (hero:playing()))
    spec.wait(hero, 1.7)
    assert.is_not_active(hero, "revive")
    assert.equal("move", (hero:playing()))
    spec.hold(hero, { forward = 1 }, 1)
    assert.has_speed(hero, 4)
  end)

  it("replays from a snapshot at any stage, here or in a new world, drawn or not", function()
    local function build()
      local world = plain()
      world:box { center = { 0, 0.3, -2 }, size = { 0.6, 0.6, 0.6 }, mass = 8 }
      return world, spawn(world)
    end
    local world, hero = build()
    hero:start "ragdoll"
    hero:impulse { 0, 2, -5 }
    local marks = {}
    for index = 1, 7 do
      marks[index] = { world:snapshot(), world:hash() }
      world:step(27)
    end
    assert.equal("get_up", (hero:phase "ragdoll"))
    for index = #marks - 1, 1, -1 do
      local other = index % 2 == 0 and world or build()
      other:restore(marks[index][1])
      for _ = 1, 27 do
        other:step()
        other:find("hero"):drawn_joint "head"
      end
      assert.equal(marks[index + 1][2], other:hash(), "from mark " .. index)
    end
  end)

  it("is saved and stepped with its character alone", function()
    local world = plain()
    local hero = spawn(world)
    hero:start "ragdoll"
    hero:impulse { 3, 3, 0 }
    local saved = hero:snapshot()
    hero:step(40)
    local predicted = places(hero)
    hero:restore(saved)
    world:step(40)
    assert.same(predicted, places(hero))
  end)
end)

for _, file in ipairs {
  "AnimationLibrary_Godot_Standard.gltf",
  "RobotExpressive.glb",
  "arnaud.fbx",
  "cryptovoxels.vrm",
} do
  yard.describe(
    assets.folder and describe or pending,
    pending,
    "a ragdoll of " .. file,
    function() describe_body { assets.folder .. "/characters/" .. file, height = 1.8 } end
  )
end

describe("a character that cannot be a ragdoll", function()
  it("says why, and dies as it would have", function()
    for _, rig in ipairs { false, "horse" } do
      local abilities = { { "die", ragdoll = true }, "ragdoll" }
      local hero = spec.character { rig = rig, abilities = abilities }
      assert.same({ false, "a ragdoll needs a rig that is a humanoid" }, { hero:start_ragdoll() })
      assert.is_false(hero:start "ragdoll")
      assert.is_nil(hero:stop_ragdoll())
      assert.error_matches(function() hero:push_ragdoll { 1, 0, 0 } end, "is not a ragdoll")
      hero.dead = true
      assert.is_active(hero, "die")
    end
  end)
end)
