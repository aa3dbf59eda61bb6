-- The table library of scripts. Its loops are in C, out of the guard's reach, and a length can be
-- made as large as one likes; so a long loop is given a placeholder whose every access runs some Lua.
local core = require "gait.core"
local data = require "gait.base.data"
local ordered = require "gait.authoring.sandbox.ordered"

local tables = data.merge({}, table, { sort = ordered.sort })

local SHORT = 1 << 14

--- Called from C, so that their errors take the script's line and not one of this file's.
local real = {}
for name, call in pairs(table) do
  real[name] = core.keeping_caller(call)
end

local function proxy_for(list)
  if type(list) ~= "table" then return list end
  return setmetatable({}, {
    __index = function(_, index) return list[index] end,
    __newindex = function(_, index, value) list[index] = value end,
    __len = function() return #list end,
  })
end

local function is_plain(list) return type(list) == "table" and not debug.getmetatable(list) end

local function is_short(first, last)
  return math.type(first) and math.type(last) and last - (first + 0.0) < SHORT
end

local function guarded(list, first, last)
  return is_plain(list) and is_short(first or 1, last or #list) and list or proxy_for(list)
end

function tables.insert(list, ...)
  if select("#", ...) == 1 then return real.insert(list, ...) end
  return real.insert(guarded(list, (...)), ...)
end

function tables.remove(list, place)
  return real.remove(place == nil and is_plain(list) and list or guarded(list, place), place)
end

function tables.concat(list, separator, first, last)
  return real.concat(guarded(list, first, last), separator, first, last)
end

function tables.unpack(list, first, last)
  return real.unpack(guarded(list, first, last), first, last)
end

function tables.move(from, first, last, place, to)
  to = to == nil and from or to
  local source = guarded(from, first, last)
  real.move(source, first, last, place, rawequal(from, to) and source or guarded(to, first, last))
  return to
end

return tables
