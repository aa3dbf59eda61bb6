-- The workbench's look, and the few widgets that it is made of.
local Pointer = require "gait.tools.workbench.pointer"
local text_layout = require "gait.tools.text_layout"

---@class gait.ui.Box
---@field x number
---@field y number
---@field width number
---@field height number

---@class gait.ui.Ui
---@field window gait.Window
---@field line integer pixels: the height of a line of text
---@field letter number the width of a letter
---@field pad integer
---@field pointer gait.ui.Pointer
---@field private scrolls table<string, number> rows, by list
local Ui = {}
Ui.__index = Ui

local HINT_LETTERS, ROWS_A_NOTCH = 52, 3

--- The fraction of the window's height that the plots may take, and that hints keep below.
local BELOW_PLOTS = 0.42

local COLORS = {
  panel = 0x10151ee6,
  well = 0xffffff14,
  hover = 0xffffff28,
  text = 0xf2f5faff,
  dim = 0xa3aec0ff,
  faint = 0x6f7b8fff,
  blue = 0x62b0ffff,
  green = 0x66e39aff,
  amber = 0xffc857ff,
  red = 0xff6b6bff,
  violet = 0xd0a2ffff,
  ink = 0x10151eff,
  hint = 0x2b3547ff,
}
Ui.colors = COLORS

---@param color integer
---@param alpha integer from 0 to 255
---@return integer
function Ui.faded(color, alpha) return color & ~0xff | alpha end

--- A new box, so many pixels inside this one at each side, and at its top and bottom.
---@param box gait.ui.Box
---@param x number
---@param y number
---@return gait.ui.Region
function Ui.inset(box, x, y)
  return { x = box.x + x, y = box.y + y, width = box.width - 2 * x, height = box.height - 2 * y }
end

--- With two decimals, and never "-0.00".
---@param number number
---@return string
function Ui.hundredths(number) return (("%.2f"):format(number):gsub("^%-0%.00$", "0.00")) end

--- As few digits as tell a value.
---@param value any
---@return string
function Ui.show(value)
  if type(value) ~= "number" then return tostring(value) end
  if math.abs(value) >= 1e5 or value ~= value then return ("%.3g"):format(value) end
  return (("%.3f"):format(value):gsub("%.?0+$", ""):gsub("^%-0$", "0"))
end

---@param window gait.Window
---@return gait.ui.Ui
function Ui.new(window)
  return setmetatable({ window = window, pointer = Pointer.new(), scrolls = {} }, Ui)
end

