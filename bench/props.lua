-- What props cost: a crowd beside many that are asleep, and heaps that are awake.
local Crowd = require "bench.crowd"
local gait = require "gait"
local levels = require "bench.levels"
local measure = require "bench.measure"
local native = require "bench.native"
local new_folder = require "gait.spec.folder"
local open_game = require "bench.game"

local ASLEEP, COUNTS, TICKS = 1000, { 10, 100, 1000, 10000 }, 60

--- They lie in rows over the level, where no walker wakes them.
local function add_sleepers(world)
  for index = 0, ASLEEP - 1 do
    local center = { index % 32 * 2, 200, index // 32 * 2 }
    world:box { center = center, mass = 20, sleeping = true }
  end
end

local function measure_sleepers(report, options)
  local level = options.levels[#options.levels]
  local spawns = levels.standing_points(level, options.characters)
  local results = Crowd.race({
    function() return Crowd.new({ furnish = add_sleepers }, level, spawns) end,
    function() return Crowd.new({}, level, spawns) end,
  }, options.rounds, options.seconds)
  report:add {
    label = ("A crowd's tick with %d props asleep, against none"):format(ASLEEP),
    overall = results[1].cost / results[2].cost,
    format = "%s×",
    goal = "1.05×",
  }
end

--- Pairs of crates, of which one tumbles onto the other. None sleeps within the first second.
local SCENE = [[
local gait = require "gait"
return gait.scene {
  setup = function(world)
    local count = %d
    local side = math.ceil(math.sqrt(count / 2))
    world:box { center = { 0, -0.5, 0 }, size = { 4 * side + 20, 1, 4 * side + 20 } }
    for index = 0, count - 1 do
      local pair, is_upper = index // 2, index %% 2 == 1
      world:box {
        center = { (pair %% side - side / 2) * 4, is_upper and 2 or 0.5, (pair // side - side / 2) * 4 },
        rotation = gait.quat({ 1, 0, 1 }, is_upper and 20 + pair %% 20 or 0),
        mass = 20,
      }
    end
  end,
}]]

--- Each gives its figure for a scene of so many props.
local WAYS = {
  function(scene, count)
    local game = open_game(0, scene)
    return 1e6 * measure.once(function() game:play(TICKS) end) / TICKS / count
  end,
  function(scene, count)
    local world = gait.load(scene, { threads = 1 })
    return 1e6 * measure.once(function() world:step(TICKS) end) / TICKS / count
  end,
  function(scene)
    local command = ('"$GAIT_PROGRAM" run "%s" --ticks %d >/dev/null 2>&1'):format(scene, TICKS)
    return 1e3 * measure.best_of(1, native.wall_time, function() assert(os.execute(command)) end)
  end,
}

---@param report bench.Report
---@param options bench.Options
return function(report, options)
  measure_sleepers(report, options)
  local columns = { "a tick of one, in C", "in Lua", "`gait run` for a second, start included" }
  local costs = report:table("Props that are awake", columns)
  for _, count in ipairs(COUNTS) do
    local folder <close> = new_folder {}
    local scene = folder:write("heap.lua", SCENE:format(count))
    local row = { label = tostring(count), format = { "%s µs", "%s µs", "%s ms" } }
    for index, way in ipairs(WAYS) do
      for _ = 1, options.rounds do
        row[index] = math.min(row[index] or math.huge, way(scene, count))
        collectgarbage()
      end
    end
    costs:add(row)
  end
end
