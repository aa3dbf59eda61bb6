-- Reading input maps. The core turns controls into actions by them.
local core = require "gait.core"
local data = require "gait.base.data"
local problem = require "gait.base.problem"
local schema = require "gait.base.schema"

local maps = {}

--- Checked, and plain data.
---@class gait.Binding
---@field [1]? string a control, taken with its sign
---@field positive? string a control, of which only the part above zero counts
---@field negative? string a button that is subtracted; or an axis, of which the part below zero counts
---@field modifier? string a control that must be down
---@field unless? string a control that must not be
---@field dead_zone? number
---@field curve? number an exponent
---@field scale? number
---@field invert? boolean
---@field shared? boolean the control is meant to have another job too

---@alias gait.Map table<string, gait.Binding[]>

--- One of `core.controls`, which has them by name.
---@class gait.Control
---@field name string
---@field on_pad boolean
---@field analogue boolean
---@field relative boolean gives movement since the last report, not a position
---@field position boolean tells where something is, and so is never held or let go
---@field partner? string the other axis of its stick

local MAX_BASES = 32
local ACTION = { type = "action" }

--- Reads a list of bindings, or a single one.
---@param catalog gait.Catalog
---@param given any
---@param action string
---@param origin gait.Origin?
---@return gait.Binding[]
function maps.check_bindings(catalog, given, action, origin)
  return problem.unless_refused(
    origin,
    action,
    core.check_bindings(catalog.world.handle, action, given)
  )
end

--- An input map with those that it builds on. An action that is false there is unbound.
---@param catalog gait.Catalog
---@param key string
---@param depth? integer
---@return gait.Map
function maps.of(catalog, key, depth)
  local script = catalog:get("input_map", key)
  if script.checked then return script.checked end
  local source, origin, map = script.definition.source, script.definition.origin, {}
  if depth == MAX_BASES then
    problem.raise(origin, nil, "'%s' builds on itself, in a circle", script.name)
  end
  for action, given in data.sorted(source) do
    if action == 1 then
      local base = catalog:entry("input_map", given, origin)
      data.merge(map, maps.of(catalog, base.key, (depth or 0) + 1))
    elseif action ~= "name" and action ~= "summary" then
      core.add_action(catalog.world.handle, schema.check(ACTION, action, "action", origin))
      map[action] = given and maps.check_bindings(catalog, given, action, origin) or nil
    end
  end
  script.checked = map
  return map
end

return maps
