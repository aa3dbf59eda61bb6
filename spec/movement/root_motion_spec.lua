-- The shipped characters, moved by their clips, against the same characters moved by the motor.
local data = require "gait.base.data"
local gait = require "gait"
local shipped = require "spec.shipped"
local spec = require "gait.spec"

local WAYS = {
  position = { use_root_motion_position = true },
  rotation = { use_root_motion_rotation = true },
  both = { use_root_motion_position = true, use_root_motion_rotation = true },
}

local TANK = gait.movement {
  name = "tank",
  yaw = function(_, _, x) return 0, 90 * x end,
  input = function(_, _, _, y) return 0, y end,
}

-- One world serves them all, so that each rig is loaded once.
local world = spec.world()
world:character({ movement = "rpg" }):remove() -- for its actions

--- Gives what `play` gives.
local function with(description, motor, play)
  local character = spec.character(data.merge({ motor = motor }, description), world)
  local _ <close> = setmetatable({}, { __close = function() character:remove() end })
  return play(character)
end

describe("steering under root motion", function()
  local MOVEMENTS =
    { tank = TANK, pointing = { "four_legged", rotate_to_face_input_direction = true } }
  for _, name in ipairs(shipped "movement") do
    MOVEMENTS[name] = name
  end

  -- The camera's yaw, and what is held.
  local TOUR = {
    { 90, { forward = 1 } },
    { 90, { horizontal = 1, turn = 1 } },
    { -30, { horizontal = -0.3, forward = 0.6, turn = -0.5 } },
    { -30, { horizontal = 0.3, forward = -0.6 } },
    { -30, { forward = -1, sprint = true } },
    { 120, { horizontal = -1, jump = true, rotate = true } },
    { 120, {} },
  }

  --- Gives the yaw on each tick, and the travel of each leg.
  local function tour(character)
    local trace = {}
    for _, leg in ipairs(TOUR) do
      local from = character.position
      character.look_yaw = leg[1]
      spec.hold(character, leg[2], 1.5, function() table.insert(trace, character.yaw) end)
      trace[leg] = character.position - from
    end
    return trace
  end

  for _, who in ipairs { "humanoid", "athlete", "horse" } do
    for name, movement in data.sorted(MOVEMENTS) do
      it(("is as under the motor for the %s under %s"):format(who, name), function()
        local description = { who, movement = movement }
        local expected = with(description, {}, tour)
        for way, motor in pairs(WAYS) do
          local trace = with(description, motor, tour)
          for tick, yaw in ipairs(expected) do
            if math.abs(gait.yaw.delta(yaw, trace[tick])) > 0.01 then
              error(("by %s, on tick %d its yaw is %g, not %g"):format(way, tick, trace[tick], yaw))
            end
          end
          -- Clips speed up and slow down at their own rate, and a horse is slow to do so by the motor.
          local slack = who == "horse" and 3.5 or 1
          for number, leg in ipairs(TOUR) do
            assert.near(0, expected[leg]:distance(trace[leg]), slack, way .. ", leg " .. number)
          end
        end
      end)
    end
  end

  it("never takes the humanoid off its plane under pseudo3d, in starts, stops or pivots", function()
    with({ "humanoid", movement = "pseudo3d" }, WAYS.both, function(hero)
      for turn = 1, 24 do
        local input = { horizontal = ({ 1, -1, 0, -1, 0 })[turn % 5 + 1], sprint = turn % 3 == 0 }
        spec.hold(hero, input, turn / 30)
        assert.near(0, hero.position.z, 0.005)
      end
    end)
  end)

  it("is scaled by root_motion_rotation_multiplier, and still stops on the camera", function()
    local motor = data.merge({ root_motion_rotation_multiplier = 2 }, WAYS.both)
    with({ "horse" }, motor, function(horse)
      horse.look_yaw = 90.5
      spec.hold(horse, { forward = 1 }, 0.5)
      assert.is_facing(horse, 60, 0.01)
      spec.hold(horse, { forward = 1 }, 0.5)
      spec.step(horse, 4, function() assert.is_facing(horse, 90.5, 0.01) end)
    end)
  end)
end)

