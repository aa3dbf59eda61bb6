-- The values that the tuning panel's sliders span.

---@class gait.Ranges
---@field private reaches table<string, number> how far each slider has had to reach, so that none shrinks
local Ranges = {}
Ranges.__index = Ranges

---@return gait.Ranges
function Ranges.new() return setmetatable({ reaches = {} }, Ranges) end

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
  local reach = self.reaches[id]
  if not reach or size > reach then
    size = math.max(size, finite(declaration.default) and math.abs(declaration.default) or 0)
    local least = declaration.type == "integer" and 4 or size == 0 and 1 or 0
    local unit = 10 ^ math.floor(math.log(math.max(3 * size, least), 10))
    reach = math.max(least, math.ceil(3 * size / unit) * unit)
    self.reaches[id] = reach
  end
  local is_signed = finite(parameter.value) and parameter.value < 0
    or not declaration.min and declaration.default == 0
  local low, high = declaration.min or is_signed and -reach or 0, declaration.max or reach
  if high - low <= 4 * reach then return low, high end
  return math.max(low, -reach), math.min(high, math.max(low, 0) + reach)
end

--- The round value that is nearest to a share of the way along a range: a hundred or more steps.
---@param share number
---@param low number
---@param high number
---@param is_integer boolean
---@return number
function Ranges.value_at(share, low, high, is_integer)
  local step = is_integer and 1 or 10 ^ math.floor(math.log((high - low) / 100, 10))
  local value = tonumber(("%.6g"):format((low + share * (high - low) + step / 2) // step * step))
  value = math.max(low, math.min(high, value))
  return is_integer and math.tointeger(value) or value
end

return Ranges
