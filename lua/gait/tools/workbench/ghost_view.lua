-- A ghost's two paths: drawn in the world, and as plots that show whichever way the camera faces.
local Ui = require "gait.tools.workbench.ui"
local debug_draw = require "gait.tools.workbench.debug_draw"
local plots = require "gait.tools.workbench.plots"

local view = {}

local colors = Ui.colors
local OLD, NEW, SHADOW = colors.text, colors.amber, 0x10151e70
local MAX_LETTERS = 92

---@class gait.Measures
---@field points gait.Vec[]
---@field height number[] above the start, at each tick
---@field speed number[] across the ground, from the second tick
---@field length number
---@field top integer the tick at which it is highest

---@type table<gait.GhostPath, gait.Measures>
local measured = setmetatable({}, { __mode = "k" })

---@param path gait.GhostPath
---@param tick_rate number
---@return gait.Measures
local function measure(path, tick_rate)
  if measured[path] then return measured[path] end
  local points, height, speed, length, top = {}, {}, {}, 0, 1
  for index, point in ipairs(path) do
    points[index], height[index] = point, point.y - path[1].y
    if index > 1 then
      local stride = point - points[index - 1]
      length = length + stride:length()
      speed[index] = math.sqrt(stride.x ^ 2 + stride.z ^ 2) * tick_rate
      if height[index] > height[top] then top = index end
    end
  end
  measured[path] = { points = points, height = height, speed = speed, length = length, top = top }
  return measured[path]
end

local function draw_path(ui, path, style)
  local window, points = ui.window, path.points
  if not points[1] then return end
  for pass, color in ipairs { SHADOW, style.color } do
    local before = points[1]
    for index, point in ipairs(points) do
      if index == #points or point:distance(before) > 0.03 then
        window:world_line(before, point, color, style.width + (pass == 1 and 2 or 0))
        before = point
      end
    end
  end
  debug_draw.dot(window, points[#points], style.color, 9)
  debug_draw.dot(window, points[math.min(#points, style.at)], style.color, 14)
  local rise = path.height[path.top]
  if rise < 0.1 then return end
  debug_draw.label(ui, points[path.top], ("%.2f m"):format(rise), style.color, style.side)
end

--- Both paths, each with a bead that runs along it as the player did.
---@param ui gait.ui.Ui
---@param ghost gait.Ghost
---@param seconds number for which the beads have run
---@param tick_rate number
function view.draw_paths(ui, ghost, seconds, tick_rate)
  local at = math.floor(seconds * tick_rate) % math.max(1, #ghost.old, #ghost.new) + 1
  if ghost.new ~= ghost.old then
    draw_path(ui, measure(ghost.old, tick_rate), { color = OLD, width = 2, side = -1, at = at })
  end
  draw_path(ui, measure(ghost.new, tick_rate), { color = NEW, width = 3, side = 1, at = at })
end

local function draw_comparison(ui, box, name, old, new)
  local span, is_height = { first = 1, last = math.max(#old.points, #new.points) }, name == "height"
  local old_low, old_high = plots.range(old[name], span)
  local new_low, new_high = plots.range(new[name], span)
  local heading, unit = ui:row(box), is_height and "m" or "m/s"
  local reading = ("%.2f %s"):format(new_high, unit)
  if old ~= new then reading = ("%.2f → %s"):format(old_high, reading) end
  ui:text(ui:column(heading, -utf8.len(reading)), reading, NEW, 1)
  ui:text(heading, is_height and "rise" or "top speed", colors.dim)
  local low, high = math.min(0, old_low, new_low), math.max(0.5, old_high, new_high)
  local inside = plots.well(ui, box)
  plots.curve(ui, inside, old[name], span, { color = OLD, low = low, high = high })
  plots.curve(ui, inside, new[name], span, { color = NEW, low = low, high = high })
end

--- Takes its room off the top of `area`.
---@param ui gait.ui.Ui
---@param area gait.ui.Box
---@param ghost gait.Ghost
---@param tick_rate number
function view.draw_panel(ui, area, ghost, tick_rate)
  local strip = ui:strip(area, 6.2)
  local room = ui:panel(ui:column(strip, -math.min(MAX_LETTERS, strip.width / ui.letter)))
  local old, new = measure(ghost.old, tick_rate), measure(ghost.new, tick_rate)
  local title = ui:row(room, 1.2)
  if ghost.fault or not new.points[1] then
    return ui:show_error(title, ghost.fault or "The ghost has no player.")
  end
  local text = ("path %.1f m"):format(new.length)
  if old ~= new then
    local apart = old.points[#old.points]:distance(new.points[#new.points])
    text = ("path %.1f → %.1f m, ending %.2f m apart"):format(old.length, new.length, apart)
  end
  ui:text(ui:column(title, 6), "GHOST", colors.faint)
  ui:text(title, text, NEW, 1)
  draw_comparison(ui, ui:column(room, room.width / ui.letter / 2 - 0.75), "height", old, new)
  ui:column(room, 1.5)
  draw_comparison(ui, room, "speed", old, new)
end

return view
