-- Containing a script that fails, and telling of it once.
local blame = require "gait.authoring.scripts.blame"
local core = require "gait.core"
local data = require "gait.base.data"
local instances = require "gait.authoring.scripts.instance"
local phases = require "gait.authoring.scripts.phases"
local problem = require "gait.base.problem"
local runaways = require "gait.authoring.scripts.runaways"
local wraps = require "gait.authoring.scripts.wraps"

local faults = {}

faults.OUT_OF_MEMORY = "the script used too much memory"

--- Queues a message for the caller, unless it has been told since the last reload.
---@param world gait.WorldRecord
---@param message string
function faults.note(world, message)
  if world.catalog.reported[message] then return end
  world.catalog.reported[message] = true
  world.unreported[#world.unreported + 1] = blame.name(world.catalog.modules, message)
  core.note_fault(world.handle)
end

--- Hands the queued messages to `on_error`, or else raises them.
---@param world gait.WorldRecord
function faults.report(world)
  local messages = world.unreported
  world.unreported = {}
  if not world.on_error and #messages > 0 then error(table.concat(messages, "\n"), 0) end
  for _, message in ipairs(messages) do
    world.on_error(message)
  end
end

local function reset_huge(state, defaults)
  for key, default in next, defaults do
    if data.is_huge(rawget(state, key)) then rawset(state, key, (data.copy(default))) end
  end
end

--- What a runaway has heaped up would otherwise weigh on every snapshot, and on other scripts.
local function reset_runaways_of(owner)
  local list, shared = instances.of_owner(owner, true)
  for _, instance in ipairs(list) do
    local definition = instance.script.definition
    if instance.script.runaway then
      reset_huge(instance.self, definition.state)
      if shared then reset_huge(shared, definition.shared) end
    end
  end
end

local function suspend_everywhere(script)
  local world, catalog = script.world, script.world.catalog
  runaways.suspend(script)
  if not script.path then runaways.ban(catalog, script.definition.origin) end
  for _, other in next, catalog.inline do
    if not other.runaway and runaways.is_banned(catalog, other.definition.origin) then
      runaways.suspend(other)
    end
  end
  reset_runaways_of(world.handle)
  for _, character in ipairs(world.handle:characters()) do
    reset_runaways_of(character)
  end
end

--- Lua gives no line for running out of memory, and a script that is stopped as its stack unwinds
--- has no line left but its caller's. The definition's own stands in.
local function located(message, script, ran_away)
  local origin = script.definition.origin
  local file, cause = message:match "^([^\n]-):%d+: ?(.*)"
  local is_callers = ran_away and script.path and not script.world.catalog.modules.texts[file]
  if not origin or file and not is_callers then return message end
  return ("%s:%d: %s"):format(origin.file, origin.line, cause or message)
end

---@param instance gait.Instance
---@param message string
---@param ran_away boolean
---@param sender? gait.Origin of the event that it was handling
function faults.suspend(instance, message, ran_away, sender)
  local script = instance.script
  if message == "not enough memory" then message = faults.OUT_OF_MEMORY end
  message = blame.callback(instance, message, ran_away, sender)
  local headline, rest = located(message, script, ran_away):match "^([^\n]*)(.*)$"
  if not core.is_suspended(instance.self) and not script.faults[headline] then
    script.faults[headline] = true
    faults.note(script.world, ("%s (%s is suspended)%s"):format(headline, script.name, rest))
  end
  if ran_away then suspend_everywhere(script) end
  core.suspend(instance.self)
end

--- Suspends an ability for a mistake that the core has found, about the phase of that name.
---@param _ gait.WorldRecord
---@param message string
---@param self table
---@param phase string
function faults.refuse_phase(_, message, self, phase)
  local instance = instances.of(self) --[[@as gait.Instance]]
  local place = phases.place_of(instance.script.definition, phase)
  faults.suspend(
    instance,
    place and ("%s:%d: %s"):format(place.file, place.line, message) or message,
    false
  )
end

--- Finds which field of which script cannot be saved, and raises at its declaration.
---@param world gait.WorldRecord
---@param message string
---@param character gait.Character? nil for the scene
function faults.refuse_state(world, message, character)
  for _, instance in ipairs((instances.of_owner(character or world.handle, true))) do
    for key, value in data.sorted(instance.self) do
      local fine, reason = pcall(core.encode, world.handle, value, true)
      if not fine then
        local format = "the state '%s' of %s cannot be saved: %s"
        local origin = wraps.origin_of_state(instance.script.definition, key)
        local _, raised = pcall(problem.raise, origin, key, format, key, instance.name, reason)
        error(blame.name(world.catalog.modules, raised), 0)
      end
    end
  end
  problem.fail("the world cannot be saved: %s", message)
end

return faults
