-- A player's input map, against itself and against the scripts that read it.
local Findings = require "gait.tools.check.findings"
local core = require "gait.core"
local data = require "gait.base.data"
local instances = require "gait.authoring.scripts.instance"
local names = require "gait.tools.check.names"
local workbench = require "gait.tools.workbench.controls"
local worlds = require "gait.world"

local input = {}

--- A new world knows only these.
local STANDARD = core.actions(worlds.new { threads = 1 })

--- The actions that a script reads.
---@param instance gait.Instance
---@return string[]
function input.actions_of(instance)
  local definition, actions, named = instance.script.definition, {}, {}
  data.merge(actions, definition.actions)
  for key, declaration in next, definition.declarations do
    named[key] = declaration.type == "action" and instance.self[key] or nil
  end
  for _, action in data.sorted(named) do
    actions[#actions + 1] = action
  end
  return actions
end

---@param activation string what starts or stops an ability
---@return boolean
function input.needs_action(activation) return activation ~= "automatic" and activation ~= "manual" end

--- An ability's `action` does nothing where it neither starts nor stops by it.
local function is_idle(instance, action)
  if instance.script.kind ~= "ability" or action ~= instances.setting(instance, "action") then
    return false
  end
  local start, stop = instances.setting(instance, "start"), instances.setting(instance, "stop")
  return not (input.needs_action(start) or input.needs_action(stop))
end

--- The actions that a character's maps do without, by writing `action = false`.
local function declined_by(subject)
  local maps, declined = subject:maps(), {}
  for index = #maps, 1, -1 do
    for action, given in next, maps[index].source do
      declined[action] = not given
    end
  end
  return declined
end

local function check_needs(subject, map)
  local declined = declined_by(subject)
  for _, instance in ipairs(subject:scripts()) do
    for _, action in ipairs(input.actions_of(instance)) do
      local is_settled = map[action] or declined[action] or subject.optional[action]
      if not (is_settled or is_idle(instance, action)) then
        local format = "%s needs the action '%s', which the input map %s lacks;"
          .. " bind it there, or write `%s = false` to do without"
        local place = Findings.place_of(subject.origins, "input_map")
        local name = subject.character.handle.input_map
        subject.findings:add("error", place, format, instance.name, action, name, action)
      end
    end
  end
end

local function check_actions(subject, map)
  local read = data.merge({}, STANDARD)
  for _, instance in ipairs(subject.character.listening) do
    data.merge(read, data.set(input.actions_of(instance)))
  end
  for action in data.sorted(map) do
    local is_rebound = not core.archetype(subject.character.handle).parts.input_map.actions[action]
    if not (read[action] or is_rebound or names.is_written(subject.catalog, action)) then
      local format, place =
        "unknown action '%s': no script reads it%s", subject:place_of_binding(action)
      subject.findings:add("error", place, format, action, core.suggest(action, read))
    end
  end
end

--- A use of a control by a binding. `half` is set where only one way of an axis counts.
local function uses_of(map)
  local uses = {}
  for action, list in data.sorted(map) do
    for _, binding in ipairs(list) do
      for _, key in ipairs(binding.shared and data.EMPTY or { 1, "positive", "negative" }) do
        local control = core.controls[binding[key]]
        if control then
          local half = (control.partner or control.relative) and key ~= 1 and key or nil
          uses[control.name] = uses[control.name] or {}
          table.insert(uses[control.name], { action = action, binding = binding, half = half })
        end
      end
    end
  end
  return uses
end

local function clash(a, b)
  local one, other = a.binding, b.binding
  if a.action == b.action or a.half and b.half and a.half ~= b.half then return false end
  if one.modifier and other.modifier then return one.modifier == other.modifier end
  return not (one.modifier and one.modifier == other.unless)
    and not (other.modifier and other.modifier == one.unless)
end

local function report_clash(subject, control, a, b)
  local place = subject:place_of_binding(a, b)
  local reason = subject.apart[a .. " " .. b] or subject.apart[b .. " " .. a]
  if reason then
    local format = "'%s' and '%s' are both on %s, %s; give one of them another control"
    return subject.findings:add("error", place, format, a, b, control, reason)
  end
  local format = "%s has two jobs, '%s' and '%s'; rebind one, or mark a binding `shared = true`"
  subject.findings:add("warning", place, format, control, a, b)
end

local function check_overlaps(subject, map)
  for control, uses in data.sorted(uses_of(map)) do
    if workbench.KEYS[control] or control == "key:f1" or control == "key:escape" then
      local format = "the window keeps %s for itself, so '%s' never gets it; choose another control"
      local action = uses[1].action
      subject.findings:add("warning", subject:place_of_binding(action), format, control, action)
    end
    for first = 1, #uses do
      for second = first + 1, #uses do
        if clash(uses[first], uses[second]) then
          report_clash(subject, control, uses[first].action, uses[second].action)
        end
      end
    end
  end
end

--- After the scripts' own checks, which say what is optional and what has to be kept apart.
---@param subject gait.Subject
function input.check(subject)
  local handle = subject.character.handle
  if handle.removed or not handle.input_map then return end
  local map = handle:bindings()
  check_needs(subject, map)
  check_actions(subject, map)
  check_overlaps(subject, map)
end

return input
