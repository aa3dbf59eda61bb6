-- The workbench's look, and the few widgets that it is made of.
--
-- Drawing a widget also lays down its region. The pointer's events go to the regions of the last frame
-- as they arrive, so that no click is lost however slow a frame is.
local hud = require "gait.host.hud"

---@class gait.ui.Box
---@field x number
---@field y number
---@field width number
---@field height number

---@class gait.ui.Region: gait.ui.Box
---@field id? string
---@field hint? string shown while the pointer is over it
---@field aside? boolean its hint goes beside it
---@field left? fun(share: number) on a press, with how far along it the pointer is, from 0 to 1
---@field right? fun(share: number)
---@field drag? fun(share: number, button: string)
---@field drop? fun(button: string)
---@field wheel? fun(notches: number)

---@class gait.ui.Ui
---@field window gait.Window
---@field line integer pixels: the height of a line of text
---@field letter number the width of a letter
---@field pad integer
---@field regions gait.ui.Region[] the topmost last
---@field x number the pointer's; negative when there is none
---@field y number
---@field private dragged? gait.ui.Region
---@field private button_down? string
---@field private scrolls table<string, number> rows, by list
local Ui = {}
Ui.__index = Ui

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
}
Ui.colors = COLORS

---@param color integer
---@param alpha integer from 0 to 255
---@return integer
function Ui.faded(color, alpha) return color & ~0xff | alpha end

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
  return setmetatable({ window = window, regions = {}, scrolls = {}, x = -1, y = -1 }, Ui)
end

