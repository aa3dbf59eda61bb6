-- Equip Next and Equip Previous, which differ only in the way that they go around a slot's items.
local gait = require "gait"

--- The name of the item that comes `step` places after the equipped one.
---@return any
local function neighbour(character, slot, step)
  local equipped, names, place = character:item(slot), {}, 1
  for _, item in ipairs(character.items) do
    if item.slot == slot then table.insert(names, item.name) end
    if equipped and item.name == equipped.name then place = #names end
  end
  return #names > 1 and names[(place - 1 + step) % #names + 1]
end

---@param action string
---@param step integer
---@param summary string
---@return table definition
return function(action, step, summary)
  return gait.ability {
    summary = summary,
    start = "press",
    action = action,
    stop = "automatic",
    concurrent = true,
    restarts = true,

    params = {
      slot = { 1, type = "integer", min = 1, max = 64, help = "The slot whose items it cycles." },
    },

    can_start = function(self, character)
      return neighbour(character, self.slot, step), "there is no other item in its slot"
    end,

    on_start = function(self, character) character:equip(neighbour(character, self.slot, step)) end,
  }
end
