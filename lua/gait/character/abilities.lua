-- A character's list of abilities, and what each overrides while it is active. Which of them run is
-- decided in C.
local core = require "gait.core"
local data = require "gait.data"
local declared_state = require "gait.scripting.declared_state"
local digest = require "gait.character.digest"
local faults = require "gait.scripting.faults"
local instances = require "gait.scripting.instance"
local kinds = require "gait.scripting.kinds"
local motor = require "gait.character.motor"
local params = require "gait.scripting.params"
local plans = require "gait.character.plan"
local problem = require "gait.problem"
local states = require "gait.character.states"

local abilities = {}

local SETTINGS = kinds.ability.settings
local TOGGLED = 1 << kinds.ability.native

--- The places in the list of the abilities with these names.
local function mask_of(list, names)
  local mask = 0
  for place = 1, #list do
    if names[list[place].name] then mask = mask | 1 << place - 1 end
  end
  return mask
end

local function configure(instance, place)
  local character, script, derived = instance.owner, instance.script, digest.of(instance)
  if instance.effects or instance.overrides or derived.has_effects then
    instance.effects = derived
  end
  core.configure_ability(
    character.handle,
    place,
    instance.self,
    derived.packed,
    derived.blocks and mask_of(character.abilities, derived.blocks) or 0,
    derived.stops and mask_of(character.abilities, derived.stops) or 0,
    faults.is_suspended(instance),
    script.code,
    (script.runaway and 0 or script.callbacks) | (instance.effects and TOGGLED or 0)
  )
end

--- Each parameter that an active ability holds goes back to 0 when none does.
local function refresh_animator(character)
  local handle, held = character.handle, character.animator_held
  for name in next, held or data.EMPTY do
    core.set_parameter(handle, name, 0)
    held[name] = nil
  end
  for place = #character.abilities, 1, -1 do
    local ability = character.abilities[place]
    local holds = ability.effects and core.active_place(handle, ability.self)
    for name, value in next, holds and ability.effects.animator or data.EMPTY do
      core.set_parameter(handle, name, value == true and 1 or value or 0)
      held = held or {}
      held[name], character.animator_held = true, held
    end
  end
end

--- Brings up to date all that follows from which abilities are active. Inside an entry.
---@param character gait.CharacterRecord
function abilities.refresh_effects(character)
  states.refresh(character)
  motor.refresh(character)
  refresh_animator(character)
end

instances.kinds.ability = {
  layers = function(instance, lay)
    if instance.overrides then lay(instance, instance.overrides.own, "ability", instance.name) end
  end,
  apply = function(instance)
    local character = instance.owner --[[@as gait.CharacterRecord]]
    local place = data.index_of(character.abilities, instance)
    if not place then return end
    configure(instance, place)
    if instance.effects and character.handle:active(instance.self) then
      abilities.refresh_effects(character)
    end
  end,
  subject = function(instance) return instance.owner.handle end,
}

--- The simulation's hook: an ability that has effects has started or stopped.
---@param self table
function abilities.toggled(self)
  local instance = instances.of(self) --[[@as gait.Instance]]
  local had_own = instance.overrides and instance.overrides.own
  instance.overrides = nil
  if had_own then instances.resolve(instance) end
  abilities.refresh_effects(instance.owner)
end

local function find(character, name)
  local list = character.abilities
  for place = 1, #list do
    local instance = list[place]
    if instance.name == name or instance.self == name then return instance end
  end
end

--- The instances for a plan's list: those that the character has already, where name and script match.
---@param character gait.CharacterRecord
---@param plan gait.Spec
---@return gait.Instance[]
function abilities.match(character, plan)
  local entries = plan.abilities
  if not entries then return data.EMPTY end
  local catalog, list = character.world.catalog, {}
  for place = 1, #entries do
    local key, name = entries[place].key, plans.name_of(catalog, entries[place])
    local same_place = character.abilities[place]
    local instance = same_place and same_place.name == name and same_place or find(character, name)
    list[place] = instance and instance.script.key == key and instance
      or instances.new(catalog:get("ability", key), name, character)
  end
  return list
