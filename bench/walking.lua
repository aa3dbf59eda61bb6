-- The crowd workload on every level: Jolt, and each kind of Gait character.
local Crowd = require "bench.crowd"
local gait = require "gait"
local levels = require "bench.levels"

local STILL = {}

---@class bench.Contender: bench.Kind
---@field row string its name for --rows
---@field label string
---@field against? "jolt"|"bare" a speed-up over Jolt, or a cost as a fraction of the bare crowd's
---@field goal? string

---@type bench.Contender[]
local CONTENDERS = {
  {
    row = "jolt",
    label = "Jolt's CharacterVirtual",
    jolt = true,
  },
  {
    row = "bare",
    label = "Bare motor",
    against = "jolt",
    goal = "16×, and 10× on each",
  },
  {
    row = "scripted",
    label = "Scripted",
    character = Crowd.SCRIPTED,
    against = "jolt",
    goal = "6×, and 3× on each",
  },
  {
    row = "stick",
    label = "Scripted: the stick never at rest",
    character = Crowd.SCRIPTED,
    against = "jolt",
    fidgets = true,
  },
  {
    row = "restless",
    label = "Scripted: stops, sprints and jumps",
    character = Crowd.SCRIPTED,
    against = "jolt",
    orders = Crowd.restless,
  },
  {
    row = "humanoid",
    label = "Scripted, with animator and root motion",
    character = Crowd.ANIMATED,
    against = "jolt",
    goal = "4×",
  },
  {
    row = "horse",
    label = "Horse",
    character = { "horse" },
    against = "jolt",
    goal = "2×",
  },
  {
    row = "standing",
    label = "Bare, standing",
    orders = function() return STILL end,
    against = "bare",
    goal = "0.33×",
  },
  {
    row = "platform",
    label = "Bare, the whole level moving",
    against = "bare",
    goal = "2×",
    level = { moving = true, velocity = { 1, 0.2, 0 }, angular_velocity = { 0, 0.001, 0 } },
  },
  {
    row = "gravity",
    label = "Bare, gravity off every axis",
    against = "bare",
    goal = "2×",
    level = { rotation = gait.quat({ 1, 2, 3 }, 70) },
  },
}

local function add_same_work(report, results)
  for _, check in ipairs {
    { "speed", "%s m/s", "92% of Jolt's" },
    { "grounded", "%s", "Jolt's less 0.02" },
  } do
    local field, format, goal = table.unpack(check)
    for _, row in ipairs { "jolt", "bare", "scripted", "humanoid", "horse" } do
      if results[1][row] then
        local label = ("%s, %s"):format(
          field == "speed" and "Mean speed" or "Share of ticks grounded",
          row == "jolt" and "Jolt" or row
        )
        report:each(
          { label = label, format = format, goal = row == "bare" and goal or nil },
          function(i) return results[i][row][field] end
        )
      end
    end
  end
end

local function add_costs(report, results, contender)
  local row, against = contender.row, contender.against
  report:each(
    { label = contender.label, format = "%s µs" },
    function(i) return results[i][row].cost * 1e6 end
  )
  if not results[1][against] then return end
  local label = against == "jolt" and "… against Jolt" or "… as a cost, against walking"
  report:each({ label = label, format = "%s×", goal = contender.goal }, function(i)
    local ratio = results[i][row].cost / results[i][against].cost
    return against == "jolt" and 1 / ratio or ratio
  end)
end

local walking = { rows = {} }
for i, contender in ipairs(CONTENDERS) do
  walking.rows[i] = contender.row
end

---@param report bench.Report
---@param options bench.Options
function walking.measure(report, options)
  local results = {}
  for i, level in ipairs(options.levels) do
    local spawns, makers = levels.standing_points(level, options.characters), {}
    for _, contender in ipairs(CONTENDERS) do
      if options.rows[contender.row] then
        makers[contender.row] = function() return Crowd.new(contender, level, spawns) end
      end
    end
    results[i] = Crowd.race(makers, options.rounds, options.seconds)
  end
  for _, contender in ipairs(CONTENDERS) do
    if options.rows[contender.row] then add_costs(report, results, contender) end
  end
  add_same_work(report, results)
end

return walking
