-- Runs every check on a world that has been made for the purpose.
local Findings = require "gait.tools.check.findings"
local Subject = require "gait.tools.check.subject"
local animation = require "gait.tools.check.animation"
local check_abilities = require "gait.tools.check.abilities"
local check_phases = require "gait.tools.check.phases"
local check_prediction = require "gait.tools.check.prediction"
local check_shared = require "gait.tools.check.shared"
local core = require "gait.core"
local data = require "gait.base.data"
local dry_run = require "gait.tools.check.dry_run"
local files = require "gait.base.files"
local input = require "gait.tools.check.input"
local instances = require "gait.authoring.scripts.instance"
local names = require "gait.tools.check.names"

--- Of a capsule's radius. Feet that are set right on a steep slope sink in by less.
local BURIED = 0.6

local function solid_around(subject)
  local handle = subject.character.handle
  local position, rotation, filter =
    handle.position, handle.rotation, { layers = handle.solid_layers }
  for _, capsule in ipairs(subject:capsules()) do
    local from, to = position + rotation * capsule.from, position + rotation * capsule.to
    local hit = handle.world:overlap_capsule(from, to, capsule.radius * (1 - BURIED), filter)[1]
    if hit then return hit.body end
  end
end

local function check_spawn(subject)
  local body, character = solid_around(subject), subject.character
  if not body then return end
  local format = "%s starts at %s, inside %s; move it clear"
  local solid = body.name and ("the body '%s'"):format(body.name) or "a solid " .. body.shape
  local name, place =
    character.name or "a character", Findings.place_of({ subject.origins[1] }, "position")
  subject.findings:add("error", place, format, name, character.handle.position, solid)
end

local function check_view(subject)
  local character = subject.character
  local view, movement = character.view, character.movement
  if not (view and movement) then return end
  local suits = instances.setting(view, "suits")
  if #suits == 0 or data.index_of(suits, movement.name) then return end
  -- A shipped view cannot have heard of a project's own movement type.
  if files.is_shipped(view.script.path) and not files.is_shipped(movement.script.path) then
    return
  end
  local format = "the view %s does not suit the movement type %s; change one of them (it suits %s)"
  local suited = table.concat(suits, ", ")
  subject.findings:add("warning", subject:place_of(view), format, view.name, movement.name, suited)
end

--- What a script's own `check` is given.
local function report_for(subject, instance)
  local function at(level)
    return function(text, word)
      local built = subject.character.animation
      local place = type(word) == "table"
          and Findings.place_of({ built.lists.origin }, word.state, "states")
        or subject:place_of(instance, word)
      subject.findings:add(level, place, "%s", text)
    end
  end
  return {
    error = at "error",
    warning = at "warning",
    extent = subject:extent(),
    clips = function(values) return animation.clips(subject, values) end,
    optional = function(action) subject.optional[action] = true end,
    apart = function(a, b, reason) subject.apart[a .. " " .. b] = reason end,
  }
end

local function run_own_checks(subject)
  local handle = subject.character.handle
  for _, instance in ipairs(subject:scripts()) do
    local callback = instance.script.definition.callbacks.check
    if callback then core.call(instance.self, callback, handle, report_for(subject, instance)) end
  end
end

--- Characters that are made alike are checked once.
local function subjects_of(world, findings)
  local subjects, seen = {}, {}
  for _, character in ipairs(world.handle:characters()) do
    local subject = Subject.new(character, findings)
    check_spawn(subject)
    local likeness = character.camera or core.archetype(character)
    if not seen[likeness] then subjects[#subjects + 1] = subject end
    seen[likeness] = true
  end
  return subjects
end

---@param world gait.WorldRecord with `origins`; it is of no use afterwards
---@param findings gait.Findings
return function(world, findings)
  local subjects, layers = subjects_of(world, findings), names.layers_of(world)
  for _, conflict in ipairs(world.catalog.conflicts) do
    findings:put(conflict)
  end
  names.check_override_layers(world, findings)
  names.check_triggers(world, findings)
  for _, subject in ipairs(subjects) do
    run_own_checks(subject)
    names.check(subject, layers)
    input.check(subject)
    check_abilities(subject)
    check_phases(subject)
    check_prediction(subject)
    check_shared(subject)
    check_view(subject)
    animation.check(subject)
  end
  dry_run(world, subjects, findings)
end
