local data = require "gait.base.data"
local gait = require "gait"
local shipped = require "spec.shipped"
local spec = require "gait.spec"

--- Sends a character off, and gives "arrived" or the reason that it gave up, and the seconds taken.
local function travel(hero, settings, input)
  local mover, outcome = hero:ability "move_towards", nil
  data.merge(mover, settings)
  hero:on("arrived", function() outcome = "arrived" end)
  hero:on("gave_up", function(reason) outcome = reason end)
  assert(hero:start(mover))
  local seconds = spec.hold_until(hero, input or {}, function() return outcome end, 40)
  assert.is_not_active(hero, "move_towards")
  return outcome, seconds
end

local function walker(where, movement)
  return spec.character({ movement = movement, abilities = { "fall", "move_towards" } }, where)
end

describe("Move Towards", function()
  for _, movement in ipairs(shipped "movement") do
    it("reaches a place and a facing under " .. movement .. ", whatever the stick says", function()
      local hero = walker("flat", movement)
      local outcome, seconds = travel(
        hero,
        { destination = { 3, 0, 4 }, yaw = -60 },
        { horizontal = -1 }
      )
      assert.equal("arrived", outcome)
      assert.is_true(seconds < 2.5)
      assert.is_at(hero, { 3, 0, 4 }, 0.035)
      assert.is_facing(hero, -60)
    end)
  end

  it("stops without overshooting, at any tick rate", function()
    for _, tick_rate in ipairs { 30, 60, 240 } do
      local hero = walker { tick_rate = tick_rate }
      assert.equal("arrived", travel(hero, { destination = { 0, 0, -6 }, pace = 2 }))
      spec.wait(hero, 1)
      assert.is_at(hero, { 0, 0, -6 }, 0.035)
    end
  end)

  it("brings the horse there, though it cannot sidestep", function()
    for _, place in ipairs { { 5, 0, 0 }, { 0, 0, 4 }, { -0.5, 0, -0.2 } } do
      local horse = spec.character { "horse", rig = false, add_abilities = { "move_towards" } }
      assert.equal("arrived", travel(horse, { destination = place, yaw = 90 }))
      assert.is_at(horse, place, 0.05)
      assert.is_facing(horse, 90)
    end
  end)

  it("goes round a corner, up stairs and off a ledge by waypoints", function()
    local hero, world = walker "stairs"
    world:box { center = { 0, 1, -1 }, size = { 3, 2, 0.2 } }
    local waypoints = { { 3, 0, 0 }, { 3, 2, -7 } }
    assert.equal("arrived", travel(hero, { waypoints = waypoints, destination = { 0, 2, -7 } }))
    assert.is_at(hero, { 0, 2, -7 }, 0.035)
    assert.equal("arrived", travel(walker "ledge", { waypoints = { { 0, -5, -8 } } }))
  end)

  it("gives up with a reason", function()
    local outcome, seconds = travel(walker "wall", { destination = { 0, 0, -9 } })
    assert.equal("the way is blocked", outcome)
    assert.near(1.5, seconds, 0.2)
    assert.equal("the way is blocked", travel(walker(), { destination = { 0, 6, -2 } }))
    assert.matches("nowhere to go", walker():why "move_towards")
  end)

  it("says when it is interrupted, and makes no garbage until then", function()
    local hero, world = walker()
    local log = spec.events(hero, "gave_up")
    hero:ability("move_towards").destination = { 50, 0, 0 }
    hero:start "move_towards"
    spec.wait(hero)
    assert.equal(0, spec.garbage(world))
    hero.dead = true
    assert.same({ { "it was interrupted" } }, log)
  end)
end)

