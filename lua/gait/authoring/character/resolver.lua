-- What a character is to be: its spec, laid over the character files that it builds on, with the
-- abilities that mods add.
local data = require "gait.base.data"
local override_layers = require "gait.authoring.scripts.override_layers"
local params = require "gait.authoring.scripts.params"
local problem = require "gait.base.problem"
local schema = require "gait.base.schema"
local shared = require "gait.authoring.character.shared"
local specs = require "gait.authoring.character.spec"

local resolver = {}

local MAX_BASES = 32
local MAX_ABILITIES = 64
local TABLE = { type = "raw_table" }

--- What an ability is called in its list.
---@param catalog gait.Catalog
---@param entry gait.Entry
---@return string
function resolver.name_of(catalog, entry)
  local script = catalog:get("ability", entry.key)
  local given = not script.definition.params.name and entry.settings.name
  return type(given) == "string" and given or script.name
end

local function indices_of(catalog, list, origin)
  local indices = {}
  for index, entry in ipairs(list) do
    local name = resolver.name_of(catalog, entry)
    if indices[name] then
      problem.raise(origin, name, "'%s' is listed twice; give one of them another name", name)
    end
    indices[name] = index
  end
  return indices
end

local function index_of(catalog, list, name, origin)
  local indices = indices_of(catalog, list, origin)
  return indices[name] or problem.unknown(origin, "ability", name, indices, "the list")
end

--- An added ability with no `before` or `after` replaces one of its name, or else goes first.
local function edit_abilities(catalog, list, spec, origin)
  list = data.merge({}, list)
  for _, name in ipairs(spec.remove_abilities or data.EMPTY) do
    table.remove(list, index_of(catalog, list, name, origin))
  end
  local top = 0
  for _, addition in ipairs(spec.add_abilities or data.EMPTY) do
    local index = indices_of(catalog, list, origin)[resolver.name_of(catalog, addition.entry)]
    if index then table.remove(list, index) end
    if addition.before or addition.after then
      index = index_of(catalog, list, addition.before or addition.after, origin)
        + (addition.before and 0 or 1)
    elseif not index then
      top = math.min(top, #list) + 1
    end
    table.insert(list, index or top, addition.entry)
  end
  return list
end

--- Checks what a state sets on a movement type or view, against the one that it names or else `key`.
---@param catalog gait.Catalog
---@param kind string
---@param layer table?
---@param key string?
---@param origin gait.Origin?
function resolver.check_state_layer(catalog, kind, layer, key, origin)
  key = layer and (layer[1] and catalog:entry(kind, layer[1], origin).key or key)
  if key then
    params.check_all(catalog:get(kind, key), layer --[[@as table]], origin)
  end
end

local function check_states(catalog, resolved, states, origin)
  local names = {}
  for _, state in ipairs(resolved.states) do
    names[state.name] = true
  end
  for _, state in ipairs(states) do
    for _, name in ipairs(state.blocks or data.EMPTY) do
      if not names[name] then problem.unknown(origin, "state", name, names) end
    end
    resolver.check_state_layer(
      catalog,
      "movement",
      state.movement,
      resolved.movement and resolved.movement.key or nil,
      origin
    )
    resolver.check_state_layer(catalog, "view", state.view, nil, origin)
    for name, layer in data.sorted(state.abilities or data.EMPTY) do
      local entry =
        resolved.abilities[index_of(catalog, resolved.abilities or data.EMPTY, name, origin)]
      params.check_all(
        catalog:get("ability", entry.key),
        schema.check(TABLE, layer, name, origin),
        origin
      )
    end
  end
end

--- A spec's own states come before, and so win over, those of its base.
local function merge_states(own, inherited)
  local states, seen = {}, {}
  for _, list in ipairs { own, inherited or data.EMPTY } do
    for _, state in ipairs(list) do
      if not seen[state.name] then states[#states + 1] = state end
      seen[state.name] = true
    end
  end
  return states
end

local function resolved_base(catalog, key, depth)
  local script = catalog:get("character", key)
  local origin = script.definition.origin
  if depth > MAX_BASES then
    problem.raise(origin, nil, "'%s' builds on itself, in a circle", script.name)
  end
  if not script.checked then
    local spec =
      specs.check(catalog, script.definition.source, origin, { name = true, summary = true })
    script.checked = resolver.of(catalog, spec, origin, depth)
  end
  return script.checked
end

--- Loads every script that the character needs. The result shares tables, and is not to be changed.
---@param catalog gait.Catalog
---@param spec gait.Spec
---@param origin gait.Origin?
---@param depth? integer
---@return gait.Spec
function resolver.of(catalog, spec, origin, depth)
  local base = spec.base and resolved_base(catalog, spec.base, (depth or 0) + 1) or data.EMPTY
  local edits = spec.add_abilities or spec.remove_abilities
  local resolved = spec
  if spec.base or edits then
    resolved = data.merge({}, base, spec)
    if spec.motor and base.motor then resolved.motor = data.merge({}, base.motor, spec.motor) end
    if spec.states then resolved.states = merge_states(spec.states, base.states) end
    if spec.shared and base.shared then
      resolved.shared = shared.merge(spec.shared, base.shared, origin)
    end
    if edits then resolved.abilities = edit_abilities(catalog, resolved.abilities, spec, origin) end
    local resized = spec.motor and (spec.motor.radius or spec.motor.height)
    if resized and not spec.capsules then resolved.capsules = nil end
  end
  if resolved.movement then catalog:get("movement", resolved.movement.key, origin) end
  if resolved.abilities ~= base.abilities then indices_of(catalog, resolved.abilities, origin) end
  if #(resolved.abilities or data.EMPTY) > MAX_ABILITIES then
    problem.raise(origin, "abilities", "a character may list at most %d abilities", MAX_ABILITIES)
  end
  if spec.states then check_states(catalog, resolved, spec.states, origin) end
  return resolved
end

local function is_for(addition, scopes)
  for _, name in ipairs(addition.characters or data.EMPTY) do
    if data.index_of(scopes, name) then return true end
  end
  return not addition.characters
end

--- An archetype with the mods' abilities: each where the list has its neighbour and not yet its name.
---@param catalog gait.Catalog
---@param resolved gait.Spec
---@return gait.Spec
function resolver.with_mods(catalog, resolved)
  for _, addition in ipairs(resolved.abilities and catalog.additions or data.EMPTY) do
    local indices = indices_of(catalog, resolved.abilities)
    if
      indices[addition.before or addition.after]
      and not indices[resolver.name_of(catalog, addition.entry)]
      and is_for(addition, override_layers.scopes_of(catalog, resolved))
    then
      local list = edit_abilities(catalog, resolved.abilities, { add_abilities = { addition } })
      if #list > MAX_ABILITIES then
        local format = "with its mods', a character would list over %d abilities"
        problem.raise(addition.origin, "add_abilities", format, MAX_ABILITIES)
      end
      resolved = data.merge({}, resolved, { abilities = list })
    end
  end
  return resolved
end

return resolver
