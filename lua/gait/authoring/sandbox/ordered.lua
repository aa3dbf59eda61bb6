-- Replacements for the parts of Lua whose order differs between runs.
local core = require "gait.core"
local data = require "gait.base.data"

local ordered = {}

--- What a read-only view shows; any other table itself.
local function contents_of(t)
  local metatable = debug.getmetatable(t)
  return metatable and rawget(metatable, "__pairs") and metatable.__index or t
end

---@param t table
function ordered.pairs(t) return data.sorted(contents_of(t)) end

--- A `next` that remembers its place, so that a loop over a table sorts the keys only once.
---@param world gait.World
---@return fun(t: table, key: any): any, any
function ordered.next_for(world)
  local current, keys, index, tick
  return function(t, key)
    t = contents_of(t)
    if key == nil then
      if next(t) == nil then return nil end
      keys, index = core.sorted_keys(t), 0
    elseif t ~= current or keys[index] ~= key or tick ~= world.tick then
      keys = core.sorted_keys(data.merge({ [key] = true }, t))
      index = data.index_of(keys, key)
    end
    current, tick = t, world.tick
    repeat
      index = index + 1
    until keys[index] == nil or rawget(t, keys[index]) ~= nil
    if keys[index] == nil then return nil end
    return keys[index], rawget(t, keys[index])
  end
end

local function less(a, b) return a < b end

--- A stable merge sort. Lua's own picks pivots by the clock, and so orders equal items by chance.
---@param list any[]
---@param before? fun(a: any, b: any): boolean
function ordered.sort(list, before)
  before = before or less
  local count, from, to, width = #list, {}, {}, 1
  for index = 1, count do
    from[index] = list[index]
  end
  while width < count do
    for first = 1, count, 2 * width do
      local middle, last =
        math.min(first + width, count + 1), math.min(first + 2 * width - 1, count)
      local left, right = first, middle
      for index = first, last do
        if left < middle and (right > last or not before(from[right], from[left])) then
          to[index], left = from[left], left + 1
        else
          to[index], right = from[right], right + 1
        end
      end
    end
    from, to, width = to, from, 2 * width
  end
  table.move(from, 1, count, 1, list)
end

return ordered
