-- One use of a script: the `self` that its callbacks get.
--
-- `self` holds the declared state directly. Parameters are read through its metatable, from a table
-- that is worked out from layers whenever one changes; so nothing is ever saved and put back.
local core = require "gait.core"
local data = require "gait.data"
local declared_state = require "gait.scripting.declared_state"
local kinds = require "gait.scripting.kinds"
local params = require "gait.scripting.params"
local problem = require "gait.problem"
local sheets = require "gait.scripting.sheets"

local instances = {}

--- The metatable of a `self`, which is also the library's record of it.
---@class gait.Instance
---@field __index table<string, any> the parameters' values
---@field self table
---@field script gait.Script
---@field name string
---@field owner? gait.CharacterRecord nil for a scene
---@field settings table<string, any> given where it is listed
---@field assigned? table<string, any> set in play
---@field overrides? { motor: table?, own: table? } set by an active ability, until it stops
---@field effects? gait.Digest only of an ability whose starts and stops the library has to hear of
---@field shot? table<string, any> a view's settings, which its camera reads on every tick
---@field timers? table<string, gait.Timer>
---@field suspended? integer the version of the script that failed

---@alias gait.LayerName "default"|"character"|"mod"|"tuning"|"assignment"|"state"|"ability"
---@alias gait.Lay fun(instance: gait.Instance, layer: table?, name: gait.LayerName, source: string?)

--- What one kind of instance adds to this module.
---@class gait.InstanceKind
---@field layers? fun(instance: gait.Instance, lay: gait.Lay) those above states
---@field apply? fun(instance: gait.Instance) hands new values to the simulation
---@field subject? fun(instance: gait.Instance): ... what its callbacks get after `self`

---@type table<string, gait.InstanceKind>
instances.kinds = {}

local MARK = "a script's self"

--- False while it has the script's defaults, or values that it shares with others.
---@param instance gait.Instance
---@return boolean
function instances.has_own_values(instance)
  return getmetatable(instance.__index) == instance.script.inherit
end

--- Makes `values` the instance's own, holding all that `common` has above the defaults.
local function own_values(instance, values, common)
  local script = instance.script
  if common ~= script.defaults then data.merge(values, common) end
  instance.__index = setmetatable(values, script.inherit)
end

--- A layer may be older than the script, so what no longer fits is passed over, not lost.
---@param instance gait.Instance
---@param layer table?
local function lay(instance, layer)
  if not layer or layer == data.EMPTY then return end
  local script = instance.script
  for key, value in next, layer do
    local fits, checked = params.fit(script, key, value)
    if fits then
      if not instances.has_own_values(instance) then own_values(instance, {}, instance.__index) end
      instance.__index[key] = params.shield(script, key, checked)
    end
  end
end

local function lay_states(instance, visit)
  local kind, states = instance.script.kind, instance.owner.states
  for index = 1, #states do
    local state = states[index]
    local layer = state[kind]
    if kind == "ability" then layer = state.abilities and state.abilities[instance.name] end
    if layer and (layer[1] == nil or layer[1] == instance.name) then
      visit(instance, layer, "state", state.name)
    end
  end
end

--- The value of a setting of its kind, even where the script has something of its own by that name.
---@param instance gait.Instance
---@param name string
---@return any
function instances.setting(instance, name)
  local definition = instance.script.definition
  local declaration = kinds[definition.kind].settings[name]
  if definition.declarations[name] == declaration then return data.thaw(instance.__index[name]) end
  if definition.settings[name] == nil then return declaration.default end
  return definition.settings[name]
end

--- The one that wins comes last.
---@param instance gait.Instance
---@param visit gait.Lay
local function each_layer_above_settings(instance, visit)
  local layers = instances.kinds[instance.script.kind].layers
  sheets.lay(instance, visit)
  if instance.assigned then visit(instance, instance.assigned, "assignment") end
  if instance.owner and instance.owner.states then lay_states(instance, visit) end
  if layers then layers(instance, visit) end
end

--- The layer that gives a parameter its value.
---@param instance gait.Instance
---@param key string
---@return gait.LayerName
---@return string? source
function instances.source(instance, key)
  local found, found_source = "default", nil
  local function note(_, layer, name, source)
    if layer and layer[key] ~= nil and params.fit(instance.script, key, layer[key]) then
      found, found_source = name, source
    end
  end
  note(instance, instance.settings, "character")
  each_layer_above_settings(instance, note)
  return found, found_source
end

--- Works the parameters out afresh from the layers.
---@param instance gait.Instance
function instances.work_out(instance)
  local script, owner = instance.script, instance.owner
  local common = params.common_values(script, instance.settings, owner and owner.id or 0)
  if instances.has_own_values(instance) then
    own_values(instance, data.clear(instance.__index), common or script.defaults)
  else
    instance.__index = common or script.defaults
  end
  if not common then
    lay(instance, script.copied)
    lay(instance, instance.settings)
  end
  each_layer_above_settings(instance, lay)
