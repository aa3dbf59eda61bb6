-- Changes to a world's lists wait while a callback is running, until the end of its phase.
local core = require "gait.core"
local faults = require "gait.scripting.faults"
local problem = require "gait.problem"
local runaways = require "gait.scripting.runaways"

local pending = {}

local MAX_ROUNDS = 100

---@class gait.Change
---@field make fun(subject: any, argument: any)
---@field subject any
---@field argument? any
---@field dropped? boolean
---@field origin? gait.Origin of one that comes too late to be made

--- Calls `make(subject, argument)` at the end of the phase; but not if the subject is a record whose
--- object has been removed by then.
---@param world gait.WorldRecord
---@param make fun(subject: any, argument: any)
---@param subject table
---@param argument? any
---@return gait.Change
function pending.add(world, make, subject, argument)
  local change = { make = make, subject = subject, argument = argument }
  if world.last_round then change.origin = problem.here() end
  world.pending[#world.pending + 1] = change
  core.want_stage(world.handle, "settle", true)
  return change
end

local function drop(change) change.dropped = true end

--- Calls `make(record, argument)` inside an entry, now if it can and otherwise later.
---@param record gait.Member
---@param make fun(record: any, argument: any)
---@param argument? any
function pending.run(record, make, argument)
  local world = record.world
  if core.in_callback(world.handle) then
    runaways.note(world, drop, pending.add(world, make, record, argument))
  else
    core.enter(world.handle, make, record, argument)
  end
end

local function remove_later(made, world) pending.add(world, made.remove, made.record) end

--- Has a body or character that a callback has just made removed, should that call run away.
---@param record gait.Member
---@param remove fun(record: any)
function pending.remove_if_stopped(record, remove)
  runaways.note(record.world, remove_later, { record = record, remove = remove })
end

--- The simulation's hook, at the end of a phase.
---@param world gait.WorldRecord
function pending.flush(world)
  for round = 1, MAX_ROUNDS do
    local changes = world.pending
    if #changes == 0 then break end
    world.pending, world.last_round = {}, round == MAX_ROUNDS
    for _, change in ipairs(changes) do
      local handle = change.subject.handle
      if not (change.dropped or handle and handle.removed) then
        change.make(change.subject, change.argument)
      end
    end
  end
  if #world.pending > 0 then
    local origin = world.pending[1].origin
    local place = origin and ("%s:%d: "):format(origin.file, origin.line) or ""
    faults.note(world, place .. "an endless chain of changes to lists was cut off")
  end
  world.pending, world.last_round = {}, nil
  core.want_stage(world.handle, "settle", false)
end

return pending
