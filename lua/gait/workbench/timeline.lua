-- The bar along the bottom: the workbench's buttons, and the last minute to scrub through.
local Ui = require "gait.workbench.ui"
local plots = require "gait.workbench.plots"

local colors = Ui.colors
local LEAST_SECONDS = 10

local function draw_buttons(ui, row, bench)
  local transport, keeper = bench.transport, bench.keeper
  local is_slow = transport.rate ~= 1
  -- stylua: ignore
  for _, button in ipairs {
    { "workbench", "F2", bench.open and colors.blue, "Shows and hides the panels." },
    { "console", "F3", bench.console.open and colors.blue, "Lua, in the running world." },
    { "ghost", "F4", bench.ghost and colors.amber,
      "Marks the last ten seconds. Each save or slider move then draws their new path beside the old." },
    { "pause", "F5", transport.paused and colors.amber,
      "Play goes on from wherever the playhead is." },
    { "back", "F6", false, "One tick back. Hold the key to rewind." },
    { "forward", "F7", false, "One tick on. Hold the key to wind on." },
    { "slow", "F8", is_slow and colors.amber, "Half, a quarter, a tenth, and full speed again.",
      is_slow and ("1/%d×"):format(math.floor(1 / transport.rate + 0.5)) or nil },
    { "record", "F9", keeper.recorder and colors.red, "Writes play to a file, for gait run --input." },
    { "spec", "F10", false,
      "Writes a busted spec of what is being recorded, or else of the ghost, or the last ten seconds." },
  } do
    local name, key, lit, hint, label = table.unpack(button, 1, 5)
    ui:button(row, { id = name, label = label or name, key = key, lit = lit, hint = hint,
      act = function() bench:command(name) end })
  end
  local history = transport.history
  local behind = (history.last - history.at) * history.world.dt
  local clock = ("tick %d"):format(history.world.tick)
  ui:text(row, behind > 0 and ("%.2f s ago   %s"):format(behind, clock) or clock, colors.dim, 1)
end

--- The left button moves the playhead, and the right one marks a stretch for a ghost.
local function listen(track, span, bench)
  local history = bench.transport.history
  local function frame_at(share)
    local number = math.floor(span.first + share * (span.last - span.first) + 0.5)
    return math.max(history.first, math.min(history.last, number))
  end
  track.id, track.hint = "timeline", "Drag to scrub. Drag with the right button to mark a ghost."
  function track.left(share) bench.transport:go_to(frame_at(share)) end
  function track.right(share) bench.marking = { frame_at(share), frame_at(share) } end
  function track.drag(share, button)
    if button == "left" then return track.left(share) end
    bench.marking[2] = frame_at(share)
  end
  function track.drop(button)
    if button == "right" then bench:command "mark" end
  end
end

local function draw_track(ui, track, bench)
  local history, window = bench.transport.history, ui.window
  local least = history.first + math.floor(LEAST_SECONDS * history.world.tick_rate)
  local span = { first = history.first, last = math.max(history.last, least), known = history.last }
  local function x_of(number)
    return track.x + track.width * math.max(0, number - span.first) / (span.last - span.first)
  end
  local function shade(from, to, color)
    local left, right = x_of(math.min(from, to)), x_of(math.max(from, to))
    window:rectangle(left, track.y, right - left, track.height, color, 3)
  end
  listen(track, span, bench)
  ui:region(track)
  ui:fill(track, colors.well)
  shade(history.first, history.at, Ui.faded(colors.blue, 0x28))
  local marked = bench.marking or bench.ghost and bench.marked
  if marked then shade(marked[1], marked[2], Ui.faded(colors.amber, 0x50)) end
  local inside = { x = track.x, y = track.y + 3, width = track.width, height = track.height - 6 }
  for _, name in ipairs { "height", "speed" } do
    local color = Ui.faded(name == "speed" and colors.blue or colors.green, 0xc0)
    plots.curve(ui, inside, bench.samples:of(name), span, { color = color, least = 1 })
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
