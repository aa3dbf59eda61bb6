-- What a server or a predicting client pays to save, restore, spawn and remove humanoids.
local Crowd = require "bench.crowd"
local gait = require "gait"
local levels = require "bench.levels"
local measure = require "bench.measure"
local native = require "bench.native"

local PLAYERS, REPLAYED_TICKS, TRIES = 64, 6, 60

--- Humanoids that collide, and that walk, sprint, stop and jump in turn.
local HUMANOIDS = { character = { "humanoid", collide_characters = true }, orders = Crowd.restless }

local function median(times)
  table.sort(times)
  return times[(#times + 1) // 2]
end

--- The median of the times that a step gives, when it is tried at many moments of play.
local function typical(crowd, step)
  local times = {}
  for try = 1, TRIES do
    if try % 10 == 1 then crowd:run_second() end
    times[try] = step(crowd.world, crowd.characters[try % #crowd.characters + 1])
  end
  return median(times)
end

--- The world moves on between the two, so that the restore has everything to put back.
local function whole_world(world)
  local snapshot
  local saving = measure.once(function() snapshot = world:snapshot() end)
  world:step(REPLAYED_TICKS)
  local restoring = measure.once(function() world:restore(snapshot) end)
  world:step(REPLAYED_TICKS)
  return (saving + restoring) / PLAYERS
end

local function one_character(world, character)
  local snapshot = character:snapshot()
  world:step(REPLAYED_TICKS)
  return measure.once(function()
    character:restore(snapshot)
    character:step(REPLAYED_TICKS)
  end)
end

--- Many at once, since collecting their garbage is part of the cost.
local function spawning(world, character)
  local description, count = { "humanoid", position = character.position }, 100
  return measure.once(function()
    for _ = 1, count do
      world:character(description):remove()
    end
  end) / count
end

local STEPS = {
  { "Snapshot and restore of 64 humanoids, for each", whole_world, "3×" },
  { "Restoring one of them, and six ticks of it alone", one_character, "8×" },
  { "Spawning and removing one more", spawning, "5×" },
}

--- The longest tick as a multiple of the median, while each of a crowd is replaced once, in turn.
local function worst_tick(level, count)
  local spawns = levels.standing_points(level, count)
  local crowd, times = Crowd.new(HUMANOIDS, level, spawns), {}
  crowd:run_second()
  for i, spawn in ipairs(spawns) do
    local start = native.thread_time()
    crowd.characters[i]:remove()
    crowd.characters[i] = crowd.world:character { "humanoid", position = gait.vec(spawn) }
    crowd:steer(i, crowd.characters[i])
    crowd.world:step()
    times[i] = native.thread_time() - start
  end
  return math.max(table.unpack(times)) / median(times)
end

---@param report bench.Report
---@param options bench.Options
return function(report, options)
  local town, rubble = levels.town(), levels.rubble("rubble", 40, options.seed)
  local walkers, players =
    levels.standing_points(town, options.characters), levels.standing_points(rubble, PLAYERS)
  local jolt, best, worst = math.huge, {}, math.huge
  for _ = 1, options.rounds do
    local function peers() return Crowd.new({ jolt = true }, town, walkers) end
    jolt = math.min(jolt, Crowd.race({ peers }, 1, math.min(options.seconds, 3))[1].cost)
    for i, step in ipairs(STEPS) do
      best[i] =
        math.min(best[i] or math.huge, typical(Crowd.new(HUMANOIDS, rubble, players), step[2]))
    end
    measure.heap_bytes()
    worst = math.min(
      worst,
      worst_tick(levels.rubble("rubble", 200, options.seed), 2 * options.characters)
    )
  end
  local costs = report:table("Rollback and spawning", { "cost", "against Jolt's tick in the town" })
  for i, step in ipairs(STEPS) do
    costs:add {
      1e6 * best[i],
      best[i] / jolt,
      label = step[1],
      format = { "%s µs", "%s×" },
      goal = step[3],
    }
  end
  report:add {
    label = ("The worst tick against the median, with %d humanoids and one replaced on each"):format(
      2 * options.characters
    ),
    overall = worst,
    format = "%s×",
    goal = "4×",
  }
end
