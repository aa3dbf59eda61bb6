-- The string library of scripts: nothing in it runs for long out of the guard's reach, and nothing
-- shows an address, which would differ between runs.
local core = require "gait.core"
local data = require "gait.base.data"
local patterns = require "gait.authoring.sandbox.patterns"
local problem = require "gait.base.problem"

local strings = {}

local MAX_COMPARED_BYTES = 1e9
local MAX_REPLACED_BYTES = 1 << 24
local MAX_PATTERN_BYTES = 1 << 16
local FEW_VALUES = 8

--- Called from C, so that their errors take the script's line and not one of this file's.
local real = {}
for _, name in ipairs { "find", "match", "gmatch", "gsub", "format", "rep" } do
  real[name] = core.keeping_caller(string[name])
end

local library = data.merge({}, string)
library.dump = nil
strings.library = library

local function as_text(value)
  local kind = type(value)
  return kind == "string" and value or kind == "number" and tostring(value) or nil
end

local function as_integer(value) return math.tointeger(tonumber(value) or false) end

--- Returns once the real search is known to be short; with how many matches it can have at most.
local function check_cost(subject, pattern, init, maximum, may_anchor)
  subject, pattern, init = as_text(subject), as_text(pattern), as_integer(init) or 1
  if not (subject and pattern) then return 0 end
  local anchored = may_anchor and string.byte(pattern) == 94 -- ^
  if patterns.is_quick(#subject, pattern, anchored) then return #subject + 1 end
  if #pattern > MAX_PATTERN_BYTES then problem.fail "a pattern may be at most 64 KB long" end
  local first = math.max(init < 0 and #subject + init + 1 or init, 1)
  return (patterns.dry_run(subject, pattern, anchored, first, maximum))
end

function library.find(subject, pattern, init, plain)
  local text, wanted = as_text(subject) or "", as_text(pattern) or ""
  if not plain and string.find(wanted, "[-^$*+?.([%%]") then
    check_cost(subject, pattern, init, 1, true)
  elseif (#text - #wanted) * (#wanted + 32.0) > MAX_COMPARED_BYTES then
    problem.fail "these strings are too long to search"
  end
  return real.find(subject, pattern, init, plain)
end

function library.match(subject, pattern, init)
  check_cost(subject, pattern, init, 1, true)
  return real.match(subject, pattern, init)
end

function library.gmatch(subject, pattern, init)
  check_cost(subject, pattern, init, math.huge, false)
  return real.gmatch(subject, pattern, init)
end

--- The guard can act wherever Lua runs, so each replacement is made to run some.
local function in_lua(replacement)
  if type(replacement) == "table" then
    return function(key) return replacement[key] end
  end
  if type(replacement) ~= "function" then return replacement end
  return function(...) return replacement(...) end
end

function library.gsub(subject, pattern, replacement, maximum)
  local limit, size = as_integer(maximum) or math.huge, #(as_text(replacement) or "")
  local matches = check_cost(subject, pattern, 1, limit, true)
  if matches * size > MAX_REPLACED_BYTES then
    matches = select(2, real.gsub(subject, pattern, "", maximum))
    if matches * size > MAX_REPLACED_BYTES then problem.fail "gsub may put in at most 16 MB" end
  end
  return real.gsub(subject, pattern, in_lua(replacement), maximum)
end

--- Any other count that is too large runs out of memory at once.
function library.rep(text, count, separator)
  if text == "" and (separator or "") == "" and as_integer(count) then return "" end
  return real.rep(text, count, separator)
end

local HAS_ADDRESS = data.set { "table", "function", "userdata", "thread" }

---@param value any
---@return string
function strings.tostring(value)
  if not HAS_ADDRESS[type(value)] then return tostring(value) end
  local metatable = debug.getmetatable(value)
  return metatable and rawget(metatable, "__tostring") and tostring(value) or type(value)
end

local function has_address(...)
  for index = 1, select("#", ...) do
    if HAS_ADDRESS[type((select(index, ...)))] then return true end
  end
  return false
end

--- The values, with each that has an address as text.
---@param ... any
---@return any ...
function strings.without_addresses(...)
  if select("#", ...) <= FEW_VALUES and not has_address(...) then return ... end
  local values = table.pack(...)
  for index = 1, values.n do
    if HAS_ADDRESS[type(values[index])] then values[index] = strings.tostring(values[index]) end
  end
  return table.unpack(values, 1, values.n)
end

local function refuse_pointers(format)
  for conversion in string.gmatch(format, "%%[-+ #.%d]*(.?)") do
    if conversion == "p" then
      problem.fail "scripts cannot use %%p, as addresses differ between runs"
    end
  end
end

function library.format(format, ...)
  if type(format) == "string" and string.find(format, "%%[-+ #.%d]*p") then
    refuse_pointers(format)
  end
  return real.format(format, strings.without_addresses(...))
end

return strings
