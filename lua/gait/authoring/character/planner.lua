-- Works out what a spec comes to, when the core first meets it. All who have that spec share the result.
local animation = require "gait.authoring.character.animation"
local closing = require "gait.authoring.closing"
local core = require "gait.core"
local data = require "gait.base.data"
local maps = require "gait.authoring.character.input_maps"
local plans = require "gait.authoring.character.plan"
local presets = require "gait.authoring.scripts.presets"
local problem = require "gait.base.problem"
local sheets = require "gait.authoring.scripts.sheets"
local spec_form = require "gait.authoring.character.spec_form"

local planner = {}

--- The library's side of the core's Plan. It keeps alive what that only borrows.
---@class gait.PlanRecord
---@field spec gait.Spec
---@field plan gait.Spec
---@field scopes string[]
---@field presets gait.Preset[] the motor's, the abilities' in order, and then those of `choice`
---@field parts table as src/world/definitions/plan.h has them
---@field animation? gait.Animation
---@field animator? userdata

local function add_preset(record, script, name, settings)
  local preset = presets.new(script, name, settings, record.scopes, record.plan.states)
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

--- For each field, that of the first ability to declare it.
local function shared_defaults(list)
  local defaults = {}
  for place = #list, 1, -1 do
    data.merge(defaults, list[place].script.definition.shared)
  end
  return next(defaults) ~= nil and defaults or nil
end

local function parts_of(catalog, record)
  local plan, states = record.plan, {}
  for index, state in ipairs(plan.states or data.EMPTY) do
    states[index] = { name = state.name, blocks = state.blocks }
  end
  return {
    movement = plan.movement and plan.movement.key or nil,
    view = plan.view and plan.view.key or nil,
    capsules = plan.capsules,
    states = states,
    items = plan.items,
    shared = shared_defaults(record.presets),
    color = plan.color or nil,
    input_map = plan.input_map and input_map_of(catalog, plan.input_map) or nil,
  }
end

---@param world gait.WorldRecord
---@param spec gait.Spec
---@param name string? the character's, if anything is set for it by that
---@return gait.PlanRecord
function planner.plan(world, spec, name)
  local catalog, fault = world.catalog, spec_form(spec)
  if fault then problem.fail("restore: the snapshot is damaged: character%s", fault) end
  local plan = plans.with_mods(catalog, plans.of(catalog, spec))
  local record =
    { spec = spec, plan = plan, scopes = sheets.scopes_of(catalog, plan, name), presets = {} }
  add_preset(record, catalog:get("motor", "motor"), "motor", plan.motor)
  for _, entry in ipairs(plan.abilities or data.EMPTY) do
    add_preset(
      record,
      catalog:get("ability", entry.key),
      plans.name_of(catalog, entry),
      entry.settings
    )
  end
  record.parts = parts_of(catalog, record)
  record.animation = animation.of(catalog, plan)
  record.animator = record.animation and record.animation.native
  closing.renew(world)
  return record
end

--- Adds a movement type or a view.
---@param world gait.WorldRecord
---@param record gait.PlanRecord
---@param kind "movement"|"view"
---@param key string
---@return gait.Preset
function planner.choice(world, record, kind, key)
  local script, entry = world.catalog:get(kind, key), record.plan[kind]
  return add_preset(
    record,
    script,
    script.name,
    entry and entry.key == key and entry.settings or nil
  )
end

--- After the world's catalog, or what its sheets hold, has changed. Characters keep the plans that they
--- have until `core.replan`.
---@param world gait.WorldRecord
function planner.outdate(world) core.outdate_plans(world.handle, sheets.scopes_in(world.catalog)) end

return planner
