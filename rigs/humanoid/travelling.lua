-- Key-framed clips with root motion. Their hips, feet and gripping hands are given against the ground
-- and not against the root, so that what is planted stays so as the root travels.
local control_rig = require "rigs.humanoid.control_rig"
local curve = require "rigs.kit.curve"
local keyed = require "rigs.kit.keyed"
local vec = require "rigs.kit.vec"

local AGAINST_GROUND = { "hips", "foot_l", "foot_r", "hand_l", "hand_r" }

---The root stays under the hips, and starts at the origin wherever they start.
---@param name string
---@param rate number keys a second
---@param frames rigs.Frame[]
---@return rigs.Clip
return function(name, rate, frames)
  local start = control_rig.controls(curve.merge(table.unpack(frames[1], 2))).hips.z
  local function pose(controls)
    local travel = vec(0, 0, controls.hips.z)
    for _, control in ipairs(AGAINST_GROUND) do
      controls[control] = controls[control] - travel
    end
    controls.travel = travel - vec(0, 0, start)
    return control_rig.pose(controls)
  end
  return keyed { controls = control_rig.controls, pose = pose }(name, rate, frames)
end
