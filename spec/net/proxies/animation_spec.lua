local gait = require "gait"
local watching = require "spec.net.proxies.watching"

local JOINTS = { "head", "hand_l", "hand_r", "foot_l", "foot_r" }

local function start(description, options)
  local network, client = watching.start(options)
  description = description or { "athlete" }
  description.name = "other"
  local other = network.world:character(description)
  network:step(60)
  return network, client, other, client.world:find "other"
end

local function joints_in(world)
  local other, joints = world:find "other", {}
  for i, name in ipairs(JOINTS) do
    joints[i] = other:joint(name)
  end
  return joints
end

--- The mean and the worst of the furthest joint's error, in metres.
local function pose_error(network, client, ticks, each)
  local sum, worst = 0, 0
  local count = watching.follow(
    network,
    client,
    ticks,
    joints_in,
    function(shown, from, to, fraction)
      local furthest = 0
      for i in ipairs(JOINTS) do
        furthest = math.max(furthest, (shown[i] - from[i]:lerp(to[i], fraction)):length())
      end
      sum, worst = sum + furthest, math.max(worst, furthest)
    end,
    each
  )
  return sum / count, worst
end

local function assert_same_pose(network, client, ticks, each)
  local mean, worst = pose_error(network, client, ticks, each)
  assert(mean < 0.06 and worst < 0.3, ("mean %.3f m, worst %.3f m"):format(mean, worst))
end

describe("a proxy's pose", function()
  it("follows the server's as it walks, sprints, jumps, crouches and stops", function()
    local network, client, other = start()
    assert_same_pose(
      network,
      client,
      480,
      function(tick)
        other:set_input {
          forward = tick < 400 and (tick < 80 and 0.4 or 1) or 0,
          horizontal = math.sin(tick / 40) * (tick < 400 and 1 or 0),
          sprint = tick > 120 and tick < 220,
          jump = tick > 160 and tick < 170,
          crouch = tick > 300 and tick < 380,
        }
      end
    )
  end)

  it("plays what the server plays, on any layer, and again", function()
    local network, client, other, shown = start()
    local finished = {}
    shown:on("animation_finished", function(name) table.insert(finished, name) end)
    assert_same_pose(network, client, 360, function(tick)
      if tick == 10 or tick == 26 then other:play "attack_1" end
      if tick == 120 then other:play("attack_3", { rate = 0.7, layer = "upper_body" }) end
      if tick == 260 then other:play "flinch" end
    end)
    assert.same({ "attack_1", "attack_3", "flinch" }, finished)
  end)

  it("aims, looks and reaches", function()
    local network, client, other = start()
    assert_same_pose(network, client, 300, function(tick)
      other:set_input { aim = tick < 120 }
      other.look_pitch = 40 * math.sin(tick / 20)
      if tick == 150 then other.look_at = { 3, 3, -1 } end
      if tick == 180 then other:reach("hand_r", { 0.4, 1.8, -0.3 }, 1) end
    end)
  end)

  it("goes limp and gets up", function()
    local network, client, other, shown = start()
    if not network.world:can_have_props() then return pending "there is no Jolt" end
    other:start "ragdoll"
    other:impulse { 3, 2, 0 }
    local seen = {}
    assert_same_pose(network, client, 420, function()
      seen[shown.ragdoll or false] = true
      if other.ragdoll == "resting" then other:stop "ragdoll" end
    end)
    assert.is_true(seen.moving and shown.ragdoll == nil and shown:joint("head").y > 1.2)
  end)

  it("keeps the server's pace in slow motion and in a hit stop", function()
    local network, client, other = start()
    other:set_input { forward = 1 }
    assert_same_pose(network, client, 240, function(tick)
      if tick == 40 then other.time_scale = 0.3 end
      if tick == 140 then other.hit_stop = 0.5 end
    end)
  end)

  it("is where it has got to, for a client that joins late", function()
    local network, _, other = start { "humanoid" }
    other.dead = true
    other:start "die"
    network:step(200)
    local late = network:join(watching.player_at { 5, 0, 20 })
    network:step(40)
    local shown = late.world:find "other"
    assert.is_true(shown.dead)
    assert.near(0, (shown:joint "head" - other:joint "head"):length(), 0.03)
  end)
end)

describe("a proxy's scripts", function()
  local calls
  local function count() calls = calls + 1 end
  local charge = gait.ability {
    name = "charge",
    start = "manual",
    concurrent = true,
    shared = { sparks = 0 },
    on_start = count,
    on_stop = count,
    events = { grounded = count, footstep = count, ability_active = count },
    phases = { { "wind", duration = 0.5, update = count }, { "hold", update = count } },
  }
  local function build(world)
    world:character {
      "humanoid",
      name = "other",
      add_abilities = { charge },
      shared = { health = { 100, min = 0, max = 100 }, team = "red" },
      states = { { "burning" } },
    }
  end

  it("never run, though a game can read their state and hear their events", function()
    calls = 0
    local network, client = watching.start { build = build }
    network:step(60)
    local other, shown, heard = network.world:find "other", client.world:find "other", {}
    for _, event in ipairs { "footstep", "grounded", "ability_active", "ability_phase" } do
      shown:on(event, function() heard[event] = true end)
    end
    local calls_before
    function client.before_step() calls_before = calls end
    function client.after_step() assert.equal(calls_before, calls) end

    other:start "charge"
    other:set_state("burning", true)
    other:set_input { forward = 1, jump = true }
    other.shared.health, other.shared.team, other.shared.sparks = 62.5, "blue", 3
    network:step(150)
    assert.is_true(calls > 100 and shown:active "charge" and shown:in_state "burning")
    assert.equal("hold", (shown:phase "charge"))
    assert.same(
      { 62.5, "blue", 3 },
      { shown.shared.health, shown.shared.team, shown.shared.sparks }
    )
    assert.same(
      { footstep = true, grounded = true, ability_active = true, ability_phase = true },
      heard
    )

    other:stop "charge"
    other.shared.health = 100
    network:step(60)
    assert.is_false(shown:active "charge")
    assert.equal(100, shown.shared.health)
    other:remove()
    network:step(60)
    assert.is_nil(client.world:find "other")
  end)
end)
