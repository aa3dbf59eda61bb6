-- Declarations of what a value may be. Validation, messages and reference pages all come from them.
-- The core checks plain data, so only what is Lua's own is checked here.
local core = require "gait.core"
local data = require "gait.base.data"
local problem = require "gait.base.problem"

local schema = {}

---@class gait.Declaration
---@field type string as src/base/field.c names them; or "function", "raw_table" or "raw"
---@field default? any
---@field min? number
---@field max? number
---@field choices? string[]
---@field unit? string
---@field help? string
---@field optional? boolean false is allowed too, and means none
---@field fixed? boolean cannot be assigned in play
---@field phase? string the phase that it is a value of

--- What each is as a Lua type. Such a value is kept as it is, for whoever reads it to check.
local RAW = { ["function"] = "function", raw_table = "table", raw = "value" }

--- The value to keep; or nil and an error message, which starts "must be".
---@param declaration gait.Declaration
---@param value any
---@return any kept
---@return string? error message
function schema.accept(declaration, value)
  local wanted = RAW[declaration.type]
  if wanted then
    if type(value) == wanted or wanted == "value" and value ~= nil then return value end
    return nil, ("must be a %s, not %s"):format(wanted, core.show(value))
  end
  local kept, error_text = core.accept(declaration, value)
  if type(kept) ~= "table" or not rawequal(kept, value) then return kept, error_text end
  local copy, obstacle = data.copy(kept)
  return copy, obstacle and ("must be plain data, without %s, not that table"):format(obstacle)
end

---@param declaration gait.Declaration
---@param value any
---@param key string
---@param origin gait.Origin?
---@param where? string what the key belongs to
---@return any
function schema.check(declaration, value, key, origin, where)
  local kept, error_text = schema.accept(declaration, value)
  if error_text then
    problem.raise(origin, key, "'%s'%s %s", key, where and " in " .. where or "", error_text)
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
  "number", "points", "quat", "spline", "string", "table", "target", "vec",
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

--- Whether an entry of `params` has more to it than a default.
---@param given any
---@return boolean
function schema.is_declaration(given)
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
---@param group? "params"|"shared" the table that it is in
---@return gait.Declaration
function schema.declare(given, name, origin, group)
  local where = ("the %s '%s'"):format(group == "shared" and "shared field" or "parameter", name)
  local declaration = schema.is_declaration(given)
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
  declaration.default = schema.check(declaration, default, name, origin, group or "params")
  return declaration
end

--- Reads a whole `params` table.
---@param params table?
---@param origin gait.Origin?
---@param group? "params"|"shared"
---@return table<string, gait.Declaration>
function schema.declare_all(params, origin, group)
  group = group or "params"
  local declarations = {}
  for name, given in data.sorted(params or declarations) do
    if type(name) ~= "string" then
      problem.raise(origin, group, "each of %s needs a name", group)
    end
    declarations[name] = schema.declare(given, name, origin, group)
  end
  return declarations
end

return schema
