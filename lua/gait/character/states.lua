-- Named sets of overrides, turned on by scripts, by active abilities and by trigger volumes.
local core = require "gait.core"
local data = require "gait.data"
local events = require "gait.world.events"
local instances = require "gait.scripting.instance"
local motor = require "gait.character.motor"
local problem = require "gait.problem"
local schema = require "gait.schema"

local states = {}

local BOOLEAN = { type = "boolean" }

local function wanted_by(character)
  local wanted, handle = data.merge({}, character.states_on), character.handle
  for _, ability in ipairs(character.abilities) do
    local name = instances.setting(ability, "sets_state")
    if name and handle:active(ability.name) then wanted[name] = true end
  end
  for index = 1, math.maxinteger do
    local trigger = handle:trigger(index)
    if not trigger then break end
    if trigger.state then wanted[trigger.state] = true end
  end
  return wanted
end

--- The states in effect, the one that wins last. Of two that block each other, the earlier holds.
---@param character gait.CharacterRecord
---@return gait.StateSpec[]? nil for none
function states.in_effect(character)
  local listed = character.plan.states
  if not listed then return nil end
  local wanted, effective = wanted_by(character), {}
  for _, state in ipairs(listed) do
    for _, name in ipairs(wanted[state.name] and state.blocks or data.EMPTY) do
      wanted[name] = nil
    end
  end
  for index = #listed, 1, -1 do
    if wanted[listed[index].name] then effective[#effective + 1] = listed[index] end
  end
  return effective[1] and effective
end

local function same_list(a, b)
  for index = 1, math.max(#a, #b) do
    if a[index] ~= b[index] then return false end
  end
  return true
end

--- After anything that may have turned a state on or off. Inside an entry.
---@param character gait.CharacterRecord
function states.refresh(character)
  local effective = states.in_effect(character)
  if same_list(effective or data.EMPTY, character.states or data.EMPTY) then return end
  character.states = effective
  motor.refresh(character)
  for _, instance in ipairs(character.listening) do
    instances.resolve(instance)
  end
end

--- After a change to the state that a trigger turns on. Inside an entry.
---@param world gait.WorldRecord
function states.refresh_all(world)
  for _, character in ipairs(world.characters:list()) do
    states.refresh(character)
  end
end

events.reactions.trigger_enter = states.refresh
events.reactions.trigger_exit = states.refresh

local function declared(character, name)
  local known = {}
  for _, state in ipairs(character.plan.states or data.EMPTY) do
    if state.name == name then return state end
    known[state.name] = true
  end
  problem.unknown(nil, "state", name, known)
end

local members = core.members.character

function members.set_state(handle, name, on)
  local character = core.record(handle, "character")
  declared(character, name)
  on = on == nil or schema.check(BOOLEAN, on, "on")
  character.states_on = character.states_on or {}
  character.states_on[name] = on or nil
  core.enter(character.world.handle, states.refresh, character)
end

function members.in_state(handle, name)
  local character = core.record(handle, "character")
  return data.index_of(character.states or data.EMPTY, declared(character, name)) ~= nil
end

return states
