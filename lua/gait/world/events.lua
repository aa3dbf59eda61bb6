-- Observers: functions that hear events after the scripts have. They are code, and so in no snapshot.
local blame = require "gait.authoring.scripts.blame"
local core = require "gait.core"
local data = require "gait.base.data"
local faults = require "gait.authoring.scripts.faults"
local problem = require "gait.base.problem"
local runaways = require "gait.authoring.scripts.runaways"
local schema = require "gait.base.schema"

local events = {}

--- The record of a character, a prop or a world has a list of these, as `observers`.
---@class gait.Observer
---@field event string
---@field call? function nil once cancelled
---@field from_setup boolean
---@field origin? gait.Origin where a script added it

local NAME, FUNCTION = { type = "string" }, { type = "function" }

---@param target gait.Character|gait.Body|gait.World
---@param observers gait.Observer[]?
function events.set_observers(target, observers)
  local names = {}
  for _, observer in ipairs(observers or data.EMPTY) do
    names[observer.event] = true
  end
  core.observe(target, names)
  core.record(target).observers = observers
end

--- Keeps only the observers that `keep` accepts. The list is replaced, as it may be being delivered to.
---@param target gait.Character|gait.Body|gait.World
---@param keep fun(observer: gait.Observer): boolean
function events.filter(target, keep)
  local observers, kept = core.record(target).observers, {}
  if not observers then return end
  for _, observer in ipairs(observers) do
    if keep(observer) then kept[#kept + 1] = observer end
  end
  events.set_observers(target, kept)
end

local function is_observed(observers, event)
  for index = #observers, 1, -1 do
    if observers[index].event == event then return true end
  end
  return false
end

local function is_stepping_alone(world) return (select(2, core.in_callback(world.handle))) end

local function withdraw(added)
  local list, observer = core.record(added.target).observers, added.observer
  observer.call = nil
  if list[#list] == observer then list[#list] = nil end
end

---@param world gait.WorldRecord
---@param target gait.Character|gait.Body|gait.World
---@param event string
---@param call function
---@return fun() cancel
function events.observe(world, target, event, call)
  local origin, observers = problem.here(), core.record(target).observers or {}
  local observer = {
    origin = origin and world.catalog.modules.texts[origin.file] and origin or nil,
    event = schema.check(NAME, event, "event"),
    call = schema.check(FUNCTION, call, "handler"),
    from_setup = world.building ~= nil,
  }
  if not is_stepping_alone(world) then
    if not is_observed(observers, event) then
      observers = data.merge({ [#observers + 1] = observer }, observers)
      events.set_observers(target, observers)
    else
      table.insert(observers, observer)
    end
    runaways.note(world, withdraw, { target = target, observer = observer })
  end
  return function()
    if is_stepping_alone(world) then return end
    observer.call = nil
    events.filter(target, function(other) return other ~= observer end)
  end
end

local function notify_observer(world, observer, ...)
  local call = observer.call
  if not call or runaways.is_banned(world.catalog, call) then return end
  local done, message, ran_away = core.protect(world.handle, nil, call, ...)
  if ran_away then
    runaways.roll_back(world)
    runaways.ban(world.catalog, call)
    observer.call = nil
  end
  if done then return end
  faults.note(world, blame.locate(world.catalog.modules, message, observer.origin))
end

--- Those that are added meanwhile do not hear of this event.
local function notify_observers(world, observers, name, ...)
  for index = 1, observers and #observers or 0 do
    local observer = observers[index]
    if observer.event == name then notify_observer(world, observer, ...) end
  end
end

---@param world gait.WorldRecord
---@param subject gait.Character|gait.Body
---@param name string
---@param ... any
function events.deliver(world, subject, name, ...)
  notify_observers(world, core.record(subject).observers, name, ...)
  notify_observers(world, world.observers, name, subject, ...)
end

---@param world gait.WorldRecord
---@param character gait.Character?
---@param name string
---@param sender gait.Origin?
function events.report_cut(world, character, name, sender)
  local origin = sender and sender.file and sender or blame.handler_of(world, character, name)
  local place = origin and ("%s:%d: "):format(origin.file, origin.line) or ""
  faults.note(world, ("%san endless chain of events was cut off at '%s'"):format(place, name))
end

return events