--- At the start of each frame's drawing.
function Ui:begin()
  local width, height = self.window:size()
  self.line = math.max(12, math.min(height // 42, width // 75, 64))
  self.letter, self.pad = self.window:letter_width(self.line), self.line // 2
  if self.regions[1] then self.regions = {} end
end

---@param box gait.ui.Box
---@return boolean
function Ui:is_over(box)
  local x, y = self.x - box.x, self.y - box.y
  return x >= 0 and x < box.width and y >= 0 and y < box.height
end

--- The topmost region under the pointer that has that field.
---@param field string
---@return gait.ui.Region?
function Ui:find(field)
  for index = #self.regions, 1, -1 do
    local region = self.regions[index]
    if region[field] and self:is_over(region) then return region end
  end
end

---@private
function Ui:share_of(region) return math.max(0, math.min(1, (self.x - region.x) / region.width)) end

---@param x number
---@param y number
function Ui:move(x, y)
  self.x, self.y = x, y
  local region = self.dragged
  if region and region.drag then region.drag(self:share_of(region), self.button_down) end
end

function Ui:let_go()
  local region = self.dragged
  self.dragged = nil
  if region and region.drop then region.drop(self.button_down) end
end

---@param button string "left", "right", "wheel" and so on
---@param value number
---@return boolean taken
function Ui:press(button, value)
  if value == 0 then
    if button == self.button_down then self:let_go() end
    return false
  end
  local region = self:find(button)
  if region and button == "wheel" then
    region.wheel(value)
  elseif region then
    self.dragged, self.button_down = region, button
    region[button](self:share_of(region))
  end
  return self:find "width" ~= nil
end

---@param region gait.ui.Region
---@return boolean hovered
function Ui:region(region)
  self.regions[#self.regions + 1] = region
  return not self.dragged and self:is_over(region)
end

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
  local pad = self.pad
  self:fill(box, COLORS.panel, pad)
  self:region(box --[[@as gait.ui.Region]])
  return {
    x = box.x + pad,
    y = box.y + pad,
    width = box.width - 2 * pad,
    height = box.height - 2 * pad,
  }
end

--- Takes that many lines off the top of a box, and gives them.
---@param box gait.ui.Box
---@param lines? number
---@return gait.ui.Region
function Ui:row(box, lines)
  local height = math.floor((lines or 1) * self.line)
  box.y, box.height = box.y + height, box.height - height
  return { x = box.x, y = box.y - height, width = box.width, height = height }
end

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
---@param letters number
---@return gait.ui.Region
function Ui:column(box, letters)
  local width = math.abs(letters) * self.letter
  local x = letters > 0 and box.x or box.x + box.width - width
  box.x, box.width = letters > 0 and box.x + width or box.x, box.width - width
  return { x = x, y = box.y, width = width, height = box.height }
end

--- One line, cut to fit, in the middle of the box's height.
---@param box gait.ui.Box
---@param text string
---@param color? integer
---@param align? number 0 for the left, 1 for the right
function Ui:text(box, text, color, align)
  local room, length = math.floor(box.width / self.letter + 0.01), utf8.len(text)
  if room < 1 then return end
  if (length or #text) > room then
    text, length = text:sub(1, (length and utf8.offset(text, room) or room) - 1) .. "…", room
  end
  local x = box.x + (align or 0) * (box.width - (length or #text) * self.letter)
  self.window:text(text, x, box.y + (box.height - self.line) // 2, color or COLORS.text, self.line)
end

--- The first line of a message, less its folders, with the whole of it as the hint.
---@param box gait.ui.Region
---@param message string
function Ui:complain(box, message)
  box.hint = message
  self:region(box)
  self:text(box, message:match "[^\n]*":gsub("^[^:]*/", "") --[[@as string]], COLORS.red)
end

---@param box gait.ui.Box the room left in a panel
---@param title string
function Ui:heading(box, title)
  self:row(box, 0.4)
  local row = self:row(box, 1.1)
  self:text(self:column(row, #title + 1), title:upper(), COLORS.faint)
  self.window:rectangle(row.x, row.y + row.height // 2, row.width, 1, COLORS.well)
end

--- Takes its room off the left of `row`.
---@param row gait.ui.Box
---@param button { label: string, key: string?, lit: integer|false?, hint: string?, id: string?, act: function }
function Ui:button(row, button)
  local key = button.key or ""
  local box = self:column(row, (utf8.len(button.label) or 0) + #key + (button.key and 3 or 2))
  self:column(row, 0.5)
  box.id, box.hint, box.left = button.id or button.label, button.hint, function() button.act() end
  local hovered = self:region(box)
  self:fill(box, button.lit or hovered and COLORS.hover or COLORS.well)
  local inside =
    { x = box.x + self.letter, y = box.y, width = box.width - 2 * self.letter, height = box.height }
  self:text(inside, key, button.lit and COLORS.ink or COLORS.faint)
  self:text(inside, button.label, button.lit and COLORS.ink or COLORS.text, 1)
end

--- Draws as many rows of a list as fit, with the wheel scrolling it.
---@param box gait.ui.Box
---@param list { id: string, count: integer, lines: number?, draw: fun(index: integer, row: gait.ui.Region) }
function Ui:list(box, list)
  local lines, scrolls = list.lines or 1, self.scrolls
  local shown = math.max(0, math.floor(box.height / math.floor(lines * self.line)))
  scrolls[list.id] = math.max(0, math.min(scrolls[list.id] or 0, list.count - shown))
  local skipped = math.floor(scrolls[list.id])
  local whole =
    self:row(box, math.min(shown, list.count) * math.floor(lines * self.line) / self.line + 0.001)
  local rest = { x = whole.x, y = whole.y, width = whole.width, height = whole.height }
  whole.wheel = function(notches) scrolls[list.id] = scrolls[list.id] - 3 * notches end
  self:region(whole)
  if shown < list.count then
    local x, each = whole.x + whole.width + self.pad / 3, whole.height / list.count
    self.window:rectangle(x, whole.y + skipped * each, self.pad / 3, shown * each, COLORS.faint, 2)
  end
  for index = skipped + 1, math.min(list.count, skipped + shown) do
    local row = self:row(rest, lines)
    row.aside = true
    list.draw(index, row)
  end
end

--- Last in a frame: the hint of what the pointer is over.
function Ui:finish()
  local region = not self.dragged and self:find "hint"
  if not region then return end
  local lines, columns = hud.wrap(region.hint, 52), 0
  for _, line in ipairs(lines) do
    columns = math.max(columns, utf8.len(line) or #line)
  end
  local window_width, window_height = self.window:size()
  local box =
    { width = columns * self.letter + 2 * self.pad, height = #lines * self.line + self.pad }
  box.x = math.max(0, math.min(self.x + self.line, window_width - box.width))
  box.y = region.y + region.height + self.pad
  if box.y + box.height > window_height then box.y = region.y - box.height - self.pad end
  -- Beside a list, so as to hide none of it; and on the right, below the plots.
  if region.aside then
    local is_left = region.x < window_width / 2
    box.x = is_left and region.x + region.width + 2 * self.pad
      or region.x - box.width - 2 * self.pad
    box.y = math.min(
      math.max(region.y, is_left and 0 or 0.42 * window_height),
      window_height - box.height
    )
  end
  self:fill(box, 0x2b3547ff)
  box.x, box.y = box.x + self.pad, box.y + self.pad // 2
  for _, line in ipairs(lines) do
    self:text(self:row(box), line)
  end
end

return Ui
