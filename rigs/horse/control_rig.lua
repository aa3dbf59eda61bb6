-- Turns a few controls into a pose of the horse.
local body = require "rigs.horse.body"
local curve = require "rigs.kit.curve"
local footprints = require "rigs.kit.footprints"
local rotation = require "rigs.kit.rotation"
local skeleton = require "rigs.kit.skeleton"
local vec = require "rigs.kit.vec"

local ZERO, LEFT = vec(0, 0, 0), vec(1, 0, 0)
local joints = body.joints

local control_rig = {}

---@class rigs.HorseLeg
---@field hoof string the joint, which also names the leg's controls
---@field cannon string
---@field middle string
---@field top string
---@field fore boolean
---@field place rigs.Vec where it stands

---Left before right, and fore before hind.
---@type rigs.HorseLeg[]
control_rig.LEGS = {}

local STANDING = {
  travel = ZERO, -- of the root, which is root motion
  heading = 0,
  shift = ZERO, -- of the whole body
  back = ZERO, -- pitch, yaw and roll
  croup = ZERO, -- this and the rest are against their parents
  neck = ZERO,
  head = ZERO,
  tail = ZERO,
  tail_end = ZERO,
}

for _, pair in ipairs { { "fore", "forearm", "shoulder" }, { "hind", "gaskin", "thigh" } } do
  for _, side in ipairs(skeleton.SIDES) do
    local hoof = pair[1] .. "_hoof" .. side[1]
    local place = joints[hoof].rest - body.sole.ankle
    table.insert(control_rig.LEGS, {
      hoof = hoof,
      cannon = pair[1] .. "_cannon" .. side[1],
      middle = pair[2] .. side[1],
      top = pair[3] .. side[1],
      fore = pair[1] == "fore",
      place = place,
    })
    STANDING[hoof] = place
    STANDING[hoof .. "_turn"] = ZERO -- pitch and yaw
  end
end

---Fills in the controls that are left out with those of standing.
---@param given table
---@return table controls
function control_rig.controls(given) return curve.merge(STANDING, given) end

local function length_of(leg) return (joints[leg.hoof].rest - joints[leg.top].rest):length() end

-- A horse's shoulder is slung in muscle, so it slides after the hoof and takes up the body's rise
-- and fall. That keeps a foreleg straight under load; the knee folds only once the hoof is up.
local function pose_leg(pose, controls, leg)
  local angles = controls[leg.hoof .. "_turn"]
  local fetlock = footprints.ankle(body.sole, controls[leg.hoof], angles.y, angles.x)
  local top, trunk = pose:locate(leg.top)
  local line = trunk:inverse():apply(fetlock - top)
  local slide = vec(0, 0, (line.z + 0.1) * (leg.fore and 0.22 or 0.08))
  local stretch = (line - slide):length() - length_of(leg)
  local give = leg.fore and curve.clamp(stretch, -0.06, 0.12) or curve.clamp(stretch - 0.06, 0, 0.1)
  pose.shift[leg.top] = slide + (line - slide):unit() * give

  local spare_length = give - stretch
  local fold = leg.fore and 115 * math.sqrt(math.max(spare_length, 0) + 0.01) - 11.5
    or -230 * spare_length / (1 + math.abs(spare_length) * 1.2)
  pose.turn[leg.cannon] = rotation.pitch(leg.fore and fold * 1.75 or math.min(fold, 26))
  pose:reach(leg.middle, leg.hoof, fetlock, trunk:apply(LEFT), leg.fore and -1 or 1)
  pose:orient(leg.hoof, rotation.yaw(angles.y) * rotation.pitch(angles.x))
end

---@param controls table
---@return rigs.Pose
function control_rig.pose(controls)
  local pose = skeleton.pose(joints)
  pose.shift.root, pose.turn.root = controls.travel, rotation.yaw(controls.heading)
  pose.shift.back = controls.shift
  for _, name in ipairs { "back", "croup", "head", "tail", "tail_end" } do
    pose.turn[name] = rotation.euler(controls[name])
  end
  pose.turn.neck, pose.turn.crest =
    rotation.euler(controls.neck * 0.7), rotation.euler(controls.neck * 0.3)
  for _, leg in ipairs(control_rig.LEGS) do
    pose_leg(pose, controls, leg)
  end
  return pose
end

return control_rig