end

--- Stops, with their callbacks, the abilities that are not in `list`.
---@param character gait.CharacterRecord
---@param list gait.Instance[]
function abilities.retire_others(character, list)
  for _, instance in ipairs(character.abilities) do
    if not data.index_of(list, instance) then
      instance.assigned, instance.overrides =
        data.merge(instance.assigned or {}, { enabled = false }), nil
      instances.resolve(instance)
      character.handle:stop(instance.self, true)
      instance.timers = nil
    end
  end
end

local function old_definition(script) return script.definition end

local function new_definition(script)
  return script.world.catalog:get("ability", script.key).definition
end

--- Before the instances adopt their scripts, and only if a reload has replaced one.
local function migrate_shared(shared, list)
  for place = 1, #list do
    local script = list[place].script
    if new_definition(script) ~= script.definition then
      local old = declared_state.shared_defaults(list, old_definition)
      return declared_state.migrate(
        shared,
        old,
        declared_state.shared_defaults(list, new_definition)
      )
    end
  end
end

--- Makes `list`, which `match` gave for the character's plan, the simulation's. Inside an entry.
---@param character gait.CharacterRecord
---@param list gait.Instance[]
function abilities.install(character, list)
  local catalog, names = character.world.catalog, {}
  if character.shared then migrate_shared(character.shared, list) end
  for place = 1, #list do
    local instance, entry = list[place], character.plan.abilities[place]
    instances.adopt(instance, catalog:get("ability", entry.key))
    instance.settings, names[place] = entry.settings, instance.name
    for key, default in next, instance.script.definition.shared do
      character.shared = character.shared or {}
      if character.shared[key] == nil then character.shared[key] = data.copy(default) end
    end
  end
  character.abilities = list
  core.set_abilities(character.handle, names)
  for place = 1, #list do
    instances.work_out(list[place])
    configure(list[place], place)
  end
end

--- By force, and with their callbacks. Inside an entry.
---@param character gait.CharacterRecord
function abilities.stop_all(character)
  local handle = character.handle
  for _, instance in ipairs(character.abilities) do
    if core.active_place(handle, instance.self) then handle:stop(instance.self, true) end
  end
end

local function override(instance, key, value)
  local character = instance.owner
  local own = instance.script.definition.declarations[key]
  local side = kinds.motor.settings[key] and "motor" or own and "own"
  if not side then
    problem.unknown(nil, "parameter", key, data.merge({}, kinds.motor.settings, SETTINGS))
  end
  local script = side == "own" and instance.script or character.world.catalog:get("motor", "motor")
  if value ~= nil then value = params.check(script, key, value) end
  instance.overrides = instance.overrides or {}
  instance.overrides[side] = instance.overrides[side] or {}
  instance.overrides[side][key] = value
  if side == "motor" and instance.effects then return motor.refresh(character) end
  instances.resolve(instance)
end

local members = core.members.character

function members.override(handle, ability, key, value)
  local instance = core.record(handle, "character").abilities[core.active_place(handle, ability)]
  if not instance then problem.fail "only an active ability can override" end
  local overrides = instance.overrides or data.EMPTY
  local current = (overrides[kinds.motor.settings[key] and "motor" or "own"] or data.EMPTY)[key]
  if current ~= value then core.enter(handle.world, override, instance, key, value) end
end

function members.ability(handle, name)
  local instance = find(core.record(handle, "character"), name)
  return instance and instance.self
end

members.abilities = {
  function(character)
    local list = {}
    for place, instance in ipairs(character.abilities) do
      list[place] = instance.self
    end
    return list
  end,
}

members.shared = {
  function(character)
    return character.shared or problem.fail "none of its abilities declares shared state"
  end,
}

return abilities
