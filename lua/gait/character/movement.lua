-- A character's movement type.
local Selector = require "gait.scripting.selector"
local core = require "gait.core"
local definitions = require "gait.scripting.definition"
local faults = require "gait.scripting.faults"
local instances = require "gait.scripting.instance"
local listeners = require "gait.character.listeners"
local preview = require "gait.character.movement_preview"

local movement = {}

local function hand_over(character)
  local instance = character.movement.current
  if not instance or faults.is_suspended(instance) then
    return core.set_movement(character.handle, nil)
  end
  local script = instance.script
  core.set_movement(
    character.handle,
    instance.self,
    script.code,
    script.callbacks,
    instances.setting(instance, "independent_look"),
    definitions.is_pure(script.definition.callbacks.input)
  )
end

instances.kinds.movement = {
  apply = function(instance) hand_over(instance.owner) end,
  subject = function(instance) return instance.owner.handle end,
}

---@param character gait.CharacterRecord
---@return gait.Selector
function movement.selector(character)
  character.movement = character.movement or Selector.new("movement", character)
  return character.movement
end

---@param character gait.CharacterRecord
function movement.follow(character)
  if not (character.plan.movement or character.movement) then return end
  movement.selector(character):follow(character.plan.movement or nil)
  hand_over(character)
end

--- Switches to the movement type with this key, or to none. Inside an entry.
---@param character gait.CharacterRecord
---@param key string|false
function movement.resume(character, key)
  local selector = movement.selector(character)
  selector:switch(key and selector:instance(key) or nil)
  hand_over(character)
  listeners.refresh(character)
end

local function choose(character, given)
  movement.resume(character, given and movement.selector(character):prepare(given))
end

local members = core.members.character

members.movement = {
  function(character)
    return character.movement and character.movement.current and character.movement.current.self
  end,
}

members.movement_limits, members.turn_to_heading = preview.limits, preview.turn

function members.set_movement(handle, given)
  local character = core.record(handle, "character")
  core.enter(character.world.handle, choose, character, given)
end

return movement
