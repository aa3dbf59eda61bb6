local Tracks = require "spec.animation.tracks"
local gait = require "gait"
local spec = require "gait.spec"

local WAYS = {
  { "forward", 0, 1 },
  { "forward_left", -1, 1 },
  { "forward_right", 1, 1 },
  { "left", -1, 0 },
  { "right", 1, 0 },
  { "backward", 0, -1 },
  { "backward_left", -1, -1 },
  { "backward_right", 1, -1 },
}

-- One world serves them all, so that the rig is loaded once.
local world = spec.world()
local hero

local function spawn(description)
  if hero then hero:remove() end
  description = description or {}
  description[1] = "humanoid"
  hero = spec.character(description, world)
end

local function state(layer) return (hero:playing(layer)) end
local function clip(layer) return (select(2, hero:playing(layer))) end
local function toward(way, sprint) return { horizontal = way[2], forward = way[3], sprint = sprint } end

local function each_way(test)
  for _, pace in ipairs { "run", "sprint" } do
    for _, way in ipairs(WAYS) do
      test(pace .. "_" .. way[1], toward(way, pace == "sprint"))
    end
  end
end

describe("the shipped humanoid", function()
  each_way(function(name, input)
    it("starts, travels and stops on either foot in " .. name, function()
      spawn { movement = "combat" }
      local starts = spec.events(hero, "start_movement_complete")
      local stops = spec.events(hero, "stop_movement_complete")
      for leg, side in ipairs { "_l", "_r" } do
        spec.hold(hero, input, 0.3)
        assert.equal("start_" .. name, clip())
        spec.hold(hero, input, 0.4)
        assert.same({ name, leg }, { clip(), #starts })

        spec.hold_until(hero, input, function() return hero.animator.leg ~= leg - 1 end)
        spec.hold_until(hero, input, function() return hero.animator.leg == leg - 1 end)
        spec.wait(hero, 0.1)
        assert.equal("stop_" .. name .. side, clip())
        assert.is_true(spec.hold_until(hero, {}, function() return #stops == leg end) < 0.8)
        spec.wait(hero, 1)
        assert.same({ "idle", leg }, { clip(), #stops })
      end
    end)

    it("covers the same ground by root motion as by the motor in " .. name, function()
      local function travel(root_motion)
        spawn { movement = "combat", use_root_motion_position = root_motion }
        spec.hold(hero, input, 1)
        local from = hero.position
        spec.hold(hero, input, 2)
        return hero.position - from
      end
      local by_motor = travel(false)
      assert.is_true(travel(true):distance(by_motor) < 0.01 * by_motor:length())
    end)
  end)

  for pace, held in pairs {
    running = {},
    sprinting = { sprint = true },
    crouching = { crouch = true },
  } do
    it("slides no planted foot 2 cm in any direction, " .. pace, function()
      for _, root_motion in ipairs { false, true } do
        for bearing = 0, 180, 22.5 do
          spawn { movement = "combat", use_root_motion_position = root_motion }
          spec.wait(hero, 0.3)
          local tracks = Tracks.new(hero, { { "foot_l", "toe_l" }, { "foot_r", "toe_r" } })
          local x, y = gait.yaw.rotate(0, 1, bearing)
          hero:set_input(held)
          tracks:run({ horizontal = x, forward = y }, 1.2):run({ horizontal = 0, forward = 0 }, 1)
          assert.is_true(tracks.steps >= 5)
          assert.is_true(tracks.slide < 0.02, ("%.3f m at %g°"):format(tracks.slide, bearing))
        end
      end
    end)
  end

  it("plays no stop until one is chosen", function()
    spawn()
    spec.hold(hero, { forward = 1 }, 1)
    spec.wait(hero)
    assert.is_animating(hero, 7, 0)
    assert.equal("move", state())
  end)

  it("starts, pivots and stops at the pace that it really has, and never lunges", function()
    for pace, forward in pairs { creep = 0.15, walk = 0.5, run = 1, sprint = 2 } do
      for _, root_motion in ipairs { false, true } do
        spawn { use_root_motion_position = root_motion }
        local function keeps_pace() assert.is_true(hero.speed < 4 * forward * 1.1, pace) end
        spec.hold(hero, { forward = forward }, 0.3, keeps_pace)
        assert.equal("start_" .. pace .. "_forward", clip())
        spec.step(hero, 60, keeps_pace)
        spec.hold(hero, { forward = -forward }, 0.1, keeps_pace)
        assert.matches(pace == "creep" and "^idle" or "^pivot_" .. pace, clip())
        spec.step(hero, 60, keeps_pace)
        spec.wait(hero, 0.2, keeps_pace)
        assert.matches("^stop_" .. pace, clip())
      end
    end
  end)

  it("neither stops nor pivots away from a wall that it was pushing at", function()
    local wall = world:box { center = { 0, 1, -2 }, size = { 9, 2, 1 } }
    finally(function() wall:remove() end)
    for _, root_motion in ipairs { false, true } do
      for _, forward in ipairs { 0, -1 } do
        spawn { use_root_motion_position = root_motion }
        spec.hold(hero, { forward = 1, sprint = true }, 1.5)
        spec.hold(
          hero,
          { forward = forward },
          0.5,
          function() assert.is_true(state() == "move" or state() == "turn", state()) end
        )
      end
    end
  end)

  it("has its weight on the foot that `leg` names", function()
    spawn()
    spec.hold(hero, { forward = 1 }, 1)
    local down = { [0] = 0, 0 }
    spec.step(hero, 120, function()
      local phase, leg = select(3, hero:playing()), hero.animator.leg
      if phase % 0.5 < 0.05 or phase % 0.5 > 0.25 then return end
      assert.is_near(0.025, hero:joint(leg == 0 and "toe_l" or "toe_r").y, 0.015)
      down[leg] = down[leg] + 1
    end)
    assert.is_true(down[0] > 10 and down[1] > 10)
  end)

  it("pivots toward the side that it turns to on a reversal", function()
    for side, x in pairs { left = -0.2, right = 0.2 } do
      spawn()
      local done = spec.events(hero, "turn_movement_complete")
      spec.hold(hero, { forward = 1 }, 1)
      spec.hold(hero, { forward = -1, horizontal = x }, 0.1)
      assert.equal("pivot_run_" .. side, clip())
      spec.step(hero, 36)
      assert.same({ "run_forward", 1 }, { clip(), #done })
    end
  end)

  it("steps round when it turns on the spot", function()
    spawn { movement = "rpg" }
    spec.hold(hero, { turn = 1 }, 0.5)
    assert.equal("turn_right", clip())
    spec.hold(hero, { turn = -1 }, 0.5)
    assert.equal("turn_left", clip())
  end)

  it("goes from the jump through the fall to the landing, however low the jump", function()
    for _, held in ipairs { 0.02, 0.4 } do
      spawn()
      local seen = {}
      local function note()
        if seen[#seen] ~= state() then table.insert(seen, state()) end
      end
      spec.hold(hero, { jump = true }, held, note)
      spec.wait(hero, 2, note)
      assert.same({ "jump", "fall", "land", "move" }, seen)
    end
  end)

  it("finishes each of its idles before the ability gives up", function()
    spawn()
    local done, played = spec.events(hero, "idle_complete"), {}
    spec.hold_until(hero, {}, function()
      if state() == "idle" then played[clip()] = true end
      return played.idle_look and played.idle_stretch and played.idle_wait
    end, 200)
    assert.is_true(#done >= 2)
    local before = #done
    spec.hold_until(hero, {}, function() return #done > before end, 4)
  end)

  it("aims along its facing while its legs go any way, standing or crouched", function()
    for _, crouch in ipairs { false, true } do
      for _, way in ipairs(WAYS) do
        spawn { movement = "combat" }
        local input = toward(way)
        input.aim, input.crouch = true, crouch
        spec.hold(hero, input, 1)
        local sum = gait.vec(0, 0, 0)
        spec.step(
          hero,
          40,
          function() sum = sum + hero:joint "hand_r" - hero:joint "upper_arm_r" end
        )
        assert.is_true(sum:angle(hero.forward) < 30, way[1] .. " " .. sum:angle(hero.forward))
      end
    end
  end)

  it("keeps its head within its capsule's height while it crouches, still or moving", function()
    local middle, radius = gait.vec(0, 0.165, -0.02), 0.115 -- of the skull, from its joint
    for _, way in ipairs { { "still", 0, 0 }, table.unpack(WAYS) } do
      spawn { movement = "combat" }
      local input = toward(way)
      input.crouch = true
      spec.hold(hero, input, 0.6)
      spec.hold(hero, input, 1.5, function()
        local position, rotation = hero:joint "head"
        assert.is_true((position + rotation * middle).y + radius < hero.height, way[1])
      end)
    end
  end)

  it("uses an item with its upper body while it runs", function()
    spawn { items = { { name = "bow" } } }
    local done = spec.events(hero, "use_complete")
    spec.hold(hero, { forward = 1 }, 1)
    spec.hold(hero, { forward = 1, use = true }, 0.2)
    assert.same({ "run_forward", "use" }, { clip(), clip "upper_body" })
    spec.step(hero, 15)
    assert.same({ "free", 1 }, { state "upper_body", #done })
  end)

  it("raises an item as it turns to its target, and only then uses it", function()
    spawn { items = { { name = "bow" } }, use_root_motion_rotation = true }
    local uses = spec.events(hero, "used")
    hero.look_yaw = 180
    spec.hold_until(hero, { use = true }, function()
      assert.equal(uses[1] and "use" or "aim", state "upper_body")
      return uses[1]
    end)
    assert.is_facing(hero, 180, 15)
  end)

  it("lies down when it dies, and is up when it says that it has revived", function()
    spawn()
    hero:start "die"
    spec.wait(hero, 3)
    assert.is_true(hero:joint("head").y < 0.3)
    local done = spec.events(hero, "revive_complete")
    hero:start "revive"
    spec.hold_until(hero, {}, function() return #done == 1 end, 2)
    assert.is_true(hero:joint("head").y > 1.4)
  end)

  local function show(index, int_data, float_data, motor)
    spawn {
      abilities = { gait.ability { name = "shown", start = "manual", index = index } },
      motor = motor,
    }
    hero:start "shown"
    hero:set_ability_data("shown", int_data or 0, float_data or 0)
    spec.wait(hero)
  end

  it("has a state for each index that the shipped abilities publish", function()
    -- stylua: ignore
    for name, published in pairs {
      interact = { 9 }, mount = { 12, 1 }, ride = { 12, 2 }, dismount = { 12, 3 }, dash = { 20 },
      roll = { 21 }, slide = { 22 }, vault = { 23 }, mantle = { 24 }, ledge_hang = { 25 },
      wall_run_left = { 26, 1 }, wall_run_right = { 26, 2 }, wall_jump = { 27 }, ladder = { 28 },
      free_climb = { 29 }, swim = { 30, 1 }, dive = { 30, 2 }, glide = { 31 }, fly = { 32 },
      knock_back = { 33 },
    } do
      show(published[1], published[2])
      assert.equal(name, state())
    end
  end)

  it("dismounts by undoing the mount", function()
    local function foot_at(int_data, progress)
      show(12, int_data, progress)
      spec.wait(hero, 0.5)
      return hero:joint "foot_r"
    end
    assert.is_true(foot_at(1, 0.7):distance(foot_at(3, 0.3)) < 0.001)
    assert.is_true(foot_at(1, 0.7):distance(foot_at(1, 0.3)) > 0.5)
  end)

  it("fades out of a move that follows progress from where that move ended", function()
    for _, published in ipairs { { 23, 0 }, { 24, 0 }, { 12, 1 }, { 12, 3 } } do
      show(published[1], published[2], 1)
      spec.wait(hero, 0.5)
      local last = hero:joint "hand_r"
      hero:stop "shown"
      spec.wait(hero, 0.3, function()
        assert.near(0, last:distance((hero:joint "hand_r")), 0.12)
        last = hero:joint "hand_r"
      end)
    end
  end)

  for name, distance in pairs { attack_1 = 0.5, attack_2 = 0.5, attack_3 = 1 } do
    it(("steps into %s on planted feet, and hits with its hand out"):format(name), function()
      spawn()
      spec.wait(hero, 0.3)
      local from, reaches = hero.position, {}
      hero:on("hit", function() table.insert(reaches, (hero.position - hero:joint "hand_r").z) end)
      local completions = spec.events(hero, "attack_complete")
      local tracks = Tracks.new(hero, { { "foot_l", "toe_l" }, { "foot_r", "toe_r" } })
      tracks:run({}, hero:play(name) + 0.3)
      assert.near(distance, (from - hero.position).z, 0.02)
      assert.near(0, tracks.slide, 0.02)
      assert.same({ 1, 1, "move" }, { #reaches, #completions, state() })
      assert.is_true(reaches[1] > 0.5)
    end)
  end

  it("flinches as it runs, without a change to its legs or its speed", function()
    local function run(flinches)
      spawn()
      spec.hold(hero, { forward = 1 }, 1)
      if flinches then hero:play("flinch", { fade = 0 }) end
      spec.hold(hero, { forward = 1 }, 0.08)
      return hero:joint "head", (hero:joint "foot_l")
    end
    local head, foot = run(false)
    local struck_head, struck_foot = run(true)
    assert.is_true(struck_head.z > head.z + 0.05)
    assert.near(0, foot:distance(struck_foot), 1e-4)
  end)

  it("turns its shoulders against its hips as it walks and runs", function()
    for _, forward in ipairs { 0.5, 1 } do
      spawn()
      local function ahead(joint) return (hero:joint(joint .. "_r") - hero:joint(joint .. "_l")).z end
      spec.hold(hero, { forward = forward }, 1)
      local product, widest = 0, 0
      spec.hold(hero, { forward = forward }, 1, function()
        product = product + ahead "upper_arm" * ahead "thigh"
        widest = math.max(widest, ahead "upper_arm")
      end)
      assert.is_true(product < 0 and widest > 0.07)
    end
  end)

  it("stops from a walk with one step of each foot", function()
    for _, side in ipairs { "l", "r" } do
      spawn()
      hero:play("stop_walk_forward_" .. side, { fade = 0, hold = true })
      spec.wait(hero, 0.5)
      local left, right = hero:joint "foot_l", hero:joint "foot_r"
      spec.wait(
        hero,
        0.4,
        function()
          assert.near(
            0,
            left:distance(hero:joint "foot_l") + right:distance(hero:joint "foot_r"),
            0.02
          )
        end
      )
    end
  end)

  it("looks into a turn on the spot", function()
    for turn, sign in pairs { turn_left = -1, turn_right = 1, spin_left = -1, spin_right = 1 } do
      spawn()
      hero:play(turn, { fade = 0 })
      spec.wait(hero, 0.2)
      local _, rotation = hero:joint "head"
      assert.is_true((rotation * gait.vec(0, 0, 1)):dot(hero.right) * sign > 0.3, turn)
    end
  end)

  it("rolls 3 m by root motion", function()
    show(21, 0, 0, { use_root_motion_position = true })
    local done = spec.events(hero, "roll_complete")
    spec.hold_until(hero, {}, function() return #done == 1 end, 1)
    assert.is_at(hero, { 0, 0, -3 }, 0.1)
  end)
end)
