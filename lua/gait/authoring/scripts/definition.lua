-- gait.movement, gait.ability and the rest: checking a table, and keeping it as a definition.
local core = require "gait.core"
local data = require "gait.base.data"
local kinds = require "gait.authoring.scripts.kinds"
local phases = require "gait.authoring.scripts.phases"
local problem = require "gait.base.problem"
local schema = require "gait.base.schema"

local definition = {}

--- Code and defaults. It belongs to no world.
---@class gait.Definition
---@field kind string
---@field name? string
---@field origin? gait.Origin
---@field source table what the author wrote
---@field params table<string, gait.Declaration> its own
---@field declarations table<string, gait.Declaration> its own, and the settings that those leave visible
---@field settings table<string, any> the values that it gives to the settings of its kind
---@field callbacks table<string, function>
---@field state table
---@field shared table
---@field events table<string, function>
---@field timers table<string, function>
---@field actions string[]
---@field phases gait.Phase[]
---@field wraps? gait.Wrap[] what mods have put around it, the outermost last
---@field trail? gait.WrapTrail with wraps

---@type table<table, gait.Definition>
local definitions = setmetatable({}, { __mode = "k" })

local NAME = { type = "string", fixed = true, help = "What it is called." }
local FUNCTION = { type = "function" }
local COMMON = {
  name = NAME,
  summary = { type = "string" },
  params = { type = "raw_table" },
  state = { type = "table" },
  shared = { type = "table" },
  events = { type = "raw_table" },
  timers = { type = "raw_table" },
  actions = { type = "names" },
}

--- A name that is both a setting and a callback, such as `blocks`, is whichever its value suits.
local function keys_of(kind, source)
  local keys = data.merge({}, COMMON, kind.settings)
  for _, name in ipairs(kind.callbacks) do
    if not keys[name] or type(source[name]) == "function" then keys[name] = FUNCTION end
  end
  keys.phases = kind == kinds.ability and { type = "raw_table" } or nil
  return keys
end

local function check_state(made)
  for name in data.sorted(made.state) do
    if type(name) ~= "string" then
      problem.raise(made.origin, "state", "each of state needs a name")
    end
    if made.params[name] then
      problem.raise(made.origin, name, "'%s' is both a parameter and state", name)
    end
    made.declarations[name] = nil
  end
end

local function read_script(made, kind)
  local origin = made.origin
  local keys = keys_of(kind, made.source)
  local given = schema.check_table(keys, made.source, "gait." .. made.kind, origin)
  for key, value in next, given do
    if keys[key] == FUNCTION then made.callbacks[key] = value end
    if keys[key] == kind.settings[key] then made.settings[key] = value end
  end
  made.params = schema.declare_all(given.params, origin)
  made.state, made.shared, made.actions = given.state or {}, given.shared or {}, given.actions or {}
  made.events = schema.check_handlers(given.events, "events", origin)
  made.timers = schema.check_handlers(given.timers, "timers", origin)
  data.merge(made.declarations, made.params)
  check_state(made)
  if not given.phases then return end
  made.phases = phases.read(given.phases, origin)
  for _, phase in ipairs(made.phases) do
    phases.install(made, phase)
  end
  phases.check(made)
end

---@param kind_name string
---@param source any
---@param origin gait.Origin?
---@return gait.Definition
function definition.new(kind_name, source, origin)
  local kind = kinds[kind_name]
  if type(source) ~= "table" then
    problem.raise(origin, nil, "gait.%s takes a table, not %s", kind_name, core.show(source))
  end
  if kind.plain and data.is_huge(source) then
    problem.raise(origin, nil, "gait.%s takes under a million items, with no cycle", kind_name)
  end
  local made = {
    kind = kind_name,
    name = type(source.name) == "string" and source.name or nil,
    origin = origin,
    source = data.merge({}, source),
    params = {},
    declarations = data.merge({ name = NAME }, kind.settings),
    settings = {},
    callbacks = {},
    state = {},
    shared = {},
    events = {},
    timers = {},
    actions = {},
    phases = {},
  }
  if not kind.plain then read_script(made, kind) end
  return made
end

--- The function that users call to define a script of this kind. What it gives is read-only, and
--- shows their table, so that one script can call another's callbacks.
---@param kind_name string
---@return fun(source: table): table
function definition.constructor(kind_name)
  return core.keeping_caller(function(source)
    local made = definition.new(kind_name, source, problem.here())
    local public = data.read_only(made.source, "a definition")
    definitions[public] = made
    return public
  end)
end

--- What a constructor made, or nil for any other value.
---@param value any
---@return gait.Definition?
function definition.of(value) return definitions[value] end

---@type table<function, true>
local pure = setmetatable({}, { __mode = "k" })

--- gait.pure. The promise goes with the function, so a wrapper or a replacement does not inherit it.
---@generic F: function
---@param callback F
---@return F
function definition.pure(callback)
  if type(callback) ~= "function" then
    problem.fail("gait.pure takes a function, not %s", core.show(callback))
  end
  pure[callback] = true
  return callback
end

---@param callback function?
---@return boolean
function definition.is_pure(callback) return pure[callback] == true end

return definition
