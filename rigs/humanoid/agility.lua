-- The humanoid's clips for dashing, rolling, swimming, flying and riding. Abilities move
-- the character, so all but the roll are made on the spot.
local clip = require("rigs.kit.keyed")(require "rigs.humanoid.control_rig")
local vec = require "rigs.kit.vec"

-- stylua: ignore start
local STAND = {}

local LUNGE = {
  hips = vec(0, -0.2, 0.08), pelvis = vec(32, 0, 0), chest = vec(8, 16, 0), head = vec(-32, -14, 0),
  arm_l = vec(-16, 24, 40), arm_r = vec(62, 14, 96),
  foot_l = vec(0.1, 0.14, 0.3), foot_r = vec(0.1, 0.08, -0.66), pitch_l = 14, pitch_r = 72,
}

local SLIDE = {
  hips = vec(0, -0.77, -0.08), pelvis = vec(-56, -14, 0), chest = vec(16, 10, 0),
  head = vec(32, 0, 0),
  arm_l = vec(44, 34, 56), arm_r = vec(-40, 40, 50),
  foot_l = vec(0.08, 0.02, 0.74), foot_r = vec(0.2, 0.02, 0.36), pitch_l = -40, splay_r = 35,
}

local REEL = {
  hips = vec(0, -0.08, -0.1), pelvis = vec(-16, 0, 0), chest = vec(26, 8, 0), head = vec(16, 0, 0),
  arm_l = vec(78, 30, 30), arm_r = vec(62, 40, 44),
  foot_l = vec(0.14, 0.2, 0.42), foot_r = vec(0.14, 0.04, 0.1), pitch_l = -20, pitch_r = 10,
}

-- Curled into a ball that has turned so far, and come so far.
local function tucked(degrees, metres, height)
  return {
    travel = vec(0, 0, metres), hips = vec(0, height - 0.98, 0), pelvis = vec(degrees, 0, 0),
    chest = vec(58, 0, 0), head = vec(36, 0, 0), arm = vec(48, 20, 96),
    carried = 1, foot = vec(0.12, 0.56, 0.2), pitch = 30,
  }
end
local SPRING = {
  travel = vec(0, 0, 0.5), hips = vec(0, -0.22, 0.05), pelvis = vec(66, 0, 0),
  chest = vec(24, 0, 0),
  arm = vec(135, 16, 30), foot = vec(0.12, 0.05, -0.5), pitch = 60,
}
local UNCURL = {
  travel = vec(0, 0, 2.78), hips = vec(0, -0.48, -0.1), pelvis = vec(378, 0, 0),
  chest = vec(32, 0, 0),
  head = vec(-20, 0, 0), arm = vec(54, 18, 50), foot = vec(0.125, 0, 0.22),
}

-- The water's surface is 1.3 m above the feet.
local function treading(out)
  return {
    hips = vec(0, -0.1 + 0.015 * out, -0.05), pelvis = vec(14, 0, 0), head = vec(-14, 0, 0),
    arm = vec(44, 36 + 18 * out, 46 - 16 * out), twist = 40, pitch = 50,
    foot_l = vec(0.18, 0.14 + 0.12 * out, -0.14), foot_r = vec(0.18, 0.14 - 0.12 * out, -0.14),
  }
end

-- A breaststroke, with the hips at this height and the body at this pitch.
local function stroke(name, height, pitch)
  local flat = {
    hips = vec(0, height - 0.98, -0.15), pelvis = vec(pitch, 0, 0), chest = vec(-8, 0, 0),
    head = vec(-42, 0, 0), carried = 1, foot = vec(0.07, -0.05, -0.06), pitch = 65,
    arm = vec(166, 0, 10), twist = 80,
  }
  return clip(name, 20, {
    { 0, flat },
    { 0.3, flat, { arm = vec(146, 48, 26) } },
    {
      0.55, flat,
      {
        arm = vec(64, 42, 104), twist = 30, chest = vec(-20, 0, 0), head = vec(-34, 0, 0),
        foot = vec(0.14, 0.26, -0.26),
      },
    },
    {
      0.75, flat,
      { arm = vec(96, 6, 100), twist = 25, foot = vec(0.3, 0.36, -0.24), pitch = 20, splay = 30 },
    },
    { 0.95, flat, { foot = vec(0.3, 0.02, -0.05), splay = 25 } },
    { 1.2, flat },
  })
end

