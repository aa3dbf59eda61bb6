-- Ways to take one figure.
local native = require "bench.native"

local measure = {}

--- The least time that an action takes in so many tries.
---@param count integer
---@param clock fun(): number
---@param action fun()
---@return number seconds
function measure.best_of(count, clock, action)
  local best = math.huge
  for _ = 1, count do
    local start = clock()
    action()
    best = math.min(best, clock() - start)
  end
  return best
end

--- The thread's time for an action that cannot be repeated.
---@param action fun()
---@return number seconds
function measure.once(action) return measure.best_of(1, native.thread_time, action) end

---@return number
function measure.heap_bytes()
  collectgarbage()
  collectgarbage()
  return native.heap_bytes()
end

return measure
