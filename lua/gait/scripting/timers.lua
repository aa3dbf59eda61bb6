-- Timers are data that name one of a definition's `timers`, so snapshots and reloads keep them.
local core = require "gait.core"
local data = require "gait.data"
local faults = require "gait.scripting.faults"
local instances = require "gait.scripting.instance"
local problem = require "gait.problem"
local schema = require "gait.schema"

local timers = {}

---@class gait.Timer
---@field due number the world's time
---@field period? number seconds

local SECONDS = { type = "number", min = 0 }
local TOLERANCE = 1e-9 -- seconds; so that 0.2 s is 12 ticks and not 13

local function instance_with(self, name)
  local instance = instances.of(self)
    or problem.fail "a timer belongs to a script: pass its self first"
  ---@cast instance gait.Instance
  local declared = instance.script.definition.timers
  if not declared[name] then problem.unknown(nil, "timer", name, declared, instance.name) end
  return instance
end

local function set(self, seconds, name, repeats)
  local instance = instance_with(self, name)
  local world = instance.script.world
  schema.check(SECONDS, seconds, "seconds")
  instance.timers = instance.timers or {}
  local running = instance.timers[name]
  if repeats and running and running.period == seconds then return end
  instance.timers[name] = { due = world.handle.time + seconds, period = repeats and seconds or nil }
  world.timed[instance] = true
  world.next_timer = math.min(world.next_timer, instance.timers[name].due)
  core.want_stage(world.handle, "begin", true)
end

--- Calls `timers[name]` once, after so many seconds. Setting it again starts it again.
---@param self table
---@param seconds number
---@param name string
function timers.after(self, seconds, name) set(self, seconds, name, false) end

--- Calls `timers[name]` every so many seconds, and at most once a tick.
---@param self table
---@param seconds number
---@param name string
function timers.every(self, seconds, name) set(self, seconds, name, true) end

---@param self table
---@param name string
function timers.cancel(self, name)
  local instance = instance_with(self, name)
  if instance.timers then instance.timers[name] = nil end
end

--- A script may set a timer as it stops for the last time. No snapshot holds that, so it never fires.
local function is_in_use(instance)
  local owner, script = instance.owner, instance.script
  if not owner then return true end
  if owner.handle.removed then return false end
  if script.kind == "ability" then return data.index_of(owner.abilities, instance) ~= nil end
  local selector = owner.movement
  if script.kind == "view" then selector = owner.camera and owner.camera.view end
  return selector ~= nil and selector.instances[script.key] == instance
end

--- A key that sorts timers as they are to fire: the scene's first, then by character and name.
local function order_of(instance, name)
  local owner, script =
    string.pack(">I4", instance.owner and instance.owner.id or 0), instance.script
  return table.concat({ owner, script.kind, instance.name, script.key, name }, "\0")
end

local function gather_due(world, now)
  local due = {}
  world.next_timer = math.huge
  for instance in next, world.timed do
    if next(instance.timers or data.EMPTY) == nil then world.timed[instance] = nil end
    for name, timer in next, instance.timers or data.EMPTY do
      if timer.due <= now then
        due[order_of(instance, name)] = { instance, name, timer }
      else
        world.next_timer = math.min(world.next_timer, timer.due)
      end
    end
  end
  return due
end

local function fire(instance, name, timer, now)
  local script = instance.script
  local callback = is_in_use(instance) and script.definition.timers[name]
  if timer.period and callback then
    timer.due = math.max(timer.due + timer.period, now)
    script.world.next_timer = math.min(script.world.next_timer, timer.due)
  else
    instance.timers[name] = nil
  end
  if callback then
    faults.call(instance, callback, instances.kinds[script.kind].subject(instance))
  end
end

---@param world gait.WorldRecord
function timers.run(world)
  local now = world.handle.time + TOLERANCE
  if now < world.next_timer then return end
  local due = gather_due(world, now)
  for _, order in ipairs(core.sorted_keys(due)) do
    local instance, name, timer = table.unpack(due[order])
    -- An earlier one may have cancelled it, set it again, or stopped its script.
    if instance.timers and instance.timers[name] == timer then fire(instance, name, timer, now) end
  end
end

return timers
