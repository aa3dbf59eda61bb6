-- Declarations of what a value may be. Validation, messages and reference pages all come from them.
local core = require "gait.core"
local data = require "gait.data"
local problem = require "gait.problem"

local schema = {}

---@class gait.Declaration
---@field type string a key of `types`
---@field default? any
---@field min? number
---@field max? number
---@field choices? string[]
---@field unit? string
---@field help? string
---@field optional? boolean false is allowed too, and means none
---@field fixed? boolean cannot be assigned in play

--- Each gives the value to keep; or nil, what was expected, and perhaps the part that is at fault.
---@type table<string, fun(value: any, declaration: gait.Declaration): any, string?, any>
local types = {}

local function of_type(name, expected)
  return function(value)
    if core.type(value) == name then return value end
    return nil, expected
  end
end

types.boolean = of_type("boolean", "true or false")
types.string = of_type("string", "a string")
types.action = of_type("string", "the name of an action")
types["function"] = of_type("function", "a function")
types.character = of_type("character", "a character")
types.body = of_type("body", "a body")
--- Kept as it is, for whoever reads it to check.
types.raw_table = of_type("table", "a table")

function types.raw(value) return value end

local function range_text(min, max)
  if min and max and max < math.huge then return (" from %g to %g"):format(min, max) end
  return min and (" of at least %g"):format(min) or max and (" of at most %g"):format(max) or ""
end

function types.number(value, declaration)
  local min, max, default = declaration.min, declaration.max, declaration.default
  if type(value) == "number" and value >= (min or -math.huge) and value <= (max or math.huge) then
    if math.abs(value) < math.huge or value == max or value == default then return value end
  end
  return nil, (max == math.huge and "a number" or "a finite number") .. range_text(min, max)
end

function types.integer(value, declaration)
  local whole = types.number(value, declaration) and math.tointeger(value)
  if whole then return whole end
  return nil, "a whole number" .. range_text(declaration.min, declaration.max)
end

function types.vec(value)
  return core.to_vec(value), "a vector, { x, y, z }, of numbers within 1e9 of zero"
end

function types.points(value)
  local points, expected = {}, "a list of points, each { x, y, z }"
  if not data.is_list(value) then return nil, expected end
  for index, point in ipairs(value) do
    points[index] = core.to_vec(point)
    if not points[index] then return nil, expected end
  end
  return points
end

function types.quat(value)
  return core.to_quat(value), "a rotation, such as gait.quat({ 0, 1, 0 }, 90)"
end

function types.color(value)
  local color = core.to_vec(value)
  if color and math.min(color:unpack()) >= 0 and math.max(color:unpack()) <= 1 then return color end
  return nil, "{ red, green, blue }, each from 0 to 1"
end

--- One name, or a list of them; kept as a list.
function types.names(value, declaration)
  local list = type(value) == "string" and { value } or value
  if not data.is_list(list) then return nil, "a name or a list of names" end
  for _, name in ipairs(list) do
    if type(name) ~= "string" then return nil, "a name or a list of names" end
    local known, expected = true, nil
    if declaration.choices then
      known, expected = types.choice(name, declaration)
    end
    if not known then return nil, expected, name end
  end
  return (data.copy(list))
end

function types.choice(value, declaration)
  if data.index_of(declaration.choices, value) then return value end
  return nil, "one of " .. table.concat(declaration.choices, ", ")
end

function types.layers(value)
  if type(value) == "string" then return value end
  local except = type(value) == "table" and rawget(value, "except")
  local names = types.names(except or value, data.EMPTY)
  if names then return except and { except = names } or names end
  return nil, 'a layer\'s name, a list of them, { except = names } or "all"'
end

function types.any(value)
  local copy, obstacle = data.copy(value)
  if data.is_huge(copy) then return nil, "plain data of under a million items, with no cycle" end
  return copy, obstacle and ("plain data, without %s"):format(obstacle)
end

function types.table(value)
  if type(value) ~= "table" then return nil, "a table" end
  return types.any(value, data.EMPTY)
end

--- The value to keep; or nil and a complaint, which starts "must be".
---@param declaration gait.Declaration
---@param value any
---@return any kept
---@return string? complaint
function schema.accept(declaration, value)
  if value == false and declaration.optional then return false end
  local kept, expected, culprit = types[declaration.type](value, declaration)
  if kept ~= nil then return kept end
  culprit = culprit or value
  local near = declaration.choices and type(culprit) == "string"
  local hint = near and core.suggest(culprit, data.set(declaration.choices)) or ""
  local shown = expected and type(culprit) == "table" and "that table" or core.show(culprit)
  return nil, ("must be %s, not %s%s"):format(expected or "a value", shown, hint)
