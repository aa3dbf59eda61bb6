-- Mods' functions, put around a script's callbacks without the script's knowing.
local core = require "gait.core"
local data = require "gait.base.data"
local kinds = require "gait.authoring.scripts.kinds"
local override_layers = require "gait.authoring.scripts.override_layers"
local phases = require "gait.authoring.scripts.phases"
local problem = require "gait.base.problem"
local schema = require "gait.base.schema"

local wraps = {}

--- What one mod puts around one script.
---@class gait.Wrap
---@field origin gait.Origin
---@field address string
---@field version integer of the mod's source
---@field callbacks table<string, function>
---@field events table<string, function>
---@field timers table<string, function>
---@field state table that the script gains
---@field phases gait.Phase[] that it adds, or puts in place of those of the same names

--- The stack of a script's wrappers that have not returned, for a fault to be blamed on.
---@class gait.WrapTrail
---@field depth integer
---@field [integer] gait.WrapCall the outermost first

---@class gait.WrapCall
---@field place gait.Origin of the wrapper
---@field in_original boolean
---@field originals integer how often it has called the original
---@field lacks_arguments? boolean it last gave the original fewer than it got
---@field changed_arguments? boolean or another `self` or subject

local AXES = data.set { "intent", "yaw", "input" }
local FUNCTION, HANDLERS = { type = "function" }, { type = "raw_table" }

local function nothing() end
local function yes() return true end
local function unchanged(_, _, x, y) return x, y end

--- What leaving a callback out amounts to, where that is not to give nothing.
local ABSENT = { can_start = yes, can_stop = yes, intent = unchanged, input = unchanged }
function ABSENT.yaw() return 0, 0 end

--- A mod's `phases` lists whole ones, and has the wrappers of others by name. Returns the first, and
--- puts the second among `callbacks`.
local function read_phases(given, callbacks, origin)
  local listed = {}
  for key, item in data.sorted(given) do
    if type(key) ~= "string" then
      listed[key] = item
    else
      local where, place = ("the phase '%s'"):format(key), problem.place_of(origin, key)
      for name, wrapper in next, schema.check_table(phases.CALLBACKS, item, where, place) do
        callbacks[key .. "." .. name] = wrapper
      end
    end
  end
  return phases.read(listed, origin, true)
end

---@param address any
---@param given any
---@param changes gait.Script the mod's file
---@return gait.Wrap
function wraps.read(address, given, changes)
  local origin = changes.definition.origin --[[@as gait.Origin]]
  local keys = { events = HANDLERS, timers = HANDLERS, state = { type = "table" } }
  local kind, _, state = override_layers.parse(address, origin)
  if state then problem.raise(origin, address, "a state has no callbacks to wrap") end
  for _, name in ipairs(kinds[kind].callbacks) do
    keys[name] = FUNCTION
  end
  keys.phases = kind == "ability" and HANDLERS or nil
  local callbacks = schema.check_table(keys, given, address, origin)
  local wrap = {
    origin = origin,
    address = address,
    version = changes.version,
    callbacks = callbacks,
    events = schema.check_handlers(callbacks.events, "events", origin),
    timers = schema.check_handlers(callbacks.timers, "timers", origin),
    state = callbacks.state or {},
    phases = read_phases(callbacks.phases or data.EMPTY, callbacks, origin),
  }
  callbacks.events, callbacks.timers, callbacks.state, callbacks.phases = nil, nil, nil, nil
  return wrap
end

local function place_of(fn)
  local info = debug.getinfo(fn, "S")
  return info.what ~= "C" and { file = info.source:sub(2), line = info.linedefined } or nil
end

--- The simulation checks these results too, but cannot tell which function gave them.
local function giving_axes(fn, name, place)
  local function check(value)
    if type(value) == "number" and math.abs(value) <= core.max_action_value then return value end
    if value == nil and name == "yaw" then return nil end
    local format = "%s must give two finite numbers of at most %d, not %s"
    problem.raise(place, nil, format, name, core.max_action_value, core.show(value))
  end
  return function(...)
    local x, y = fn(...)
    return check(x), check(y)
  end
end

