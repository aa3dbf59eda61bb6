local gait = require "gait"
local trial = require "spec.motor.trial"
local yard = require "spec.motor.yard"

local near, run, vec = trial.near, yard.run, gait.vec

local TICK_RATES = { 20, 60, 240 }

local function walker(world, z, speed, keys)
  keys = keys or {}
  keys.position, keys.motor = { 0, keys.use_gravity == false and 1 or 0, z }, { speed = speed }
  local character = world:character(keys)
  character:set_input { forward = 1 }
  return character
end

describe("a character behind something slower", function()
  it("has the speed of a wall, and touches it on every tick, at any speed and angle", function()
    for _, tick_rate in ipairs(TICK_RATES) do
      for _, speeds in ipairs { { 4, 0.05 }, { 4, 1.5 }, { 4, 3.5 }, { 20, 11 } } do
        for _, degrees in ipairs { 0, 3, 20, 50 } do
          local world, turn = yard.new(tick_rate), gait.quat({ 0, 1, 0 }, degrees)
          local ahead, pace = turn * vec(0, 0, -1), speeds[2] * math.cos(math.rad(degrees))
          local hero = walker(world, 0, speeds[1])
          local wall =
            world:box { center = ahead * 0.9, size = { 300, 6, 1 }, rotation = turn, moving = true }
          run(world, 0.3)
          wall.velocity = ahead * pace
          run(world, 2.5)
          local speed = hero.speed
          run(world, 0.5, function()
            near("its speed toward the wall", hero.velocity:dot(ahead), pace, 0.01)
            near("its whole speed", hero.speed, speed, 0.01)
            assert.is_true(hero.touching_wall)
          end)
        end
      end
    end
  end)

  it("has the speed of a box on a slope, on a conveyor and on a platform", function()
    local GROUNDS = {
      { rotation = gait.quat({ 1, 0, 0 }, 20) },
      { conveyor = { 0, 0, -1 } },
      { velocity = { 0, 1, -1 } },
    }
    for _, ground in ipairs(GROUNDS) do
      local world = gait.world {}
      ground.size = { 10, 0.01, 100 }
      local turn, floor = ground.rotation or gait.quat({ 0, 1, 0 }, 0), world:box(ground)
      local hero = walker(world, 0, 4)
      local velocity = turn * vec(0, 0, -1.5) + floor.velocity + floor.conveyor
      world:box { center = { 0, 1, -2 }, size = { 4, 6, 1 }, velocity = velocity }
      run(world, 2)
      run(world, 0.5, function()
        near("its speed", hero.speed, 1.5, 0.01)
        assert.is_true(hero.touching_wall)
      end)
    end
  end)

  it("has the speed of the walker at the head of its queue", function()
    for _, tick_rate in ipairs(TICK_RATES) do
      for _, pace in ipairs { 0.1, 1.6, 3.5 } do
        for _, use_gravity in ipairs { true, false } do
          local world, queue = yard.new(tick_rate), {}
          for place = 0, 5 do
            queue[place] =
              walker(world, 0.8 * place, place == 0 and pace or 4, { use_gravity = use_gravity })
          end
          run(world, 4)
          run(world, 0.5, function()
            for _, follower in ipairs(queue) do
              near("its speed", follower.speed, pace, 0.01)
            end
          end)
        end
      end
    end
  end)

  it("stops when that does", function()
    local world = yard.new()
    local box = world:box { center = { 0, 1, -2 }, size = { 2, 2, 1 }, velocity = { 0, 0, -1 } }
    local first, second = walker(world, 0, 4), walker(world, 1, 4)
    run(world, 2)
    box.velocity = { 0, 0, 0 }
    run(world, 0.5)
    run(world, 0.5, function() assert.same({ 0, 0 }, { first.speed, second.speed }) end)
  end)
end)
