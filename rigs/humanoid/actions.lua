-- The humanoid's key-framed clips. A frame is a time and the tables of controls that make its pose.
local clip = require("rigs.kit.keyed")(require "rigs.humanoid.control_rig")
local rotation = require "rigs.kit.rotation"
local travelling = require "rigs.humanoid.travelling"
local vec = require "rigs.kit.vec"

-- stylua: ignore start
local STAND = {}
local BREATH = { chest = vec(-2.5, 0, 0), head = vec(2, 0, 0), arm = vec(-4, 10, 17) }

local function weight_on(sign)
  return {
    hips = vec(0.045 * sign, -0.012, 0), pelvis = vec(0, 3 * sign, 4 * sign),
    chest = vec(0, -2 * sign, -7 * sign), head = vec(0, 0, 3 * sign),
  }
end

local function looking(yaw)
  return {
    pelvis = vec(0, yaw * 0.1, 0), chest = vec(0, yaw * 0.3, 0), head = vec(-4, yaw * 0.6, 0),
  }
end

local STRETCH = {
  chest = vec(-14, 0, 0), head = vec(-14, 0, 0), hips = vec(0, -0.012, 0.03),
  arm = vec(168, 14, 20),
}
local AKIMBO = { arm = vec(-22, 42, 95), twist = 85, grip = 1, hand = vec(0.215, 1.07, 0.02) }

-- Low enough for the head to be under the crouched capsule's 1 m.
local CROUCH = {
  hips = vec(0, -0.55, -0.18), pelvis = vec(40, -8, 0), chest = vec(30, 8, 0),
  head = vec(-40, 0, 0),
  arm = vec(58, 22, 90), foot_l = vec(0.15, 0, 0.02), foot_r = vec(0.15, 0, -0.06),
  splay = 12,
}

local TAKE_OFF = {
  hips = vec(0, 0, 0), pelvis = vec(4, 0, 0), arm_l = vec(-20, 16, 40), arm_r = vec(30, 14, 70),
  foot_l = vec(0.1, 0.1, 0.1), foot_r = vec(0.1, -0.04, -0.1), pitch = 40,
}
local LEAP = {
  hips = vec(0, 0, 0), pelvis = vec(2, -8, 0), chest = vec(4, 18, 0), head = vec(-4, -9, 0),
  arm_l = vec(-42, 28, 50), arm_r = vec(68, 20, 78),
  foot_l = vec(0.1, 0.4, 0.2), foot_r = vec(0.1, 0.1, -0.3), pitch_l = 22, pitch_r = 66,
}
local FALL = {
  pelvis = vec(3, 0, 0), chest = vec(6, 4, 0), head = vec(8, 0, 0), twist = -10,
  arm_l = vec(4, 58, 42), arm_r = vec(26, 52, 52),
  foot_l = vec(0.13, 0.14, 0.14), foot_r = vec(0.13, 0.02, -0.14), pitch_l = 14, pitch_r = 38,
}
local FLAIL = {
  chest = vec(6, -4, 0), arm_l = vec(24, 66, 54), arm_r = vec(2, 68, 40),
  foot_l = vec(0.14, 0.03, 0.02), foot_r = vec(0.14, 0.12, 0), pitch = 26,
}
local TOUCH_DOWN = { hips = vec(0, -0.05, 0), chest = vec(6, 0, 0), arm = vec(14, 42, 42) }
local ABSORB = {
  hips = vec(0, -0.24, -0.09), pelvis = vec(20, 0, 0), chest = vec(14, 0, 0), head = vec(-18, 0, 0),
  arm = vec(36, 22, 52),
}

