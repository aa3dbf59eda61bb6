-- What keeping play adds to a tick: in a recording, and in the workbench's rewind history.
local History = require "gait.tools.time.history"
local gait = require "gait"
local measure = require "bench.measure"
local new_folder = require "gait.spec.folder"
local recording = require "gait.time.recording"

--- Long enough for several collections of garbage to be averaged.
local TICKS, WARM_UP_TICKS = 20000, 60
local GOAL = "2×"

local WORKLOADS = {
  { label = "One humanoid", characters = 1, boxes = 0 },
  { label = "One, with the mouse moving on every tick", characters = 1, boxes = 0, looks = true },
  { label = "One, and 5,000 fixed boxes", characters = 1, boxes = 5000 },
  { label = "100 humanoids", characters = 100, boxes = 0 },
}

--- Each starts to keep a world's play, and gives an object with `record` and `close`.
local KEEPERS = {
  function()
    return { record = function() end, close = function() end }
  end,
  function(world, folder) return assert(recording.start(world, folder.path .. "/run.gaitplay")) end,
  function(world) return History.new(world) end,
}

--- Everyone runs away from the boxes, over a floor.
local function world_for(workload)
  local world = gait.world { threads = 1 }
  world:box { center = { 0, -0.5, 0 }, size = { 8000, 1, 8000 } }
  for i = 1, workload.boxes do
    world:box { center = { i % 70 * 3, 1, 10 + i // 70 * 3 }, size = { 1, 1, 1 } }
  end
  world:camera { character = world:character { "humanoid", input_map = "default" } }
  world:feed("key:w", 1)
  for i = 2, workload.characters do
    world:character({ "humanoid", position = { i * 2, 0, 0 } }):set_input { forward = 1 }
  end
  world:step(WARM_UP_TICKS)
  return world
end

local function seconds_for(workload, keep, folder)
  local world = world_for(workload)
  local play_capture, looks = keep(world, folder), workload.looks
  -- The worlds of earlier runs are freed now, and not while this one is timed.
  measure.heap_bytes()
  local seconds = measure.once(function()
    for tick = 1, TICKS do
      if looks then world:feed("mouse:x", tick % 7 - 3) end
      world:step()
      play_capture:record()
    end
  end)
  play_capture:close()
  return seconds
end

---@param report bench.Report
---@param options bench.Options
return function(report, options)
  local folder <close> = new_folder {}
  local figures = report:table(
    "Keeping play",
    { "a plain tick", "recorded, against that", "in the rewind history" }
  )
  for _, workload in ipairs(WORKLOADS) do
    local best = { math.huge, math.huge, math.huge }
    for _ = 1, options.rounds do
      for index, keep in ipairs(KEEPERS) do
        best[index] = math.min(best[index], seconds_for(workload, keep, folder))
      end
    end
    figures:add {
      1e6 * best[1] / TICKS,
      best[2] / best[1],
      best[3] / best[1],
      label = workload.label,
      format = { "%s µs", "%s×", "%s×" },
      goal = GOAL,
    }
  end
end
