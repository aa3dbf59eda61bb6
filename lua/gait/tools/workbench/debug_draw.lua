-- Lines over the rendered world: a character's shape, the bodies that it touches, and what scripts cast and draw.
local Ui = require "gait.tools.workbench.ui"
local core = require "gait.core"
local instances = require "gait.authoring.scripts.instance"
local text_layout = require "gait.tools.text_layout"
local wireframe = require "gait.tools.workbench.wireframe"

local debug_draw = {}

local colors, capsule = Ui.colors, wireframe.capsule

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

--- The bodies that it touches, and the triggers that it is in.
local function outline_bodies(window, character, contacts)
  local drawn, color = {}, Ui.faded(colors.amber, 0x70)
  for _, contact in ipairs(contacts) do
    if contact.body and not drawn[contact.body] then
      drawn[contact.body] = true
      wireframe.body(window, contact.body, contact.point, color)
    end
  end
  for index = 1, math.maxinteger do
    local trigger = character:trigger(index, "all")
    if not trigger then break end
    wireframe.body(window, trigger, character.position, Ui.faded(colors.blue, 0x70))
  end
end

local SPLINE_SEGMENTS = 128

local function draw_spline(window, spline, body)
  local last
  for index = 0, SPLINE_SEGMENTS do
    local point = spline:at(spline.length * index / SPLINE_SEGMENTS)
    if core.type(body) == "body" and not body.removed then point = body:to_world(point) end
    if last then window:world_line(last, point, colors.violet, 2) end
    last = point
  end
end

--- A script's parameters that are splines, in the space of its `body` if it has one.
---@param window gait.Window
---@param self table?
function debug_draw.splines(window, self)
  local instance = self and instances.of(self)
  if not (self and instance) then return end
  for name, declaration in next, instance.script.definition.declarations do
    if declaration.type == "spline" and self[name] then
      draw_spline(window, self[name], instances.peek(self, "body"))
    end
  end
end

--- Its capsules, up, velocity, contacts and splines, where it is drawn.
---@param ui gait.ui.Ui
---@param character gait.Character
function debug_draw.character(ui, character)
  local window = ui.window
  local feet = window:drawn_position(character)
  local lag, camera, contacts = feet - character.position, character.camera, character:contacts()
  outline_bodies(window, character, contacts)
  debug_draw.splines(window, character.movement)
  for _, ability in ipairs(character.abilities) do
    debug_draw.splines(window, ability)
  end
  if not (camera and camera.view.first_person) then
    for _, part in ipairs(core.capsules(character)) do
      capsule(window, part[1] + lag, part[2] + lag, part[3], Ui.faded(colors.text, 0x90))
    end
    local top = feet + character.up * (character.height + 0.4)
    window:world_line(feet + character.up * character.height, top, colors.green, 2)
    debug_draw.dot(window, top, colors.green, 6)
  end
  window:world_line(feet, feet + character.velocity * 0.25, colors.blue, 2.5)
  for _, contact in ipairs(contacts) do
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
  if mark.half_size then
    wireframe.box(window, mark.to, mark.half_size * 2, mark.rotation, Ui.faded(color, 0x80))
  end
end

--- A view's casts run along the line of sight, and would only cover the screen.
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
