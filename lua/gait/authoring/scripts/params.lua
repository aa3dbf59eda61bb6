-- Checking values for a script's parameters.
local core = require "gait.core"
local data = require "gait.base.data"
local kinds = require "gait.authoring.scripts.kinds"
local problem = require "gait.base.problem"
local schema = require "gait.base.schema"

local params = {}

--- Checks one parameter's value, and makes known to the world whatever it names.
---@param script gait.Script
---@param key any
---@param value any
---@param origin gait.Origin?
---@return any
function params.check(script, key, value, origin)
  local declarations = script.definition.declarations
  local declaration = declarations[key]
  if not declaration then problem.unknown(origin, "parameter", key, declarations, script.name) end
  if kinds[script.kind].plain then
    return schema.check(declaration, value, key, origin, script.name)
  end
  return problem.unless_refused(
    origin,
    key,
    core.check_param(script.world.handle, script, key, value)
  )
end

--- The value to keep, or nil if it does not fit.
---@param script gait.Script
---@param key any
---@param value any
---@return any
function params.fit(script, key, value)
  if not script.definition.declarations[key] then return nil end
  return (core.check_param(script.world.handle, script, key, value))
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
