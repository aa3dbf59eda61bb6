-- What the workbench's keys and buttons do. Each may give a notice to show, or raise an error message.
local Ghost = require "gait.tools.time.ghost"

local GHOST_SECONDS, REST_SECONDS = 10, 0.5

---@type table<string, fun(bench: gait.Workbench): string?>
local commands = {}

--- The frames that lead up to `last` without a cut, no further back than `first`. A cut at the very
--- end, as after a save, is skipped.
local function ghost_of(history, first, last)
  first = math.max(first, history.first)
  while last > first and history:cut_at(last) do
    last = last - 1
  end
  local from = last
  while from > first and not history:cut_at(from) do
    from = from - 1
  end
  if from == last then error("There is no play here yet to repeat.", 0) end
  if not history.world.player then error("The scene has no player to follow.", 0) end
  return Ghost.mark(history, from, last)
end

--- Time spent standing still since, as in an editor, does not count.
local function ghost_of_recent_play(history)
  local rate, last = history.world.tick_rate, history:last_move(history.at) or history.at
  for _ = 1, REST_SECONDS * rate do
    if last < history.at and not history:cut_at(last + 1) then last = last + 1 end
  end
  return ghost_of(history, last - math.floor(GHOST_SECONDS * rate), last)
end

local function start_ghost(bench, ghost)
  bench.ghost, bench.marked = ghost, { ghost.from, ghost.to }
  local seconds = (ghost.to - ghost.from) * bench.world.dt
  return ("A ghost of %.1f s. Save a script or move a slider."):format(seconds)
end

function commands.workbench(bench) bench:show(not bench.open) end
function commands.console(bench) bench:show_console(not bench.console.open) end
function commands.pause(bench) bench.transport:toggle_pause() end
function commands.back(bench) bench.transport:step(-1) end
function commands.forward(bench) bench.transport:step(1) end
function commands.slow(bench) bench.transport:next_rate() end

function commands.ghost(bench)
  if not bench.ghost then
    return start_ghost(bench, ghost_of_recent_play(bench.transport.history))
  end
  bench.ghost = nil
end

function commands.mark(bench)
  local from, to = table.unpack(bench.marking)
  bench.marking, bench.ghost = nil, nil
  if from == to then return end
  return start_ghost(
    bench,
    ghost_of(bench.transport.history, math.min(from, to), math.max(from, to))
  )
end

function commands.record(bench)
  if bench.play_capture.recorder then return "Recorded " .. bench.play_capture:stop() end
  return "Recording " .. bench.play_capture:start()
end

function commands.spec(bench)
  local ghost = not bench.play_capture.recorder
    and (bench.ghost or ghost_of_recent_play(bench.transport.history))
  return "Wrote " .. bench.play_capture:write_spec(ghost or nil)
end

return commands
