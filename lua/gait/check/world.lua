-- Runs every check on a world that has been made for the purpose.
local Findings = require "gait.check.findings"
local Subject = require "gait.check.subject"
local animation = require "gait.check.animation"
local check_abilities = require "gait.check.abilities"
local core = require "gait.core"
local data = require "gait.data"
local faults = require "gait.scripting.faults"
local files = require "gait.files"
local input = require "gait.check.input"
local instances = require "gait.scripting.instance"
local names = require "gait.check.names"
local trial = require "gait.check.trial"

--- Of a capsule's radius. Feet that are set right on a steep slope sink in by less.
local BURIED = 0.6

local function check_spawn(character, findings)
  local subject = Subject.new(character, findings)
  local handle, world = character.handle, character.world.handle
  for _, capsule in ipairs(subject:capsules()) do
    local from, to =
      handle.position + handle.rotation * capsule.from,
      handle.position + handle.rotation * capsule.to
    local hit = world:overlap_capsule(
      from,
      to,
      capsule.radius * (1 - BURIED),
      { layers = handle.solid_layers }
    )[1]
    if hit then
      local format = "%s starts at %s, inside %s; move it clear"
      local solid = hit.body.name and ("the body '%s'"):format(hit.body.name)
        or "a solid " .. hit.body.shape
      local place = Findings.place_of({ subject.origins[1] }, "position")
      return findings:add(
        "error",
        place,
        format,
        character.name or "a character",
        handle.position,
        solid
      )
    end
  end
end

local function check_view(subject)
  local character = subject.character
  local view, movement =
    character.camera and character.camera.view.current,
    character.movement and character.movement.current
  local suits = view and movement and instances.setting(view, "suits") or data.EMPTY
  -- A shipped view cannot have heard of a project's own movement type.
  local is_known = #suits > 0
    and (not files.is_shipped(view.script.path) or files.is_shipped(movement.script.path))
  if is_known and not data.index_of(suits, movement.name) then
    local format =
      "the view %s does not suit the movement type %s; change one of them (it suits %s)"
    subject.findings:add(
      "warning",
      subject:place_of(view),
      format,
      view.name,
      movement.name,
      table.concat(suits, ", ")
    )
  end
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

local function is_singled_out(character)
  for _, sheet in ipairs(character.world.catalog.sheets) do
    if sheet.values[character.name] then return true end
  end
  return false
end

--- Characters that are made alike are checked once.
local function subjects_of(world, findings)
  local subjects, seen = {}, {}
  for _, character in ipairs(world.characters:list()) do
    check_spawn(character, findings)
    local likeness = character.camera
      or core.encode(world.handle, { character.spec, is_singled_out(character) and character.name })
    if not seen[likeness] then subjects[#subjects + 1] = Subject.new(character, findings) end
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
  names.check_sheets(world.catalog, findings)
  names.check_triggers(world, findings)
  for _, subject in ipairs(subjects) do
    for _, instance in ipairs(subject:scripts()) do
      local callback = instance.script.definition.callbacks.check
      if callback then
        core.enter(
          world.handle,
          faults.call,
          instance,
          callback,
          subject.character.handle,
          report_for(subject, instance)
        )
      end
    end
    names.check(subject, layers)
    input.check(subject)
    check_abilities(subject)
    check_view(subject)
    animation.check(subject)
  end
  trial(world, subjects, findings)
end