local GLIDE = {
  hips = vec(0, 0, -0.1), pelvis = vec(68, 0, 0), chest = vec(-14, 0, 0), head = vec(-40, 0, 0),
  arm = vec(-8, 84, 14), twist = 0, carried = 1, foot = vec(0.26, 0.04, -0.2), pitch = 55,
}
local HOVER = {
  pelvis = vec(4, 0, 0), arm = vec(-6, 24, 30),
  foot_l = vec(0.09, 0.22, -0.06), foot_r = vec(0.08, -0.03, -0.08), pitch = 50,
}
local STREAK = {
  arm_l = vec(-8, 14, 20), arm_r = vec(168, 8, 6),
  foot_l = vec(0.08, 0.16, -0.16), foot_r = vec(0.07, -0.04, -0.08),
}

-- The saddle is 0.85 m above the feet. The rider gets on and off on the horse's left.
local SEATED = {
  hips = vec(0, -0.02, -0.02), pelvis = vec(4, 0, 0), chest = vec(4, 0, 0), head = vec(-6, 0, 0),
  arm = vec(24, 8, 62), twist = 28, foot = vec(0.4, 0.22, 0.08), pitch = -8, splay = 42,
}
local RISING = {
  hips = vec(0, 0.06, -0.03), pelvis = vec(32, 0, 0), head = vec(-30, 0, 0), arm = vec(56, 8, 56),
}
local URGING = {
  hips = vec(0, 0.02, -0.05), pelvis = vec(38, 0, 0), head = vec(-36, 0, 0), arm = vec(70, 8, 42),
}
local STIRRUP = {
  hips = vec(0, -0.06, 0), pelvis = vec(12, -35, 0), chest = vec(8, -15, 0), arm = vec(105, 12, 40),
  foot_l = vec(0, 0.48, 0.22), splay_l = -20, splay_r = 35,
}
local LEG_OVER = {
  hips = vec(0.05, 0.06, -0.05), pelvis = vec(52, -20, -22), chest = vec(4, 10, 14),
  head = vec(-34, 0, 0),
  arm = vec(66, 12, 36), foot_l = vec(0.2, 0.16, 0.05), foot_r = vec(0.36, 0.92, -0.66),
  pitch_r = 70, splay_r = 45,
}

return {
  clip("dash", 20, { { 0, LUNGE }, { 0.3, LUNGE, { foot_r = vec(0.1, 0.2, -0.62) } } }),
  clip("slide", 6, { { 0, SLIDE }, { 0.4, SLIDE, { arm_l = vec(52, 42, 48) } }, { 0.8, SLIDE } }),
  clip("knock_back", 16, {
    { 0, REEL, { chest = vec(-16, 0, 0) } }, { 0.18, REEL },
    { 0.6, REEL, { arm = vec(30, 60, 40), foot_l = vec(0.14, 0.04, 0.2), pelvis = vec(0, 0, 0) } },
  }),
  clip("roll", 50, {
    { 0, { hips = vec(0, -0.14, 0), pelvis = vec(24, 0, 0), arm = vec(50, 12, 50) } },
    { 0.12, SPRING },
    { 0.24, tucked(135, 1.1, 0.66), { foot = vec(0.12, 0.3, 0) } },
    { 0.36, tucked(225, 1.7, 0.46) },
    { 0.48, tucked(305, 2.28, 0.22) },
    { 0.62, UNCURL },
    { 0.85, { travel = vec(0, 0, 3), pelvis = vec(360, 0, 0) } },
  }),
  clip("tread_water", 10, { { 0, treading(1) }, { 0.7, treading(-1) }, { 1.4, treading(1) } }),
  stroke("swim", 1.1, 72),
  stroke("dive", 0.9, 88),
  clip("glide", 6, {
    { 0, GLIDE, { pelvis = vec(68, 3, 0) } },
    { 1, GLIDE, { pelvis = vec(70, -3, 0), arm = vec(-14, 88, 10) } },
    { 2, GLIDE, { pelvis = vec(68, 3, 0) } },
  }),
  clip("hover", 5, {
    { 0, HOVER }, { 1, HOVER, { hips = vec(0, 0.04, 0), arm = vec(-4, 30, 26) } }, { 2, HOVER },
  }),
  clip("fly", 5, {
    { 0, GLIDE, STREAK }, { 1, GLIDE, STREAK, { pelvis = vec(72, 0, 0) } }, { 2, GLIDE, STREAK },
  }),
  clip("mount", 24, { { 0, STAND }, { 0.25, STIRRUP }, { 0.62, LEG_OVER }, { 1, SEATED } }),
  clip("ride", 6, {
    { 0, SEATED }, { 0.7, SEATED, { chest = vec(7, 0, 0), arm = vec(29, 8, 58) } }, { 1.4, SEATED },
  }),
  clip("ride_fast", 12, {
    { 0, SEATED, RISING }, { 0.27, SEATED, URGING }, { 0.54, SEATED, RISING },
  }),
}
-- stylua: ignore end