end

--- Works the parameters out, and hands them to the simulation. Inside an entry.
---@param instance gait.Instance
function instances.resolve(instance)
  instances.work_out(instance)
  local apply = instances.kinds[instance.script.kind].apply
  if apply then apply(instance) end
end

--- Sets parameters in the layer of assignment.
---@param instance gait.Instance
---@param checked table<string, any>
function instances.assign(instance, checked)
  if next(checked) == nil then return end
  instance.assigned = data.merge(instance.assigned or {}, checked)
  core.enter(instance.script.world.handle, instances.resolve, instance)
end

local function on_new_field(self, key, value)
  local instance = debug.getmetatable(self)
  local script = instance.script
  local declaration = script.definition.declarations[key]
  if script.definition.state[key] ~= nil then return rawset(self, key, value) end
  if not declaration then
    local known = data.merge({}, script.definition.declarations, script.definition.state)
    local hint = core.suggest(tostring(key), known)
    problem.fail("'%s' is not a parameter or declared state of %s%s", key, instance.name, hint)
  end
  if declaration.fixed then problem.fail("'%s' cannot be changed in play", key) end
  if instance.owner then core.record(instance.owner.handle, "character") end
  if value ~= nil then value = params.check(script, key, value) end
  if (instance.assigned or data.EMPTY)[key] == value then return end
  instance.assigned = instance.assigned or {}
  instance.assigned[key] = value
  core.enter(script.world.handle, instances.resolve, instance)
end

--- It has then to be resolved.
---@param script gait.Script
---@param name string
---@param owner? gait.CharacterRecord
---@return gait.Instance
function instances.new(script, name, owner)
  local state = script.definition.state
  local instance = {
    __index = script.defaults,
    __newindex = on_new_field,
    __metatable = MARK,
    self = next(state) and data.copy(state) or {},
    script = script,
    name = name,
    owner = owner,
    settings = data.EMPTY,
  }
  setmetatable(instance.self, instance)
  return instance
end

--- The instance behind a `self`, or nil for any other value.
---@param self any
---@return gait.Instance?
function instances.of(self) return getmetatable(self) == MARK and debug.getmetatable(self) or nil end

--- A parameter or state field of a script that may not declare it, or may not be there at all.
---@param self table?
---@param name string
---@return any
function instances.peek(self, name)
  if not self then return nil end
  local instance = instances.of(self)
    or problem.fail("peek takes a script's self, not %s", core.show(self))
  ---@cast instance gait.Instance
  local definition = instance.script.definition
  if definition.declarations[name] or definition.state[name] ~= nil then return self[name] end
end

--- Points an instance at a newly loaded version of its script, keeping its state by name.
---@param instance gait.Instance
---@param script gait.Script
function instances.adopt(instance, script)
  if instance.script == script then return end
  local self, state = instance.self, script.definition.state
  declared_state.migrate(self, instance.script.definition.state, state)
  for key in next, self do
    if state[key] == nil then rawset(self, key, nil) end
  end
  instance.script, instance.suspended, instance.__index = script, nil, script.defaults
end

local function unless_empty(t) return t and next(t) ~= nil and t or nil end

--- What a snapshot holds of it; nil if that is nothing.
---@param instance gait.Instance
---@return table?
function instances.save(instance)
  local state, unset
  for key in next, instance.script.definition.state do
    local value = rawget(instance.self, key)
    if value == nil then
      unset = unset or {}
      unset[key] = true
    else
      state = state or {}
      state[key] = value
    end
  end
  local assigned, overrides, timers = instance.assigned, instance.overrides, instance.timers
  if not (unset or assigned or overrides or timers or instance.suspended) then
    return state and { state = state }
  end
  return unless_empty {
    state = state,
    unset = unset,
    assigned = unless_empty(assigned),
    overrides = unless_empty(overrides),
    timers = unless_empty(timers),
    suspended = instance.suspended,
  }
end

--- The reverse of `save`, under today's script. It has then to be resolved.
---@param instance gait.Instance
---@param saved table?
function instances.load(instance, saved)
  saved = saved or data.EMPTY
  local script, self = instance.script, instance.self
  local state, unset = saved.state or data.EMPTY, saved.unset or data.EMPTY
  for key, default in next, script.definition.state do
    local value = state[key]
    if value == nil and not unset[key] then value = data.copy(default) end
    self[key] = value
  end
  instance.assigned, instance.overrides, instance.timers =
    saved.assigned, saved.overrides, saved.timers
  instance.suspended = saved.suspended == script.version and saved.suspended or nil
  if instance.timers then script.world.timed[instance] = true end
end

return instances
