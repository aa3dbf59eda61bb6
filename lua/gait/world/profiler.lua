-- Watching a world's scripts: what they cost, cast, draw and plot. It changes nothing in the world,
-- so a mistake in a drawing call is kept for whoever watches, and is not raised.
local core = require "gait.core"
local instances = require "gait.authoring.scripts.instance"
local problem = require "gait.base.problem"
local schema = require "gait.base.schema"

local MAX_MARKS, MAX_PLOTS, MAX_TEXT_BYTES = 2000, 16, 200

---@class gait.Mark
---@field kind "cast"|"line"|"sphere"|"text"
---@field from gait.Vec
---@field to? gait.Vec
---@field radius? number
---@field half_size? gait.Vec of a box that was cast
---@field rotation? gait.Quat likewise
---@field color? gait.Vec
---@field text? string
---@field found? boolean whether a cast hit
---@field by? gait.Instance

---@class gait.Profiler
---@field marks gait.Mark[] since `clear`
---@field plots table<string, number> those of `subject`, likewise
---@field costs table<string, number> seconds by script, less those of callbacks within its own
---@field subject? gait.Character
---@field mistake? string the last in a drawing call
---@field private world gait.WorldRecord
---@field private running (gait.Instance|false)[] the innermost last
---@field private plot_count integer
local Profiler = {}
Profiler.__index = Profiler

---@param handle gait.World
---@return gait.Profiler
function Profiler.new(handle)
  local self = setmetatable({ world = core.record(handle, "world"), costs = {} }, Profiler)
  self:clear()
  return self
end

--- Before each tick.
function Profiler:clear()
  self.marks, self.plots, self.plot_count, self.running = {}, {}, 0, {}
end

---@param mark gait.Mark
function Profiler:mark(mark)
  mark.by = self.running[#self.running] or nil
  if #self.marks < MAX_MARKS then self.marks[#self.marks + 1] = mark end
end

---@param name string
---@param value number
function Profiler:plot(name, value)
  if not self.plots[name] then self.plot_count = self.plot_count + 1 end
  if self.plots[name] or self.plot_count <= MAX_PLOTS then self.plots[name] = value end
end

---@private
---@param seconds number
function Profiler:charge(seconds)
  local instance = self.running[#self.running]
  if not instance then return end
  local name = instance.script.kind .. " " .. instance.name
  self.costs[name] = (self.costs[name] or 0) + seconds
end

--- A world has one profiler at a time.
---@param on boolean
function Profiler:switch(on)
  if on == (self.world.profiler == self) then return end
  self.world.profiler = on and self or nil
  core.set_profiler(self.world.handle, on and {
    enter = function(first) self.running[#self.running + 1] = instances.of(first) or false end,
    leave = function(seconds)
      self:charge(seconds)
      self.running[#self.running] = nil
      self:charge(-seconds)
    end,
    cast = function(from, to, radius, found, half_size, rotation)
      self:mark {
        kind = "cast",
        from = from,
        to = to,
        radius = radius,
        found = found,
        half_size = half_size,
        rotation = rotation,
      }
    end,
  })
end

local POINT, COLOR = { type = "vec" }, { type = "color" }
local NUMBER, RADIUS, NAME = { type = "number" }, { type = "number", min = 0 }, { type = "string" }

local function mark(profiler, drawn, from, color)
  drawn.from = schema.check(POINT, from, "the point")
  drawn.color = color and schema.check(COLOR, color, "the color")
  profiler:mark(drawn)
end

--- Makes a method that does nothing unless the world is being watched.
local function watched(kind, name, run)
  core.members[kind][name] = core.keeping_caller(function(handle, ...)
    core.record(handle, kind)
    local profiler = core.record(kind == "world" and handle or handle.world).profiler
    if not profiler then return end
    local done, message = pcall(run, profiler, handle, ...)
    if not done then profiler.mistake = tostring(message) end
  end)
end

watched("world", "draw_line", function(profiler, _, from, to, color)
  local line = { kind = "line", to = schema.check(POINT, to, "the line's end") }
  mark(profiler, line, from, color)
end)

watched("world", "draw_sphere", function(profiler, _, center, radius, color)
  local sphere = { kind = "sphere", radius = schema.check(RADIUS, radius, "the radius") }
  mark(profiler, sphere, center, color)
end)

watched("world", "draw_text", function(profiler, _, position, text, color)
  if text == nil then problem.fail "draw_text takes a position and then the text" end
  text = type(text) == "table" and core.show(text) or tostring(text)
  mark(profiler, { kind = "text", text = text:sub(1, MAX_TEXT_BYTES) }, position, color)
end)

watched("character", "plot", function(profiler, character, name, value)
  if character ~= profiler.subject then return end
  if type(value) == "boolean" then value = value and 1 or 0 end
  profiler:plot(schema.check(NAME, name, "the plot's name"), schema.check(NUMBER, value, name))
end)

return Profiler
