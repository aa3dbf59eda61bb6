-- The drawn skin of soles and hooves on stairs. GAIT_SWEEP multiplies the flights that are tried.
local Flight = require "spec.animation.flight"
local Soles = require "spec.animation.soles"
local core = require "gait.core"
local gait = require "gait"
local spec = require "gait.spec"

local SWEEP = tonumber(os.getenv "GAIT_SWEEP") or 0
local STEPS, MAX_DEPTH, MAX_SLIDE = 12, 0.02, 0.02
local BODY = { humanoid = "hips", horse = "back" }

--- Takes a flight, from `lead` metres before it, and measures from the first tick to the last.
local function take(rig, flight, world, way)
  local z = way.down and flight.head - way.lead or flight.foot + way.lead
  local hero = world:character {
    rig,
    position = { 0, way.down and flight.height or 0, z },
    yaw = (way.down and 180 or 0) + (way.angle or 0),
  }
  hero.look_yaw = hero.yaw
  world:step(2)
  local soles =
    Soles.new(hero, { clearance = function(_, y, at) return flight:clearance(y, at) end })
  hero:set_input { forward = math.min(way.pace, 1), sprint = way.pace > 1 }
  local jolt, height, rise = 0, nil, nil
  local function is_past()
    return way.down and hero.position.z > flight.foot + 1.5
      or not way.down and hero.position.z < flight.head - 1.5
  end
  for _ = 1, 60 * world.tick_rate do
    world:step()
    soles:sample()
    local now = hero:drawn_joint(BODY[rig]).y
    if rise then jolt = math.max(jolt, math.abs(now - height - rise)) end
    height, rise = now, height and now - height
    if is_past() then break end
  end
  assert(is_past(), "it did not get to the end of the flight")
  hero:remove()
  return soles, jolt
end

--- A foot does a whole stride's climbing in part of the time, so it must outrun the body: on these
--- stairs by two or three times. One that is snapped to a tread moves by a whole riser in a tick.
local function max_rise(pace, flight)
  return (3 + 4.6 * pace) * math.max(flight.rise / flight.run / 0.64, 1)
end

local function check(rig, flight, world, way)
  local soles, jolt = take(rig, flight, world, way)
  local where = ("%s at %.2f from %.2f m and %d°, on %.2f by %.2f"):format(
    way.down and "down" or "up",
    way.pace,
    way.lead,
    way.angle or 0,
    flight.rise,
    flight.run
  )
  assert(soles.steps >= 3, where .. ": too few footfalls")
  assert(soles.depth <= MAX_DEPTH, ("%s: a sole went %.3f m in"):format(where, soles.depth))
  assert(soles.slide <= MAX_SLIDE, ("%s: a sole slid at %.3f m/s"):format(where, soles.slide))
  assert(
    soles.rise <= max_rise(way.pace, flight),
    ("%s: a foot jumped at %.1f m/s"):format(where, soles.rise)
  )
  return soles, jolt
end

for rig in pairs(BODY) do
  describe(("the %s on stairs"):format(rig), function()
    for made_of, as_mesh in pairs { boxes = false, ["one mesh"] = true } do
      it(
        ("keeps its soles out of 18 by 28 cm steps of %s, and no foot jumps"):format(made_of),
        function()
          local world = spec.world()
          local flight = Flight.new(world, 0.18, 0.28, STEPS, as_mesh)
          for _, pace in ipairs { 0.25, 0.5, 0.75, 1, 2 } do
            for start = 0, 2 * SWEEP + 1 do
              local lead = 1.6 + (start * 0.37 + pace + (as_mesh and 0.5 or 0)) % 1
              local _, jolt =
                check(rig, flight, world, { pace = pace, lead = lead, down = start % 2 == 1 })
              -- The capsule's own rise changes by 4 cm a tick at a walk, and by 13 cm at a sprint.
              assert(
                jolt < 0.03 + 0.02 * pace,
                ("at %.2f, the body jolted by %.3f m"):format(pace, jolt)
              )
            end
          end
        end
      )
    end

    it("does so on other stairs, from other angles", function()
      for seed = 1, 3 + 4 * SWEEP do
        math.randomseed(seed)
        local world, run = spec.world(), 0.24 + 0.26 * math.random()
        local rise = math.min(0.08 + 0.2 * math.random(), 0.8 * run)
        local flight = Flight.new(world, rise, run, 8, seed % 2 == 0)
        for _, down in ipairs { false, true } do
          local pace, angle = 0.3 + 0.7 * math.random(), math.random(-65, 65)
          check(
            rig,
            flight,
            world,
            { pace = pace, lead = 1.6 + math.random(), angle = angle, down = down }
          )
        end
      end
    end)

    it("does so as it stops, turns and starts again on them", function()
      local world = spec.world()
      local flight = Flight.new(world, 0.18, 0.28, 60)
      for seed = 1, 1 + SWEEP do
        math.randomseed(seed)
        local hero = world:character { rig, position = { 0, 5.6, flight.foot - 8.4 } }
        world:step(40)
        local soles =
          Soles.new(hero, { clearance = function(_, y, z) return flight:clearance(y, z) end })
        for _ = 1, 8 do
          local pace, angle = math.max(math.random() - 0.2, 0), 2 * math.pi * math.random()
          soles:run({ forward = pace * math.cos(angle), horizontal = pace * math.sin(angle) }, 0.6)
        end
        assert(
          soles.steps > 8 and soles.depth <= MAX_DEPTH,
          ("seed %d: %.3f m in"):format(seed, soles.depth)
        )
        hero:remove()
      end
    end)
  end)
end

describe("a stride on stairs", function()
  local function footfalls(pace, run)
    local hero = spec.character({ "humanoid" }, { "stairs", rise = 0.18, run = run, steps = 60 })
    local heights, was_down = {}, {}
    spec.hold(hero, { forward = pace }, 3 / pace, function()
      for index, foot in ipairs(core.footprints(hero)) do
        if foot.planted and not was_down[index] and hero.position.y > 1.5 then
          table.insert(heights, foot.outline[1].y)
        end
        was_down[index] = foot.planted
      end
      hero:drawn_joint "hips"
    end)
    return heights
  end

  it("takes the same whole number of them each time", function()
    for _, case in ipairs { { 0.25, 0.28, 1 }, { 0.5, 0.28, 2 }, { 0.5, 0.33, 2 }, { 1, 0.28, 4 } } do
      local heights = footfalls(case[1], case[2])
      assert.is_true(#heights > 5)
      for i = 2, #heights do
        assert.is_near(case[3] * 0.18, heights[i] - heights[i - 1], 0.005)
      end
    end
  end)

  it("replays from a snapshot that is taken on them", function()
    local hero, world = spec.character(
      { "humanoid" },
      { "stairs", rise = 0.15, run = 0.45, steps = 40 }
    )
    for ticks = 100, 112, 3 do
      hero:teleport(gait.vec(), 0)
      hero:set_input { forward = 0.5 }
      world:step(ticks)
      local saved = world:snapshot()
      world:step(20)
      local hash = world:hash()
      world:restore(saved)
      world:step(20)
      assert.equal(hash, world:hash())
    end
  end)
end)
