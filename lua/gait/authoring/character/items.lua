-- Reading the items that a character carries.
local core = require "gait.core"
local data = require "gait.base.data"
local problem = require "gait.base.problem"
local schema = require "gait.base.schema"

local items = {}

local MAX_ITEMS = 256
local ITEM = {
  name = { type = "string" },
  slot = { type = "integer", min = 1, max = core.max_item_slots, default = 1 },
  face_target = { type = "boolean", default = true },
  force_root_motion_position = { type = "boolean", default = false },
  force_root_motion_rotation = { type = "boolean", default = false },
}

--- Reads a character's `items`.
---@param given any
---@param origin gait.Origin?
---@return gait.Item[]
function items.read(_, given, origin)
  if not data.is_list(given) or #given > MAX_ITEMS then
    problem.raise(origin, "items", "'items' must be a list of at most %d", MAX_ITEMS)
  end
  local list, seen = {}, {}
  for index, entry in ipairs(given) do
    local item = schema.check_table(ITEM, entry, "an item", origin)
    if not item.name then problem.raise(origin, "items", "an item needs a name") end
    if seen[item.name] then
      problem.raise(origin, item.name, "the item '%s' is listed twice", item.name)
    end
    list[index], seen[item.name] = schema.options(ITEM, item, "an item"), true
  end
  return list
end

return items
