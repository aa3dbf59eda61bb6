-- How costs change with the size of a crowd and the number of threads, and the costs of state.
local Crowd = require "bench.crowd"
local data = require "gait.base.data"
local gait = require "gait"
local levels = require "bench.levels"
local measure = require "bench.measure"
local native = require "bench.native"

local best_of, heap_bytes = measure.best_of, measure.heap_bytes

local scale = {}

--- A walled yard with a character for each 2 m² of it.
local function packed_crowd(count, colliding, hilly)
  local side, spacing, spawns = math.ceil(math.sqrt(count)), math.sqrt(2), {}
  for i = 0, count - 1 do
    local x, z = (i % side + 0.5) * spacing, (i // side + 0.5) * spacing
    spawns[i + 1] = { x, hilly and levels.hill_height(x, z) + 0.2 or 0, z }
  end
  local kind = { character = data.merge({}, Crowd.BARE, { collide_characters = colliding }) }
  local yard = (hilly and levels.hilly_yard or levels.yard)(side * spacing)
  return function() return Crowd.new(kind, yard, spawns) end
end

local function add_ratio(report, label, ratio, goal)
  report:add { label = label, overall = ratio, format = "%s×", goal = goal }
end

---@return number seconds for each colliding character and tick
local function add_colliding(report, options, ground, hilly)
  local count = options.characters
  local results = Crowd.race(
    { apart = packed_crowd(count, false, hilly), colliding = packed_crowd(count, true, hilly) },
    options.rounds,
    options.seconds
  )
  local cost = results.colliding.cost
  local label = "Bare, colliding, one for each 2 m² of " .. ground
  report:add { label = label, overall = cost * 1e6, format = "%s µs" }
  add_ratio(report, "… as a cost, against not colliding", cost / results.apart.cost, "2×")
  return cost
end

---@param report bench.Report
---@param options bench.Options
function scale.colliding(report, options)
  local count = options.characters
  add_colliding(report, options, "hills", true)
  local few = add_colliding(report, options, "flat floor", false)
  local many = Crowd.race({ packed_crowd(100 * count, true) }, options.rounds, 1)[1].cost
  add_ratio(
    report,
    ("… each of %d, against each of %d"):format(100 * count, count),
    many / few,
    "2×"
  )
end

--- How many times as fast a bare crowd is on some threads as on one.
local function speed_up(options, count, threads, seconds)
  local level, makers = options.levels[1], {}
  local spawns = levels.standing_points(level, count)
  for i, used in ipairs { 1, threads } do
    makers[i] = function() return Crowd.new({ threads = used }, level, spawns) end
  end
  local results = Crowd.race(makers, options.rounds, seconds)
  return results[1].cost / results[2].cost
end

---@param report bench.Report
---@param options bench.Options
function scale.threads(report, options)
  local count, worst = 10 * options.characters, math.huge
  add_ratio(
    report,
    ("Two threads against one, %d bare"):format(count),
    speed_up(options, count, 2, math.min(options.seconds, 3)),
    "1.7×"
  )
  for _, few in ipairs { 1, 10, 100, 300, 1000 } do
    worst = math.min(worst, speed_up(options, few, gait.world({}).threads, options.seconds))
  end
  add_ratio(report, "Default threads against one, worst of 1 to 1000", worst, "0.95×")
end

---@param report bench.Report
---@param options bench.Options
function scale.single(report, options)
  local level = options.levels[1]
  local spawns = levels.standing_points(level, 1)
  local crowd = levels.standing_points(level, options.characters)
  local results = Crowd.race({
    alone = function()
      return Crowd.new({ character = Crowd.SCRIPTED, singly = true }, level, spawns)
    end,
    crowd = function() return Crowd.new({ character = Crowd.SCRIPTED }, level, crowd) end,
  }, options.rounds, options.seconds)
  report:add {
    label = "One scripted character, a call of `step(1)`",
    overall = results.alone.cost * 1e6,
    format = "%s µs",
  }
  add_ratio(
    report,
    "… as a cost, against one in a crowd",
    results.alone.cost / results.crowd.cost,
    "2×"
  )
end

---@param report bench.Report
---@param options bench.Options
function scale.snapshots(report, options)
  local level = options.levels[1]
  local crowd = Crowd.new({ character = Crowd.SCRIPTED }, level, levels.standing_points(level, 8))
  crowd:run_second()
  local world = crowd.world
  local seconds = best_of(
    20 * options.rounds,
    native.thread_time,
    function() world:restore(world:snapshot()) end
  )
  report:add {
    label = "Snapshot and restore of 8 scripted",
    overall = seconds * 1e3,
    format = "%s ms",
    goal = "0.5 ms",
  }
end

---@param report bench.Report
---@param options bench.Options
function scale.startup(report, options)
  for _, command in ipairs { "run playground --ticks 1", "check scenes/playground.lua" } do
    local seconds = best_of(
      3 * options.rounds,
      native.wall_time,
      function()
        assert(
          os.execute(('cd "$GAIT_ROOT" && "$GAIT_PROGRAM" %s >/dev/null 2>&1'):format(command))
        )
      end
    )
    report:add {
      label = "`gait " .. command .. "`",
      overall = seconds * 1e3,
      format = "%s ms",
      goal = "100 ms",
    }
  end
end

--- The bytes that each further character holds, and that each gains in five more seconds.
local function character_bytes(kind, level, count)
  local spawns, sizes, crowds = levels.standing_points(level, 2 * count), {}, {}
  for i = 1, 2 do
    local before = heap_bytes()
    crowds[i] = Crowd.new(kind, level, table.move(spawns, 1, i * count, 1, {}))
    crowds[i]:run_second()
    crowds[i]:run_second()
    sizes[i] = heap_bytes() - before
  end
  local before = heap_bytes()
  for _ = 1, 5 do
    crowds[1]:run_second()
  end
  return (sizes[2] - sizes[1]) / count, (heap_bytes() - before) / count
end

---@param report bench.Report
---@param options bench.Options
function scale.memory(report, options)
  local level, count = options.levels[1], options.characters
  local bare = character_bytes({}, level, count)
  local scripted, growth = character_bytes({ character = Crowd.SCRIPTED }, level, count)
  report:add {
    label = "Memory, a bare character",
    overall = bare / 1000,
    format = "%s kB",
    goal = "2 kB",
  }
  report:add {
    label = "Memory, a scripted character",
    overall = scripted / 1000,
    format = "%s kB",
    goal = "8 kB",
  }
  report:add {
    label = "… its growth in 5 s of play",
    overall = growth,
    format = "%s B",
    goal = "none",
  }
  report:each({ label = "Memory, a triangle", format = "%s B", goal = "64 B" }, function(i)
    local measured, before = options.levels[i], heap_bytes()
    local _ <close> = native.build(native.engine, measured.vertices, measured.indices)
    return (heap_bytes() - before) / #measured.mesh.triangles
  end)
end

return scale