local STRUCK = {
  hips = vec(0, -0.05, -0.04), chest = vec(-18, 10, 0), head = vec(-20, 0, 0),
  arm = vec(18, 32, 48),
}
local ON_TOES = { pitch = 62, splay = 4 }
local KNEEL = {
  hips = vec(0, -0.45, 0.34), pelvis = vec(4, 0, 0), chest = vec(20, 0, 0), head = vec(24, 0, 0),
  arm = vec(14, 12, 20), foot = vec(0.125, 0, -0.17),
}
local ALL_FOURS = {
  hips = vec(0, -0.49, 0.34), pelvis = vec(72, 0, 0), chest = vec(6, 0, 0), head = vec(-20, 0, 0),
  arm = vec(70, 22, 30), grip = 1, hand = vec(0.3, 0.14, 0.82), foot = vec(0.125, 0, -0.3),
  pitch = 75,
}
local PRONE = {
  hips = vec(0, -0.85, 0.42), pelvis = vec(88, 0, 0), chest = vec(2, 0, 0), head = vec(0, 70, 0),
  arm_l = vec(176, 62, 66), twist_l = 88, arm_r = vec(10, 18, 8), twist_r = 80,
  foot_l = vec(0.24, 0.02, -0.62), foot_r = vec(0.12, 0.02, -0.65), pitch = 115,
  hand_l = vec(0.4, 0.1, 0.95), hand_r = vec(0.3, 0.1, 0.5),
}
local SQUAT = {
  hips = vec(0, -0.46, -0.04), pelvis = vec(36, 0, 0), chest = vec(22, 0, 0), head = vec(-26, 0, 0),
  arm = vec(52, 16, 34), pitch = 20,
}

local FACE_DOWN = {
  head = vec(-10, 30, 0), arm = vec(-30, 50, 130), twist = 15, grip = 1, hand = vec(0.34, 0.1, 0.78),
  foot = vec(0.14, 0.02, -0.52),
}
local PUSHED_UP = {
  hips = vec(0, -0.76, 0.39), pelvis = vec(74, 0, 0), chest = vec(-16, 0, 0), head = vec(-14, 0, 0),
  arm = vec(40, 30, 60), hand = vec(0.32, 0.12, 0.78), foot = vec(0.14, 0.02, -0.5),
}
local HALF_KNEEL = {
  hips = vec(0, -0.46, -0.02), pelvis = vec(40, -6, 0), chest = vec(20, 8, 0), head = vec(-30, 0, 0),
  arm_l = vec(52, 16, 60), arm_r = vec(56, 18, 14), foot_l = vec(0.125, 0, 0),
  foot_r = vec(0.125, 0, -0.42), pitch_r = 66,
}
local STEPPING_UP = {
  hips = vec(0, -0.46, 0.08), pelvis = vec(56, -3, 0), chest = vec(13, 4, 0), grip = 0.5,
  hand = vec(0.3, 0.4, 0.55), foot_l = vec(0.125, 0.1, -0.18), pitch_l = 35, pitch_r = 70,
}
local RISING = {
  hips = vec(0, -0.17, -0.06), pelvis = vec(22, 0, 0), chest = vec(12, 0, 0), head = vec(-18, 0, 0),
  arm = vec(18, 14, 36),
}

local FACE_UP = {
  hips = vec(0, -0.85, -0.42), pelvis = vec(-80, 0, 0), chest = vec(4, 0, 0), head = vec(-6, 0, 0),
  arm = vec(-20, 26, 20), foot = vec(0.16, 0, 0.4), pitch = -62, splay = 16,
}
local SAT_UP = {
  hips = vec(0, -0.85, -0.42), pelvis = vec(-34, 0, 0), chest = vec(30, 0, 0), head = vec(10, 0, 0),
  arm = vec(-44, 22, 24), grip = 1, hand = vec(0.3, 0.13, -0.66),
  foot_l = vec(0.14, 0, 0.12), foot_r = vec(0.14, 0, 0.24), pitch = -16,
}
local HEAVED = {
  hips = vec(-0.04, -0.76, -0.34), pelvis = vec(-4, -14, 0), chest = vec(40, -10, 0), head = vec(-14, 14, 0),
  arm_l = vec(80, 10, 24), arm_r = vec(-10, 30, 14), grip_r = 1, hand_r = vec(0.36, 0.13, -0.46),
}

