-- The command line of `./dev bench`.
local Report = require "bench.report"
local argparse = require "argparse"
local calls = require "bench.calls"
local embedded = require "bench.embedded"
local features = require "bench.features"
local growth = require "bench.growth"
local heightfield = require "bench.heightfield"
local levels = require "bench.levels"
local multiplayer = require "bench.multiplayer"
local navigation = require "bench.navigation"
local navmesh = require "bench.navmesh"
local outputs = require "bench.outputs"
local poses = require "bench.poses"
local props = require "bench.props"
local publish = require "bench.publish"
local queries = require "bench.queries"
local recording = require "bench.recording"
local rollback = require "bench.rollback"
local scale = require "bench.scale"
local untuned = require "bench.untuned"
local walking = require "bench.walking"
local workbench = require "bench.workbench"
local worlds = require "bench.worlds"

---@class bench.Options
---@field levels bench.Level[]
---@field rows table<string, boolean>
---@field rounds integer
---@field seconds integer
---@field characters integer
---@field seed integer of the rubble levels
---@field publish? string

--- The groups of rows that follow the crowds', each with what measures it.
local GROUPS = {
  { "single", scale.single },
  { "colliding", scale.colliding },
  { "threads", scale.threads },
  { "poses", poses.against_ozz },
  { "posed_threads", poses.threads },
  { "worlds", worlds.measure },
  { "queries", queries },
  { "heightfield", heightfield },
  { "snapshots", scale.snapshots },
  { "props", props },
  { "navmesh", navmesh },
  { "navigation", navigation },
  { "rollback", rollback },
  { "multiplayer", multiplayer },
  { "recording", recording },
  { "startup", scale.startup },
  { "memory", scale.memory },
  { "workbench", workbench },
  { "untuned", untuned },
  { "features", features },
  { "calls", calls },
  { "embedded", embedded },
  { "outputs", outputs },
  { "growth", growth },
}

local ROWS = { table.unpack(walking.rows) }
for _, group in ipairs(GROUPS) do
  table.insert(ROWS, group[1])
end

local function count(text)
  local number = math.tointeger(tonumber(text))
  if number and number >= 1 and number <= 10000 then return number end
  return nil, ("'%s' is not a whole number from 1 to 10000"):format(text)
end

local parser = argparse(
  "./dev bench",
  "Measures Gait beside Jolt, Embree, DetourCrowd and ozz-animation, and prints Markdown tables.",
  "./dev bench soak tests the motor at length; ./dev bench cases compares it with Jolt's."
)
parser:argument("models", "Model files to use as further levels."):args "*"
parser:option(
  "--rows",
  "Which to measure, with commas between: " .. table.concat(ROWS, ", ") .. "."
)
parser:option("--rounds", "Rounds to take the best of.", "3", count)
parser:option("--seconds", "Seconds of play timed in each.", "10", count)
parser:option("--characters", "The size of the crowd.", "1000", count)
parser:option(
  "--seed",
  "The seed of the rubble levels. By default it is new on each run.",
  nil,
  count
)
parser:flag("--models-only", "Leave out the two generated levels.")
parser
  :option("--publish", "Also rewrite docs/performance.md's figures and chart, naming this machine.")
  :argname "MACHINE"

local function chosen_rows(text)
  local known, chosen = {}, {}
  for _, row in ipairs(ROWS) do
    known[row] = true
  end
  for row in (text or ""):gmatch "[^,%s]+" do
    if not known[row] then
      parser:error(("no row is named '%s'; there are %s"):format(row, table.concat(ROWS, ", ")))
    end
    chosen[row] = true
  end
  return text and chosen or known
end

local function chosen_levels(arguments)
  local chosen = arguments.models_only and {} or { levels.terrain(), levels.town() }
  for _, path in ipairs(arguments.models) do
    local level, message = levels.from_file(path)
    if not level then
      io.stderr:write(message, "\n")
      os.exit(1)
    end
    table.insert(chosen, level)
  end
  if #chosen == 0 then parser:error "--models-only needs a model file" end
  return chosen
end

local options = parser:parse()
if options.publish and options.rows then parser:error "--publish needs every row" end
options.seed = options.seed or math.random(10000)
options.rows = chosen_rows(options.rows)
options.levels = chosen_levels(options)

local names = {}
for i, level in ipairs(options.levels) do
  names[i] = level.name
end
local report = Report.new(names)
walking.measure(report, options)
for _, group in ipairs(GROUPS) do
  if options.rows[group[1]] then group[2](report, options) end
  collectgarbage()
end
print(report:text(true))
if options.publish then publish(report, options) end
