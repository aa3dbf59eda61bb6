-- Whether separate worlds slow each other, as on a server or in a sweep of parameters.
local Crowd = require "bench.crowd"
local core = require "gait.core"
local levels = require "bench.levels"
local native = require "bench.native"

local CHARACTERS, SECONDS = 1000, 12
local PLAY = "return require('bench.worlds').play()"

local worlds = {}

--- One world's work. It lasts long beside its setting up, so that those begun together overlap.
---@return number cost of a character's tick by the wall clock, added up over the seconds
function worlds.play()
  local level, taken = levels.rubble("rubble", 40, 1), 0
  local kind = { character = Crowd.SCRIPTED, threads = 1 }
  local crowd = Crowd.new(kind, level, levels.standing_points(level, CHARACTERS))
  for _ = 1, SECONDS do
    taken = taken + crowd:run_second()
  end
  return taken
end

local function on_threads(count) return math.max(native.in_threads(count, PLAY)) end

local function in_processes(count)
  local children, slowest = {}, 0
  for i = 1, count do
    children[i] = assert(io.popen(('lua5.4 -e "print((function() %s end)())"'):format(PLAY)))
  end
  for _, child in ipairs(children) do
    slowest = math.max(slowest, (assert(child:read "n", "a process failed")))
    child:close()
  end
  return slowest
end

---@param report bench.Report
---@param options bench.Options
function worlds.measure(report, options)
  local cores = core.cores()
  for _, way in ipairs { { "threads", on_threads }, { "processes", in_processes } } do
    local alone, together = math.huge, math.huge
    for _ = 1, options.rounds do
      alone, together = math.min(alone, way[2](1)), math.min(together, way[2](cores))
    end
    report:add {
      label = ("A scripted world on each of %d %s: the slowest, as a cost against one alone"):format(
        cores,
        way[1]
      ),
      overall = together / alone,
      format = "%s×",
    }
  end
end

return worlds
