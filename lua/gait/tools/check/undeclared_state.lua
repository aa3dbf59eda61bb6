-- Finds data that callbacks keep changing outside their declared state, where no snapshot holds it.
-- All that a world's scripts can reach through their upvalues is noted now and again, and compared.
local Findings = require "gait.tools.check.findings"
local data = require "gait.base.data"
local files = require "gait.base.files"

--- An upvalue, a table or a parameter, with what it held when last seen.
---@class gait.Cell
---@field route { name: string, file: string, line: integer, is_parameter: boolean? } how it was reached
---@field content table
---@field changes integer

---@class gait.UndeclaredState
---@field world gait.WorldRecord
---@field cells table<any, gait.Cell>
local UndeclaredState = {}
UndeclaredState.__index = UndeclaredState

--- Once may be a cache being filled.
local TOO_MANY_CHANGES = 2

---@param world gait.WorldRecord
---@return gait.UndeclaredState
function UndeclaredState.new(world)
  return setmetatable({ world = world, cells = {} }, UndeclaredState)
end

local function same(a, b) return rawequal(a, b) or a ~= a and b ~= b end

local function differs(content, now)
  for key, value in next, now do
    if not same(content[key], value) then return true end
  end
  for key in next, content do
    if rawget(now, key) == nil then return true end
  end
  return false
end

local function note(self, identity, now, route)
  local cell = self.cells[identity]
  if cell and not differs(cell.content, now) then return end
  self.cells[identity] = {
    route = cell and cell.route or route,
    content = data.merge({}, now),
    changes = cell and cell.changes + 1 or 0,
  }
end

local function follow_function(self, fn, visit)
  local info = debug.getinfo(fn, "Su")
  local file = info.source:sub(2)
  local is_script = self.world.catalog.modules.texts[file]
  -- Of Gait's own functions, only a mod's wrap has a script's beneath it.
  for index = 1, (is_script or files.name_of(file) == "wraps.lua") and info.nups or 0 do
    local name, value = debug.getupvalue(fn, index)
    local route = { name = name, file = file, line = info.linedefined }
    if is_script then note(self, debug.upvalueid(fn, index), { value }, route) end
    visit(value, route)
  end
end

--- Gait's own tables have a protected metatable, and are read-only or else saved.
local function follow_table(self, t, route, visit)
  local metatable = debug.getmetatable(t)
  if metatable and rawget(metatable, "__metatable") then return end
  note(self, t, t, route)
  for _, value in next, t do
    visit(value, route)
  end
end

local function visit_roots(instance, visit)
  local definition, origin = instance.script.definition, instance.script.definition.origin
  for _, functions in ipairs { definition.callbacks, definition.events, definition.timers } do
    for _, fn in data.sorted(functions) do
      visit(fn)
    end
  end
  for name in data.sorted(origin and definition.params or data.EMPTY) do
    visit(
      instance.self[name],
      { name = name, file = origin.file, line = origin.line, is_parameter = true }
    )
  end
end

--- Notes what everything holds now.
---@param list gait.Instance[]
function UndeclaredState:look(list)
  local queue, routes = {}, {}
  local function visit(value, route)
    if routes[value] ~= nil or type(value) ~= "table" and type(value) ~= "function" then return end
    queue[#queue + 1], routes[value] = value, route or false
  end
  for _, instance in ipairs(list) do
    visit_roots(instance, visit)
  end
  for _, value in ipairs(queue) do
    if type(value) == "function" then
      follow_function(self, value, visit)
    else
      follow_table(self, value, routes[value], visit)
    end
  end
end

--- The line that declares a variable, if that is at the top of its file.
local function place_of(route)
  if route.is_parameter then return Findings.place_of({ route }, route.name) end
  local text = files.read_source(route.file) or ""
  local at = ("\n" .. text):find("\nlocal [%w_, ]-%f[%w_]" .. route.name .. "%f[^%w_]")
  return at and { file = route.file, line = select(2, text:sub(1, at - 1):gsub("\n", "")) + 1 }
    or route
end

---@param findings gait.Findings
function UndeclaredState:report(findings)
  for _, cell in next, self.cells do
    if cell.changes >= TOO_MANY_CHANGES then
      local format = "a callback keeps changing '%s', which rewind and reloading would miss; "
        .. "keep it in `state`, or it cannot be predicted in multiplayer"
      findings:add("warning", place_of(cell.route), format, cell.route.name)
    end
  end
end

return UndeclaredState
