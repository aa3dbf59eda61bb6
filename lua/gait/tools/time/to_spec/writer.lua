-- Recorded input as the lines of a spec.
local data = require "gait.base.data"
local simplify = require "gait.tools.time.to_spec.simplify"

local MAX_STREAM_TICKS, STREAM_COLUMNS = 60, 88

--- The lines of a spec, and the ticks that have been played but not yet written.
---@class gait.SpecWriter
---@field lines string[]
---@field waiting gait.TickInput[]
---@field held table<string, any> the last value of each action and stream
local Writer = {}
Writer.__index = Writer

---@return gait.SpecWriter
function Writer.new() return setmetatable({ lines = {}, waiting = {}, held = {} }, Writer) end

--- Lua source for a value, with no point after a whole number.
---@param value any
---@return string
function Writer.source(value)
  return data.to_source(type(value) == "number" and math.tointeger(value) or value)
end

local source = Writer.source

--- A value for each waiting tick, as far as the last that says anything; nil if none does.
---@private
function Writer:stream(name)
  local values, needed, is_relative = {}, 0, simplify.is_relative(name)
  for index, tick_input in ipairs(self.waiting) do
    local before = not is_relative and self.held[name] or 0
    local value = tick_input.streams[name]
    if value and (value ~= before or not (is_relative or self.held[name])) then needed = index end
    self.held[name] = value or self.held[name]
    values[index] = (value or is_relative or self.held[name]) and source(value or before) or "false"
  end
  if needed == 0 then return nil end
  local label, rows = name:find "[^%w_]" and ("[%s]"):format(source(name)) or name, { "" }
  for index = 1, needed do
    if #rows[#rows] + #values[index] > STREAM_COLUMNS then rows[#rows + 1] = "" end
    rows[#rows] = rows[#rows] .. " " .. values[index] .. ","
  end
  if #rows == 1 and #rows[1] + #label < STREAM_COLUMNS then
    return ("  %s = {%s },"):format(label, rows[1]:sub(1, -2))
  end
  return ("  %s = {\n   %s\n  },"):format(label, table.concat(rows, "\n   "))
end

--- Writes the ticks that are waiting, as a stream or a plain step.
function Writer:flush()
  local names, streams, ticks = {}, {}, #self.waiting
  for _, tick_input in ipairs(self.waiting) do
    data.merge(names, tick_input.streams)
  end
  for name in data.sorted(names) do
    streams[#streams + 1] = self:stream(name)
  end
  self.waiting = {}
  if streams[1] then
    self:add(("gait.spec.stream(world, %d, {\n%s\n})"):format(ticks, table.concat(streams, "\n")))
  elseif ticks > 0 then
    self:add(("world:step(%d)"):format(ticks))
  end
end

---@param line string
function Writer:add(line)
  if self.waiting[1] then self:flush() end
  self.lines[#self.lines + 1] = line
end

--- Ends a paragraph.
function Writer:gap()
  self:flush()
  if self.lines[#self.lines] ~= "" then self:add "" end
end

---@param input gait.Input
function Writer:event(input)
  local kind, name, value, pad = table.unpack(input)
  if kind == "release" then
    self:add "world:release_controls()"
    self.held = {}
  elseif kind == "tune" then
    self:add(('require("gait.world.tuning").replace(world, %s)'):format(source(name)))
  elseif kind == "feed" then
    local device = pad ~= 1 and ", " .. source(pad) or ""
    self:add(("world:feed(%s, %s%s)"):format(source(name), source(value), device))
  elseif self.held[name] ~= value then
    self:add(("hero:set_input(%s, %s)"):format(source(name), source(value)))
    self.held[name] = value
  end
end

---@param tick_input gait.TickInput
function Writer:tick_input(tick_input)
  for _, input in ipairs(tick_input.events) do
    self:event(input)
  end
  if next(tick_input.streams) and #self.waiting >= MAX_STREAM_TICKS then self:flush() end
  self.waiting[#self.waiting + 1] = tick_input
end

return Writer