local PRESS = {
  hips = vec(0, -0.03, 0.04), pelvis = vec(5, 8, 0), chest = vec(6, 14, 0), head = vec(0, -18, 0),
  arm_l = vec(-16, 12, 30), arm_r = vec(66, 14, 34),
}

local AIM = {
  chest = vec(3, 14, 0), head = vec(2, -14, -4), arm = vec(60, 24, 50), twist = 45,
  grip = 1, hand_l = vec(0.04, 1.36, 0.4), hand_r = vec(0.04, 1.4, 0.48),
}
local WIND_UP = {
  chest = vec(-4, -30, 0), head = vec(2, 26, 0), arm_l = vec(48, 14, 76), arm_r = vec(-18, 34, 122),
}
local STRIKE = {
  chest = vec(9, 34, 0), head = vec(-6, -30, 0), arm_l = vec(-12, 16, 108), arm_r = vec(96, 26, 8),
}
local AIMING = { { 0, AIM }, { 1, AIM, { chest = vec(1.5, 14, 0) } }, { 2, AIM } }
local USING = {
  { 0, WIND_UP, { chest = vec(0, -10, 0) } }, { 0.09, WIND_UP }, { 0.19, STRIKE }, { 0.27, STRIKE },
  { 0.5, { arm = vec(20, 12, 70) } },
}

local LEAN = {
  hips = vec(0, -0.14, -0.37), pelvis = vec(25, 0, 0), chest = vec(21, 0, 0), head = vec(-36, 0, 0),
  arm = vec(50, 24, 70), grip = 1, hand = vec(0.24, 0.98, 0.28),
  foot_l = vec(0.14, 0, -0.3), foot_r = vec(0.14, 0, -0.82), pitch_r = 38,
}
local STRAIN = { hips = vec(0, -0.16, -0.34), chest = vec(25, 0, 0), head = vec(-28, 0, 0) }
local GRASP = { grip = 1, hand = vec(0.25, 0.5, 0.52) }
local HOLD = {
  chest = vec(-3, 0, 0), head = vec(4, 0, 0), arm = vec(36, 16, 50), grip = 1,
  hand = vec(0.24, 1.1, 0.42),
}
local HEAVE = { chest = vec(12, 0, 0), head = vec(-12, 0, 0), hand = vec(0.2, 1.5, 0.56) }

-- A layer shows these from the chest up, so the chest makes the whole of the spine's turn, and
-- undoes the stoop of the body beneath it.
local function upper_body(name, rate, frames, stoop)
  local made = clip(name, rate, frames)
  local whole = made.pose
  function made.pose(t)
    local pose = whole(t)
    pose.turn.chest = rotation.pitch(-stoop) * pose.turn.spine * pose.turn.chest
    pose.turn.spine = rotation.pitch(stoop)
    return pose
  end
  return made
end

