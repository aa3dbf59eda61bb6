-- Computes what a spec comes to, when the core first meets it. All who have that spec share the result.
local animation = require "gait.authoring.character.animation"
local closing = require "gait.authoring.closing"
local core = require "gait.core"
local data = require "gait.base.data"
local maps = require "gait.authoring.character.input_maps"
local override_layers = require "gait.authoring.scripts.override_layers"
local presets = require "gait.authoring.scripts.presets"
local problem = require "gait.base.problem"
local resolver = require "gait.authoring.character.resolver"
local shared = require "gait.authoring.character.shared"
local validate_spec = require "gait.authoring.character.spec_validator"

local archetypes = {}

--- The library's side of the core's Archetype. It keeps alive what that only borrows.
---@class gait.ArchetypeRecord
---@field spec gait.Spec
---@field resolved gait.Spec
---@field scopes string[]
---@field presets gait.Preset[] the motor's, the abilities' in order, and then those of `load_mode`
---@field parts table as src/world/definitions/archetype.h has them
---@field animation? gait.Animation
---@field animator? userdata

local function add_preset(record, script, name, settings)
  local preset = presets.new(script, name, settings, record.scopes, record.resolved.states)
  table.insert(record.presets, preset)
  return preset
end

local function input_map_of(catalog, entry)
  return {
    key = entry.key,
    name = catalog:get("input_map", entry.key).name,
    pad = entry.settings.pad,
    keyboard = entry.settings.keyboard,
    actions = data.merge({}, catalog.bindings, maps.of(catalog, entry.key)),
  }
end

--- For each field, the character's own, or else that of the first ability to declare it.
local function shared_defaults(list, fields)
  local defaults = {}
  for index = #list, 1, -1 do
    data.merge(defaults, list[index].script.definition.shared)
  end
  data.merge(defaults, shared.defaults(fields))
  return next(defaults) ~= nil and defaults or nil
end

local function parts_of(catalog, record)
  local resolved, states = record.resolved, {}
  for index, state in ipairs(resolved.states or data.EMPTY) do
    states[index] = { name = state.name, blocks = state.blocks }
  end
  return {
    movement = resolved.movement and resolved.movement.key or nil,
    view = resolved.view and resolved.view.key or nil,
    capsules = resolved.capsules,
    states = states,
    items = resolved.items,
    shared = shared_defaults(record.presets, resolved.shared),
    shared_fields = next(resolved.shared or data.EMPTY) and resolved.shared,
    color = resolved.color or nil,
    input_map = resolved.input_map and input_map_of(catalog, resolved.input_map) or nil,
  }
end

---@param world gait.WorldRecord
---@param spec gait.Spec
---@param name string? the character's, if anything is set for it by that
---@return gait.ArchetypeRecord
function archetypes.build(world, spec, name)
  local catalog, fault = world.catalog, validate_spec(spec)
  if fault then problem.fail("restore: the snapshot is damaged: character%s", fault) end
  local resolved = resolver.with_mods(catalog, resolver.of(catalog, spec))
  local record = {
    spec = spec,
    resolved = resolved,
    scopes = override_layers.scopes_of(catalog, resolved, name),
    presets = {},
  }
  add_preset(record, catalog:get("motor", "motor"), "motor", resolved.motor)
  for _, entry in ipairs(resolved.abilities or data.EMPTY) do
    add_preset(
      record,
      catalog:get("ability", entry.key),
      resolver.name_of(catalog, entry),
      entry.settings
    )
  end
  record.parts = parts_of(catalog, record)
  record.animation = animation.of(catalog, resolved)
  record.animator = record.animation and record.animation.native
  closing.renew(world)
  return record
end

--- Adds a movement type or a view.
---@param world gait.WorldRecord
---@param record gait.ArchetypeRecord
---@param kind "movement"|"view"
---@param key string
---@return gait.Preset
function archetypes.load_mode(world, record, kind, key)
  local script, entry = world.catalog:get(kind, key), record.resolved[kind]
  return add_preset(
    record,
    script,
    script.name,
    entry and entry.key == key and entry.settings or nil
  )
end

--- After the world's catalog, or what its override layers hold, has changed. Characters keep the archetypes that they
--- have until `core.rebuild_archetypes`.
---@param world gait.WorldRecord
function archetypes.invalidate(world)
  world.scratch = nil
  core.forget_links(world.handle)
  core.invalidate_archetypes(world.handle, override_layers.scopes_in(world.catalog))
end

return archetypes
