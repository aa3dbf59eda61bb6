-- A line of Lua at a time, in the running world.
local Ui = require "gait.tools.workbench.ui"
local core = require "gait.core"
local data = require "gait.base.data"
local external_input = require "gait.world.external_input"
local gait = require "gait"
local instances = require "gait.authoring.scripts.instance"
local text_layout = require "gait.tools.text_layout"
local tuning = require "gait.world.tuning"

local colors = Ui.colors
local MAX_LINES, SHOWN_LINES, MAX_FIELDS, MAX_LETTERS = 200, 8, 40, 4000
local WELCOME = "Here are world, hero, camera, gait and tune(self, name, value). "
  .. "Tab completes, Up recalls, Esc closes."

---@class gait.Console
---@field open boolean
---@field lines { [1]: string, [2]: integer }[] what has been said, and in what colour
---@field private before string what is typed, up to the cursor
---@field private after string
---@field private earlier string[] commands
---@field private recalled integer
---@field private globals table what commands see, and may set
---@field private world gait.World
---@field private window gait.Window
---@field private subject fun(): gait.Character?
local Console = {}
Console.__index = Console

local function show(value, is_inner)
  local instance = instances.of(value)
  if type(value) == "string" then return is_inner and ("%q"):format(value) or value end
  if math.type(value) == "float" then return ("%.7g"):format(value) end
  if type(value) ~= "table" then return tostring(value) end
  if is_inner then return instance and instance.name or "{…}" end
  local fields, parts = data.merge({}, value), {}
  for _, parameter in ipairs(instance and tuning.parameters(value) or data.EMPTY) do
    if parameter.own then fields[parameter.name] = parameter.value end
  end
  for key, item in next, fields do
    local is_listed = math.type(key) == "integer" and key >= 1 and key <= #fields
    if not is_listed then parts[#parts + 1] = ("%s = %s"):format(key, show(item, true)) end
  end
  table.sort(parts)
  for index = math.min(#fields, MAX_FIELDS + 1), 1, -1 do
    table.insert(parts, 1, show(fields[index], true))
  end
  local more = #parts > MAX_FIELDS and ", …" or ""
  return ("{ %s%s }"):format(table.concat(parts, ", ", 1, math.min(#parts, MAX_FIELDS)), more)
end

---@param window gait.Window
---@param world gait.World
---@param subject fun(): gait.Character?
---@return gait.Console
function Console.new(window, world, subject)
  local self =
    setmetatable({ window = window, world = world, subject = subject, open = false }, Console)
  self.lines, self.earlier = { { WELCOME, colors.faint } }, {}
  self.before, self.after, self.recalled = "", "", 1
  local globals = { gait = gait, tune = tuning.set, tune_state = tuning.set_in_state }
  function globals.print(...) self:say_values(...) end
  self.globals = setmetatable(globals, { __index = _G })
  return self
end

---@private
function Console:say(text, color)
  self.lines[#self.lines + 1] = { text:sub(1, MAX_LETTERS), color }
  if #self.lines > MAX_LINES then table.remove(self.lines, 1) end
end

---@package
function Console:say_values(...)
  local values = table.pack(...)
  for index = 1, values.n do
    values[index] = show(values[index])
  end
  if values.n > 0 then self:say(table.concat(values, "   "), colors.text) end
end

---@param open boolean
---@param text? string a line to start with; a call that is left open is closed after the cursor
function Console:show(open, text)
  self.open = open
  self.window:take_text(open)
  if text then
    self.before, self.after = text, text:find "%(.*, $" and ")" or ""
  end
end

---@private
function Console:refresh_globals()
  local hero = self.subject()
  self.globals.world, self.globals.hero, self.globals.camera =
    self.world, hero, hero and hero.camera
end

--- All that a command might change. Where no snapshot can be taken, the error message stands for one.
local function state_of(world)
  return select(2, pcall(world.snapshot, world)) .. core.encode(world, tuning.values(world))
end

--- It runs under the guard, so an endless loop is stopped. One that changes the world is a cut.
---@param command string
function Console:run(command)
  local world = self.world
  self:refresh_globals()
  self:say("> " .. command, colors.blue)
  local chunk, message = load("return " .. command, "=console", "t", self.globals)
  if not chunk then
    chunk, message = load(command, "=console", "t", self.globals)
  end
  if not chunk then return self:say(message, colors.red) end
  local before = state_of(world)
  local done, fault = pcall(world.call, world, function() self:say_values(chunk()) end)
  if not done then
    self:say(tostring(fault):match "^[^\n]*":gsub("^console:1: ", ""), colors.red)
  end
  if state_of(world) ~= before then external_input.cut(world, "console") end
end

local function names_in(value)
  local instance = instances.of(value)
  if instance then return data.merge({}, value, instance.script.definition.declarations) end
  return type(value) == "table" and value or core.members[core.type(value)] or data.EMPTY
end

local keys = {}

function keys.tab(self)
  self:refresh_globals()
  local path, begun = self.before:match "([%w_.:]-)([%w_]*)$"
  local value, found = self.globals, {}
  for name in path:gmatch "[%w_]+" do
    value = select(2, pcall(function() return value[name] end))
  end
  for name in next, names_in(value) do
    if type(name) == "string" and name:sub(1, #begun) == begun then found[#found + 1] = name end
  end
  table.sort(found)
  local common = found[1] or begun
  while found[1] and found[#found]:sub(1, #common) ~= common do
    common = common:sub(1, -2)
  end
  self.before = self.before .. common:sub(#begun + 1)
  if found[2] and common == begun then self:say(table.concat(found, "  "), colors.dim) end
end

keys["return"] = function(self)
  local command = self.before .. self.after
  if not command:find "%S" then return end
  if command ~= self.earlier[#self.earlier] then table.insert(self.earlier, command) end
  self.before, self.after, self.recalled = "", "", #self.earlier + 1
  self:run(command)
end
keys.keypad_enter = keys["return"]

local function recall(self, step)
  self.recalled = math.max(1, math.min(#self.earlier + 1, self.recalled + step))
  self.before, self.after = self.earlier[self.recalled] or "", ""
end

--- Patterns that part text before its last letter, and after its first.
local LAST, FIRST = "^(.-)([^\x80-\xBF]?[\x80-\xBF]*)$", "^(.?[\x80-\xBF]*)(.*)$"

function keys.up(self) recall(self, -1) end
function keys.down(self) recall(self, 1) end
function keys.escape(self) self:show(false) end
function keys.backspace(self) self.before = self.before:match(LAST) end
function keys.delete(self) self.after = select(2, self.after:match(FIRST)) end
function keys.home(self)
  self.before, self.after = "", self.before .. self.after
end
keys["end"] = function(self)
  self.before, self.after = self.before .. self.after, ""
end

function keys.left(self)
  local rest, letter = self.before:match(LAST)
  self.before, self.after = rest, letter .. self.after
end

function keys.right(self)
  local letter, rest = self.after:match(FIRST)
  self.before, self.after = self.before .. letter, rest
end

---@param control string a key that has been pressed
function Console:key(control)
  local act = keys[control:sub(#"key:" + 1)]
  if act then act(self) end
end

---@param text string
function Console:type(text)
  if #self.before < MAX_LETTERS then self.before = self.before .. text end
end

--- Takes its room off the bottom of `area`.
---@param ui gait.ui.Ui
---@param area gait.ui.Box
function Console:draw(ui, area)
  local room = ui:panel(ui:strip(area, -SHOWN_LINES - 1.5))
  local columns, shown = math.max(10, math.floor(room.width / ui.letter)), {}
  for index = math.max(1, #self.lines - SHOWN_LINES + 1), #self.lines do
    for _, line in ipairs(text_layout.wrap(self.lines[index][1], columns)) do
      shown[#shown + 1] = { line, self.lines[index][2] }
    end
  end
  for index = #shown - SHOWN_LINES + 1, #shown do
    ui:text(ui:row(room), table.unpack(shown[index] or { "" }))
  end
  ui:row(room, 0.2)
  ui:fill(room, colors.well)
  ui:text(ui:column(room, 2), ">", colors.blue, 0.5)
  local hidden = math.max(0, text_layout.count(self.before) - (columns - 6))
  local _, before = text_layout.split(self.before, hidden)
  ui:text(room, before .. self.after)
  local x = room.x + text_layout.count(before) * ui.letter
  ui.window:rectangle(x, room.y + 3, 2, room.height - 6, colors.amber)
end

return Console
