-- Delivering events: to a character's scripts, then the scene, then observers.
local core = require "gait.core"
local data = require "gait.data"
local faults = require "gait.scripting.faults"
local problem = require "gait.problem"
local runaways = require "gait.scripting.runaways"
local schema = require "gait.schema"

local events = {}

---@class gait.Observer
---@field event string
---@field call? function nil once cancelled
---@field from_setup boolean

--- The library's own reactions, which come first.
---@type table<string, fun(character: gait.CharacterRecord)>
events.reactions = {}

local NAME, FUNCTION = { type = "string" }, { type = "function" }

--- Tells the simulation which events are worth sending to a character, or to the whole world.
---@param target gait.CharacterRecord|gait.WorldRecord
function events.listen(target)
  local names = {}
  for _, instance in ipairs(target.listening) do
    data.merge(names, instance.script.definition.events)
  end
  for _, observer in ipairs(target.observers or data.EMPTY) do
    names[observer.event] = true
  end
  if target.plan and target.plan.states then data.merge(names, events.reactions) end
  if not target.id or not target.handle.removed then core.listen(target.handle, names) end
end

--- Keeps only the observers that `keep` accepts. The list is replaced, as it may be being delivered to.
---@param target gait.CharacterRecord|gait.WorldRecord
---@param keep fun(observer: gait.Observer): boolean
function events.filter(target, keep)
  if not target.observers then return end
  local kept = {}
  for _, observer in ipairs(target.observers) do
    if keep(observer) then kept[#kept + 1] = observer end
  end
  target.observers = kept
  events.listen(target)
end

local function withdraw(added)
  local list, observer = added[1].observers, added[2]
  observer.call = nil
  if list[#list] == observer then list[#list] = nil end
end

---@param target gait.CharacterRecord|gait.WorldRecord
---@param event string
---@param call function
---@return fun() cancel
function events.observe(target, event, call)
  local world = target.world or target
  local observer = {
    event = schema.check(NAME, event, "event"),
    call = schema.check(FUNCTION, call, "handler"),
    from_setup = world.building ~= nil,
  }
  target.observers = target.observers or {}
  table.insert(target.observers, observer)
  runaways.note(world, withdraw, { target, observer })
  events.listen(target)
  return function()
    observer.call = nil
    events.filter(target, function(other) return other ~= observer end)
  end
end

---@param character gait.CharacterRecord
---@param event string
---@param ... any
function events.emit(character, event, ...)
  local world = character.world
  local payload = world.last_payload % (1 << 30) + 1
  if not core.send(character.handle, event, payload) then return end
  local origin = core.in_callback(world.handle) and world.delivering and problem.here() or nil
  world.last_payload, world.payloads[payload] =
    payload, { n = select("#", ...), origin = origin, ... }
end

local function tell_scripts(listening, name, ...)
  for _, instance in ipairs(listening) do
    faults.call(instance, instance.script.definition.events[name], ...)
  end
end

local function tell_observers(world, observers, name, ...)
  for index = 1, observers and #observers or 0 do
    local observer = observers[index]
    if
      observer.event == name
      and observer.call
      and not runaways.is_banned(world.catalog, observer.call)
    then
      local done, message, ran_away = core.protect(world.handle, nil, observer.call, ...)
      if ran_away then
        runaways.take_back(world)
        runaways.ban(world.catalog, observer.call)
        observer.call = nil
      end
      if not done then faults.note(world, message) end
    end
  end
end

local function dispatch(world, character, name, ...)
  if events.reactions[name] then events.reactions[name](character) end
  world.delivering = true
  tell_scripts(character.listening, name, character.handle, ...)
  tell_scripts(world.listening, name, character.handle, ...)
  tell_observers(world, character.observers, name, ...)
  tell_observers(world, world.observers, name, character.handle, ...)
  world.delivering = false
end

--- The simulation's hook. A trigger's event comes with the id of its body.
---@param world gait.WorldRecord
---@param id integer
---@param name string
---@param payload integer
---@param cut boolean
---@param ... any
function events.deliver(world, id, name, payload, cut, ...)
  local character, sent = world.characters.by_id[id], world.payloads[payload]
  world.payloads[payload] = nil
  if cut then
    local origin = sent and sent.origin
    local place = origin and ("%s:%d: "):format(origin.file, origin.line) or ""
    faults.note(world, ("%san endless chain of events was cut off at '%s'"):format(place, name))
  elseif character and sent then
    dispatch(world, character, name, table.unpack(sent, 1, sent.n))
  elseif character and (name == "trigger_enter" or name == "trigger_exit") and ... then
    local body = world.bodies.by_id[...]
    dispatch(world, character, name, body and body.handle or core.handle(world.handle, "body", ...))
  elseif character then
    dispatch(world, character, name, ...)
  end
end

return events
