-- What each output of `gait run` adds to a long run of the playground, by the wall clock.
local measure = require "bench.measure"
local native = require "bench.native"
local new_folder = require "gait.spec.folder"

local TICKS = 6000

--- The recording is made before it is played.
local RUNS = {
  { "nothing written", "" },
  { "`--trace`", "--trace run.csv" },
  { "`--plot`", "--plot run.svg" },
  { "`--record`", "--record run.gaitplay" },
  { "`--input`, checking each hash", "--input run.gaitplay" },
  { "`--input --unchecked`", "--input run.gaitplay --unchecked" },
}

local function seconds_for(folder, ticks, options, rounds)
  local line =
    "cd '%s' && \"$GAIT_PROGRAM\" run playground --threads 1 --ticks %d %s >/dev/null 2>&1"
  local function run() assert(os.execute(line:format(folder.path, ticks, options))) end
  return measure.best_of(rounds, native.wall_time, run)
end

---@param report bench.Report
---@param options bench.Options
return function(report, options)
  local folder <close> = new_folder {}
  local figures = report:table("`gait run playground`", { "a tick" })
  local starting = seconds_for(folder, 0, "", options.rounds)
  for _, run in ipairs(RUNS) do
    local seconds = seconds_for(folder, TICKS, run[2], options.rounds) - starting
    figures:add { 1e6 * seconds / TICKS, label = run[1], format = "%s µs" }
  end
end
