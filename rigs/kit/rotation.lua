-- Unit quaternions. Angles are in degrees: pitch leans forward, yaw turns left, roll leans right.
local vec = require "rigs.kit.vec"

---@class rigs.Rotation
---@field x number
---@field y number
---@field z number
---@field w number
---@operator mul(rigs.Rotation): rigs.Rotation
local Rotation = {}
Rotation.__index = Rotation

local function new(x, y, z, w) return setmetatable({ x = x, y = y, z = z, w = w }, Rotation) end

function Rotation.__mul(a, b)
  return new(
    a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
    a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
    a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
    a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z
  )
end

---@return rigs.Rotation
function Rotation:inverse() return new(-self.x, -self.y, -self.z, self.w) end

---@param v rigs.Vec
---@return rigs.Vec
function Rotation:apply(v)
  local x, y, z, w = self.x, self.y, self.z, self.w
  local a, b, c = 2 * (y * v.z - z * v.y), 2 * (z * v.x - x * v.z), 2 * (x * v.y - y * v.x)
  return vec(v.x + w * a + y * c - z * b, v.y + w * b + z * a - x * c, v.z + w * c + x * b - y * a)
end

local rotation = { none = new(0, 0, 0, 1) }

local function about(x, y, z)
  ---@param degrees number
  ---@return rigs.Rotation
  return function(degrees)
    local half = math.rad(degrees) / 2
    local sin = math.sin(half)
    return new(x * sin, y * sin, z * sin, math.cos(half))
  end
end

rotation.pitch, rotation.yaw, rotation.roll = about(1, 0, 0), about(0, 1, 0), about(0, 0, 1)

---@param angles rigs.Vec pitch, yaw and roll
---@return rigs.Rotation
function rotation.euler(angles)
  return rotation.yaw(angles.y) * rotation.roll(angles.z) * rotation.pitch(angles.x)
end

---The shortest turn from one unit vector to another that is not its opposite.
---@param from rigs.Vec
---@param to rigs.Vec
---@return rigs.Rotation
function rotation.between(from, to)
  local halfway = (from + to):unit()
  local axis = from:cross(halfway)
  return new(axis.x, axis.y, axis.z, from:dot(halfway))
end

return rotation
