-- Values that change with time.

local curve = {}

---@param value number
---@param low number
---@param high number
---@return number
function curve.clamp(value, low, high) return math.max(low, math.min(high, value)) end

---@generic T: number|rigs.Vec
---@param a T
---@param b T
---@param fraction number
---@return T
function curve.mix(a, b, fraction) return a + (b - a) * fraction end

---Eases from 0 at `from` to 1 at `to`.
---@param t number
---@param from number
---@param to number
---@return number
function curve.ease(t, from, to)
  local u = curve.clamp((t - from) / (to - from), 0, 1)
  return u * u * (3 - 2 * u)
end

---A cosine that peaks at whole numbers.
---@param turns number
---@return number
function curve.wave(turns) return math.cos(2 * math.pi * turns) end

-- Flat at the ends and at turning points, and never so steep that the curve overshoots a key.
local function slope(keys, i)
  if i == 1 or i == #keys - 1 then return 0 end
  local before = (keys[i + 1] - keys[i - 1]) / (keys[i] - keys[i - 2])
  local after = (keys[i + 3] - keys[i + 1]) / (keys[i + 2] - keys[i])
  return before * after > 0 and 2 * before * after / (before + after) or 0
end

---A smooth curve through keys, which holds its first and last values.
---@param t number
---@param keys number[] time, value, time, value, ...
---@return number
function curve.through(t, keys)
  local i = 1
  while i < #keys - 3 and t > keys[i + 2] do
    i = i + 2
  end
  local span = keys[i + 2] - keys[i]
  local u = curve.clamp((t - keys[i]) / span, 0, 1)
  local bulge = span * u * (1 - u) * (slope(keys, i) * (1 - u) - slope(keys, i + 2) * u)
  return curve.mix(keys[i + 1], keys[i + 3], curve.ease(u, 0, 1)) + bulge
end

---A copy of the first table with the fields of the others laid over it.
---@param ... table
---@return table
function curve.merge(...)
  local merged = {}
  for _, fields in ipairs { ... } do
    for name, value in pairs(fields) do
      merged[name] = value
    end
  end
  return merged
end

---Mixes two tables of numbers and vectors field by field.
---@param a table
---@param b table
---@param fraction number
---@return table
function curve.mix_fields(a, b, fraction)
  local mixed = {}
  for name, value in pairs(a) do
    mixed[name] = curve.mix(value, b[name], fraction)
  end
  return mixed
end

return curve
