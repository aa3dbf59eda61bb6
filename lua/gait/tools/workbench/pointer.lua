-- Where the pointer is among the workbench's widgets, and what its events do there.
--
-- Drawing a widget also lays down its region. Events go to the regions of the last frame as they
-- arrive, so that no click is lost however slow a frame is.

---@class gait.ui.Region: gait.ui.Box
---@field id? string
---@field hint? string shown while the pointer is over it
---@field aside? boolean its hint goes beside it
---@field left? fun(share: number) on a press, with how far along it the pointer is, from 0 to 1
---@field right? fun(share: number)
---@field drag? fun(share: number, button: string)
---@field drop? fun(button: string)
---@field wheel? fun(notches: number)

---@class gait.ui.Pointer
---@field regions gait.ui.Region[] the topmost last
---@field x number negative when there is no pointer
---@field y number
---@field dragged? gait.ui.Region
---@field private button_down? string
local Pointer = {}
Pointer.__index = Pointer

---@return gait.ui.Pointer
function Pointer.new() return setmetatable({ regions = {}, x = -1, y = -1 }, Pointer) end

function Pointer:forget_regions()
  if self.regions[1] then self.regions = {} end
end

---@private
---@param box gait.ui.Box
function Pointer:is_over(box)
  local x, y = self.x - box.x, self.y - box.y
  return x >= 0 and x < box.width and y >= 0 and y < box.height
end

---@param region gait.ui.Region
---@return boolean hovered
function Pointer:add(region)
  self.regions[#self.regions + 1] = region
  return not self.dragged and self:is_over(region)
end

--- The topmost region under it; with `field`, the topmost that has that.
---@param field? string
---@return gait.ui.Region?
function Pointer:find(field)
  for index = #self.regions, 1, -1 do
    local region = self.regions[index]
    if (not field or region[field]) and self:is_over(region) then return region end
  end
end

---@private
function Pointer:fraction_of(region)
  return math.max(0, math.min(1, (self.x - region.x) / region.width))
end

---@param x number
---@param y number
function Pointer:move(x, y)
  self.x, self.y = x, y
  local region = self.dragged
  if region and region.drag then region.drag(self:fraction_of(region), self.button_down) end
end

function Pointer:let_go()
  local region = self.dragged
  self.dragged = nil
  if region and region.drop then region.drop(self.button_down) end
end

---@param button string "left", "right", "wheel" and so on
---@param value number
---@return boolean taken
function Pointer:press(button, value)
  if value == 0 then
    if button == self.button_down then self:let_go() end
    return false
  end
  local region = self:find(button)
  if region and button == "wheel" then
    region.wheel(value)
  elseif region then
    self.dragged, self.button_down = region, button
    region[button](self:fraction_of(region))
  end
  return self:find() ~= nil
end

return Pointer
