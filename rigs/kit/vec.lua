-- Vectors in glTF's model space: +X is the character's left, +Y up and +Z forward.

---@class rigs.Vec
---@field x number
---@field y number
---@field z number
---@operator add(rigs.Vec): rigs.Vec
---@operator sub(rigs.Vec): rigs.Vec
---@operator mul(number): rigs.Vec
local Vec = {}
Vec.__index = Vec

---@param x number
---@param y number
---@param z number
---@return rigs.Vec
local function vec(x, y, z) return setmetatable({ x = x, y = y, z = z }, Vec) end

function Vec.__add(a, b) return vec(a.x + b.x, a.y + b.y, a.z + b.z) end

function Vec.__sub(a, b) return vec(a.x - b.x, a.y - b.y, a.z - b.z) end

function Vec.__mul(a, scale) return vec(a.x * scale, a.y * scale, a.z * scale) end

---@param b rigs.Vec
---@return number
function Vec:dot(b) return self.x * b.x + self.y * b.y + self.z * b.z end

---@param b rigs.Vec
---@return rigs.Vec
function Vec:cross(b)
  return vec(self.y * b.z - self.z * b.y, self.z * b.x - self.x * b.z, self.x * b.y - self.y * b.x)
end

---@return number
function Vec:length() return math.sqrt(self:dot(self)) end

---The zero vector stays zero.
---@return rigs.Vec
function Vec:unit() return self * (1 / math.max(self:length(), 1e-12)) end

---A point of the left half, on the given side.
---@param sign number 1 for left, -1 for right
---@return rigs.Vec
function Vec:on_side(sign) return vec(self.x * sign, self.y, self.z) end

return vec