end

---@param declaration gait.Declaration
---@param value any
---@param key string
---@param origin gait.Origin?
---@param where? string what the key belongs to
---@return any
function schema.check(declaration, value, key, origin, where)
  local kept, complaint = schema.accept(declaration, value)
  if complaint then
    problem.raise(origin, key, "'%s'%s %s", key, where and " in " .. where or "", complaint)
  end
  return kept
end

--- A checked copy of a table of options. Defaults are not filled in.
---@param declarations table<any, gait.Declaration>
---@param given any nil counts as empty
---@param where string
---@param origin gait.Origin?
---@return table
function schema.check_table(declarations, given, where, origin)
  local checked = {}
  if given ~= nil and type(given) ~= "table" then
    problem.raise(origin, where, "%s takes a table, not %s", where, core.show(given))
  end
  for _, key in ipairs(core.sorted_keys(given or checked)) do
    if not declarations[key] then problem.unknown(origin, "key", key, declarations, where) end
    checked[key] = schema.check(declarations[key], given[key], key, origin, where)
  end
  return checked
end

--- A checked copy of a table of functions by name.
---@param given table?
---@param where string
---@param origin gait.Origin?
---@return table<string, function>
function schema.check_handlers(given, where, origin)
  local checked = {}
  for name, handler in data.sorted(given or data.EMPTY) do
    if type(name) ~= "string" then
      problem.raise(origin, where, "each of %s needs a name", where)
    end
    checked[name] = schema.check({ type = "function" }, handler, name, origin, where)
  end
  return checked
end

--- As `check_table`, with the defaults.
---@param declarations table<any, gait.Declaration>
---@param given any
---@param where string
---@return table
function schema.options(declarations, given, where)
  local options = schema.check_table(declarations, given, where)
  for key, declaration in next, declarations do
    if options[key] == nil then options[key] = declaration.default end
  end
  return options
end

-- stylua: ignore
local PARAMETER_TYPES = {
  "action", "any", "body", "boolean", "character", "choice", "color", "integer", "layers", "names",
  "number", "points", "quat", "string", "table", "vec",
}

local DECLARATION = {
  { type = "any" },
  default = { type = "any" },
  type = { type = "choice", choices = PARAMETER_TYPES },
  min = { type = "number", default = -math.huge },
  max = { type = "number", default = math.huge },
  choices = { type = "names" },
  unit = { type = "string" },
  help = { type = "string" },
}

local function is_declaration(given)
  if type(given) ~= "table" then return false end
  for key in next, DECLARATION do
    if key ~= 1 and rawget(given, key) ~= nil then return true end
  end
  return false
end

--- Reads one entry of `params`: a default, or { default, min =, max =, unit =, help =, ... }.
---@param given any
---@param name string
---@param origin gait.Origin?
---@return gait.Declaration
function schema.declare(given, name, origin)
  local where = ("the parameter '%s'"):format(name)
  local declaration = is_declaration(given)
      and schema.check_table(DECLARATION, given, where, origin)
    or { default = given }
  if declaration[1] ~= nil then
    declaration.default, declaration[1] = declaration[1], nil
  end
  local default = declaration.default
  if default == nil then problem.raise(origin, name, "%s needs a default", where) end
  local natural = data.index_of(PARAMETER_TYPES, core.type(default)) and core.type(default)
  declaration.type = declaration.type or declaration.choices and "choice" or natural or "any"
  if declaration.type == "choice" and not declaration.choices then
    problem.raise(origin, name, "%s needs its choices", where)
  end
  declaration.optional = default == false and declaration.type ~= "boolean" or nil
  declaration.default = schema.check(declaration, default, name, origin, "params")
  return declaration
end

--- Reads a whole `params` table.
---@param params table?
---@param origin gait.Origin?
---@return table<string, gait.Declaration>
function schema.declare_all(params, origin)
  local declarations = {}
  for name, given in data.sorted(params or declarations) do
    if type(name) ~= "string" then
      problem.raise(origin, "params", "each of params needs a name")
    end
    declarations[name] = schema.declare(given, name, origin)
  end
  return declarations
end

return schema