describe("Move Towards on any floor", function()
  local function forward_only(_, _, x, y) return 0, gait.input_strength(x, y) end
  local TANK = gait.movement {
    name = "tank",
    yaw = function(_, _, x) return 0, 90 * x end,
    input = function(_, _, _, y) return 0, y end,
  }
  local HEAVY = gait.movement {
    name = "heavy",
    yaw = function(_, character, x, y)
      return math.max(-10, math.min(character:turn_to_input(x, y), 10)), 0
    end,
    input = forward_only,
  }

  -- Each with its turning rate, if that has a limit.
  local WALKERS = {
    horse = { { "horse", add_abilities = { "move_towards" } }, 60 },
    tank = { { "humanoid", movement = TANK }, 90 },
    heavy = { { "humanoid", movement = HEAVY }, 90 },
  }
  for _, name in ipairs(shipped "movement") do
    WALKERS[name] = { { "humanoid", movement = name }, ({ four_legged = 60, rpg = 90 })[name] }
  end

  for floor, keys in
    data.sorted {
      ["ordinary ground"] = {},
      ice = { friction = 0.1 },
      ["a conveyor"] = { conveyor = { 1.5, 0, 0.5 } },
      ["a rising deck"] = { velocity = { 5, 1, 2 } },
      ["a turntable"] = { angular_velocity = { 0, 10, 0 } },
    }
  do
    it("arrives within the turning rate of each movement type on " .. floor, function()
      local world = spec.world "empty"
      local ground = world:box(data.merge({ center = { 0, -0.5, 0 }, size = { 99, 1, 99 } }, keys))
      for name, case in data.sorted(WALKERS) do
        for _, by_clips in ipairs { false, true } do
          for _, place in ipairs { { 3, 0.5, 4 }, { -0.4, 0.5, -0.2 } } do
            local motor =
              { use_root_motion_position = by_clips, use_root_motion_rotation = by_clips }
            local start = { position = ground:to_world { 0, 0.5, 0 }, motor = motor }
            local hero = spec.character(data.merge(start, case[1]), world)
            local mover, fastest = hero:ability "move_towards", 0
            local facing = ground.rotation:inverse() * hero:direction_of(-60)
            mover.destination, mover.yaw = ground:to_world(place), -60
            hero:start(mover)
            spec.hold_until(hero, {}, function()
              fastest = math.max(fastest, math.abs(hero.animator.yaw_rate))
              return mover.outcome
            end, 40)
            local which = ("%s, root motion %s, to x = %g"):format(name, by_clips, place[1])
            assert.equal("arrived", mover.outcome, which)
            -- The floor has carried it for one more tick.
            assert.near(0, hero.position:distance(ground:to_world(place)), 0.06, which)
            assert.near(0, hero.forward:angle(ground.rotation * facing), 0.7, which)
            assert.is_true(fastest <= (case[2] or math.huge) + 0.01, which)
            hero:remove()
          end
        end
      end
    end)
  end

  local function on_floor(keys, description)
    local world = spec.world "empty"
    local floor = world:box(data.merge({ center = { 0, -0.5, 0 }, size = { 400, 1, 400 } }, keys))
    return spec.character(description or { abilities = { "move_towards" } }, world), floor
  end

  it("pulls out of a skid on ice, passes waypoints, and stays where it stops", function()
    local hero = on_floor { friction = 0.03 }
    spec.hold(hero, { forward = -1 }, 4)
    local route = { waypoints = { { 5, 0, -5 }, { -5, 0, -5 } }, destination = { 0, 0, 0 } }
    assert.equal("arrived", travel(hero, route))
    spec.wait(hero, 10)
    assert.is_at(hero, { 0, 0, 0 }, 0.035)
  end)

  it("holds its own on a conveyor at any tick rate, and while crouched", function()
    for _, tick_rate in ipairs { 30, 240 } do
      local world = spec.world { "empty", tick_rate = tick_rate }
      world:box { center = { 0, -0.5, 0 }, size = { 99, 1, 99 }, conveyor = { 1, 0, 0 } }
      local hero = spec.character({ abilities = { "move_towards", "height_change" } }, world)
      assert.equal("arrived", travel(hero, { destination = { 1, 0, -3 } }, { crouch = true }))
    end
  end)

  it("blames the ground, where nothing else is in the way", function()
    for _, keys in ipairs { { conveyor = { 0, 0, 6 } }, { friction = 0 } } do
      local outcome = travel(on_floor(keys), { destination = { 0, 0, -5 } })
      assert.equal("the ground is too fast or too slippery", outcome)
    end
    local hero = on_floor { friction = 0.1 }
    hero.world:box { center = { 0, 1, -2 }, size = { 9, 2, 1 } }
    assert.equal("the way is blocked", travel(hero, { destination = { 0, 0, -5 } }))
  end)

  it("keeps to a place and a heading in the world, without follows_platforms", function()
    local hero = on_floor { velocity = { 1, 0, 0 }, angular_velocity = { 0, 10, 0 } }
    local errand = { destination = { 0, 0, -3 }, yaw = 90, follows_platforms = false }
    assert.equal("arrived", travel(hero, errand))
    assert.is_at(hero, { 0, 0, -3 }, 0.06)
    assert.is_facing(hero, 90, 0.7)
  end)

  it("gives up if its platform is removed, or it is teleported further off", function()
    local hero, floor = on_floor { velocity = { 1, 0, 0 } }
    local log, mover = spec.events(hero, "gave_up"), hero:ability "move_towards"
    mover.destination = { 0, 0, -20 }
    hero:start(mover)
    spec.wait(hero, 0.5)
    hero:teleport { 0, 0, -10 }
    spec.wait(hero, 0.5)
    assert.is_active(hero, "move_towards")
    hero:teleport { 0, 0, 10 }
    spec.wait(hero)
    hero:start(mover)
    floor:remove()
    spec.wait(hero)
    assert.same({ { "it was interrupted" }, { "its platform is gone" } }, log)
  end)

  it("goes on the same from a snapshot, and makes no garbage under a user's type", function()
    local description = { movement = TANK, abilities = { "move_towards" } }
    local hero = on_floor({ velocity = { 1, 0, 0 }, conveyor = { 0, 0, 1 } }, description)
    local world, mover = hero.world, hero:ability "move_towards"
    mover.destination = { 40, 0, 0 }
    hero:start(mover)
    spec.wait(hero, 0.5)
    local saved = world:snapshot()
    world:step(60)
    local hash = world:hash()
    world:restore(saved)
    world:step(60)
    assert.equal(hash, world:hash())
    assert.equal(0, spec.garbage(world))
  end)
end)

