-- Joints and poses. No joint is turned at rest, and limbs rest in planes of constant X.
local curve = require "rigs.kit.curve"
local rotation = require "rigs.kit.rotation"
local vec = require "rigs.kit.vec"

local ZERO, LEFT = vec(0, 0, 0), vec(1, 0, 0)

---@class rigs.Joint
---@field name string
---@field index integer from 0
---@field parent rigs.Joint?
---@field rest rigs.Vec in model space
---@field offset rigs.Vec from the parent

---@alias rigs.Skeleton table<string|integer, rigs.Joint> in order, and by name

local skeleton = {}

---What ends the name of a joint on each side, and the sign of X there.
skeleton.SIDES = { { "_l", 1 }, { "_r", -1 } }

---A joint off the centre line is made on both sides.
---@param rows { [1]: string, [2]: string, [3]: rigs.Vec }[] name, parent and place
---@return rigs.Skeleton
function skeleton.new(rows)
  local joints = {}
  local function add(name, parent, rest)
    local offset = parent and rest - parent.rest or rest
    joints[name] = { name = name, index = #joints, parent = parent, rest = rest, offset = offset }
    joints[#joints + 1] = joints[name]
  end
  add("root", nil, ZERO)
  for _, row in ipairs(rows) do
    local name, parent, rest = table.unpack(row)
    if rest.x == 0 then
      add(name, joints[parent], rest)
    else
      for _, side in ipairs(skeleton.SIDES) do
        add(name .. side[1], joints[parent .. side[1]] or joints[parent], rest:on_side(side[2]))
      end
    end
  end
  return joints
end

---@class rigs.Pose
---@field joints rigs.Skeleton
---@field turn table<string, rigs.Rotation> against the parent
---@field shift table<string, rigs.Vec> from the rest offset
local Pose = {}
Pose.__index = Pose

---@param joints rigs.Skeleton
---@return rigs.Pose
function skeleton.pose(joints)
  local pose = { joints = joints, turn = {}, shift = {} }
  return setmetatable(pose, Pose)
end

---Where a joint is and how it is turned, against the root.
---@param name string
---@return rigs.Vec, rigs.Rotation
function Pose:locate(name)
  local joint = self.joints[name]
  if not joint.parent then return ZERO, rotation.none end
  local position, turn = self:locate(joint.parent.name)
  local shift, own = self.shift[name], self.turn[name]
  return position + turn:apply(shift and joint.offset + shift or joint.offset),
    own and turn * own or turn
end

---Gives a joint a turn against the root, whatever its parents do.
---@param name string
---@param turn rigs.Rotation
function Pose:orient(name, turn)
  local _, parent = self:locate(self.joints[name].parent.name)
  self.turn[name] = parent:inverse() * turn
end

local function pitch_of(v) return math.deg(math.atan(v.z, v.y)) end

local function corner(a, b, opposite)
  return math.deg(
    math.acos(curve.clamp((a * a + b * b - opposite * opposite) / (2 * a * b), -1, 1))
  )
end

---Bends the joint `middle` and swings its parent so that `tip`, a joint below it, comes to a target.
---@param middle string
---@param tip string
---@param target rigs.Vec
---@param hinge rigs.Vec roughly where the limb's +X should point
---@param bend number 1 for a knee, which points forward; -1 for an elbow
function Pose:reach(middle, tip, target, hinge, bend)
  local upper, top = self.joints[middle].offset, self.joints[middle].parent.name
  local joint, turn = self:locate(middle)
  local lower = turn:inverse():apply(self:locate(tip) - joint)
  local line = target - self:locate(top)
  local a, b, direction = upper:length(), lower:length(), line:unit()
  local distance = math.min(line:length(), (a + b) * 0.998)
  local plane = rotation.between(LEFT, (hinge - direction * hinge:dot(direction)):unit())
  local swing = pitch_of(plane:inverse():apply(direction)) - bend * corner(a, distance, b)
  self:orient(top, plane * rotation.pitch(swing - pitch_of(upper)))
  self.turn[middle] =
    rotation.pitch(bend * (180 - corner(a, b, distance)) + pitch_of(upper) - pitch_of(lower))
end

return skeleton
