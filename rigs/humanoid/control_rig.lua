-- Turns a few controls into a pose of the humanoid. Those of a limb end in _l or _r, and measure
-- X and yaw outward, so that the same numbers serve both sides.
local body = require "rigs.humanoid.body"
local curve = require "rigs.kit.curve"
local footprints = require "rigs.kit.footprints"
local rotation = require "rigs.kit.rotation"
local skeleton = require "rigs.kit.skeleton"
local vec = require "rigs.kit.vec"

local ZERO, LEFT = vec(0, 0, 0), vec(1, 0, 0)
local joints = body.joints

local TRUNK = {
  travel = ZERO, -- of the root, which is root motion
  heading = 0,
  hips = vec(0, -0.004, 0), -- from rest
  pelvis = ZERO, -- pitch, yaw and roll
  waist = 0, -- degrees of yaw in the lower spine alone, which a layer on the chest leaves be
  chest = ZERO, -- against the waist
  head = ZERO, -- against the chest
  carried = 0, -- 1 makes the feet go with the pelvis
}

local LIMB = {
  arm = vec(-2, 8, 14), -- degrees forward, out, and at the elbow
  twist = 15, -- of the arm, inward
  wrist = 0, -- degrees forward, as the elbow bends
  grip = 0, -- 1 puts the wrist at `hand`
  hand = vec(0.27, 0.92, 0.06),
  foot = vec(0.125, 0, 0),
  pitch = 0, -- of the foot
  splay = 8, -- its yaw
}

local control_rig = {}

---Fills in the controls that are left out with those of standing. A limb's control with no side sets both.
---@param given table
---@return table controls
function control_rig.controls(given)
  local controls = {}
  for name, standing in pairs(TRUNK) do
    controls[name] = given[name] or standing
  end
  for name, standing in pairs(LIMB) do
    for _, side in ipairs(skeleton.SIDES) do
      controls[name .. side[1]] = given[name .. side[1]] or given[name] or standing
    end
  end
  return controls
end

local function pose_arm(pose, controls, side, sign)
  local arm, grip = controls["arm" .. side], controls["grip" .. side]
  pose.turn["upper_arm" .. side] = rotation.pitch(-arm.x)
    * rotation.roll(arm.y * sign)
    * rotation.yaw(-controls["twist" .. side] * sign)
  pose.turn["forearm" .. side] = rotation.pitch(-arm.z)
  pose.turn["hand" .. side] = rotation.pitch(-controls["wrist" .. side])
  if grip > 0 then
    local _, upper = pose:locate("upper_arm" .. side)
    local wrist =
      curve.mix(pose:locate("hand" .. side), controls["hand" .. side]:on_side(sign), grip)
    pose:reach("forearm" .. side, "hand" .. side, wrist, upper:apply(LEFT), -1)
  end
end

local function ankle_of(controls, side, sign)
  local place, yaw = controls["foot" .. side]:on_side(sign), controls["splay" .. side] * sign
  return footprints.ankle(body.sole, place, yaw, controls["pitch" .. side])
end

local function pose_leg(pose, controls, side, sign)
  local hips, pelvis = pose:locate "hips"
  local somersaults = vec(360 * ((controls.pelvis.x + 180) // 360), 0, 0)
  local carry = rotation.euler((controls.pelvis - somersaults) * controls.carried)
  local pitch, yaw = controls["pitch" .. side], controls["splay" .. side] * sign
  local ankle = ankle_of(controls, side, sign)
  ankle = curve.mix(ankle, hips + pelvis:apply(ankle - joints.hips.rest), controls.carried)
  local facing = carry * rotation.yaw(yaw)
  local hinge = curve.mix(facing:apply(LEFT), pelvis:apply(LEFT), 0.25)
  pose:reach("shin" .. side, "foot" .. side, ankle, hinge, 1)
  pose:orient("foot" .. side, facing * rotation.pitch(pitch))
  local pressed = (1 - curve.ease(controls["foot" .. side].y, 0, 0.12)) * (1 - controls.carried)
  pose.turn["toe" .. side] = rotation.pitch(-math.max(pitch, 0) * pressed)
end

local LEG_REACH = (joints.shin_l.offset:length() + joints.foot_l.offset:length()) * 0.997

---How far the hips could rise before a leg is straight; below 0 the foot is out of reach.
---@param controls table
---@param side string
---@param sign number
---@return number metres
function control_rig.spare_length(controls, side, sign)
  local hip = joints.hips.rest
    + controls.hips
    + rotation.euler(controls.pelvis):apply(joints["thigh" .. side].offset)
  local leg = hip - ankle_of(controls, side, sign)
  return math.sqrt(math.max(LEG_REACH * LEG_REACH - leg.x * leg.x - leg.z * leg.z, 0.3)) - leg.y
end

local function bend_spine(controls)
  local half = rotation.euler(controls.chest * 0.5)
  return rotation.yaw(controls.waist) * half, half
end

---How the chest is turned, against the root.
---@param controls table
---@return rigs.Rotation
function control_rig.shoulders(controls)
  local spine, chest = bend_spine(controls)
  return rotation.euler(controls.pelvis) * spine * chest
end

---@param controls table
---@return rigs.Pose
function control_rig.pose(controls)
  local pose = skeleton.pose(joints)
  pose.shift.root, pose.turn.root = controls.travel, rotation.yaw(controls.heading)
  pose.shift.hips, pose.turn.hips = controls.hips, rotation.euler(controls.pelvis)
  pose.turn.spine, pose.turn.chest = bend_spine(controls)
  pose.turn.head = rotation.euler(controls.head)
  for _, side in ipairs(skeleton.SIDES) do
    pose_arm(pose, controls, side[1], side[2])
    pose_leg(pose, controls, side[1], side[2])
  end
  return pose
end

return control_rig
