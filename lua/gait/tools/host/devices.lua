-- Turns a window's events into a world's controls. Nothing here affects play but through `feed`.
local core = require "gait.core"
local data = require "gait.base.data"

---@class gait.host.Pad
---@field number integer the device number that input maps see
---@field held table<string, true> its controls that are not at rest

---@class gait.host.Devices
---@field window gait.Window
---@field world gait.World? where controls go
---@field shortcuts table<string, fun()> keys that the host keeps for itself
---@field intercept fun(kind: string, ...): boolean? sees each event first, and may take it
---@field captured boolean whether the mouse is hidden and gives motion without end
---@field pointer boolean whether the view wants the mouse left free
---@field package settling boolean
---@field package pads table<number, gait.host.Pad> by SDL's id
---@field package held table<string, any[]> what was last fed of each control that is not at rest
---@field package closing boolean
local Devices = {}
Devices.__index = Devices

---@param window gait.Window
---@return gait.host.Devices
function Devices.new(window)
  local self = setmetatable({ window = window, captured = false, pads = {}, held = {} }, Devices)
  self.intercept = function() return false end
  self.shortcuts = { ["key:escape"] = function() self:capture(false) end }
  return self
end

---@param control string
---@param value number
---@param device integer?
function Devices:feed(control, value, device)
  local known = core.controls[control]
  if not (self.world and known) then return end
  self.world:feed(control, value, device)
  if known.relative then return end
  self.held[control .. (device or "")] = value ~= 0 and { control, value, device } or nil
end

function Devices:release()
  self.held = {}
  if self.world then self.world:release_controls() end
end

--- Returns a world that has been rewound what is held now, instead of what was held then.
function Devices:feed_from_rest()
  self.world:release_controls()
  for _, held in data.sorted(self.held) do
    self.world:feed(table.unpack(held))
  end
end

---@param captured boolean
function Devices:capture(captured)
  if captured == self.captured then return end
  self.captured, self.settling = captured, true
  self.window:capture_mouse(captured)
end

--- While a view wants a pointer, clicks do not capture the mouse.
---@param wanted boolean
function Devices:want_pointer(wanted)
  self.pointer = wanted
  if wanted then self:capture(false) end
end

local on = {}

---@param self gait.host.Devices
function on.key(self, control, value)
  local shortcut = self.shortcuts[control]
  if not shortcut then return self:feed(control, value) end
  if value ~= 0 then shortcut() end
end

---@param self gait.host.Devices
function on.mouse(self, control, value)
  if self.captured or self.pointer or control == "mouse:wheel" or value == 0 then
    self:feed(control, value)
  else
    self:capture(true)
  end
end

---@param self gait.host.Devices
function on.motion(self, right, down, x, y)
  if not self.captured then
    local width, height = self.window:size()
    self:feed("mouse:cursor_x", (2 * x - width) / height)
    self:feed("mouse:cursor_y", (height - 2 * y) / height)
  elseif self.settling then
    -- The first motion can hold the jump from wherever the pointer was.
    self.settling = false
  else
    self:feed("mouse:x", right)
    self:feed("mouse:y", down)
  end
end

---@param self gait.host.Devices
function on.focus(self) self.settling = true end

---@param self gait.host.Devices
function on.blur(self)
  self:capture(false)
  self:release()
end

--- A pad takes the lowest free number, and keeps it while others come and go.
---@param self gait.host.Devices
function on.pad_added(self, id)
  local taken = {}
  for _, pad in pairs(self.pads) do
    taken[pad.number] = true
  end
  local number = 1
  while taken[number] do
    number = number + 1
  end
  self.pads[id] = self.pads[id] or { number = number, held = {} }
end

---@param self gait.host.Devices
function on.pad(self, control, value, id)
  local pad = self.pads[id]
  if not pad then return end
  pad.held[control] = value ~= 0 or nil
  self:feed(control, value, pad.number)
end

---@param self gait.host.Devices
function on.pad_removed(self, id)
  local pad = self.pads[id]
  if not pad then return end
  for control in pairs(pad.held) do
    self:feed(control, 0, pad.number)
  end
  self.pads[id] = nil
end

---@param self gait.host.Devices
function on.quit(self) self.closing = true end

--- Takes one event, as a window's `poll` gives it.
---@param kind string?
---@return boolean handled false if there was none
function Devices:handle(kind, ...)
  if kind and not self.intercept(kind, ...) and on[kind] then on[kind](self, ...) end
  return kind ~= nil
end

--- Takes every event that is waiting.
---@return boolean open false once the user has asked to close the window
function Devices:poll()
  repeat
  until not self:handle(self.window:poll())
  return not self.closing
end

return Devices
