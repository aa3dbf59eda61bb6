-- The bar along the bottom: the workbench's buttons, and the last minute to scrub through.
local Ui = require "gait.tools.workbench.ui"
local controls = require "gait.tools.workbench.controls"
local plots = require "gait.tools.workbench.plots"

local colors = Ui.colors
local MIN_SECONDS = 10

--- In the order of their keys. `lit` gives a button's colour while what it does is on.
local BUTTONS = {
  {
    command = "workbench",
    hint = "Shows and hides the panels.",
    lit = function(bench) return bench.open and colors.blue end,
  },
  {
    command = "console",
    hint = "Lua, in the running world.",
    lit = function(bench) return bench.console.open and colors.blue end,
  },
  {
    command = "ghost",
    hint = "Marks the last ten seconds. Each save or slider move then draws their new path beside the old.",
    lit = function(bench) return bench.ghost and colors.amber end,
  },
  {
    command = "pause",
    hint = "Play resumes from the playhead.",
    lit = function(bench) return bench.transport.paused and colors.amber end,
  },
  { command = "back", hint = "One tick back. Hold the key to rewind." },
  { command = "forward", hint = "One tick forward. Hold the key to keep going." },
  {
    command = "slow",
    hint = "Half, a quarter, a tenth, and full speed again.",
    lit = function(bench) return bench.transport.rate ~= 1 and colors.amber end,
    lit_label = function(bench) return ("1/%.0f×"):format(1 / bench.transport.rate) end,
  },
  {
    command = "record",
    hint = "Writes play to a file, for gait run --input.",
    lit = function(bench) return bench.play_capture.recorder and colors.red end,
  },
  {
    command = "spec",
    hint = "Writes a busted spec of what is being recorded, or else of the ghost, or the last ten seconds.",
  },
}

--- What is written on each command's key.
local KEY_NAMES = {}
for control, command in pairs(controls.KEYS) do
  KEY_NAMES[command] = control:sub(#"key:" + 1):upper()
end

local function draw_buttons(ui, row, bench)
  for _, button in ipairs(BUTTONS) do
    if not bench:allows(button.command) then break end
    local command, lit = button.command, button.lit and button.lit(bench)
    ui:button(row, {
      id = command,
      label = lit and button.lit_label and button.lit_label(bench) or command,
      key = KEY_NAMES[command],
      lit = lit,
      hint = button.hint,
      act = function() bench:command(command) end,
    })
  end
  local history = bench.transport.history
  local behind = (history.last - history.at) * history.world.dt
  local clock = ("tick %d"):format(history.world.tick)
  ui:text(row, behind > 0 and ("%.2f s ago   %s"):format(behind, clock) or clock, colors.dim, 1)
end

--- The left button moves the playhead, and the right one marks a stretch for a ghost.
local function listen(track, span, bench)
  local history = bench.transport.history
  local function frame_at(fraction)
    local number = math.floor(span.first + fraction * (span.last - span.first) + 0.5)
    return math.max(history.first, math.min(history.last, number))
  end
  track.id, track.hint = "timeline", "Drag to scrub. Drag with the right button to mark a ghost."
  function track.left(fraction) bench.transport:go_to(frame_at(fraction)) end
  function track.right(fraction) bench.marking = { frame_at(fraction), frame_at(fraction) } end
  function track.drag(fraction, button)
    if button == "left" then return track.left(fraction) end
    bench.marking[2] = frame_at(fraction)
  end
  function track.drop(button)
    if button == "right" then bench:command "mark" end
  end
end

local function draw_track(ui, track, bench)
  local history, window = bench.transport.history, ui.window
  local min_span = history.first + math.floor(MIN_SECONDS * history.world.tick_rate)
  local span =
    { first = history.first, last = math.max(history.last, min_span), known = history.last }
  local function x_of(number)
    return track.x + track.width * math.max(0, number - span.first) / (span.last - span.first)
  end
  local function shade(from, to, color)
    local left, right = x_of(math.min(from, to)), x_of(math.max(from, to))
    window:rectangle(left, track.y, right - left, track.height, color, 3)
  end
  if bench:allows "back" then listen(track, span, bench) end
  ui:region(track)
  ui:fill(track, colors.well)
  shade(history.first, history.at, Ui.faded(colors.blue, 0x28))
  local marked = bench.marking or bench.ghost and bench.marked
  if marked then shade(marked[1], marked[2], Ui.faded(colors.amber, 0x50)) end
  local inside = Ui.inset(track, 0, 3)
  for _, name in ipairs { "height", "speed" } do
    local color = Ui.faded(name == "speed" and colors.blue or colors.green, 0xc0)
    plots.curve(ui, inside, bench.samples:of(name), span, { color = color, min_span = 1 })
  end
  for number = history.first + 1, history.last do
    if history:cut_at(number) then
      window:rectangle(x_of(number) // 1, track.y, 1, track.height, colors.dim)
    end
  end
  window:rectangle(x_of(history.at) - 1.5, track.y - 2, 3, track.height + 4, colors.text, 1.5)
end

--- Takes its room off the bottom of `area`.
---@param ui gait.ui.Ui
---@param area gait.ui.Box
---@param bench gait.Workbench
return function(ui, area, bench)
  local room = ui:panel(ui:strip(area, -3.3))
  draw_buttons(ui, ui:row(room, 1.3), bench)
  ui:row(room, 0.4)
  draw_track(ui, room, bench)
end
