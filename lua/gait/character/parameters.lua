-- `character.animator`: the parameters that a character publishes, with or without a rig.
local core = require "gait.core"

local INTEGERS = { ability_index = true, ability_int_data = true, leg = true }

local Parameters = { __metatable = "animator parameters" }
local owners = setmetatable({}, { __mode = "k" })

function Parameters:__index(name)
  local character = owners[self]
  local value = core.parameter(character.handle, name)
  local world = character.world
  if world.boolean_parameters[name] or world.given_parameters[name] then return value ~= 0 end
  return INTEGERS[name] and math.tointeger(value) or value
end

--- A parameter that has been given a boolean reads as one, on every character.
function Parameters:__newindex(name, value)
  local character, is_boolean = owners[self], type(value) == "boolean"
  core.set_parameter(character.handle, name, is_boolean and (value and 1 or 0) or value)
  local given = character.world.given_parameters
  given[name] = given[name] or is_boolean
end

core.members.character.animator = {
  function(character)
    if not character.parameters then
      character.parameters = setmetatable({}, Parameters)
      owners[character.parameters] = character
    end
    return character.parameters
  end,
}
