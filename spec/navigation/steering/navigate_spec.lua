local gait = require "gait"
local shipped = require "spec.shipped"
local yard = require "spec.navigation.steering.yard"

local BEYOND = gait.vec(-3, 0, -4)

local function walled(options) return yard.add_wall(yard.open(options), 2, { 6 }) end

local function assert_arrives(character, place, limit)
  local seconds, outcomes = yard.play(character.world, limit or 20)
  assert.same({ arrived = 1 }, outcomes)
  character.world:step(character.world.tick_rate // 1)
  assert.near(0, character.position:distance(gait.vec(place)), 0.2)
  return seconds
end

local function reasons_of(character)
  local heard = {}
  character:on("navigation_finished", function(...) table.insert(heard, { ... }) end)
  return heard
end

describe("navigate", function()
  for _, name in ipairs { "humanoid", "athlete", "horse" } do
    it("takes the " .. name .. " round a wall", function()
      local character, navigate = yard.walker(walled(), { -3, 0, 4 }, BEYOND, { name })
      local heard = reasons_of(character)
      assert.is_false(navigate.outcome)
      assert_arrives(character, BEYOND, 30)
      assert.same({ { "arrived" } }, heard)
      assert.same({}, character:path_ahead())
    end)
  end

  for _, movement in ipairs(shipped "movement") do
    for _, by_clips in ipairs { false, true } do
      it("steers " .. movement .. (by_clips and " under root motion" or ""), function()
        local motor = { use_root_motion_position = by_clips }
        local description = { "humanoid", movement = movement, motor = motor }
        assert_arrives(yard.walker(walled(), { -3, 0, 4 }, BEYOND, description), BEYOND)
      end)
    end
  end

  for _, tick_rate in ipairs { 15, 30, 144 } do
    it("takes about as long at " .. tick_rate .. " Hz", function()
      local character = yard.walker(walled { tick_rate = tick_rate }, { -3, 0, 4 }, BEYOND)
      assert.near(5.2, assert_arrives(character, BEYOND), 0.6)
    end)
  end

  it("keeps within the turning rate of a horse, which never sidesteps", function()
    for _, place in ipairs { { 1, 0, 0 }, { 1.5, 0, -1 }, { 0, 0, 2 }, { -3, 0, 1 }, { 0.3, 0, 0 } } do
      local horse = yard.walker(yard.open(), { 0, 0, 0 }, place, { "horse" })
      local yaw = horse.yaw
      local _, outcomes = yard.play(horse.world, 10, function()
        assert.near(0, gait.yaw.delta(yaw, horse.yaw), 1.001)
        assert.equal(0, (horse:input_xy()))
        yaw = horse.yaw
      end)
      assert.same({ arrived = 1 }, outcomes)
    end
  end)

  it("stays on a zigzag of planks, at a walk, at a sprint, on ice and by clips", function()
    for _, case in ipairs {
      {},
      { pace = 2 },
      { friction = 0.1 },
      { motor = { use_root_motion_position = true } },
    } do
      local world = gait.world {}
      for step = 0, 3 do
        local x, z, friction = 4 * step, -4 * step, case.friction
        world:box { center = { x, -0.1, z - 2 }, size = { 1, 0.2, 5 }, friction = friction }
        world:box { center = { x + 2, -0.1, z - 4 }, size = { 5, 0.2, 1 }, friction = friction }
      end
      local character = yard.walker(world, { 0, 0, 0 }, nil, { "humanoid", motor = case.motor })
      yard.send(character, { destination = { 15, 0, -16 }, pace = case.pace })
      assert_arrives(character, { 15, 0, -16 }, 40)
    end
  end)

  it("gets through mazes at any angle, alone or in a file", function()
    for seed = 1, tonumber(os.getenv "GAIT_SEEDS") or 3 do
      local world, cell = yard.maze(seed, 7, 1 + seed % 3 * 0.1)
      for index = 1, seed % 2 == 0 and 4 or 1 do
        yard.walker(world, cell(1, index), cell(7, 7))
      end
      local _, outcomes = yard.play(world, 60)
      assert.same({ arrived = #world:characters() }, outcomes, "seed " .. seed)
    end
  end)

  it("holds its line across a conveyor", function()
    local world = gait.world {}
    world:box { center = { 0, -0.5, 0 }, size = { 20, 1, 20 }, conveyor = { 2, 0, 0 } }
    local character = yard.walker(world, { 0, 0, 5 }, { 0, 0, -5 })
    local _, outcomes = yard.play(
      world,
      10,
      function() assert.near(0, character.position.x, 0.3) end
    )
    assert.same({ arrived = 1 }, outcomes)
  end)

  it("says that there is no way without having moved", function()
    local world = yard.add_wall(yard.open(), 0, {})
    local character, navigate = yard.walker(world, { 0, 0, 4 }, BEYOND)
    local heard = reasons_of(character)
    assert.is_true(yard.play(world, 1) < 0.1)
    assert.equal("unreachable", navigate.outcome)
    assert.same({ { "unreachable", select(2, character:path_to(BEYOND)) } }, heard)
    assert.near(0, character.position:distance(gait.vec(0, 0, 4)), 0.02)
  end)

  it("takes a new destination as it goes", function()
    local character, navigate = yard.walker(walled(), { -3, 0, 4 }, BEYOND)
    character.world:step(60)
    navigate.destination = { -8, 0, 8 }
    assert_arrives(character, { -8, 0, 8 })
  end)

  it("finds another door when one is shut ahead of it, and none when both are", function()
    local world = yard.add_wall(yard.open(), 1.5, { 0, 10 })
    local character, navigate = yard.walker(world, { 0, 0, 8 }, BEYOND)
    world:step(30)
    world:box { center = { 0, 1, 0 }, size = { 1.5, 2, 0.2 } }
    assert_arrives(character, BEYOND)
    yard.send(character, { destination = { 0, 0, 8 } })
    world:step(30)
    world:box { center = { 10, 1, 0 }, size = { 1.5, 2, 0.2 } }
    yard.play(world, 10)
    assert.equal("unreachable", navigate.outcome)
  end)

  it("does not walk off the end of a bridge that has been taken away", function()
    local world = gait.world {}
    world:box { center = { 0, -0.5, 7 }, size = { 10, 1, 10 } }
    world:box { center = { 0, -0.5, -7 }, size = { 10, 1, 10 } }
    local bridge = world:box { center = { 0, -0.5, 0 }, size = { 2, 1, 4 } }
    local character, navigate = yard.walker(world, { 0, 0, 9 }, { 0, 0, -9 })
    world:step(75)
    bridge:remove()
    yard.play(world, 5)
    world:step(60)
    assert.same({ "unreachable", true }, { navigate.outcome, character.grounded })
  end)

  it("goes by another door if some stand in the nearest, and gives up if there is none", function()
    for _, doorway in ipairs { { 1.2, 0 }, { 1.2, 0.2 }, { 2.2, -0.5, 0.5 }, { 3.5, -1.1, 0, 1.1 } } do
      for _, case in ipairs {
        { { 0, 8 }, "arrived" },
        { { -11, 0 }, "arrived" },
        { { 0 }, "gave_up" },
      } do
        for _, thickness in ipairs { 0.2, 4 } do
          local world = yard.add_wall(yard.open(), doorway[1], case[1], thickness)
          for index = 2, #doorway do
            world:character { position = { doorway[index], 0, 0 } }
          end
          local _, navigate = yard.walker(world, { 1, 0, 5 }, { 0, 0, -5 })
          yard.play(world, 15)
          assert.equal(case[2], navigate.outcome, table.concat(doorway, " ") .. " / " .. thickness)
          assert.near(doorway[2], world:characters()[1].position.x, 0.02)
        end
      end
    end
  end)

  it("gives up behind a row that stands right across a wide floor", function()
    local world = gait.world {}
    world:box { center = { 0, -15, 0 }, size = { 9, 30, 30 } }
    for index = -3, 3 do
      world:character { position = { 1.3 * index, 0, 0 } }
    end
    local _, navigate = yard.walker(world, { 0.5, 0, 6 }, { 0, 0, -6 })
    yard.play(world, 25)
    assert.equal("gave_up", navigate.outcome)
  end)

  it("starts again from where it is teleported to", function()
    local character = yard.walker(walled(), { -3, 0, 4 }, BEYOND)
    character.world:step(60)
    character:teleport { -10, 2, -10 }
    assert_arrives(character, BEYOND)
  end)

  it("keeps off a costly layer", function()
    local world = yard.open()
    world:box { center = { 0, 0.5, 0 }, size = { 6, 2, 6 }, trigger = true, layer = "mud" }
    local character = yard.walker(world, { 0, 0, 6 })
    yard.send(character, { destination = { 0, 0, -6 }, costs = { mud = 10 } })
    local widest = 0
    yard.play(world, 10, function() widest = math.max(widest, math.abs(character.position.x)) end)
    assert.near(3.3, widest, 0.6)
  end)

  it("gives up when it is stopped, and cannot start with nowhere to go", function()
    local character, navigate = yard.walker(walled(), { -3, 0, 4 }, BEYOND)
    local heard = reasons_of(character)
    character.world:step(10)
    character:stop "navigate"
    assert.same({ { "gave_up", "it was interrupted" } }, heard)
    navigate.destination = false
    assert.is_false((character:start "navigate"))
  end)
end)

describe("navigate with a target", function()
  local function chase(settings)
    local world = walled()
    local runner = yard.walker(world, { 3, 0, 4 }, nil, { "humanoid" })
    yard.send(runner, { destination = { -15, 0, -6 }, pace = 0.7 })
    local hunter = yard.walker(world, { -6, 0, 6 }, nil, { "humanoid" })
    settings.target = runner
    return world, runner, hunter, yard.send(hunter, settings)
  end

  it("catches one that runs and jumps away round a wall", function()
    local world, runner, hunter, navigate = chase {}
    while not navigate.outcome do
      assert(world.tick < 1200)
      runner:set_input("jump", world.tick % 50 < 25)
      world:step()
    end
    assert.equal("arrived", navigate.outcome)
    local apart = runner.position - hunter.position
    assert.near(1.2, math.sqrt(apart.x ^ 2 + apart.z ^ 2), 0.15)
  end)

  it("stays with it, if it keeps following", function()
    local world, runner, hunter, navigate = chase { keeps_following = true, distance = 2 }
    world:step(900)
    assert.near(2, runner.position:distance(hunter.position), 0.3)
    assert.equal(0, hunter.speed)
    yard.send(runner, { destination = { 0, 0, -15 } })
    world:step(600)
    assert.near(2, runner.position:distance(hunter.position), 0.3)
    assert.is_false(navigate.outcome)
  end)

  it("goes up to a body that it cannot get into", function()
    for _, size in ipairs { 0.5, 2, 6 } do
      local world = yard.open()
      local body = world:box { center = { 10, size / 2, 0 }, size = { size, size, size } }
      local character = yard.walker(world, { 0, 0, 0 })
      yard.send(character, { target = body, distance = 0.3 })
      assert.same({ arrived = 1 }, select(2, yard.play(world, 10)))
      assert.near(10 - size / 2 - 0.6, character.position.x, 0.4)
    end
  end)

  it("gives up when that is removed", function()
    local world, runner, _, navigate = chase {}
    world:step(30)
    runner:remove()
    world:step(30)
    assert.equal("gave_up", navigate.outcome)
  end)

  it("replays from any tick, in a world that has no mesh yet, on any number of threads", function()
    local world = chase {}
    yard.add_crowd(world, 10, 1, 1)
    yard.add_crowd(world, 10, -1, 1)
    for round = 1, 6 do
      local saved = world:snapshot()
      world:step(1 + round * 23)
      local other = gait.world { threads = round % 2 + 1 }
      other:restore(saved)
      other:step(1 + round * 23)
      assert.equal(world:hash(), other:hash(), "round " .. round)
    end
  end)
end)

describe("a path of a script's own", function()
  it("is followed round one who stands on it, and is in the character's snapshot", function()
    local world = yard.open()
    local character, stander = world:character {}, world:character { position = { 3, 0, 0 } }
    character:set_path { { 6, 0, 0 }, { 6, 0, -4 } }
    local saved = character:snapshot()
    local status
    character:set_path(nil)
    assert.equal("no_path", (character:follow_path()))
    character:restore(saved)
    assert.same({ gait.vec(6, 0, 0), gait.vec(6, 0, -4) }, character:path_ahead())
    repeat
      local right, forward
      status, right, forward = character:follow_path()
      character:set_input { horizontal = right / 4, forward = forward / 4 }
      world:step()
      assert.is_true(character.position:distance(stander.position) > 0.72)
    until status ~= "under_way"
    assert.equal("arrived", status)
    assert.near(0, character.position:distance(gait.vec(6, 0, -4)), 0.15)
  end)

  it("is refused whole if it is bad, as are bad arguments", function()
    local character = yard.open():character {}
    character:set_path { { 1, 0, 0 } }
    for _, case in ipairs {
      { "set_path", "a list of points", 5 },
      { "set_path", "each point of the path", { { 2, 0, 0 }, { 0 / 0, 0, 0 } } },
      { "follow_path", "the pace", 0 },
      { "request_path", "takes a point", "there" },
      { "request_path", "'avoid'", { 2, 0, 0 }, false, { 1 } },
    } do
      assert.error_matches(
        function() character[case[1]](character, table.unpack(case, 3)) end,
        case[2],
        1,
        true
      )
    end
    assert.same({ gait.vec(1, 0, 0) }, character:path_ahead())
  end)
end)
