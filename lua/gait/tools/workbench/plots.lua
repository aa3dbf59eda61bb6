-- Plots of the last few seconds: speed, yaw and height, a client's connection, and whatever scripts plot.
local Ui = require "gait.tools.workbench.ui"

local plots = {}

local colors = Ui.colors
local SECONDS = 4
local ACROSS, MAX_ROWS = 3, 3 -- plots
local LINES, GAP = 3.4, 1.5 -- a plot's height, and the letters between two
local MIN_STRIDE = 1.5 -- pixels between the points of a curve

local BUILT_IN = {
  { name = "speed", unit = " m/s", color = colors.blue, min_span = 1, low = 0 },
  { name = "yaw", unit = "°", color = colors.violet, min_span = 20, wraps = true },
  { name = "height", unit = " m", color = colors.green, min_span = 0.5 },
}

local JOINED = {
  BUILT_IN[1],
  BUILT_IN[2],
  BUILT_IN[3],
  { name = "corrections", unit = " cm", color = colors.red, min_span = 10, low = 0 },
  { name = "bandwidth", unit = " kbit/s", color = colors.amber, min_span = 50, low = 0 },
  { name = "round trip", unit = " ms", color = colors.amber, min_span = 100, low = 0 },
}

--- The frames across a plot. There are no values after `known`.
---@alias gait.Span { first: integer, last: integer, known: integer? }

--- With no values, the lowest is above the highest.
---@param values table<integer, number>
---@param span gait.Span
---@return number lowest
---@return number highest
function plots.range(values, span)
  local low, high = math.huge, -math.huge
  for number = span.first, span.known or span.last do
    local value = values[number]
    if value and value < low then low = value end
    if value and value > high then high = value end
  end
  return low, high
end

--- A line through the values, across a box. It is fitted to them, unless the style has bounds.
---@param ui gait.ui.Ui
---@param box gait.ui.Box
---@param values table<integer, number>
---@param span gait.Span
---@param style { color: integer, min_span: number?, low: number?, high: number?, wraps: boolean? }
function plots.curve(ui, box, values, span, style)
  if box.width <= 0 then return end
  local first, low, high = span.first, plots.range(values, span)
  low = style.low or low
  local up = box.height / math.max((style.high or high) - low, style.min_span or 1e-3)
  local across = box.width / math.max(1, span.last - first)
  local stride, before, before_x, before_y = math.max(1, math.floor(MIN_STRIDE / across)), nil, 0, 0
  -- On multiples of the stride, so that the same frames are drawn as the curve slides along.
  for number = first + -first % stride, span.known or span.last, stride do
    local value = values[number]
    if value then
      local x, y = box.x + (number - first) * across, box.y + box.height - (value - low) * up
      if before and not (style.wraps and math.abs(value - before) > 180) then
        ui.window:line(before_x, before_y, x, y, style.color, ui.line / 11)
      end
      before_x, before_y = x, y
    end
    before = value
  end
end

--- Draws a plot's ground, and gives the room for its curves.
---@param ui gait.ui.Ui
---@param box gait.ui.Box
---@return gait.ui.Box
function plots.well(ui, box)
  ui:row(box, 0.1)
  ui:fill(box, colors.well)
  return Ui.inset(box, 3, 4)
end

local function draw_plot(ui, box, values, span, style)
  local heading, value, reading = ui:row(box), values[span.last], ""
  if value then
    reading = style.unit and Ui.hundredths(value) .. style.unit or ("%.4g"):format(value + 0.0)
  end
  ui:text(ui:column(heading, -#reading - 0.01), reading, colors.text, 1)
  ui:text(heading, style.name, style.color)
  plots.curve(ui, plots.well(ui, box), values, span, style)
  local low, high = plots.range(values, span)
  if high < low then return end
  box.hint = ("From %s to %s in the last %d s."):format(Ui.show(low), Ui.show(high), SECONDS)
  ui:region(box)
end

--- Takes its room off the top of `area`.
---@param ui gait.ui.Ui
---@param area gait.ui.Box
---@param samples gait.Samples
---@param history gait.History
function plots.draw(ui, area, samples, history)
  local built_in = samples:of "bandwidth" and JOINED or BUILT_IN
  local count = math.min(#built_in + #samples.names, ACROSS * MAX_ROWS)
  local room = ui:panel(ui:strip(area, math.ceil(count / ACROSS) * LINES))
  local row = room
  local first = history.at - math.floor(SECONDS * history.world.tick_rate)
  local span = { first = first, last = history.at }
  for index = 1, count do
    if index % ACROSS == 1 then row = ui:row(room, LINES) end
    local box = ui:column(row, (room.width / ui.letter - (ACROSS - 1) * GAP) / ACROSS)
    ui:column(row, GAP)
    local name = samples.names[index - #built_in]
    local style = built_in[index] or { name = name, color = colors.amber }
    draw_plot(ui, box, name and samples:of_script(name) or samples:of(style.name), span, style)
  end
end

return plots
