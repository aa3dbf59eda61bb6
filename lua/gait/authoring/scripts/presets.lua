-- A script with the values that do not change in play: those given where it is listed, and over them
-- the tuning's and the mods'. The core lays the rest over these.
local data = require "gait.base.data"
local override_layers = require "gait.authoring.scripts.override_layers"
local params = require "gait.authoring.scripts.params"

local presets = {}

---@class gait.Preset
---@field script gait.Script
---@field name string
---@field settings table<string, any> given where it is listed
---@field scopes string[]
---@field source? table what the core takes; nil if it has only the script's own values

--- A layer may be older than the script, so what no longer fits is skipped, not lost.
local function apply_layer(values, script, layer)
  for key, value in data.sorted(layer or data.EMPTY) do
    local kept = params.fit(script, key, value)
    if kept ~= nil then values[key] = kept end
  end
  return values
end

--- What a state itself gives the script.
local function listed_in(state, preset)
  local kind = preset.script.kind
  local layer = state[kind]
  if kind == "ability" then layer = state.abilities and state.abilities[preset.name] end
  local applies = type(layer) == "table" and (layer[1] == nil or layer[1] == preset.name)
  return applies and layer or data.EMPTY
end

--- Calls `visit(values, override_layer)` with each layer, the one that wins last. The first has no `override_layer`.
---@param preset gait.Preset
---@param visit fun(values: table<string, any>, override_layer: gait.OverrideLayer?)
---@param state? gait.StateSpec for the layers of what that gives the script
function presets.each_layer(preset, visit, state)
  local script = preset.script
  visit(state and listed_in(state, preset) or preset.settings)
  override_layers.apply(
    script.world.catalog,
    preset.scopes,
    override_layers.address(script.kind, preset.name, state and state.name),
    visit
  )
end

local function values_of(preset, state)
  local values = {}
  presets.each_layer(preset, function(layer) apply_layer(values, preset.script, layer) end, state)
  return values
end

local function values_by_state(preset, states)
  local by_state = {}
  for _, state in ipairs(states or data.EMPTY) do
    local values = values_of(preset, state)
    by_state[state.name] = next(values) and values
  end
  return next(by_state) and by_state
end

---@param script gait.Script
---@param name string
---@param settings table<string, any>?
---@param scopes string[]?
---@param states gait.StateSpec[]?
---@return gait.Preset
function presets.new(script, name, settings, scopes, states)
  local preset = {
    script = script,
    name = name,
    settings = settings or data.EMPTY,
    scopes = scopes or data.EMPTY,
  }
  local values, by_state = values_of(preset), values_by_state(preset, states)
  if next(values) or by_state then
    preset.source = { name = name, values = values, states = by_state }
  end
  return preset
end

return presets
