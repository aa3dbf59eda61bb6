-- Changes to a world's lists wait while a callback is running, until the end of its phase.
local core = require "gait.core"
local faults = require "gait.scripting.faults"
local runaways = require "gait.scripting.runaways"

local pending = {}

local MAX_ROUNDS = 100

local function drop(change) change.dropped = true end

local function remove_later(change, world)
  world.pending[#world.pending + 1] = change
  core.want_stage(world.handle, "settle", true)
end

--- Calls `change(record, argument)` inside an entry, now if it can and otherwise later; but not if
--- the record's object has been removed by then.
---@param record gait.Member
---@param change fun(record: any, argument: any)
---@param argument? any
function pending.run(record, change, argument)
  local world = record.world
  if not core.in_callback(world.handle) then
    return core.enter(world.handle, change, record, argument)
  end
  world.pending[#world.pending + 1] = { change, record, argument }
  runaways.note(world, drop, world.pending[#world.pending])
  core.want_stage(world.handle, "settle", true)
end

--- Has a body or character that a callback has just made removed, should that call run away.
---@param record gait.Member
---@param remove fun(record: any)
function pending.remove_if_stopped(record, remove)
  runaways.note(record.world, remove_later, { remove, record })
end

---@param world gait.WorldRecord
function pending.flush(world)
  for _ = 1, MAX_ROUNDS do
    local changes = world.pending
    if #changes == 0 then break end
    world.pending = {}
    for _, change in ipairs(changes) do
      if not (change.dropped or change[2].handle.removed) then change[1](change[2], change[3]) end
    end
  end
  if #world.pending > 0 then
    faults.note(world, "an endless chain of changes to lists was cut off")
  end
  world.pending = {}
  core.want_stage(world.handle, "settle", false)
end

return pending
