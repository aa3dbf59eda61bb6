-- The humanoid's attacks, and its flinch. The attacks suit a fist, or a weapon in the right hand.
local clip = require "rigs.humanoid.travelling"
local vec = require "rigs.kit.vec"

local WIDTH = 0.125 -- of a standing foot from the centre line

---How far forward the hips and each foot have got, how low the hips are, and how high each foot is.
local function at(hips, drop, left, right, left_lift, right_lift)
  return {
    hips = vec(0, -drop, hips),
    foot_l = vec(WIDTH, left_lift or 0, left),
    foot_r = vec(WIDTH, right_lift or 0, right),
  }
end

---Degrees to the left of the hips, and of the chest against them. The head keeps facing the target.
local function twisted(hips, chest, stoop)
  return {
    pelvis = vec(stoop * 0.5, hips, 0),
    chest = vec(stoop * 0.5, chest, 0),
    head = vec(-stoop * 0.6, -(hips + chest) * 0.8, 0),
  }
end

-- stylua: ignore start
local STAND = {}

local DRAWN_BACK = { arm_r = vec(52, 92, 84), twist_r = 60, arm_l = vec(58, 6, 70), twist_l = 45 }
local SWUNG = { arm_r = vec(88, 16, 16), twist_r = 80, arm_l = vec(-8, 22, 96) }
local SWUNG_THROUGH = { arm_r = vec(72, -18, 48), twist_r = 80, arm_l = vec(-28, 26, 84) }

local WRAPPED = { arm_r = vec(78, -26, 96), twist_r = 85, arm_l = vec(-16, 24, 80) }
local LASHED = { arm_r = vec(92, 22, 12), twist_r = 85, arm_l = vec(16, 24, 96) }
local LASHED_THROUGH = { arm_r = vec(78, 76, 12), twist_r = 70, arm_l = vec(36, 14, 100) }

local GATHERED = { arm = vec(44, 10, 104), twist = 35 }
local RAISED = { arm = vec(158, 4, 74), twist = 30 }
local SMASHED = { arm = vec(102, -10, 14), twist = 30 }
local SMASHED_THROUGH = { arm = vec(62, -8, 12), twist = 30 }

local RECOVERING = { arm = vec(20, 14, 60) }

local JOLTED = {
  chest = vec(-20, 12, 4), head = vec(14, 8, 0), arm_l = vec(24, 20, 62), arm_r = vec(14, 24, 52),
}

return {
  clip("attack_1", 40, {
    { 0, STAND },
    { 0.13, at(0.07, 0.04, 0.2, 0, 0.09), twisted(-18, -34, 0), DRAWN_BACK },
    { 0.24, at(0.26, 0.11, 0.5, 0), twisted(8, 16, 14), SWUNG, { pitch_r = 22 } },
    { 0.34, at(0.36, 0.12, 0.5, 0), twisted(22, 36, 20), SWUNG_THROUGH, { pitch_r = 44 } },
    { 0.49, at(0.46, 0.05, 0.5, 0.28, 0, 0.07), twisted(10, 14, 8), RECOVERING, { pitch_r = 20 } },
    { 0.65, at(0.5, 0.004, 0.5, 0.5) },
  }),
  clip("attack_2", 40, {
    { 0, STAND },
    { 0.13, at(0.07, 0.06, 0, 0.2, 0, 0.09), twisted(22, 38, 12), WRAPPED },
    { 0.24, at(0.26, 0.11, 0, 0.5), twisted(8, 8, 12), LASHED, { pitch_l = 22 } },
    { 0.34, at(0.36, 0.1, 0, 0.5), twisted(-8, -32, 6), LASHED_THROUGH, { pitch_l = 44 } },
    { 0.49, at(0.46, 0.05, 0.28, 0.5, 0.07), twisted(-4, -12, 4), RECOVERING, { pitch_l = 20 } },
    { 0.65, at(0.5, 0.004, 0.5, 0.5) },
  }),
  clip("attack_3", 40, {
    { 0, STAND },
    { 0.1, at(0.04, 0.08, 0, 0.1, 0, 0.06), twisted(4, 0, 16), GATHERED },
    { 0.2, at(0.2, 0.06, 0, 0.36), twisted(0, -4, 0), { arm = vec(112, 8, 100), pitch_l = 36 } },
    { 0.32, at(0.44, 0.02, 0.62, 0.36, 0.2), twisted(-6, -6, -20), RAISED, { pitch_r = 26 } },
    { 0.44, at(0.72, 0.18, 1, 0.36), twisted(-8, 8, 30), SMASHED, { pitch_r = 34 } },
    { 0.54, at(0.8, 0.27, 1, 0.36), twisted(-8, 8, 54), SMASHED_THROUGH, { pitch_r = 48 } },
    { 0.76, at(0.94, 0.09, 1, 0.72, 0, 0.08), twisted(-2, 2, 20), RECOVERING, { pitch_r = 22 } },
    { 0.95, at(1, 0.004, 1, 1) },
  }),
  -- It is added to whatever else plays, so it starts and ends as the idle does.
  clip("flinch", 40, {
    { 0, STAND }, { 0.07, JOLTED }, { 0.2, { chest = vec(7, -3, 0), head = vec(6, 0, 0), arm = vec(8, 14, 36) } },
    { 0.4, STAND },
  }),
}
-- stylua: ignore end
