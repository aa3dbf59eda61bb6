-- The names in an ability's phases that only play would otherwise show to be wrong.
local Findings = require "gait.tools.check.findings"
local core = require "gait.core"
local data = require "gait.base.data"
local files = require "gait.base.files"
local names = require "gait.tools.check.names"
local phases = require "gait.authoring.scripts.phases"

--- What comes before the quoted name of a phase to go to.
local GOING_TO = { "%f[%w_]return%s+", ":set_phase%s*%(%s*self%s*,%s*" }
--- Their results are not names of phases.
local ANSWERS = data.set { "can_start", "can_stop", "blocks", "stops", "check" }

local function check_line(subject, instance, code, place)
  local list = instance.script.definition.phases
  for _, before in ipairs(GOING_TO) do
    for name in code:gmatch(before .. "[\"']([%w_]+)[\"']") do
      local known, raised = pcall(phases.find, list, name, place)
      if not known then subject.findings:add_raised(raised, place.file, "warning") end
    end
  end
end

local function check_function(subject, instance, fn)
  local info, number = debug.getinfo(fn, "S"), 0
  local file = info.source:sub(2)
  local text = subject.catalog.modules.texts[file] and files.read_source(file)
  for line in string.gmatch(text or "", "([^\n]*)\n?") do
    number = number + 1
    if number >= info.linedefined and number <= info.lastlinedefined then
      check_line(subject, instance, (line:gsub("%-%-.*", "")), { file = file, line = number })
    end
  end
end

--- Those of Gait's own and of the character's animator.
local function events_of(subject)
  local built, events = subject.character.animation, data.merge({}, core.standard_events)
  for _, node in ipairs(built and built.lists.nodes or data.EMPTY) do
    for _, event in ipairs(node.events or data.EMPTY) do
      events[event.name] = true
    end
  end
  events.footstep = built and true
  return events
end

local function check_event(subject, instance, phase)
  local event, events = phase.wait_for, events_of(subject)
  -- A script may pass the name to a function that sends it.
  if events[event] or names.is_written(subject.catalog, event, "[%w_(,]%s*") then return end
  local format = "the phase '%s' of %s waits for '%s', which no script or clip sends%s"
  local place, hint = Findings.place_of({ phase.origin }, "wait_for"), core.suggest(event, events)
  subject.findings:add("warning", place, format, phase.name, instance.name, event, hint)
end

local function check_clip(subject, phase)
  local handle = subject.character.handle
  local plays, raised = pcall(handle.play, handle, phase.play.clip, phase.play.options)
  if plays then return handle:stop_playing(phase.play.clip) end
  local message = tostring(raised):match "^[^\n]*":gsub("^.-:%d+: ", "")
  subject.findings:add("error", phase.origin or subject.origins[1], "%s", message)
end

local function check_ability(subject, instance)
  local definition = instance.script.definition
  for _, functions in ipairs { definition.callbacks, definition.events, definition.timers } do
    for name, fn in data.sorted(functions) do
      if not ANSWERS[name] then check_function(subject, instance, fn) end
    end
  end
  for _, phase in ipairs(definition.phases) do
    if phase.play then check_clip(subject, phase) end
    -- With a duration too, the event is only a way to end it early.
    if phase.wait_for and not phase.duration then check_event(subject, instance, phase) end
  end
end

---@param subject gait.Subject
return function(subject)
  for _, instance in ipairs(subject:scripts()) do
    if instance.script.definition.phases[1] then check_ability(subject, instance) end
  end
end
