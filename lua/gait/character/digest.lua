-- An ability's settings, in the form that the simulation takes.
local core = require "gait.core"
local data = require "gait.data"
local instances = require "gait.scripting.instance"
local kinds = require "gait.scripting.kinds"

local digest = {}

---@class gait.Digest
---@field packed userdata the settings that the simulation keeps
---@field blocks? table<string, true> nil for none
---@field stops? table<string, true> likewise
---@field motor table<string, any>
---@field animator table<string, number|boolean>
---@field has_effects boolean it holds parameters or a state while it is active

local SETTINGS = kinds.ability.settings
local NATURAL_STOP = { hold = "release", axis = "axis" }
local setting = instances.setting

--- False where the script has a parameter or state of its own by that name.
local function shows(instance, name)
  return instance.script.definition.declarations[name] == SETTINGS[name]
end

--- The value that the definition or a layer has given to a setting, if any.
local function given(instance, name)
  local is_given = instance.script.definition.settings[name] ~= nil
    or shows(instance, name) and instances.source(instance, name) ~= "default"
  return is_given and setting(instance, name)
end

--- What starts and stops an ability, once what it leaves unsaid has been filled in.
---@param instance gait.Instance
---@return string start
---@return string stop
function digest.cues_of(instance)
  local start = given(instance, "start")
    or setting(instance, "action") and "press"
    or SETTINGS.start.default
  return start, given(instance, "stop") or NATURAL_STOP[start] or SETTINGS.stop.default
end

local function pack(instance, start, stop)
  local settings = { when = 0, start = core.cues[start], stop = core.cues[stop] }
  for name in next, core.ability_settings do
    settings[name] = setting(instance, name)
  end
  for _, condition in ipairs(setting(instance, "when")) do
    settings.when = settings.when | core.conditions[condition]
  end
  settings.action, settings.inside = setting(instance, "action"), setting(instance, "inside")
  return core.pack_ability(instance.script.world.handle, settings)
end

--- It also has the `self` show the cues that are in force.
local function make(instance)
  local start, stop = digest.cues_of(instance)
  if shows(instance, "start") then rawset(instance.__index, "start", start) end
  if shows(instance, "stop") then rawset(instance.__index, "stop", stop) end
  local motor, animator = setting(instance, "motor"), setting(instance, "animator")
  local blocks, stops = setting(instance, "blocks"), setting(instance, "stops")
  return {
    packed = pack(instance, start, stop),
    blocks = blocks[1] and data.set(blocks),
    stops = stops[1] and data.set(stops),
    motor = motor,
    animator = animator,
    has_effects = (next(motor) or next(animator) or setting(instance, "sets_state")) and true,
  }
end

--- Once its parameters are worked out. Instances that share their values share a digest too, which
--- is kept in the metatable of those values.
---@param instance gait.Instance
---@return gait.Digest
function digest.of(instance)
  if instances.has_own_values(instance) then return make(instance) end
  local common = getmetatable(instance.__index)
  common.digest = common.digest or make(instance)
  return common.digest
end

return digest
