-- Finding the script that holds the most memory, once scripts have passed their limit. Nothing is
-- counted by script until then, so it costs a tick nothing.
local blame = require "gait.authoring.scripts.blame"
local core = require "gait.core"
local data = require "gait.base.data"
local faults = require "gait.authoring.scripts.faults"
local files = require "gait.base.files"
local instances = require "gait.authoring.scripts.instance"
local problem = require "gait.base.problem"
local runaways = require "gait.authoring.scripts.runaways"

local memory_attribution = {}

local MIN_RETAINED_BYTES, HALF_THE_LIMIT = 32 << 20, 256 << 20
local OBJECT_BYTES, ITEM_BYTES, LONG_STRING_BYTES = 56, 16, 40

--- The limit is for the whole Lua state, so the memory may be in any of its worlds.
---@type table<integer, gait.WorldRecord>
local worlds = setmetatable({}, { __mode = "v" })
local last_world = 0

--- A script, or an observer that one has made.
---@class gait.Holder
---@field world gait.WorldRecord
---@field roots table its keys and values are what it holds
---@field stop fun()

--- Calls `meet` with all that a table or a function refers to, until it returns true.
local function any_within(object, meet)
  if type(object) == "table" then
    for key, value in next, object do
      if meet(value) or type(key) ~= "number" and meet(key) then return true end
    end
  elseif not files.is_library(object) then
    for index = 1, debug.getinfo(object, "u").nups do
      local name, value = debug.getupvalue(object, index)
      if name ~= "_ENV" and meet(value) then return true end
    end
  end
end

--- By an estimate, which stops as soon as it knows.
local function holds_over(holder, bytes)
  local seen, unvisited = {}, { holder.roots }
  local function meet(value)
    local kind = type(value)
    local is_long = kind == "string" and #value > LONG_STRING_BYTES
    local identity = is_long and string.format("%p", value) or value
    bytes = bytes - ITEM_BYTES
    if kind ~= "number" and kind ~= "boolean" and kind ~= "nil" and not seen[identity] then
      seen[identity], bytes = true, bytes - OBJECT_BYTES - (is_long and #value or 0)
      local is_anothers = getmetatable(value) == instances.MARK and not holder.roots[value]
      if kind == "function" or kind == "table" and not is_anothers then
        unvisited[#unvisited + 1] = value
      end
    end
    return bytes < 0
  end
  while unvisited[1] do
    if any_within(table.remove(unvisited), meet) then return true end
  end
  return false
end

--- A mod's wrap that holds much memory of its own, in its locals or in the state that it has added.
local function largest_wrap(instance)
  for _, wrap in ipairs(instance.script.definition.wraps or data.EMPTY) do
    local roots = { wrap }
    for key in next, wrap.state do
      roots[key] = rawget(instance.self, key)
    end
    if holds_over({ roots = roots }, MIN_RETAINED_BYTES) then return wrap end
  end
end

local function new_script_holder(world, instance)
  local script = instance.script
  local function stop()
    if not core.owner(instance.self) or instances.of(instance.self).script ~= script then return end
    local wrap, message = largest_wrap(instance), faults.OUT_OF_MEMORY
    if wrap then message = blame.move(message, problem.place_of(wrap.origin, wrap.address)) end
    faults.suspend(instance, message, true)
  end
  return { world = world, roots = { script.definition.wraps }, stop = stop }
end

local function new_observer_holder(world, call, place)
  local catalog = world.catalog
  local function stop()
    runaways.ban(catalog, call)
    faults.note(world, place .. ": the observer used too much memory, and was cancelled")
  end
  return { world = world, roots = {}, stop = stop }
end

--- All that are made from the same lines count as one, as they are stopped together.
local function add_holders(holders, by_place, world, owner)
  local catalog = world.catalog
  local function roots_for(place, new_holder, ...)
    if not by_place[place] then
      by_place[place] = new_holder(world, ...)
      table.insert(holders, by_place[place])
    end
    return by_place[place].roots
  end
  for _, observer in ipairs(core.record(owner).observers or data.EMPTY) do
    local call = observer.call
    local place = call and runaways.place_of(catalog, call)
    if place and not catalog.banned[place] then
      roots_for("observer " .. place, new_observer_holder, call, place)[call] = true
    end
  end
  local list, shared = instances.of_owner(owner, true)
  for _, instance in ipairs(list) do
    local script, definition = instance.script, instance.script.definition
    if not script.runaway then
      local place = runaways.place_of(catalog, definition.origin) or script
      local roots = roots_for(place, new_script_holder, instance)
      roots[definition.source] = true
      roots[instance.self] = next(definition.shared) and shared or true
    end
  end
end

local function all_holders()
  local holders = {}
  for _, world in data.sorted(worlds) do
    local by_place = {}
    add_holders(holders, by_place, world, world.handle)
    for _, character in ipairs(world.handle:characters()) do
      add_holders(holders, by_place, world, character)
    end
  end
  return holders
end

--- Measuring all of a large heap would take seconds, so the bar is doubled until one is left.
---@return gait.Holder?
local function largest(holders)
  local bar, leader = MIN_RETAINED_BYTES, nil
  repeat
    local over = {}
    for _, holder in ipairs(holders) do
      if holds_over(holder, bar) then over[#over + 1] = holder end
    end
    holders, leader, bar = over, over[1] or leader, 2 * bar
  until #holders <= 1 or bar > HALF_THE_LIMIT
  return leader
end

core.set_memory_reviewer(function()
  local holder = largest(all_holders())
  if not holder then return false end
  table.insert(holder.world.offenders, holder)
  core.defer(holder.world.handle)
  return true
end)

--- At the end of the phase in which they were found.
---@param world gait.WorldRecord
function memory_attribution.stop_all(world)
  while world.offenders[1] do
    table.remove(world.offenders, 1).stop()
  end
end

---@param world gait.WorldRecord
function memory_attribution.watch(world)
  last_world = last_world + 1
  worlds[last_world] = world
end

return memory_attribution
