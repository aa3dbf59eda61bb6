-- An SVG frame of the player's path from above, and of its speed and height through time.
local atomic_write = require "gait.base.atomic_write"

--- Past this, every other sample is dropped, so a run of any length takes the same memory.
local MAX_SAMPLES = 4000
local MARGIN, SIDE, CHART_WIDTH = 56, 400, 460

local PAGE = [[
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1030 500" font-family="sans-serif" font-size="12">
<style>text { fill: #475263 } line { stroke: #e3e7ed }
polyline { fill: none; stroke-width: 2; stroke-linejoin: round }</style>
<rect width="1030" height="500" fill="#fff"/>
%s
</svg>
]]

---@class gait.host.Plot
---@field private path string
---@field private samples table<string, number>[]
---@field private stride integer ticks between samples
---@field private ticks integer
---@field private latest? table<string, number>
local Plot = {}
Plot.__index = Plot

---@param path string
---@return gait.host.Plot
function Plot.new(path)
  return setmetatable({ path = path, samples = {}, stride = 1, ticks = 0 }, Plot)
end

---@param world gait.World
function Plot:record(world)
  local player, samples = world.player, self.samples
  if not player then return end
  local x, y, z = player:position_xyz()
  self.latest = { time = (self.ticks + 1) * world.dt, x = x, y = y, z = z, speed = player.speed }
  if self.ticks % self.stride == 0 then samples[#samples + 1] = self.latest end
  self.ticks = self.ticks + 1
  if #samples < MAX_SAMPLES then return end
  for index = 1, MAX_SAMPLES do
    samples[index] = samples[2 * index - 1]
  end
  self.stride = 2 * self.stride
end

--- An axis that holds every sample's value, and spans at least `minimum`. Speed has none below 0.
local function axis_of(samples, key, minimum)
  local low, high = math.huge, -math.huge
  for _, sample in ipairs(samples) do
    low, high = math.min(low, sample[key]), math.max(high, sample[key])
  end
  local spare = math.max(0, minimum - (high - low))
  local below = key == "speed" and math.min(low, spare / 2) or spare / 2
  return { key = key, low = low - below, span = high - low + spare }
end

--- Round values along an axis, each with its fraction of the way.
local function marks_of(axis)
  local step, marks = 10 ^ math.floor(math.log(axis.span / 2, 10)), {}
  step = step * (axis.span / step > 12 and 5 or axis.span / step > 6 and 2 or 1)
  for count = math.ceil(axis.low / step), math.floor((axis.low + axis.span) / step) do
    marks[#marks + 1] = { count * step + 0.0, (count * step - axis.low) / axis.span }
  end
  return marks
end

--- A map has z running down the page, and a dot where its line starts.
local function draw_chart(parts, samples, chart)
  local function add(format, ...) parts[#parts + 1] = format:format(...) end
  local function x_at(fraction) return chart.x + fraction * chart.width end
  local function y_at(fraction)
    return chart.y + (chart.is_map and fraction or 1 - fraction) * chart.height
  end
  local LINE = '<line x1="%.1f" y1="%.1f" x2="%.1f" y2="%.1f"/>'
  local LABEL = '<text x="%.1f" y="%.1f" text-anchor="%s">%.10g</text>'
  add('<text x="%d" y="%d" font-weight="bold">%s</text>', chart.x, chart.y - 12, chart.title)
  for _, mark in ipairs(marks_of(chart.across)) do
    add(LINE, x_at(mark[2]), y_at(0), x_at(mark[2]), y_at(1))
    add(LABEL, x_at(mark[2]), chart.y + chart.height + 16, "middle", mark[1])
  end
  for _, mark in ipairs(marks_of(chart.up)) do
    add(LINE, x_at(0), y_at(mark[2]), x_at(1), y_at(mark[2]))
    add(LABEL, chart.x - 6, y_at(mark[2]) + 4, "end", mark[1])
  end
  local points, across, up = {}, chart.across, chart.up
  for index, sample in ipairs(samples) do
    local x, y = sample[across.key] - across.low, sample[up.key] - up.low
    points[index] = ("%.1f,%.1f"):format(x_at(x / across.span), y_at(y / up.span))
  end
  add('<polyline stroke="%s" points="%s"/>', chart.color, table.concat(points, " "))
  local x, y = points[1]:match "(.*),(.*)"
  if chart.is_map then add('<circle cx="%s" cy="%s" r="5" fill="%s"/>', x, y, chart.color) end
end

local function draw(samples)
  local parts, time = {}, axis_of(samples, "time", 0.01)
  local span = 1.1 * math.max(axis_of(samples, "x", 2).span, axis_of(samples, "z", 2).span)
  local right, half = 2 * MARGIN + SIDE + 20, (SIDE - 70) // 2
  -- stylua: ignore
  for _, chart in ipairs {
    { title = "Path from above, starting at the dot: x and z (m)", color = "#2f6fde", is_map = true,
      x = MARGIN, y = MARGIN, width = SIDE, height = SIDE,
      across = axis_of(samples, "x", span), up = axis_of(samples, "z", span) },
    { title = "Speed (m/s) by time (s)", color = "#d9480f",
      x = right, y = MARGIN, width = CHART_WIDTH, height = half,
      across = time, up = axis_of(samples, "speed", 1) },
    { title = "Height (m) by time (s)", color = "#2b8a3e",
      x = right, y = MARGIN + SIDE - half, width = CHART_WIDTH, height = half,
      across = time, up = axis_of(samples, "y", 1) },
  } do
    draw_chart(parts, samples, chart)
  end
  return table.concat(parts, "\n")
end

---@return boolean? written
---@return string? message
function Plot:close()
  local samples = self.samples
  if not self.latest then return nil, self.path .. ": there is no tick of a player to plot" end
  if samples[#samples] ~= self.latest then samples[#samples + 1] = self.latest end
  return atomic_write.write(self.path, PAGE:format(draw(samples)))
end

return Plot
