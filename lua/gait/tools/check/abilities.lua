-- What the declarations of a character's abilities say about their list.
local data = require "gait.base.data"
local input = require "gait.tools.check.input"
local instances = require "gait.authoring.scripts.instance"

local setting = instances.setting

local function activations_of(instance) return setting(instance, "start"), setting(instance, "stop") end

local EXCLUDES = {
  grounded = { "airborne", "rising", "falling", "sliding" },
  moving = { "still" },
  rising = { "falling" },
}

local function contradiction_in(instance)
  local when = setting(instance, "when")
  for _, condition in ipairs(when) do
    for _, other in ipairs(EXCLUDES[condition] or data.EMPTY) do
      if data.index_of(when, other) then
        return ("it cannot be both %s and %s; take one out of 'when'"):format(condition, other)
      end
    end
  end
end

local function is_unconditional(instance)
  return not instance.script.definition.callbacks.can_start
    and #setting(instance, "when") == 0
    and not setting(instance, "inside")
    and setting(instance, "cooldown") == 0
end

--- Whether it starts at once, and has no way of its own to stop.
local function is_always_on(instance)
  local definition, timeout = instance.script.definition, setting(instance, "timeout")
  local start, stop = activations_of(instance)
  local may_stop_itself = next(definition.events) or next(definition.timers) or definition.phases[1]
  for _, name in ipairs { "update", "watch", "on_start" } do
    may_stop_itself = may_stop_itself or definition.callbacks[name]
  end
  return start == "automatic"
    and stop == "manual"
    and is_unconditional(instance)
    and not may_stop_itself
    and (timeout == 0 or timeout == math.huge)
end

local function obstacle_from(other, instance, is_above, always_on)
  local outranks = is_above
    and not setting(other, "concurrent")
    and not setting(instance, "concurrent")
  if always_on and outranks then
    return ("%s is above it and always active; move that down, or make it concurrent"):format(
      other.name
    )
  elseif always_on and data.index_of(setting(other, "blocks"), instance.name) then
    return ("%s is always active and blocks it; take it out of that 'blocks'"):format(other.name)
  end
  local action = outranks and setting(instance, "action")
  if
    outranks
    and setting(other, "action") == action
    and is_unconditional(other)
    and activations_of(other) == "press"
    and activations_of(instance) == "press"
  then
    local format = "%s is above it and takes every press of '%s'; give one another action"
    return format:format(other.name, action)
  end
end

local function why_never(list, place, always_on)
  local instance = list[place]
  local start = activations_of(instance)
  if input.needs_action(start) and not setting(instance, "action") then
    return ('its start is "%s" but it has no action; give it one'):format(start)
  end
  local reason = contradiction_in(instance)
  for index, other in ipairs(list) do
    reason = reason
      or index ~= place and obstacle_from(other, instance, index < place, always_on[index])
  end
  return reason
end

local function excludes(one, other)
  return data.index_of(setting(one, "blocks"), other.name)
    and data.index_of(setting(one, "stops"), other.name)
end

--- An ability takes charge of up by saying whether it follows gravity. An exclusive one that does is
--- taken to be passing.
local function owns_up(instance)
  return setting(instance, "concurrent") and setting(instance, "motor").align_up_to_gravity ~= nil
end

local function check_up_conflicts(subject, list, place)
  local instance = list[place]
  local format =
    "%s and %s both turn up, and will fight; remove one, or have one block and stop the other"
  for above = 1, place - 1 do
    local other = list[above]
    if owns_up(other) and not excludes(other, instance) and not excludes(instance, other) then
      subject.findings:add("warning", subject:place_of(instance), format, other.name, instance.name)
    end
  end
end

---@param subject gait.Subject
return function(subject)
  local list, always_on = {}, {}
  for _, instance in ipairs(subject:scripts()) do
    list[#list + 1] = instance.script.kind == "ability" and instance or nil
  end
  for place, instance in ipairs(list) do
    always_on[place] = is_always_on(instance)
  end
  for place, instance in ipairs(list) do
    local reason = why_never(list, place, always_on)
    if reason then
      local format = "%s can never start: %s"
      subject.findings:add("warning", subject:place_of(instance), format, instance.name, reason)
    end
    if owns_up(instance) then check_up_conflicts(subject, list, place) end
  end
end