describe("speed under root motion", function()
  local RUN = { forward = 1 }

  --- Runs, makes a move, and gives the least m/s of the half second after `state` has last played.
  local function slowest_after(move, state, run_up)
    return function(character)
      spec.hold(character, run_up or RUN, 1)
      local input = data.merge({}, RUN, move)
      spec.hold_until(character, input, function() return character:playing() == state end, 3)
      spec.hold_until(character, RUN, function() return character:playing() == "move" end, 4)
      local slowest = math.huge
      spec.step(character, 30, function() slowest = math.min(slowest, character.speed) end)
      assert.is_grounded(character)
      assert.has_speed(character, 4, 0.1)
      return slowest
    end
  end

  -- stylua: ignore
  for _, case in ipairs {
    { "a jump", "humanoid", { jump = true }, "fall" },
    { "a jump", "athlete", { jump = true }, "fall" },
    { "a jump", "horse", { jump = true }, "fall" },
    { "a drop", "humanoid", {}, "fall", height = 3, box = { center = { 0, 1.5, 0 }, size = { 4, 3, 12 } } },
    { "a drop", "horse", {}, "fall", height = 3, box = { center = { 0, 1.5, 0 }, size = { 4, 3, 12 } } },
    { "a roll", "athlete", { roll = true }, "roll" },
    { "a dash", "athlete", { dash = true }, "dash" },
    { "a slide", "athlete", { sprint = true, crouch = true }, "slide", run_up = { forward = 1, sprint = true } },
    { "a vault", "athlete", { jump = true }, "vault", box = { center = { 0, 0.45, -4.8 }, size = { 4, 0.9, 0.4 } } },
    { "a mantle", "athlete", { jump = true }, "mantle", box = { center = { 0, 0.75, -25 }, size = { 4, 1.5, 40 } } },
  } do
    it(("carries through the end of %s by the %s"):format(case[1], case[2]), function()
      local box = case.box and world:box(case.box)
      finally(function() return box and box:remove() end)
      local description = { case[2], position = { 0, case.height or 0, 0 } }
      local play = slowest_after(case[3], case[4], case.run_up)
      local expected = with(description, {}, play)
      for way, motor in pairs(WAYS) do
        assert.is_true(with(description, motor, play) > expected - 1, way)
      end
    end)
  end

  it("is kept all through a running jump, and a drop", function()
    for _, height in ipairs { 0, 3 } do
      local ledge = world:box { center = { 0, height - 2, 0 }, size = { 4, 4, 12 } }
      for _, who in ipairs { "humanoid", "horse" } do
        with({ who, position = { 0, height, 0 } }, WAYS.both, function(character)
          spec.hold(character, RUN, 1)
          local input = { forward = 1, jump = height == 0 }
          spec.hold(character, input, 2.5, function() assert.is_true(character.speed > 3.7) end)
          assert.near(0, character.position.y, 0.02)
        end)
      end
      ledge:remove()
    end
  end)

  it("can be gained in the air, as under the motor", function()
    local function play(hero)
      spec.hold(hero, { jump = true }, 0.1)
      spec.hold(hero, { jump = true, forward = 1 }, 0.6)
      return hero.position
    end
    local expected = with({ "humanoid" }, {}, play)
    assert.is_true(expected.z < -1)
    assert.near(0, expected:distance(with({ "humanoid" }, WAYS.both, play)), 0.01)
  end)

  it("lets a rider mount, ride, dismount and run on", function()
    for way, motor in pairs(WAYS) do
      with({ "horse", position = { 2, 0, 0 } }, motor, function(horse)
        with({ "athlete" }, motor, function(rider)
          spec.press(rider, "interact")
          spec.hold_until(rider, {}, function() return rider:playing() == "ride" end)
          rider.look_yaw = 40
          spec.hold(rider, RUN, 1.5)
          assert.is_facing(horse, 40)
          assert.has_speed(horse, 4, 0.1)
          spec.wait(rider, 1)
          spec.press(rider, "interact")
          spec.hold_until(rider, {}, function() return not rider:active "ride" end)
          rider.look_yaw = -60
          spec.hold(rider, RUN, 1)
          assert.is_facing(rider, -60)
          assert.near(4, rider.speed, 0.1, way)
        end)
      end)
    end
  end)
end)