return {
  clip("idle", 4, {
    { 0, STAND },
    { 1.5, BREATH, { hips = vec(0.016, -0.006, 0.004), pelvis = vec(0, 1.5, 1.5), chest = vec(-3, -2, -2.5) } },
    { 2.6, { hips = vec(-0.006, -0.005, 0), chest = vec(0.5, 1.5, 1), head = vec(0, -1, -1) } }, { 3.5, STAND },
  }),
  clip("idle_look", 8, {
    { 0, STAND }, { 0.7, weight_on(1), looking(75) }, { 1.4, weight_on(1), looking(68) },
    { 2.3, weight_on(-1), looking(-75) }, { 3, weight_on(-1), looking(-66) }, { 3.8, STAND },
  }),
  clip("idle_stretch", 15, {
    { 0, STAND }, { 0.5, { arm = vec(50, 22, 120) } }, { 1.1, STRETCH },
    { 1.7, STRETCH, { chest = vec(-10, 0, 16), hips = vec(0.04, -0.02, 0.02) } },
    { 2.4, STRETCH, { chest = vec(-10, 0, -16), hips = vec(-0.04, -0.02, 0.02) } },
    { 3, { arm = vec(40, 62, 50) } }, { 3.7, STAND },
  }),
  clip("idle_wait", 12, {
    { 0, STAND }, { 0.7, weight_on(1), AKIMBO },
    { 1.1, weight_on(1), AKIMBO, { pitch_r = -20 } }, { 1.3, weight_on(1), AKIMBO },
    { 1.6, weight_on(1), AKIMBO, { pitch_r = -20 } }, { 1.8, weight_on(1), AKIMBO },
    { 2.6, weight_on(1), AKIMBO, { head = vec(6, -30, 0) } }, { 3.4, STAND },
  }),
  clip("crouch_idle", 4, {
    { 0, CROUCH }, { 1.3, CROUCH, { chest = vec(28, 8, 0) } }, { 3, CROUCH },
  }),
  clip("jump", 24, {
    { 0, TAKE_OFF }, { 0.24, LEAP }, { 0.4, LEAP, { foot_r = vec(0.1, 0.22, -0.24) } },
    { 0.75, FALL },
  }),
  clip("fall", 12, { { 0, FALL }, { 0.5, FALL, FLAIL }, { 1, FALL } }),
  clip("land", 40, { { 0, TOUCH_DOWN }, { 0.12, ABSORB }, { 0.5, STAND } }),
  clip("die", 24, {
    { 0, STAND }, { 0.18, STRUCK }, { 0.6, ON_TOES, KNEEL },
    { 0.75, ON_TOES, KNEEL, { pelvis = vec(14, 0, 0) } },
    {
      0.98, ALL_FOURS,
      { hips = vec(0, -0.6, 0.44), pelvis = vec(62, 0, 0), foot = vec(0.14, 0, -0.42) },
    },
    { 1.15, PRONE }, { 1.25, PRONE, { chest = vec(-6, 0, 0) } }, { 1.4, PRONE },
  }),
  clip("revive", 24, {
    { 0, PRONE }, { 0.45, ALL_FOURS }, { 0.9, SQUAT }, { 1.4, STAND },
  }),
  travelling("get_up_front", 24, {
    { 0, PRONE, FACE_DOWN }, { 0.28, PRONE, FACE_DOWN, PUSHED_UP },
    { 0.58, ALL_FOURS, { hips = vec(0, -0.5, 0.18), hand = vec(0.32, 0.12, 0.7), foot = vec(0.125, 0, -0.42) } },
    { 0.76, HALF_KNEEL, STEPPING_UP }, { 0.92, HALF_KNEEL },
    { 1.22, RISING, { foot_r = vec(0.125, 0.1, -0.14), pitch_r = 30 } },
    { 1.5, STAND },
  }),
  travelling("get_up_back", 24, {
    { 0, FACE_UP }, { 0.4, SAT_UP, { arm_l = vec(10, 20, 40), grip_l = 0 } }, { 0.74, HEAVED },
    { 1.02, SQUAT, { hips = vec(0, -0.52, -0.17), arm = vec(74, 14, 24), pitch = 0 } },
    { 1.28, RISING }, { 1.6, STAND },
  }),
  clip("interact", 20, {
    { 0, STAND }, { 0.3, PRESS, { arm_r = vec(48, 14, 78) } }, { 0.45, PRESS }, { 0.6, PRESS },
    { 1, STAND },
  }),
  clip("push", 6, { { 0, LEAN }, { 0.6, LEAN, STRAIN }, { 1.4, LEAN } }),
  clip("pick_up", 30, { { 0, STAND }, { 0.2, SQUAT, GRASP }, { 0.5, HOLD } }),
  upper_body("carry", 3, { { 0, HOLD }, { 1, HOLD, { chest = vec(-4.5, 0, 0) } }, { 2, HOLD } }, 0),
  upper_body("throw", 30, {
    { 0, HOLD }, { 0.12, HOLD, HEAVE }, { 0.2, HOLD, HEAVE }, { 0.45, { arm = vec(20, 12, 40) } },
  }, 0),
  upper_body("aim", 3, AIMING, 0),
  upper_body("use", 40, USING, 0),
  upper_body("crouch_aim", 3, AIMING, 50),
  upper_body("crouch_use", 40, USING, 50),
}
-- stylua: ignore end
