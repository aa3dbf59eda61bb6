-- Bringing declared state up to date with an edited declaration. It is a three-way merge of the old
-- default, the new default and the value that play has left.
local data = require "gait.base.data"

local declared_state = {}

local function equals_default(value, default)
  if type(value) ~= type(default) then return false end
  if type(value) ~= "table" then return value == default end
  for key, item in next, default do
    if not equals_default(rawget(value, key), item) then return false end
  end
  for key in next, value do
    if default[key] == nil then return false end
  end
  return true
end

--- `false` stands for "nothing yet", whatever the type.
local function is_retyped(old, new) return old and new and type(old) ~= type(new) end

--- A field that still has its old default takes the new one, and so does one whose default has
--- changed type. Tables are merged field by field, but a list that play has changed keeps its items.
---@param state table
---@param old table the defaults that it was made from
---@param new table
function declared_state.migrate(state, old, new)
  local is_list = old[1] ~= nil or new[1] ~= nil
  for key in next, data.merge({}, old, new) do
    local value, before, after = rawget(state, key), old[key], new[key]
    if not equals_default(after, before) then
      local is_item = is_list and type(key) == "number"
      if not is_item and (equals_default(value, before) or is_retyped(before, after)) then
        rawset(state, key, (data.copy(after)))
      elseif type(value) == "table" and type(before) == "table" and type(after) == "table" then
        declared_state.migrate(value, before, after)
      end
    end
  end
end

return declared_state
