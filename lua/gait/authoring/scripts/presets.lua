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

--- Calls `visit(values, override_layer)` with each layer, the one that wins last. The first has no `override_layer`.
---@param preset gait.Preset
---@param visit fun(values: table<string, any>, override_layer: gait.OverrideLayer?)
function presets.each_layer(preset, visit)
  local script = preset.script
  visit(preset.settings)
  override_layers.apply(
    script.world.catalog,
    preset.scopes,
    override_layers.address(script.kind, preset.name),
    visit
  )
end

local function values_by_state(preset, states)
  local by_state, kind = {}, preset.script.kind
  for _, state in ipairs(states or data.EMPTY) do
    local layer = state[kind]
    if kind == "ability" then layer = state.abilities and state.abilities[preset.name] end
    if type(layer) == "table" and (layer[1] == nil or layer[1] == preset.name) then
      by_state[state.name] = apply_layer({}, preset.script, layer)
    end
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
  local values, by_state = {}, values_by_state(preset, states)
  presets.each_layer(preset, function(layer) apply_layer(values, script, layer) end)
  if next(values) or by_state then
    preset.source = { name = name, values = values, states = by_state }
  end
  return preset
end

return presets
