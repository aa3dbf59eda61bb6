-- Lines over the picture of the world: a character's shape, and what scripts cast and draw.
local Ui = require "gait.tools.workbench.ui"
local core = require "gait.core"
local text_layout = require "gait.tools.text_layout"

local debug_draw = {}

local colors, vec = Ui.colors, core.vec
local X, Y, Z = vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)
local SEGMENTS = 24 -- in a whole circle

--- From the direction `u` toward `v`, which both have the radius as their length.
local function arc(window, center, u, v, style)
  local before = center + u
  for step = 1, SEGMENTS * (style.turns or 1) do
    local angle = 2 * math.pi * step / SEGMENTS
    local point = center + u * math.cos(angle) + v * math.sin(angle)
    window:world_line(before, point, style.color, style.width)
    before = point
  end
end

local function capsule(window, from, to, radius, color)
  local axis = from:distance(to) > 1e-4 and (to - from):unit() or Y
  local u = axis:cross(math.abs(axis.x) < 0.9 and X or Z):unit() * radius
  local v = axis:cross(u)
  local ring, cap = { color = color, width = 1.2 }, { color = color, width = 1.2, turns = 0.5 }
  arc(window, from, u, v, ring)
  arc(window, to, u, v, ring)
  for _, side in ipairs { u, v } do
    arc(window, from, side, axis * -radius, cap)
    arc(window, to, side, axis * radius, cap)
    window:world_line(from + side, to + side, color, 1.2)
    window:world_line(from - side, to - side, color, 1.2)
  end
end

---@param window gait.Window
---@param point gait.Vec
---@param color integer
---@param size number pixels
function debug_draw.dot(window, point, color, size)
  local x, y = window:project(point)
  if x then window:rectangle(x - size / 2, y - size / 2, size, size, color, size) end
end

---@param ui gait.ui.Ui
---@param point gait.Vec
---@param text string
---@param color integer
---@param side integer 1 for the right of the point, -1 for its left
function debug_draw.label(ui, point, text, color, side)
  local x, y = ui.window:project(point)
  if not x then return end
  local width = (text_layout.count(text) + 1) * ui.letter
  x = side == -1 and x - ui.pad - width or x + ui.pad
  local box = { x = x // 1, y = (y - 1.2 * ui.line) // 1, width = width, height = ui.line }
  ui:fill(box, Ui.faded(colors.panel, 0xb0))
  ui:text(box, text, color, 0.5)
end

--- Its capsules, up, velocity and contacts, where it is drawn.
---@param ui gait.ui.Ui
---@param character gait.Character
function debug_draw.character(ui, character)
  local window = ui.window
  local feet = window:drawn_position(character)
  local lag, camera = feet - character.position, character.camera
  if not (camera and camera.view.first_person) then
    for _, part in ipairs(core.capsules(character)) do
      capsule(window, part[1] + lag, part[2] + lag, part[3], Ui.faded(colors.text, 0x90))
    end
    local top = feet + character.up * (character.height + 0.4)
    window:world_line(feet + character.up * character.height, top, colors.green, 2)
    debug_draw.dot(window, top, colors.green, 6)
  end
  window:world_line(feet, feet + character.velocity * 0.25, colors.blue, 2.5)
  for _, contact in ipairs(character:contacts()) do
    local point = contact.point + lag
    window:world_line(point, point + contact.normal * 0.4, colors.red, 2)
    debug_draw.dot(window, point, colors.red, 7)
  end
end

local function packed(color)
  if not color then return colors.amber end
  local red, green, blue = (color * 255):unpack()
  return math.floor(red) << 24 | math.floor(green) << 16 | math.floor(blue) << 8 | 0xff
end

---@param mark gait.Mark
local function draw_cast(window, mark, color)
  window:world_line(mark.from, mark.to, color, 2)
  if mark.found then debug_draw.dot(window, mark.to, color, 7) end
  if mark.radius > 0 then capsule(window, mark.to, mark.to, mark.radius, Ui.faded(color, 0x80)) end
end

--- A view's casts run along the line of sight, and would only cover the picture.
---@param by gait.Instance?
local function shows_casts(by, character)
  return by and by.owner == character and by.script.kind ~= "view"
end

--- The casts of one character's scripts, each named once, and what any script has drawn.
---@param ui gait.ui.Ui
---@param marks gait.Mark[]
---@param character gait.Character?
function debug_draw.marks(ui, marks, character)
  local window, named = ui.window, {}
  for _, mark in ipairs(marks) do
    if mark.kind == "line" then
      window:world_line(mark.from, mark.to, packed(mark.color), 2)
    elseif mark.kind == "sphere" then
      capsule(window, mark.from, mark.from, mark.radius, packed(mark.color))
    elseif mark.kind == "text" then
      debug_draw.label(ui, mark.from, mark.text, packed(mark.color), 1)
    elseif shows_casts(mark.by, character) then
      local color = mark.found and colors.violet or colors.dim
      draw_cast(window, mark, color)
      if not named[mark.by] then debug_draw.label(ui, mark.to, mark.by.name, color, 1) end
      named[mark.by] = true
    end
  end
end

return debug_draw