--- At the start of each frame's drawing.
function Ui:begin()
  local width, height = self.window:size()
  self.line = math.max(12, math.min(height // 42, width // 75, 64))
  self.letter, self.pad = self.window:letter_width(self.line), self.line // 2
  self.pointer:forget_regions()
end

--- Lets the pointer meet a widget.
---@param region gait.ui.Region
---@return boolean hovered
function Ui:region(region) return self.pointer:add(region) end

---@param box gait.ui.Box
---@param color integer
---@param radius? number
function Ui:fill(box, color, radius)
  self.window:rectangle(box.x, box.y, box.width, box.height, color, radius or self.line / 4)
end

--- Draws a panel, and gives the room inside it.
---@param box gait.ui.Box
---@return gait.ui.Region
function Ui:panel(box)
  self:fill(box, COLORS.panel, self.pad)
  self:region(box --[[@as gait.ui.Region]])
  return Ui.inset(box, self.pad, self.pad)
end

local function take_top(box, height)
  box.y, box.height = box.y + height, box.height - height
  return { x = box.x, y = box.y - height, width = box.width, height = height }
end

--- Takes that many lines off the top of a box, and gives them.
---@param box gait.ui.Box
---@param lines? number
---@return gait.ui.Region
function Ui:row(box, lines) return take_top(box, math.floor((lines or 1) * self.line)) end

--- Takes the room for a panel of that many lines off the top of `area`, or off its bottom if negative.
---@param area gait.ui.Box
---@param lines number
---@return gait.ui.Box
function Ui:strip(area, lines)
  local height = math.floor(math.abs(lines) * self.line) + 2 * self.pad
  local y = lines > 0 and area.y or area.y + area.height - height
  area.height = area.height - height - self.pad
  if lines > 0 then area.y = area.y + height + self.pad end
  return { x = area.x, y = y, width = area.width, height = height }
end

--- Takes that many letters off the left of a box, or off its right if negative, and gives them.
---@param box gait.ui.Box
---@param count number
---@return gait.ui.Region
function Ui:column(box, count)
  local width = math.abs(count) * self.letter
  local x = count > 0 and box.x or box.x + box.width - width
  box.x, box.width = count > 0 and box.x + width or box.x, box.width - width
  return { x = x, y = box.y, width = width, height = box.height }
end

--- One line, cut to fit, in the middle of the box's height.
---@param box gait.ui.Box
---@param text string
---@param color? integer
---@param align? number 0 for the left, 1 for the right
function Ui:text(box, text, color, align)
  local room, length = math.floor(box.width / self.letter + 0.01), text_layout.count(text)
  if room < 1 then return end
  if length > room then
    text, length = text_layout.split(text, room - 1) .. "…", room
  end
  local x = box.x + (align or 0) * (box.width - length * self.letter)
  self.window:text(text, x, box.y + (box.height - self.line) // 2, color or COLORS.text, self.line)
end

--- The first line of a message, less its folders, with the whole of it as the hint.
---@param box gait.ui.Region
---@param message string
function Ui:show_error(box, message)
  box.hint = message
  self:region(box)
  self:text(box, message:match "[^\n]*":gsub("^[^:]*/", "") --[[@as string]], COLORS.red)
end

---@param box gait.ui.Box the room left in a panel
---@param title string
function Ui:heading(box, title)
  self:row(box, 0.4)
  local row = self:row(box, 1.1)
  self:text(self:column(row, text_layout.count(title) + 1), title:upper(), COLORS.faint)
  self.window:rectangle(row.x, row.y + row.height // 2, row.width, 1, COLORS.well)
end

--- Takes its room off the left of `row`.
---@param row gait.ui.Box
---@param button { label: string, key: string?, lit: integer|false?, hint: string?, id: string?, act: function }
function Ui:button(row, button)
  local key = button.key or ""
  local box = self:column(row, text_layout.count(button.label) + #key + (button.key and 3 or 2))
  self:column(row, 0.5)
  box.id, box.hint, box.left = button.id or button.label, button.hint, function() button.act() end
  local hovered = self:region(box)
  self:fill(box, button.lit or hovered and COLORS.hover or COLORS.well)
  local inside = Ui.inset(box, self.letter, 0)
  self:text(inside, key, button.lit and COLORS.ink or COLORS.faint)
  self:text(inside, button.label, button.lit and COLORS.ink or COLORS.text, 1)
end

--- Draws as many rows of a list as fit, with the wheel scrolling it.
---@param box gait.ui.Box
---@param list { id: string, count: integer, lines: number?, draw: fun(index: integer, row: gait.ui.Region) }
function Ui:list(box, list)
  local row_height, scrolls = math.floor((list.lines or 1) * self.line), self.scrolls
  local shown = math.min(list.count, math.max(0, math.floor(box.height / row_height)))
  scrolls[list.id] = math.max(0, math.min(scrolls[list.id] or 0, list.count - shown))
  local skipped, whole = math.floor(scrolls[list.id]), take_top(box, shown * row_height)
  local rest = Ui.inset(whole, 0, 0)
  whole.wheel = function(notches) scrolls[list.id] = scrolls[list.id] - ROWS_A_NOTCH * notches end
  self:region(whole)
  if shown < list.count then
    local x, each = whole.x + whole.width + self.pad / 3, whole.height / list.count
    self.window:rectangle(x, whole.y + skipped * each, self.pad / 3, shown * each, COLORS.faint, 2)
  end
  for index = skipped + 1, skipped + shown do
    local row = take_top(rest, row_height)
    row.aside = true
    list.draw(index, row)
  end
end

--- Under its region or else over it; or beside a list, so as to hide none of that.
---@private
---@param box gait.ui.Box whose size is set
---@param region gait.ui.Region
function Ui:place_hint(box, region)
  local width, height = self.window:size()
  if not region.aside then
    box.x = math.max(0, math.min(self.pointer.x + self.line, width - box.width))
    box.y = region.y + region.height + self.pad
    if box.y + box.height > height then box.y = region.y - box.height - self.pad end
  elseif region.x < width / 2 then
    box.x = region.x + region.width + 2 * self.pad
    box.y = math.min(region.y, height - box.height)
  else
    box.x = region.x - box.width - 2 * self.pad
    box.y = math.min(math.max(region.y, BELOW_PLOTS * height), height - box.height)
  end
end

--- The hint of what the pointer is over.
function Ui:draw_hint()
  local region = not self.pointer.dragged and self.pointer:find "hint"
  if not region then return end
  local lines = text_layout.wrap(region.hint, HINT_LETTERS)
  local width = text_layout.widest(lines) * self.letter + 2 * self.pad
  local box = { x = 0, y = 0, width = width, height = #lines * self.line + self.pad }
  self:place_hint(box, region)
  self:fill(box, COLORS.hint)
  local room = Ui.inset(box, self.pad, self.pad // 2)
  for _, line in ipairs(lines) do
    self:text(self:row(room), line)
  end
end

return Ui
