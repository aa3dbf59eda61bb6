-- What a character carries, and which item of each slot it has equipped.
local core = require "gait.core"
local data = require "gait.data"
local problem = require "gait.problem"
local schema = require "gait.schema"

local items = {}

local MAX_ITEMS = 256
local ITEM = {
  name = { type = "string" },
  slot = { type = "integer", min = 1, max = 64, default = 1 },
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

local function carried(character) return character.plan.items or data.EMPTY end

--- The one last chosen, as long as it is still in that slot; otherwise the slot's first.
local function equipped(character, slot)
  local chosen, first = (character.equipped or data.EMPTY)[slot], nil
  for _, item in ipairs(carried(character)) do
    if item.slot == slot and item.name == chosen then return item end
    if item.slot == slot then first = first or item end
  end
  return first
end

local members = core.members.character

members.items = { function(character) return (data.copy(carried(character))) end }

function members.item(handle, slot)
  local character = core.record(handle, "character")
  return (data.copy(equipped(character, schema.check(ITEM.slot, slot or 1, "slot"))))
end

function members.equip(handle, name)
  local character, known = core.record(handle, "character"), {}
  for _, item in ipairs(carried(character)) do
    known[item.name] = item
  end
  local item = known[name] ---@type gait.Item
  if not item then problem.unknown(nil, "item", name, known) end
  if equipped(character, item.slot) == item then return end
  character.equipped = character.equipped or {}
  character.equipped[item.slot] = name
  handle:emit("equipped", name, item.slot)
end

return items