describe("movement_limits", function()
  local function limits_of(movement)
    local hero = spec.character { movement = movement }
    return { hero:movement_limits() }, hero
  end

  it("gives the turning rate of each shipped movement type", function()
    for _, name in ipairs(shipped "movement") do
      local rate = ({ four_legged = 60, rpg = 90 })[name] or math.huge
      assert.same({ rate, true }, (limits_of(name)))
    end
  end)

  it("tries a user's type with a full stick, and leaves its state as it was", function()
    local found, hero = limits_of(gait.movement {
      name = "cart",
      state = { calls = 0 },
      yaw = function(self, _, x, y)
        self.calls = self.calls + 1
        return 0, 45 * x * y
      end,
      input = function(_, _, _, y) return 0, y end,
    })
    assert.same({ 45, false }, found)
    assert.equal(1, hero.movement.calls)
  end)

  it("reports a max_turn_rate that is no rate", function()
    local wrong = gait.movement { name = "wrong", max_turn_rate = function() return -1 end }
    assert.error_matches(function() limits_of(wrong) end, "max_turn_rate must give 0 or more")
  end)
end)

describe("Interact", function()
  local hero, world, lever, log

  before_each(function()
    hero, world = spec.character { "humanoid", rig = false }
    local surface = { stand_at = { 1, 0, -1 }, yaw = 90 }
    lever = world:sphere { radius = 2, trigger = true, layer = "interactable", surface = surface }
    log = spec.events(hero, "interacted")
    spec.step(hero)
  end)

  it("walks to the spot, and only then plays its animation", function()
    spec.press(hero, "interact")
    assert.is_animating(hero, 0)
    spec.hold_until(hero, { forward = -1 }, function() return log[1] end)
    assert.equal(lever, log[1][1])
    assert.is_animating(hero, 9)
    spec.step(hero, 60)
    assert.is_at(hero, { 1, 0, -1 }, 0.035)
    assert.is_facing(hero, 90)
    spec.step(hero, 30)
    assert.is_not_active(hero, "interact")
  end)

  it("finds the spot where a moving trigger has carried it", function()
    local deck = world:box { center = { 50, 0.5, 0 }, size = { 20, 1, 20 }, moving = true }
    local surface = { stand_at = { 51, 1, 0 }, yaw = 90 }
    local wheel = { center = { 50, 1, 0 }, radius = 3, layer = "interactable", surface = surface }
    wheel = world:sphere(data.merge(wheel, { trigger = true, moving = true }))
    hero:teleport { 50, 1, 1 }
    for _, body in ipairs { deck, wheel } do
      body.velocity, body.angular_velocity = { 0, 1, 3 }, { 0, 20, 0 }
    end
    spec.wait(hero, 2)
    world:restore(world:snapshot())
    spec.hold_until(hero, { interact = true }, function() return log[1] end)
    assert.is_at(hero, wheel:to_world { 1, 0, 0 }, 0.05)
    assert.near(0, hero.forward:angle(wheel.rotation * gait.vec(1, 0, 0)), 1)
  end)

  it("finds it on a deck that a script moves by its position", function()
    local deck = world:box { center = { 50, 0.5, 0 }, size = { 20, 1, 20 }, moving = true }
    local wheel = world:sphere {
      center = { 50, 1, 0 },
      radius = 3,
      trigger = true,
      moving = true,
      layer = "interactable",
      surface = { stand_at = { 51, 1, 0 } },
    }
    hero:teleport { 50, 1, 1 }
    for tick = 1, 180 do
      local step = gait.vec(0, 0, 0.2)
      deck.position, wheel.position = deck.position + step, wheel.position + step
      spec.hold(hero, { interact = tick == 30 })
      if log[1] then break end
    end
    assert.is_at(hero, wheel:to_world { 1, 0, 0 }, 0.05)
  end)

  it("acts on the spot where there is none to walk to, until its animation's event", function()
    lever.surface = nil
    spec.press(hero, "interact")
    assert.equal(1, #log)
    hero:emit "interact_complete"
    assert.is_not_active(hero, "interact")
  end)

  it("does nothing if the way is blocked", function()
    world:box { center = { 1, 1, -1 }, size = { 0.5, 2, 0.5 } }
    spec.press(hero, "interact")
    spec.hold_until(hero, {}, function() return not hero:active "interact" end)
    assert.same({}, log)
  end)

  it("stops walking when it is interrupted", function()
    spec.press(hero, "interact")
    spec.press(hero, "jump")
    assert.is_not_active(hero, "move_towards")
  end)

  it("needs something in reach", function()
    hero:teleport { 9, 0, 0 }
    spec.wait(hero, 0.1)
    assert.matches("not inside a trigger", hero:why "interact")
  end)
end)
