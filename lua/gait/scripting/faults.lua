-- Containing a script that fails, and telling of it once.
local blame = require "gait.mods.blame"
local core = require "gait.core"
local data = require "gait.data"
local instances = require "gait.scripting.instance"
local runaways = require "gait.scripting.runaways"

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

---@param instance gait.Instance
---@return boolean
function faults.is_suspended(instance)
  return instance.suspended ~= nil or instance.script.runaway == true
end

local function reset_huge(state, defaults)
  for key, default in next, defaults do
    if data.is_huge(rawget(state, key)) then rawset(state, key, (data.copy(default))) end
  end
end

--- What a runaway has heaped up would otherwise weigh on every snapshot, and on other scripts.
local function suspend_runaways_of(owner)
  for _, instance in ipairs(owner.listening) do
    local definition = instance.script.definition
    if instance.script.runaway then
      reset_huge(instance.self, definition.state)
      if owner.shared then reset_huge(owner.shared, definition.shared) end
      instances.resolve(instance)
    end
  end
end

local function suspend_everywhere(script)
  local world, catalog = script.world, script.world.catalog
  runaways.take_back(world)
  script.runaway = true
  if not script.path then runaways.ban(catalog, script.definition.origin) end
  for _, other in next, catalog.inline do
    other.runaway = other.runaway or runaways.is_banned(catalog, other.definition.origin)
  end
  suspend_runaways_of(world)
  for _, character in ipairs(world.characters:list()) do
    suspend_runaways_of(character)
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
function faults.suspend(instance, message, ran_away)
  local script = instance.script
  if message == "not enough memory" then message = faults.OUT_OF_MEMORY end
  message = blame.callback(instance, message, ran_away)
  local headline, rest = located(message, script, ran_away):match "^([^\n]*)(.*)$"
  if not faults.is_suspended(instance) and not script.faults[headline] then
    script.faults[headline] = true
    faults.note(script.world, ("%s (%s is suspended)%s"):format(headline, script.name, rest))
  end
  instance.suspended = script.version
  if ran_away then suspend_everywhere(script) end
  instances.resolve(instance)
end

--- Calls one of an instance's functions with its `self`, unless it is suspended. Inside an entry.
---@param instance gait.Instance
---@param callback function?
---@param ... any
function faults.call(instance, callback, ...)
  if not callback or faults.is_suspended(instance) then return end
  local world = instance.script.world.handle
  local done, message, ran_away = core.protect(world, nil, callback, instance.self, ...)
  if not done then faults.suspend(instance, message, ran_away) end
end

return faults
