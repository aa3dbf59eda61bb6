-- The values that the tuning panel's sliders span.

---@class gait.Ranges
---@field private ranges_by_id table<string, number> the range that each slider has needed, so that none shrinks
local Ranges = {}
Ranges.__index = Ranges

---@return gait.Ranges
function Ranges.new() return setmetatable({ ranges_by_id = {} }, Ranges) end

local function finite(value) return type(value) == "number" and math.abs(value) < math.huge end

--- A declared range is often only a bound, far wider than any useful value; so a slider reaches to
--- about three times the value that it first had, and further once a value is set beyond that.
---@param id string
---@param parameter table
---@return number low
---@return number high
function Ranges:of(id, parameter)
  local declaration = parameter.declaration
  local size = finite(parameter.value) and math.abs(parameter.value) or 0
  local range = self.ranges_by_id[id]
  if not range or size > range then
    size = math.max(size, finite(declaration.default) and math.abs(declaration.default) or 0)
    local min_range = declaration.type == "integer" and 4 or size == 0 and 1 or 0
    local unit = 10 ^ math.floor(math.log(math.max(3 * size, min_range), 10))
    range = math.max(min_range, math.ceil(3 * size / unit) * unit)
    self.ranges_by_id[id] = range
  end
  local is_signed = finite(parameter.value) and parameter.value < 0
    or not declaration.min and declaration.default == 0
  local low, high = declaration.min or is_signed and -range or 0, declaration.max or range
  if high - low <= 4 * range then return low, high end
  return math.max(low, -range), math.min(high, math.max(low, 0) + range)
end

--- The round value that is nearest to a fraction of the way along a range: a hundred or more steps.
---@param fraction number
---@param low number
---@param high number
---@param is_integer boolean
---@return number
function Ranges.value_at(fraction, low, high, is_integer)
  local step = is_integer and 1 or 10 ^ math.floor(math.log((high - low) / 100, 10))
  local value = tonumber(("%.6g"):format((low + fraction * (high - low) + step / 2) // step * step))
  value = math.max(low, math.min(high, value))
  return is_integer and math.tointeger(value) or value
end

return Ranges
