-- The motor's parameters, layered like a script's: `character.motor`.
local core = require "gait.core"
local data = require "gait.data"
local instances = require "gait.scripting.instance"
local kinds = require "gait.scripting.kinds"
local problem = require "gait.problem"

local motor = {}

instances.kinds.motor = {
  layers = function(instance, lay)
    local character = instance.owner --[[@as gait.CharacterRecord]]
    for place = #character.abilities, 1, -1 do
      local ability = character.abilities[place]
      if ability.effects and core.active_place(character.handle, ability.self) then
        lay(instance, ability.effects.motor, "ability", ability.name)
        lay(instance, ability.overrides and ability.overrides.motor, "ability", ability.name)
      end
    end
  end,
  apply = function(instance)
    local character = instance.owner --[[@as gait.CharacterRecord]]
    local values = instance.__index
    local changed = values == instance.script.defaults and data.EMPTY or values
    local radius = not character.plan.capsules and values.radius
    core.set_motor(character.handle, changed, radius, values.height)
  end,
}

--- The motor's instance under the present plan. Most characters of a crowd never need to keep one.
local function instance_of(character)
  local script = character.world.catalog:get("motor", "motor")
  local instance = character.motor or instances.new(script, "motor", character)
  instances.adopt(instance, script)
  instance.settings = character.plan.motor or data.EMPTY
  return instance
end

---@param character gait.CharacterRecord
function motor.refresh(character) instances.resolve(instance_of(character)) end

---@param character gait.CharacterRecord
---@return gait.Instance
function motor.kept(character)
  if not character.motor then
    character.motor = instance_of(character)
    instances.resolve(character.motor)
  end
  return character.motor
end

---@param character gait.CharacterRecord
---@param saved table?
function motor.load(character, saved)
  if not (saved or character.motor) then return end
  character.motor = instance_of(character)
  instances.load(character.motor, saved)
end

local members = core.members.character

members.motor = { function(character) return motor.kept(character).self end }

local function set(character, name, value)
  if character.plan.capsules and (name == "radius" or name == "height") then
    problem.fail("set the %s of its capsules, with set_capsules", name)
  end
  motor.kept(character).self[name] = value
end

-- Each is also a field of the character, unless that name tells what it is doing, as `speed` does.
-- The size and the flags are read from the motor itself. It has the other numbers only as floats.
for name in pairs(kinds.motor.settings) do
  members[name] = members[name]
    or {
      core.motor_properties[name]
        or function(character) return motor.kept(character).self[name] end,
      function(character, value) set(character, name, value) end,
    }
end

return motor
