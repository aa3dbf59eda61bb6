-- Plain data: numbers, strings, booleans, vectors, handles, and tables of those.
local core = require "gait.core"

local data = {}

local MAX_DEPTH, MAX_STATE_DEPTH = 32, 64 -- of a declaration, and of what a snapshot can hold
local MAX_ITEMS = 1000000
local NOT_PLAIN = { ["function"] = true, thread = true, userdata = true }

--- Shared wherever a table is only read. Never stored in state, and never written.
data.EMPTY = setmetatable(
  {},
  { __newindex = function() error("the empty table was written to") end }
)

--- A deep copy, or nil and what stands in the way.
---@param value any
---@param copies? table<table, table>
---@param depth? integer
---@return any copy
---@return string? obstacle
function data.copy(value, copies, depth)
  local kind = core.type(value)
  if kind ~= "table" then
    if value ~= value then return nil, "NaN" end
    if NOT_PLAIN[kind] then return nil, "a " .. kind end
    return value
  end
  value = data.thaw(value)
  copies, depth = copies or {}, (depth or 0) + 1
  if copies[value] then return copies[value] end
  if depth > MAX_DEPTH then return nil, ("tables nested over %d deep"):format(MAX_DEPTH) end
  if value ~= data.EMPTY and getmetatable(value) then return nil, "a table with a metatable" end
  local copy = {}
  copies[value] = copy
  for key, item in next, value do
    local obstacle
    copy[key], obstacle = data.copy(item, copies, depth)
    if obstacle then return nil, obstacle end
  end
  return copy
end

--- What is left of `room` once the value's items are counted; 16 bytes of text count as one.
local function budget_after(value, room, depth)
  local kind = type(value)
  if kind ~= "table" then return room - 1 - (kind == "string" and #value // 16 or 0) end
  if depth > MAX_STATE_DEPTH then return -1 end
  for key, item in next, value do
    room = budget_after(item, budget_after(key, room, depth + 1), depth + 1)
    if room < 0 then break end
  end
  return room
end

--- Whether it has over a million keys and values, counting a table each time that it is met.
---@param value any
---@return boolean
function data.is_huge(value) return budget_after(value, MAX_ITEMS, 0) < 0 end

--- Writes the fields of each table over `target`, and gives it.
---@generic T: table
---@param target T
---@param source table?
---@param ... table?
---@return T
function data.merge(target, source, ...)
  for key, value in next, source or data.EMPTY do
    target[key] = value
  end
  if select("#", ...) == 0 then return target end
  return data.merge(target, ...)
end

---@generic T: table
---@param target T
---@return T
function data.clear(target)
  for key in next, target do
    target[key] = nil -- it is there, so no metamethod hears of it
  end
  return target
end

---@param list any[]
---@return table<any, true>
function data.set(list)
  local set = {}
  for _, item in ipairs(list) do
    set[item] = true
  end
  return set
end

---@param list any[]
---@param item any
---@return integer?
function data.index_of(list, item)
  for index = 1, #list do
    if list[index] == item then return index end
  end
end

--- Whether its keys are exactly 1 to n.
---@param value any
---@return boolean
function data.is_list(value)
  value = data.thaw(value)
  if type(value) ~= "table" or (value ~= data.EMPTY and getmetatable(value)) then return false end
  local count = 0
  for _ in next, value do
    count = count + 1
    if value[count] == nil then return false end
  end
  return true
end

--- As `pairs`, in one fixed order.
---@generic K, V
---@param t table<K, V>
---@return fun(): K, V
function data.sorted(t)
  local keys, index = core.sorted_keys(t), 0
  return function()
    while index < #keys do
      index = index + 1
      local value = rawget(t, keys[index])
      if value ~= nil then return keys[index], value end
    end
  end
end

--- A view of `t` that cannot be changed.
---@generic T: table
---@param t T
---@param name string what errors call it
---@return T
function data.read_only(t, name)
  return setmetatable({}, {
    __index = t,
    __newindex = function() error(name .. " is read-only", 2) end,
    __pairs = function() return data.sorted(t) end,
    __len = function() return #t end,
    __metatable = name,
  })
end

---@type table<table, table>
local thawed = core.thawed
thawed[data.EMPTY] = {}

--- Plain data as a value that cannot be changed at any depth, for sharing between scripts.
---@param value any
---@param name string what errors call it
---@return any
function data.freeze(value, name)
  if type(value) ~= "table" then return value end
  local items = {}
  for key, item in next, value do
    items[key] = data.freeze(item, name)
  end
  local frozen = data.read_only(items, name)
  thawed[frozen] = value
  return frozen
end

--- What was frozen, which is still not to be changed; any other value as it is.
---@param value any
---@return any
function data.thaw(value) return value ~= data.EMPTY and thawed[value] or value end

local function number_source(value)
  if math.abs(value) == math.huge then return value < 0 and "-math.huge" or "math.huge" end
  local text = tostring(value)
  if tonumber(text) ~= value then text = string.format("%.17g", value) end
  return (string.gsub(text, "[^%de+-]+", ".")) -- the locale may have another decimal mark
end

--- As it is written in a table constructor.
---@param key any
---@return string
function data.key_to_source(key)
  local is_name = type(key) == "string" and key:find "^[%a_][%w_]*$" and load("local " .. key)
  return is_name and key or "[" .. data.to_source(key) .. "]"
end

--- Lua source for booleans, numbers, strings and tables of those, with keys in their fixed order.
---@param value any
---@param indent? string
---@return string
function data.to_source(value, indent)
  if type(value) == "number" then return number_source(value) end
  if type(value) ~= "table" then return (("%q"):format(value):gsub("\\\n", "\\n")) end
  indent = indent or ""
  local items, is_list = {}, data.is_list(value)
  for key, item in data.sorted(value) do
    local label = is_list and "" or data.key_to_source(key) .. " = "
    items[#items + 1] = label .. data.to_source(item, is_list and indent or indent .. "  ")
  end
  if #items == 0 then return "{}" end
  if is_list then return "{ " .. table.concat(items, ", ") .. " }" end
  return ("{\n  %s%s,\n%s}"):format(indent, table.concat(items, ",\n  " .. indent), indent)
end

return data
