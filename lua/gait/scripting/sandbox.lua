-- The environment of scripts that are loaded from files: no way out, and nothing that varies from
-- one run to the next.
local core = require "gait.core"
local data = require "gait.data"
local ordered = require "gait.scripting.ordered"
local problem = require "gait.problem"

local sandbox = {}

local MAX_REPEATS = 1 << 26

local strings = data.merge({}, string)
strings.dump = nil

function strings.rep(text, count, separator)
  if type(count) == "number" and count > MAX_REPEATS then
    problem.fail("string.rep may repeat at most %d times", MAX_REPEATS)
  end
  return string.rep(text, count, separator)
end

core.set_string_methods(strings)

local function safe_getmetatable(value)
  if type(value) == "table" then return getmetatable(value) end
end

local function safe_setmetatable(t, metatable)
  if type(metatable) == "table" and (rawget(metatable, "__gc") or rawget(metatable, "__mode")) then
    problem.fail "scripts may not use __gc or weak tables, as when those act is not repeatable"
  end
  return setmetatable(t, metatable)
end

local function safe_rawset(t, key, value)
  local metatable = debug.getmetatable(t)
  if metatable and rawget(metatable, "__metatable") then problem.fail "that table is read-only" end
  return rawset(t, key, value)
end

--- The handler runs once the stack has unwound, as the guard cannot stop it any sooner.
local function safe_xpcall(fn, handler, ...)
  local results = table.pack(pcall(fn, ...))
  if results[1] then return table.unpack(results, 1, results.n) end
  return false, (select(2, pcall(handler, results[2])))
end

--- An address differs between runs.
local function safe_tostring(value)
  local metatable = debug.getmetatable(value)
  local has_address = type(value) == "table" or type(value) == "function"
  if has_address and not (metatable and rawget(metatable, "__tostring")) then return type(value) end
  return tostring(value)
end

---@param world gait.World
local function maths_for(world)
  local maths = data.merge({}, math, core.exact)
  function maths.randomseed(seed) core.reseed(world, seed) end
  function maths.random(low, high)
    if not low then return (core.random(world) >> 11) * 0x1p-53 end
    if low == 0 and not high then return core.random(world) end
    if not high then
      low, high = 1, low
    end
    low, high = math.tointeger(low), math.tointeger(high)
    if not (low and high and low <= high and high - low + 1 > 0) then
      problem.fail "math.random takes whole numbers, the lower first"
    end
    return low + (core.random(world) >> 1) % (high - low + 1)
  end
  return maths
end

local tables = data.merge({}, table, { sort = ordered.sort })

---@param world gait.World
---@return fun(require: function): table
function sandbox.new(world)
  local globals = {
    _VERSION = _VERSION,
    assert = assert,
    error = error,
    ipairs = ipairs,
    pcall = pcall,
    print = print,
    rawequal = rawequal,
    rawget = rawget,
    rawlen = rawlen,
    select = select,
    tonumber = tonumber,
    type = type,
    getmetatable = safe_getmetatable,
    setmetatable = safe_setmetatable,
    rawset = safe_rawset,
    tostring = safe_tostring,
    xpcall = safe_xpcall,
    pairs = ordered.pairs,
    next = ordered.next_for(world),
    math = data.read_only(maths_for(world), "math"),
    string = data.read_only(strings, "string"),
    table = data.read_only(tables, "table"),
    utf8 = data.read_only(data.merge({}, utf8), "utf8"),
  }
  setmetatable(globals, {
    __index = function(_, name)
      if _G[name] ~= nil then problem.fail("scripts cannot use '%s'", name) end
      problem.fail("'%s' is not declared; is a `local` missing, or the name misspelt?", name)
    end,
  })
  return function(require_script)
    return setmetatable({}, {
      __index = setmetatable({ require = require_script }, { __index = globals }),
      __newindex = function(_, name)
        problem.fail("'%s' is not declared; make it a `local`, or keep it in declared state", name)
      end,
      __metatable = "the environment",
    })
  end
end

return sandbox
