-- Mods' functions, put around a script's callbacks without the script's knowing.
local core = require "gait.core"
local data = require "gait.data"
local kinds = require "gait.scripting.kinds"
local problem = require "gait.problem"
local schema = require "gait.schema"
local sheets = require "gait.scripting.sheets"

local wraps = {}

--- What one mod puts around one script.
---@class gait.Wrap
---@field origin gait.Origin
---@field version integer of the mod's source
---@field callbacks table<string, function>
---@field events table<string, function>
---@field timers table<string, function>
---@field state table that the script gains

local FUNCTION, HANDLERS = { type = "function" }, { type = "raw_table" }

local function nothing() end
local function yes() return true end
local function unchanged(_, _, x, y) return x, y end

--- What leaving a callback out amounts to, where that is not to give nothing.
local ABSENT = { can_start = yes, can_stop = yes, intent = unchanged, input = unchanged }
function ABSENT.yaw() return 0, 0 end

---@param address any
---@param given any
---@param changes gait.Script the mod's file
---@return gait.Wrap
function wraps.read(address, given, changes)
  local origin = changes.definition.origin --[[@as gait.Origin]]
  local keys = { events = HANDLERS, timers = HANDLERS, state = { type = "table" } }
  for _, name in ipairs(kinds[sheets.parse(address, origin)].callbacks) do
    keys[name] = FUNCTION
  end
  local callbacks = schema.check_table(keys, given, address, origin)
  local wrap = {
    origin = origin,
    version = changes.version,
    callbacks = callbacks,
    events = schema.check_handlers(callbacks.events, "events", origin),
    timers = schema.check_handlers(callbacks.timers, "timers", origin),
    state = callbacks.state or {},
  }
  callbacks.events, callbacks.timers, callbacks.state = nil, nil, nil
  return wrap
end

local function around(originals, wrappers, absent)
  local wrapped = data.merge({}, originals)
  for name, wrapper in next, wrappers do
    local original = originals[name] or absent[name] or nothing
    wrapped[name] = function(...) return wrapper(original, ...) end
  end
  return wrapped
end

--- A definition with the wraps around it, the last outermost.
---@param definition gait.Definition
---@param list gait.Wrap[]?
---@param version integer of its source
---@return gait.Definition
---@return integer version of its source and theirs
function wraps.apply(definition, list, version)
  for _, wrap in ipairs(list or data.EMPTY) do
    for key in data.sorted(wrap.state) do
      if type(key) ~= "string" or definition.declarations[key] or definition.state[key] ~= nil then
        problem.raise(wrap.origin, key, "the script already has '%s'; choose another name", key)
      end
    end
    definition = data.merge({}, definition, {
      callbacks = around(definition.callbacks, wrap.callbacks, ABSENT),
      events = around(definition.events, wrap.events, data.EMPTY),
      timers = around(definition.timers, wrap.timers, data.EMPTY),
      state = data.merge({}, definition.state, wrap.state),
    })
    version = core.digest(("%d %d"):format(version, wrap.version))
  end
  return definition, version
end

return wraps
