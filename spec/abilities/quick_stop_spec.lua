local gait = require "gait"
local spec = require "gait.spec"

local STOP, START, TURN = 7, 6, 8
local RUN, SPRINT = { forward = 1 }, { forward = 1, sprint = true }
local USUAL = { "jump", "fall", "speed_change", "quick_start", "quick_stop", "quick_turn", "idle" }

--- Forward, forward left, forward right, left, right, backward, backward left, backward right.
local WAYS =
  { { 0, 1 }, { -1, 1 }, { 1, 1 }, { -1, 0 }, { 1, 0 }, { 0, -1 }, { -1, -1 }, { 1, -1 } }

local function runner(input, description, where)
  description = description or {}
  description.abilities = description.abilities or USUAL
  local hero, world = spec.character(description, where)
  spec.hold(hero, input, 1)
  return hero, world
end

local function stop_after(input, description)
  local hero = runner(input, description)
  spec.wait(hero, 3 / 60)
  assert.is_active(hero, "quick_stop")
  return hero.animator.ability_int_data
end

describe("Quick Stop", function()
  it("starts on the tick on which the input is let go, and waits two ticks to choose", function()
    local hero = runner(RUN)
    for _, int_data in ipairs { 0, 0, 1, 1 } do
      spec.wait(hero)
      assert.is_animating(hero, STOP, int_data)
    end
  end)

  it("waits as many sixtieths of a second as it is told, at any tick rate", function()
    for _, tick_rate in ipairs { 30, 60, 240 } do
      for _, count in ipairs { 0, 2, 6 } do
        local abilities = { { "quick_stop", required_start_success_count = count } }
        local hero = runner(RUN, { abilities = abilities }, { tick_rate = tick_rate })
        local ticks = spec.wait(hero, 1, function() return hero.animator.ability_int_data == 1 end)
        assert.equal(count * tick_rate // 60, ticks - 1)
      end
    end
  end)

  it("only picks an animation: the path is the same without it", function()
    local with = spec.character { movement = "adventure", abilities = USUAL }
    local without = spec.character { movement = "adventure", abilities = { "speed_change" } }
    for _, input in ipairs { SPRINT, {}, { horizontal = 1 }, { horizontal = -1 }, {} } do
      spec.hold(with, input, 0.9)
      spec.hold(without, input, 0.9)
      assert.equal(without.position, with.position)
    end
  end)

  it("numbers eight directions, and eight more for a run", function()
    for number, way in ipairs(WAYS) do
      assert.equal(number, stop_after { horizontal = way[1], forward = way[2] })
      assert.equal(number + 8, stop_after { horizontal = way[1], forward = way[2], sprint = true })
    end
  end)

  it("divides the directions into sectors of 45°", function()
    for degrees, number in pairs { [22] = 1, [23] = 3, [-67] = 2, [-68] = 4, [157] = 8, [158] = 6 } do
      local x, y = gait.yaw.rotate(0, 0.9, degrees)
      assert.equal(number, stop_after { horizontal = x, forward = y })
    end
  end)

  it("is always forward under Adventure", function()
    for _, way in ipairs(WAYS) do
      local input = { horizontal = way[1], forward = way[2] }
      assert.equal(1, stop_after(input, { movement = "adventure" }))
      input.sprint = true
      assert.equal(9, stop_after(input, { movement = "adventure" }))
    end
  end)

  it("sees the input as the abilities above it left it", function()
    assert.equal(
      1,
      stop_after(SPRINT, { abilities = { "quick_stop", "speed_change", "quick_turn" } })
    )
    assert.equal(
      9,
      stop_after(SPRINT, { abilities = { "quick_start", "speed_change", "quick_stop" } })
    )
  end)

  it("takes input above its speed_change_threshold for a run", function()
    local abilities = { { "quick_stop", speed_change_threshold = 0.5 } }
    assert.equal(1, stop_after({ forward = 0.5 }, { abilities = abilities }))
    assert.equal(9, stop_after({ forward = 0.6 }, { abilities = abilities }))
  end)

  it("averages the last max_input_count sixtieths of a second, at any tick rate", function()
    for _, tick_rate in ipairs { 30, 60, 240 } do
      for count, number in pairs { [4] = 5, [10] = 3, [30] = 1 } do
        local abilities = { { "quick_stop", max_input_count = count } }
        local hero = runner(RUN, { abilities = abilities }, { tick_rate = tick_rate })
        spec.hold(hero, { horizontal = 1 }, 4 / 60)
        spec.wait(hero, 0.1)
        assert.is_animating(hero, STOP, number)
      end
    end
  end)

  it("starts only once the input is within its stop_threshold", function()
    local hero = runner(RUN)
    spec.hold(hero, { forward = 0.11 }, 0.1)
    assert.matches("there is still input", hero:why "quick_stop")
    spec.hold(hero, { forward = 0.09 })
    assert.is_active(hero, "quick_stop")
  end)

  it("does not start at rest, after a creep, or while the input grows", function()
    local hero = runner {}
    local log = spec.events(hero, "ability_active")
    spec.hold(hero, { forward = 0.09 }, 1)
    spec.wait(hero, 1)
    assert.same({}, log)

    hero = runner(RUN)
    hero:ability("quick_stop").stop_threshold = 0
    spec.hold(hero, { forward = 0.02 })
    hero:ability("quick_stop").stop_threshold = nil
    spec.hold(hero, { forward = 0.03 })
    assert.is_not_active(hero, "quick_stop")
    spec.step(hero)
    assert.is_active(hero, "quick_stop")
  end)

  it("goes by the speed that the character really had, and publishes it", function()
    local hero = runner(SPRINT)
    spec.wait(hero, 0.1)
    assert.near(8, hero.animator.ability_float_data, 0.01)

    local world = spec.world "empty"
    world:box { center = { 0, -0.5, 0 }, size = { 50, 1, 50 }, friction = 0.05 }
    hero = runner(SPRINT, {}, world)
    spec.wait(hero, 0.1)
    assert.is_animating(hero, STOP, 1)
    assert.near(2, hero.animator.ability_float_data, 0.05)
  end)

  it("does not start for one that was pushing at a wall", function()
    local hero = runner(SPRINT, {}, "wall")
    spec.wait(hero, 0.5, function() assert.is_not_active(hero, "quick_stop") end)
  end)

  it("forgets the run when the character leaves the ground", function()
    local hero = runner(RUN, { abilities = { { "jump", height = 0.01 }, "quick_stop" } })
    spec.hold(hero, { forward = 1, jump = true })
    spec.wait(hero, 0.5, function() assert.is_not_active(hero, "quick_stop") end)
    assert.is_grounded(hero)
  end)

  it(
    "is the same for a player's keys as for a script's actions",
    function()
      assert.equal(
        9,
        stop_after({ ["key:w"] = 1, ["key:left_shift"] = 1 }, { input_map = "default" })
      )
    end
  )

  describe("ends", function()
    local hero
    before_each(function()
      hero = runner(RUN)
      spec.hold(hero, { forward = 0.08 }, 0.1)
    end)

    it("on its animation's event, and does not start again", function()
      hero:emit "stop_movement_complete"
      spec.wait(hero, 0.5, function() assert.is_animating(hero, 0) end)
    end)

    it("when the squared input rises 0.001 above its lowest", function()
      spec.hold(hero, { forward = 0.085 }, 0.1)
      spec.wait(hero)
      spec.hold(hero, { forward = 0.031 }, 0.1)
      assert.is_active(hero, "quick_stop")
      spec.hold(hero, { forward = 0.032 })
      assert.is_not_active(hero, "quick_stop")
    end)

    it("after two seconds, though the stick rests off centre", function()
      assert.equal(
        120 - 5,
        spec.step(hero, 200, function() return not hero:active "quick_stop" end)
      )
    end)

    it("when forced, but not when asked", function()
      assert.same({ false, "its animation has not ended" }, { hero:stop "quick_stop" })
      assert.is_true(hero:stop("quick_stop", true))
    end)

    it("when a higher ability starts", function()
      spec.hold(hero, { jump = true })
      assert.is_not_active(hero, "quick_stop")
    end)
  end)

  it("shows no stop in a quick reversal, which goes to Quick Turn", function()
    local hero = runner(SPRINT, { movement = "adventure" })
    spec.wait(hero, 2 / 60, function() assert.is_animating(hero, STOP, 0) end)
    spec.hold(hero, { forward = -1 })
    assert.is_animating(hero, TURN, 2)
  end)

  it("leaves nothing for Quick Turn once it has chosen", function()
    local hero = runner(RUN, { movement = "adventure" })
    spec.wait(hero, 0.2)
    spec.hold(hero, { forward = -1 })
    assert.is_animating(hero, START, 1)
  end)
end)

describe("Quick Start", function()
  it("picks one of the same sixteen directions from rest", function()
    for number, way in ipairs(WAYS) do
      for run = 0, 1 do
        local hero = runner {}
        spec.hold(hero, { horizontal = way[1], forward = way[2], sprint = run })
        assert.is_animating(hero, START, number + 8 * run)
      end
    end
  end)

  it("waits for a stick to get past the centre, and plays once", function()
    local hero = runner {}
    local log = spec.events(hero, "ability_active")
    for step = 1, 120 do
      spec.hold(hero, { forward = step / 120 })
      assert.equal(step >= 12, #log > 0)
    end
    assert.same({ { "quick_start", true }, { "quick_start", false } }, log)
  end)

  it("ends on its animation's event", function()
    local hero = runner {}
    spec.hold(hero, RUN)
    hero:emit "start_movement_complete"
    assert.is_animating(hero, 0)
  end)

  it("makes way at once for a stop or a turn", function()
    for index, input in pairs { [STOP] = {}, [TURN] = { forward = -1 } } do
      local hero = runner {}
      spec.hold(hero, RUN, 0.2)
      spec.hold(hero, input)
      assert.equal(index, hero.animator.ability_index)
    end
  end)
end)

describe("Quick Turn", function()
  it("picks a walking or a running pivot on a reversal, once", function()
    for int_data, input in ipairs { RUN, SPRINT } do
      local hero =
        runner(input, { movement = "adventure", abilities = { "speed_change", "quick_turn" } })
      spec.hold(hero, { forward = -1 })
      assert.is_animating(hero, TURN, int_data)
      hero:emit "turn_movement_complete"
      spec.step(hero, 30, function() assert.is_animating(hero, 0) end)
    end
  end)

  it("leaves a turn of less than its min_angle alone", function()
    local hero = runner(RUN)
    spec.hold(hero, { horizontal = 1, forward = -0.9 })
    assert.matches("not sharp enough", hero:why "quick_turn")
  end)

  it("ends without an animator", function()
    local hero = runner(RUN)
    spec.hold(hero, { forward = -1 }, 1)
    assert.is_animating(hero, 0)
  end)
end)

describe("Idle", function()
  local function next_idle(hero)
    local waited = spec.hold_until(hero, {}, function() return hero:active "idle" end)
    local int_data = hero.animator.ability_int_data
    hero:emit "idle_complete"
    return waited, int_data
  end

  it("plays each of its idles after five seconds at rest, never the same twice", function()
    local hero, last, seen = runner {}, nil, {}
    next_idle(hero)
    for _ = 1, 12 do
      local waited, int_data = next_idle(hero)
      assert.near(5, waited, 0.02)
      assert.are_not.equal(last, int_data)
      last, seen[int_data] = int_data, true
    end
    assert.same({ true, true, true }, seen)
  end)

  it("ends with any movement, and counts afresh once the stop is over", function()
    local hero = runner {}
    spec.wait(hero, 5)
    assert.is_active(hero, "idle")
    spec.hold(hero, RUN, 0.5)
    assert.is_not_active(hero, "idle")
    assert.near(2 + 5, next_idle(hero), 0.05)
  end)
end)

describe("the usual list of abilities", function()
  it("makes no garbage through starts, turns, stops and idles", function()
    local hero, world = runner(RUN, { movement = "adventure" })
    for round = 1, 2 do
      for _, forward in ipairs { -1, 0, 1, 0 } do
        hero:set_input("forward", forward)
        local garbage = spec.garbage(world, forward == 0 and 600 or 60)
        if round == 2 then assert.equal(0, garbage) end
      end
    end
  end)
end)
