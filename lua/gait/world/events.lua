-- Delivering events: to a character's scripts, then the scene, then observers.
local blame = require "gait.mods.blame"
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
---@field origin? gait.Origin where a script added it

--- The library's own reactions, which come first.
---@type table<string, fun(character: gait.CharacterRecord)>
events.reactions = {}

local MAX_PAYLOAD = 1 << 30 -- the simulation keeps a payload's number in an int
local TRIGGER_EVENTS = data.set { "trigger_enter", "trigger_exit" }
local NAME, FUNCTION = { type = "string" }, { type = "function" }

--- Tells the simulation which events are worth sending to a character, or to the whole world.
---@param target gait.CharacterRecord|gait.WorldRecord
function events.listen(target)
  local names = {}
  local listening = target.listening
  for index = 1, #listening do
    for name in next, listening[index].script.definition.events do
      names[name] = true
    end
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

local function is_observed(target, event)
  for index = #target.observers, 1, -1 do
    if target.observers[index].event == event then return true end
  end
  return false
end

local function withdraw(added)
  local list, observer = added.target.observers, added.observer
  observer.call = nil
  if list[#list] == observer then list[#list] = nil end
end

---@param target gait.CharacterRecord|gait.WorldRecord
---@param event string
---@param call function
---@return fun() cancel
function events.observe(target, event, call)
  local world = target.world or target
  local origin = problem.here()
  local observer = {
    origin = origin and world.catalog.modules.texts[origin.file] and origin or nil,
    event = schema.check(NAME, event, "event"),
    call = schema.check(FUNCTION, call, "handler"),
    from_setup = world.building ~= nil,
  }
  target.observers = target.observers or {}
  local is_news = not is_observed(target, event)
  table.insert(target.observers, observer)
  runaways.note(world, withdraw, { target = target, observer = observer })
  if is_news then events.listen(target) end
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
  local payload = world.last_payload % MAX_PAYLOAD + 1
  if not core.send(character.handle, event, payload) then return end
  local may_be_blamed = world.delivering or world.catalog.modules.mods[1]
  local origin = may_be_blamed and core.in_callback(world.handle) and problem.here() or nil
  world.last_payload, world.payloads[payload] =
    payload, { n = select("#", ...), origin = origin, ... }
end

local function tell_scripts(listening, name, ...)
  for index = 1, #listening do
    local handler = listening[index].script.definition.events[name]
    if handler then faults.call(listening[index], handler, ...) end
  end
end

local function tell_observer(world, observer, ...)
  local call = observer.call
  if not call or runaways.is_banned(world.catalog, call) then return end
  local done, message, ran_away = core.protect(world.handle, nil, call, ...)
  if ran_away then
    runaways.take_back(world)
    runaways.ban(world.catalog, call)
    observer.call = nil
  end
  if done then return end
  faults.note(world, blame.locate(world.catalog.modules, message, observer.origin))
end

--- Those that are added meanwhile do not hear of this event.
local function tell_observers(world, observers, name, ...)
  for index = 1, observers and #observers or 0 do
    local observer = observers[index]
    if observer.event == name then tell_observer(world, observer, ...) end
  end
end

local function dispatch(world, character, name, ...)
  if events.reactions[name] then events.reactions[name](character) end
  world.delivering = true
  tell_scripts(character.listening, name, character.handle, ...)
  tell_scripts(world.listening, name, character.handle, ...)
  tell_observers(world, character.observers, name, ...)
  tell_observers(world, world.observers, name, character.handle, ...)
  world.delivering, world.sender = false, nil
end

local function report_cut(world, name, origin)
  local place = origin and ("%s:%d: "):format(origin.file, origin.line) or ""
  faults.note(world, ("%san endless chain of events was cut off at '%s'"):format(place, name))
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
    return report_cut(world, name, sent and sent.origin or blame.handler_of(world, character, name))
  end
  if not character then return end
  world.sender = sent and sent.origin
  if sent then return dispatch(world, character, name, table.unpack(sent, 1, sent.n)) end
  if TRIGGER_EVENTS[name] and ... then
    local body = world.bodies.by_id[...]
    return dispatch(
      world,
      character,
      name,
      body and body.handle or core.handle(world.handle, "body", ...)
    )
  end
  dispatch(world, character, name, ...)
end

return events
