-- Checking the table that describes a character.
local core = require "gait.core"
local data = require "gait.base.data"
local items = require "gait.authoring.character.items"
local kinds = require "gait.authoring.scripts.kinds"
local params = require "gait.authoring.scripts.params"
local problem = require "gait.base.problem"
local rigs = require "gait.authoring.animator.rig"
local schema = require "gait.base.schema"
local shared = require "gait.authoring.character.shared"

local specs = {}

--- One checked table, as plain data. A resolved spec has the same form, with its bases merged in.
---@class gait.Spec
---@field base? string the key of a character file
---@field motor? table<string, any>
---@field movement? gait.Entry|false
---@field input_map? gait.Entry|false
---@field abilities? gait.Entry[]
---@field add_abilities? gait.Addition[]
---@field remove_abilities? string[]
---@field states? gait.StateSpec[]
---@field capsules? { from: gait.Vec, to: gait.Vec, radius: number }[]
---@field rig? gait.RigSpec|false
---@field animator? gait.Entry|false
---@field items? gait.Item[]
---@field shared? table<string, gait.SharedField>
---@field color? gait.Vec
---@field view? gait.Entry of its camera

---@class gait.Addition
---@field entry gait.Entry
---@field before? string
---@field after? string
---@field characters? string[] the only character files that a mod's is for
---@field origin? gait.Origin of a mod's

---@class gait.StateSpec
---@field name string
---@field blocks? string[]
---@field motor? table<string, any>
---@field movement? table item 1 may name the type
---@field view? table likewise
---@field abilities? table<string, table<string, any>>

local TABLE, NAMES = { type = "raw_table" }, { type = "names" }
local STATE = {
  { type = "string" },
  blocks = NAMES,
  motor = TABLE,
  movement = { type = "table" },
  view = { type = "table" },
  abilities = { type = "table" },
}

local function each(list, key, origin, read)
  if not data.is_list(list) then problem.raise(origin, key, "'%s' must be a list", key) end
  local read_items = {}
  for index, item in ipairs(list) do
    read_items[index] = read(item)
  end
  return read_items
end

local function check_motor(catalog, given, origin)
  schema.check(TABLE, given, "motor", origin)
  if given[1] ~= nil then problem.raise(origin, "motor", "each of motor's values needs a name") end
  return params.check_all(catalog:get("motor", "motor"), given, origin)
end

local function optional_entry(kind)
  return function(catalog, given, origin) return given and (catalog:entry(kind, given, origin)) end
end

--- How each key of a spec is read. A later spec's value replaces that of its base.
---@type table<string, fun(catalog: gait.Catalog, given: any, origin: gait.Origin?): any>
specs.readers = {
  motor = check_motor,
  items = items.read,
  shared = shared.read,
  movement = optional_entry "movement",
  input_map = optional_entry "input_map",
  rig = rigs.read,
  animator = optional_entry "animator",
}

function specs.readers.color(_, given, origin)
  return schema.check({ type = "color" }, given, "color", origin)
end

function specs.readers.abilities(catalog, given, origin)
  return each(
    given,
    "abilities",
    origin,
    function(item) return (catalog:entry("ability", item, origin)) end
  )
end

function specs.readers.add_abilities(catalog, given, origin)
  return each(given, "add_abilities", origin, function(item)
    local addition = {}
    if type(item) == "table" and not getmetatable(item) then
      item = data.merge({}, item)
      addition.before, addition.after, item.before, item.after = item.before, item.after, nil, nil
    end
    addition.entry = catalog:entry("ability", item, origin)
    return addition
  end)
end

function specs.readers.remove_abilities(_, given, origin)
  return schema.check(NAMES, given, "remove_abilities", origin)
end

function specs.readers.capsules(_, given, origin)
  return problem.unless_refused(origin, "capsules", core.check_capsules(given))
end

function specs.readers.states(catalog, given, origin)
  return each(given, "states", origin, function(item)
    local state = schema.check_table(STATE, item, "a state", origin)
    if not state[1] then
      problem.raise(origin, "states", 'a state starts with its name: { "mud", ... }')
    end
    state.name, state[1] = state[1], nil
    state.motor = state.motor and check_motor(catalog, state.motor, origin)
    return state
  end)
end

--- Motor parameters may stand at the top of a spec too.
---@param catalog gait.Catalog
---@param given table
---@param origin gait.Origin?
---@param others table<string, any> keys that the caller reads
---@return gait.Spec
function specs.check(catalog, given, origin, others)
  local spec, motor = {}, nil
  for key, value in data.sorted(given) do
    if key == 1 then
      spec.base = catalog:entry("character", value, origin).key
    elseif specs.readers[key] then
      spec[key] = specs.readers[key](catalog, value, origin)
    elseif kinds.motor.settings[key] then
      motor = data.merge(motor or {}, { [key] = value })
    elseif not others[key] then
      local known = data.merge({}, specs.readers, kinds.motor.settings, others)
      problem.unknown(origin, "key", key, known, "character")
    end
  end
  if motor then spec.motor = data.merge(spec.motor or {}, check_motor(catalog, motor, origin)) end
  return spec
end

return specs