--- Keeps the trail up to date. An error skips the leaving, so the trail shows where it was.
local function tracked(original, wrapper, place, trail)
  local call, given, given_self, given_subject = { place = place }, 0, nil, nil
  local function leave_original(...)
    call.in_original = false
    return ...
  end
  local function call_original(...)
    local self, subject = ...
    call.in_original, call.originals = true, call.originals + 1
    call.lacks_arguments = select("#", ...) < given
    call.changed_arguments = not (rawequal(self, given_self) and rawequal(subject, given_subject))
    return leave_original(original(...))
  end
  local function leave_wrapper(depth, ...)
    trail.depth = depth - 1
    return ...
  end
  return function(...)
    local depth = trail.depth + 1
    trail[depth], trail.depth, call.in_original, call.originals = call, depth, false, 0
    given, given_self, given_subject = select("#", ...), ...
    return leave_wrapper(depth, wrapper(call_original, ...))
  end
end

local function around(definition, wrap, group, trail)
  local wrapped = data.merge({}, definition[group])
  for name, wrapper in next, wrap[group] do
    local place = place_of(wrapper)
    if not (place and place.file == wrap.origin.file) then
      place = problem.place_of(problem.place_of(wrap.origin, wrap.address), name)
    end
    local original, is_callback = wrapped[name], group == "callbacks"
    local has_axes = is_callback and definition.kind == "movement" and AXES[name]
    if has_axes and original then original = giving_axes(original, name, place_of(original)) end
    original = original or is_callback and ABSENT[name] or nothing
    wrapped[name] = tracked(original, wrapper, place, trail)
    if has_axes then wrapped[name] = giving_axes(wrapped[name], name, place) end
  end
  return wrapped
end

local function place_phase(list, phase)
  local index, anchor = phases.index_of(list, phase.name), phase.before or phase.after
  if phase.before and phase.after or not (index or anchor) then
    local format = "say where the new phase '%s' goes, with either `before` or `after`"
    problem.raise(phase.origin, nil, format, phase.name)
  end
  if index then table.remove(list, index) end
  if anchor then index = phases.find(list, anchor, phase.origin) + (phase.after and 1 or 0) end
  table.insert(list, index --[[@as integer]], phase)
end

--- A definition with the phases that a wrap adds or replaces.
local function with_phases(definition, wrap)
  local changed = data.merge({}, definition)
  for _, key in ipairs { "phases", "params", "declarations", "callbacks" } do
    changed[key] = data.merge({}, definition[key])
  end
  for _, phase in ipairs(wrap.phases) do
    place_phase(changed.phases, phase)
    phases.install(changed, phase)
  end
  phases.check(changed)
  for name in data.sorted(wrap.callbacks) do
    local phase = name:match "^(.*)%."
    if phase then phases.find(changed.phases, phase, wrap.origin) end
  end
  return changed
end

--- A definition with the wraps around it, the last outermost.
---@param definition gait.Definition
---@param list gait.Wrap[]?
---@param version integer of its source
---@return gait.Definition
---@return integer version of its source and theirs
function wraps.apply(definition, list, version)
  local trail = { depth = 0 }
  for _, wrap in ipairs(list or data.EMPTY) do
    for key in data.sorted(wrap.state) do
      if type(key) ~= "string" or definition.declarations[key] or definition.state[key] ~= nil then
        problem.raise(wrap.origin, key, "the script already has '%s'; choose another name", key)
      end
    end
    definition = with_phases(definition, wrap)
    definition = data.merge({}, definition, {
      callbacks = around(definition, wrap, "callbacks", trail),
      events = around(definition, wrap, "events", trail),
      timers = around(definition, wrap, "timers", trail),
      state = data.merge({}, definition.state, wrap.state),
      wraps = list,
      trail = trail,
    })
    version = core.hash_bytes(("%d %d"):format(version, wrap.version))
  end
  return definition, version
end

--- The table that declares a field of state, which may be a mod's.
---@param definition gait.Definition
---@param key string
---@return gait.Origin?
function wraps.origin_of_state(definition, key)
  for _, wrap in ipairs(definition.wraps or data.EMPTY) do
    if wrap.state[key] ~= nil then return wrap.origin end
  end
  return definition.origin
end

return wraps
