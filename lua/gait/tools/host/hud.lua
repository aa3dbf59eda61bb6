-- The text over the frame: help, notices, faults and the labels of a scene.
local text_layout = require "gait.tools.text_layout"

local hud = {}

local PANEL, FAULT_PANEL, NOTICE_PANEL = 0x141b26b8, 0x7a1420f0, 0x1c6b3ce0
local FINDINGS_PANEL = 0x6b4a10e0
local TEXT = 0xffffffff
local LABEL_REACH = 25 -- metres
local MAX_FAULT_LINES = 14

---@param window gait.Window
---@return integer pixels the height of a line of text
local function text_size(window)
  local _, height = window:size()
  return math.max(12, math.min(height // 40, 64))
end

---@param color integer
---@param opacity number
---@return integer
local function fade(color, opacity) return color & ~0xff | math.floor((color & 0xff) * opacity) end

---@class gait.host.Panel
---@field x number pixels
---@field y number
---@field anchor_x number the fraction of its width that is left of `x`
---@field anchor_y number the fraction of its height that is above `y`
---@field color integer
---@field opacity number?

---@param window gait.Window
---@param lines string[]
---@param panel gait.host.Panel
local function draw_panel(window, lines, panel)
  local size, opacity = text_size(window), panel.opacity or 1
  local pad_x, pad_y = size // 2, size // (#lines > 1 and 3 or 6)
  local width = text_layout.widest(lines) * window:letter_width(size) + 2 * pad_x
  local height = #lines * size + 2 * pad_y
  local x = math.floor(panel.x - width * panel.anchor_x)
  local y = math.floor(panel.y - height * panel.anchor_y)
  window:rectangle(x, y, width, height, fade(panel.color, opacity), size / 3)
  for row, line in ipairs(lines) do
    window:text(line, x + pad_x, y + pad_y + (row - 1) * size, fade(TEXT, opacity), size)
  end
end

--- Wraps text to the window, and draws it against the edges that the anchors name.
---@param window gait.Window
---@param text string
---@param style { anchor_x: number, anchor_y: number, color: integer, max_lines: integer? }
---@param area gait.ui.Box? instead of the whole window
local function draw_docked(window, text, style, area)
  local width, height = window:size()
  local size = text_size(window)
  local margin = size * 2 // 3
  area = area
    or { x = margin, y = margin, width = width - 2 * margin, height = height - 2 * margin }
  local columns = math.floor((area.width - 2 * size) / window:letter_width(size))
  local lines = text_layout.wrap(text, math.max(10, columns))
  if style.max_lines and #lines > style.max_lines then
    lines = table.move(lines, 1, style.max_lines, 1, { [style.max_lines + 1] = "..." })
  end
  draw_panel(window, lines, {
    x = area.x + area.width * style.anchor_x,
    y = area.y + area.height * style.anchor_y,
    anchor_x = style.anchor_x,
    anchor_y = style.anchor_y,
    color = style.color,
  })
end

---@param window gait.Window
---@param text string
function hud.help(window, text)
  draw_docked(window, text, { anchor_x = 0, anchor_y = 0, color = PANEL })
end

---@param window gait.Window
---@param text string
---@param is_bad boolean?
---@param area gait.ui.Box?
function hud.notice(window, text, is_bad, area)
  local color = is_bad and FAULT_PANEL or NOTICE_PANEL
  draw_docked(window, text, { anchor_x = 1, anchor_y = 0, color = color }, area)
end

---@param window gait.Window
---@param text string
---@param area gait.ui.Box?
function hud.fault(window, text, area)
  local style = { anchor_x = 0, anchor_y = 1, color = FAULT_PANEL, max_lines = MAX_FAULT_LINES }
  draw_docked(window, text, style, area)
end

---@param window gait.Window
---@param text string
---@param area gait.ui.Box?
function hud.findings(window, text, area)
  local style = { anchor_x = 0, anchor_y = 1, color = FINDINGS_PANEL, max_lines = MAX_FAULT_LINES }
  draw_docked(window, text, style, area)
end

--- Draws the labels that are near and in sight, the nearest on top.
---@param window gait.Window
---@param world gait.World
function hud.labels(window, world)
  local eye, shown = window:eye(), {}
  for _, label in ipairs(world:labels()) do
    local x, y = window:project(label.position)
    local offset = label.position - eye
    local distance = offset:length()
    if x and distance < LABEL_REACH and not world:raycast(eye, offset, distance * 0.95) then
      shown[#shown + 1] = { text = label.text, x = x, y = y, distance = distance }
    end
  end
  table.sort(shown, function(a, b) return a.distance > b.distance end)
  for _, label in ipairs(shown) do
    draw_panel(window, text_layout.wrap(label.text, 40), {
      x = label.x,
      y = label.y,
      anchor_x = 0.5,
      anchor_y = 1,
      color = PANEL,
      opacity = math.min(1, 4 * (1 - label.distance / LABEL_REACH)),
    })
  end
end

return hud
