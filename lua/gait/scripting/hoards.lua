-- Finding the script that holds the most memory, once scripts have passed their limit. Nothing is
-- counted by script until then, so it costs a tick nothing.
local core = require "gait.core"
local data = require "gait.data"
local faults = require "gait.scripting.faults"
local files = require "gait.files"
local pending = require "gait.world.pending"
local runaways = require "gait.scripting.runaways"
local sheets = require "gait.scripting.sheets"

local hoards = {}

local LEAST_HOARD_BYTES = 32 << 20
local OBJECT_BYTES, ITEM_BYTES, LONG_STRING_BYTES = 56, 16, 40
local MESSAGE = "not enough memory"

--- The limit is for the whole Lua state, so the hoard may be in any of its worlds.
---@type table<integer, gait.WorldRecord>
local worlds = setmetatable({}, { __mode = "v" })
local last_world = 0

--- A script, or an observer that one has made.
---@class gait.Holder
---@field world gait.WorldRecord
---@field roots any[] what it can reach
---@field stop fun()

--- Calls `meet` with all that a table or a function refers to, until it gives true.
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
      if kind == "table" or kind == "function" then unvisited[#unvisited + 1] = value end
    end
    return bytes < 0
  end
  while unvisited[1] do
    if any_within(table.remove(unvisited), meet) then return true end
  end
  return false
end

local function holder_for_script(world, instance)
  local script = instance.script
  local roots =
    { script.definition.source, world.catalog.wraps[sheets.address(script.kind, script.name)] }
  return {
    world = world,
    roots = roots,
    stop = function() faults.suspend(instance, MESSAGE, true) end,
  }
end

local function holder_for_observer(world, observer, place)
  local call = observer.call
  local function stop()
    runaways.ban(world.catalog, call)
    observer.call = nil
    faults.note(world, place .. ": the observer used too much memory, and was cancelled")
  end
  return { world = world, roots = { call }, stop = stop }
end

local function add_holders(holders, world, owner, by_script)
  for _, observer in ipairs(owner.observers or data.EMPTY) do
    local place = observer.call and runaways.place_of(world.catalog, observer.call)
    if place then table.insert(holders, holder_for_observer(world, observer, place)) end
  end
  for _, instance in ipairs(owner.listening) do
    local script = instance.script
    if not (by_script[script] or script.runaway) then
      by_script[script] = holder_for_script(world, instance)
      table.insert(holders, by_script[script])
    end
    if by_script[script] then
      by_script[script].roots[instance.self] = next(script.definition.shared) and owner.shared
        or true
    end
  end
end

local function all_holders()
  local holders, by_script = {}, {}
  for _, world in data.sorted(worlds) do
    add_holders(holders, world, world, by_script)
    for _, character in ipairs(world.characters:list()) do
      add_holders(holders, world, character, by_script)
    end
  end
  return holders
end

--- Weighing all of a large hoard would take seconds, so the bar is doubled until one is left.
---@return gait.Holder?
local function largest(holders)
  local bar, leader = LEAST_HOARD_BYTES, nil
  repeat
    local over = {}
    for _, holder in ipairs(holders) do
      if holds_over(holder, bar) then over[#over + 1] = holder end
    end
    holders, leader, bar = over, over[1] or leader, 2 * bar
  until #holders <= 1
  return leader
end

local function stop(holder)
  holder.world.added = nil -- what the last call added is not the hoarder's to take back
  holder.stop()
end

core.set_memory_reviewer(function()
  local holder = largest(all_holders())
  if holder then pending.add(holder.world, stop, holder) end
  return holder ~= nil
end)

---@param world gait.WorldRecord
function hoards.watch(world)
  last_world = last_world + 1
  worlds[last_world] = world
end

return hoards
