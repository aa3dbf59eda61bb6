-- The typed fields that a character file declares for `character.shared`.
local core = require "gait.core"
local data = require "gait.base.data"
local problem = require "gait.base.problem"
local schema = require "gait.base.schema"

local shared = {}

---@class gait.SharedField: gait.Declaration
---@field bare? boolean only a default was given, so an inherited declaration still holds

---@param _ gait.Catalog
---@param given any
---@param origin gait.Origin?
---@return table<string, gait.SharedField>
function shared.read(_, given, origin)
  schema.check({ type = "raw_table" }, given, "shared", origin)
  local fields = schema.declare_all(given, origin, "shared")
  for name, field in next, fields do
    data.merge(field, { bare = not schema.is_declaration(given[name]) or nil })
  end
  return fields --[[@as table<string, gait.SharedField>]]
end

--- A spec's fields, over those of its base.
---@param own table<string, gait.SharedField>
---@param inherited table<string, gait.SharedField>
---@param origin gait.Origin?
---@return table<string, gait.SharedField>
function shared.merge(own, inherited, origin)
  local fields = data.merge({}, inherited, own)
  for name, field in data.sorted(own) do
    if field.bare and inherited[name] then
      local default = schema.check(inherited[name], field.default, name, origin, "shared")
      fields[name] = data.merge({}, inherited[name], { default = default })
    end
  end
  return fields
end

---@param fields table<string, gait.SharedField>?
---@return table<string, any>
function shared.defaults(fields)
  local defaults = {}
  for name, field in next, fields or data.EMPTY do
    defaults[name] = field.default
  end
  return defaults
end

local function assign(character, values, name, value)
  local parts = core.archetype(character).parts
  local defaults, field = parts.shared or data.EMPTY, (parts.shared_fields or data.EMPTY)[name]
  if defaults[name] == nil then problem.unknown(nil, "field", name, defaults, "shared") end
  if field then
    if value == nil then value = field.default end
    values[name] = schema.check(field, value, name, nil, "shared")
  else
    values[name] = value
  end
end

--- By the table that holds the values.
---@type table<table, table>
local guards = setmetatable({}, { __mode = "k" })

--- What scripts get in place of the values, so that each assignment is checked.
---@param _ gait.WorldRecord
---@param character gait.Character
---@param values table
---@return table
function shared.guard(_, character, values)
  guards[values] = guards[values]
    or setmetatable({}, {
      __index = values,
      __newindex = function(_, name, value) assign(character, values, name, value) end,
      __pairs = function() return data.sorted(values) end,
      __metatable = "a character's shared fields",
    })
  return guards[values]
end

--- The declared fields that hold plain data, for a server to send.
---@param _ gait.WorldRecord
---@param character gait.Character
---@return table<string, any>
function shared.values(_, character)
  local values, fields = {}, character.shared
  for name in next, core.archetype(character).parts.shared do
    values[name] = data.copy(fields[name])
  end
  return values
end

--- Gives a proxy those that differ from their defaults.
---@param _ gait.WorldRecord
---@param character gait.Character
---@param changed table<string, any>?
function shared.show(_, character, changed)
  for name, default in next, core.archetype(character).parts.shared or data.EMPTY do
    local value = (changed or data.EMPTY)[name]
    if value == nil then value = data.copy(default) end
    character.shared[name] = value
  end
end

return shared
