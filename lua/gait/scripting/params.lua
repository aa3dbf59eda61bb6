-- Checking values for a script's parameters.
local core = require "gait.core"
local data = require "gait.data"
local kinds = require "gait.scripting.kinds"
local problem = require "gait.problem"
local schema = require "gait.schema"

local params = {}

--- So that each can be read before the ability has ever held it.
local function declare_animator(world, held, origin)
  for name, value in data.sorted(held) do
    local is_value = type(value) == "boolean" or type(value) == "number"
    if type(name) ~= "string" or not is_value then
      problem.raise(origin, "animator", "each of animator needs a name, and a number or a boolean")
    end
    core.add_parameter(world.handle, name)
    if type(value) == "boolean" then world.boolean_parameters[name] = true end
  end
end

--- Checks one parameter's value, and makes known to the world whatever it names.
---@param script gait.Script
---@param key any
---@param value any
---@param origin gait.Origin?
---@return any
function params.check(script, key, value, origin)
  local world, declarations = script.world, script.definition.declarations
  local declaration = declarations[key]
  if not declaration then problem.unknown(origin, "parameter", key, declarations, script.name) end
  value = schema.check(declaration, data.thaw(value), key, origin, script.name)
  if value and declaration.type == "action" then core.add_action(world.handle, value) end
  if value and declaration.type == "layers" then core.check_layers(world.handle, value) end
  if declaration == kinds.ability.settings.animator then declare_animator(world, value, origin) end
  if declaration == kinds.ability.settings.motor then
    return params.check_all(world.catalog:get("motor", "motor"), value, origin)
  end
  return value
end

--- As `check`, but gives whether the value fits, and then the value to keep.
---@param script gait.Script
---@param key any
---@param value any
---@return boolean
---@return any
function params.fit(script, key, value)
  local declaration = script.definition.declarations[key]
  if not declaration then return false end
  if type(value) == "number" or type(value) == "boolean" then
    local kept, complaint = schema.accept(declaration, value)
    return not complaint, kept
  end
  return pcall(params.check, script, key, value)
end

--- Whether each instance has its own copy of a table that is this parameter's value. Otherwise the
--- table is frozen, which costs an instance nothing but is not plain data.
---@param script gait.Script
---@param key string
---@return boolean
function params.is_copied(script, key)
  local definition = script.definition
  return definition.params[key] ~= nil or definition.declarations[key].type == "layers"
end

--- A checked value, as a `self` is to show it.
---@param script gait.Script
---@param key string
---@param value any
---@return any
function params.shield(script, key, value)
  if type(value) ~= "table" or params.is_copied(script, key) then return value end
  if script.definition.declarations[key].type == "raw" then return value end
  return data.freeze(value, ("'%s' of %s"):format(key, script.name))
end

local WEAK_KEYS = { __mode = "k" }
local IMMUTABLE = data.set { "boolean", "number", "string", "vec", "quat" }

--- It has the script's own parameters directly, as callbacks read those on every tick.
local function make_common_values(script, settings)
  local values = {}
  for key in next, script.definition.params do
    values[key] = rawget(script.defaults, key)
  end
  for key, value in next, settings do
    if not IMMUTABLE[core.type(value)] then return nil end
    local fits, checked = params.fit(script, key, value)
    if fits and not IMMUTABLE[core.type(checked)] then return nil end
    if fits then values[key] = checked end
  end
  return setmetatable(values, { __index = script.defaults })
end

--- The defaults under these settings, as one table for all the instances that are listed with them.
--- Nil where each needs values of its own, where the script has no parameters to read, and for the
--- first character to ask, which may well be the only one.
---@param script gait.Script
---@param settings table<string, any> never changed afterwards
---@param asker integer the id of the instance's character, or 0
---@return table<string, any>?
function params.common_values(script, settings, asker)
  if script.copied then return nil end
  if next(settings) == nil then return script.defaults end
  if next(script.definition.params) == nil then return nil end
  script.common = script.common or setmetatable({}, WEAK_KEYS)
  local known = script.common[settings] or asker
  if type(known) == "number" and known ~= asker then
    known = make_common_values(script, settings) or known
  end
  script.common[settings] = known
  return type(known) == "table" and known or nil
end

---@param script gait.Script
---@param given table
---@param origin gait.Origin?
---@return table<string, any> checked all but its item 1
function params.check_all(script, given, origin)
  local checked = {}
  for key, value in data.sorted(given) do
    if key ~= 1 then checked[key] = params.check(script, key, value, origin) end
  end
  return checked
end

return params
