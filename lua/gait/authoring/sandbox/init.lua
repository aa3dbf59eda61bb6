-- The environment of scripts that are loaded from files: no way out, and nothing that varies from
-- one run to the next.
local core = require "gait.core"
local data = require "gait.base.data"
local metatables = require "gait.authoring.sandbox.metatables"
local ordered = require "gait.authoring.sandbox.ordered"
local powers = require "gait.authoring.sandbox.powers"
local problem = require "gait.base.problem"
local strings = require "gait.authoring.sandbox.strings"
local tables = require "gait.authoring.sandbox.tables"

local sandbox = {}

core.set_string_methods(strings.library)

--- Running out of memory or stack stops a script whether or not it catches the error. Messages are
--- rid of the addresses that Lua writes into them.
local function caught(done, ...)
  local message = ...
  if done or type(message) ~= "string" then return done, ... end
  if message == "not enough memory" or string.find(message, "stack overflow$") then
    error(message, 0)
  end
  return false, (string.gsub(message, ": 0x%x%x%x%x%x%x%x%x+", ""))
end

local function safe_pcall(...) return caught(pcall(...)) end

local function handled(handler, done, ...)
  if done then return true, ... end
  return false, (select(2, safe_pcall(handler, (...))))
end

--- The handler runs once the stack has unwound, as the guard cannot stop it any sooner.
local function safe_xpcall(fn, handler, ...) return handled(handler, safe_pcall(fn, ...)) end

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

local is_muted = false

--- While it is muted, what scripts print is dropped.
---@param muted boolean
---@return boolean was_muted
function sandbox.mute(muted)
  muted, is_muted = is_muted, muted
  return muted
end

local SHARED = {
  _VERSION = _VERSION,
  [powers.NAME] = powers.raise,
  assert = assert,
  error = error,
  ipairs = ipairs,
  rawequal = rawequal,
  rawget = rawget,
  rawlen = rawlen,
  select = select,
  tonumber = tonumber,
  type = type,
  pcall = safe_pcall,
  xpcall = safe_xpcall,
  print = function(...)
    if not is_muted then print(strings.without_addresses(...)) end
  end,
  tostring = strings.tostring,
  string = data.read_only(strings.library, "string"),
  table = data.read_only(tables, "table"),
  utf8 = data.read_only(data.merge({}, utf8), "utf8"),
}

local UNDECLARED = {
  __index = function(_, name)
    if rawget(_G, name) ~= nil then problem.fail("scripts cannot use '%s'", name) end
    problem.fail("'%s' is not declared; is a `local` missing, or the name misspelt?", name)
  end,
}

local function refuse_global(_, name)
  problem.fail("'%s' is not declared; make it a `local`, or keep it in declared state", name)
end

--- Returns what makes the environment of one file, which has a `require` of its own.
---@param world gait.World
---@return fun(require: function): table
function sandbox.new(world)
  local common = data.merge({
    next = ordered.next_for(world),
    math = data.read_only(maths_for(world), "math"),
  }, SHARED, metatables.new(world))
  return function(require_script)
    return setmetatable({}, {
      __index = setmetatable(data.merge({ require = require_script }, common), UNDECLARED),
      __newindex = refuse_global,
      __metatable = "the environment",
    })
  end
end

return sandbox
