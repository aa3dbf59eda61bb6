-- The horse's skeleton and skin: a saddled bay, 1.55 m at the withers and 2.4 m from nose to tail.
local bead = require("rigs.kit.mesh").bead
local skeleton = require "rigs.kit.skeleton"
local vec = require "rigs.kit.vec"

local DOWN, FORWARD = vec(0, -1, 0), vec(0, 0, 1)

local joints = skeleton.new {
  { "back", "root", vec(0, 1.25, 0) },
  { "saddle", "back", vec(0, 1.55, 0.02) },
  { "croup", "back", vec(0, 1.3, -0.3) },
  { "tail", "croup", vec(0, 1.43, -0.8) },
  { "tail_end", "tail", vec(0, 1.15, -0.97) },
  { "neck", "back", vec(0, 1.33, 0.55) },
  { "crest", "neck", vec(0, 1.62, 0.8) },
  { "head", "crest", vec(0, 1.86, 1.0) },
  { "shoulder", "back", vec(0.16, 1.3, 0.54) },
  { "forearm", "shoulder", vec(0.16, 0.93, 0.42) },
  { "fore_cannon", "forearm", vec(0.16, 0.5, 0.46) },
  { "fore_hoof", "fore_cannon", vec(0.16, 0.16, 0.45) },
  { "thigh", "croup", vec(0.16, 1.28, -0.56) },
  { "gaskin", "thigh", vec(0.16, 0.92, -0.44) },
  { "hind_cannon", "gaskin", vec(0.16, 0.56, -0.7) },
  { "hind_hoof", "hind_cannon", vec(0.16, 0.16, -0.67) },
}

local colors = {
  { "coat", 0xa5592b },
  { "points", 0x2e221e },
  { "white", 0xf3ecdf },
  { "blanket", 0x1f9a94 },
  { "leather", 0x58341f },
}

local barrel = {
  sides = 12,
  square = 0.1,
  axis = FORWARD,
  { 0, 1.27, -0.85, 0.09, 0.12, "croup", color = "coat" },
  { 0, 1.25, -0.76, 0.21, 0.22, "croup" },
  { 0, 1.25, -0.55, 0.265, 0.275, "croup" },
  { 0, 1.22, -0.3, 0.255, 0.27, "croup", "back" },
  { 0, 1.17, -0.05, 0.28, 0.3, "back" },
  { 0, 1.17, 0.22, 0.275, 0.315, "back" },
  { 0, 1.21, 0.45, 0.24, 0.34, "back" },
  { 0, 1.2, 0.66, 0.2, 0.26, "back" },
  { 0, 1.19, 0.77, 0.1, 0.14, "back" },
}

local neck = {
  sides = 10,
  { 0, 1.24, 0.48, 0.18, 0.28, "back", color = "coat" },
  { 0, 1.42, 0.64, 0.15, 0.25, "neck", "back", 0.2 },
  { 0, 1.61, 0.79, 0.11, 0.185, "neck", "crest" },
  { 0, 1.77, 0.92, 0.088, 0.14, "crest" },
  { 0, 1.87, 1.03, 0.075, 0.105, "crest", "head" },
}

local head = {
  sides = 10,
  square = 0.2,
  { 0, 1.93, 1.0, 0.05, 0.055, "head", color = "coat" },
  { 0, 1.87, 1.05, 0.092, 0.115, "head" },
  { 0, 1.77, 1.12, 0.102, 0.142, "head" },
  { 0, 1.68, 1.23, 0.072, 0.095, "head", color = "leather" },
  { 0, 1.655, 1.255, 0.07, 0.09, "head", color = "coat" },
  { 0, 1.61, 1.3, 0.064, 0.078, "head", color = "points" },
  { 0, 1.56, 1.35, 0.066, 0.078, "head" },
  { 0, 1.53, 1.38, 0.04, 0.048, "head" },
}

local blaze = {
  sides = 4,
  { 0, 1.915, 1.16, 0.012, 0.008, "head", color = "white" },
  { 0, 1.86, 1.228, 0.04, 0.014, "head" },
  { 0, 1.745, 1.297, 0.022, 0.012, "head" },
  { 0, 1.662, 1.358, 0.022, 0.008, "head" },
}

local ear = {
  sides = 4,
  { 0.055, 1.92, 1.03, 0.026, 0.028, "head", color = "coat" },
  { 0.068, 2.0, 1.04, 0.03, 0.03, "head", color = "points" },
  { 0.072, 2.075, 1.06, 0.004, 0.004, "head" },
}

local mane = {
  sides = 6,
  { 0, 1.53, 0.36, 0.015, 0.02, "back", color = "points" },
  { 0, 1.62, 0.48, 0.04, 0.07, "neck", "back", 0.3 },
  { 0, 1.76, 0.65, 0.045, 0.08, "neck", "crest" },
  { 0, 1.89, 0.83, 0.045, 0.075, "crest" },
  { 0, 1.97, 1.0, 0.04, 0.055, "crest", "head", 0.7 },
  { 0, 1.96, 1.11, 0.04, 0.03, "head" },
  { 0, 1.9, 1.19, 0.01, 0.01, "head" },
}

local tail = {
  sides = 6,
  { 0, 1.42, -0.76, 0.04, 0.04, "croup", color = "points" },
  { 0, 1.39, -0.89, 0.05, 0.055, "tail" },
  { 0, 1.17, -0.97, 0.08, 0.085, "tail", "tail_end" },
  { 0, 0.88, -0.98, 0.075, 0.085, "tail_end" },
  { 0, 0.58, -0.96, 0.012, 0.015, "tail_end" },
}

local blanket = {
  sides = 12,
  square = 0.22,
  axis = FORWARD,
  { 0, 1.31, -0.25, 0.255, 0.19, "back", color = "white" },
  { 0, 1.28, -0.21, 0.278, 0.218, "back", color = "blanket" },
  { 0, 1.265, 0, 0.295, 0.225, "back" },
  { 0, 1.28, 0.22, 0.283, 0.225, "back", color = "white" },
  { 0, 1.31, 0.26, 0.258, 0.2, "back" },
}

local seat = {
  sides = 8,
  axis = FORWARD,
  { 0, 1.58, -0.22, 0.09, 0.04, "back", color = "leather" },
  { 0, 1.5, -0.15, 0.18, 0.1, "back" },
  { 0, 1.42, 0, 0.25, 0.13, "back" },
  { 0, 1.44, 0.15, 0.23, 0.125, "back" },
  { 0, 1.56, 0.23, 0.05, 0.05, "back" },
}

-- They end on the root, where the steed's `reins` puts a rider's hands.
local rein = {
  sides = 4,
  { 0.07, 1.65, 1.26, 0.006, 0.01, "head", color = "leather" },
  { 0.17, 1.66, 0.85, 0.006, 0.01, "head", "root" },
  { 0.12, 1.79, 0.47, 0.006, 0.01, "root" },
  { 0.1, 1.78, 0.42, 0.006, 0.01, "root" },
  { 0.03, 1.56, 0.27, 0.006, 0.01, "back" },
}

local function leg(hoof, z, rings)
  local above = hoof:gsub("hoof", "cannon")
  for _, ring in ipairs {
    { 0.16, 0.3, z + 0.003, 0.034, 0.039, above, color = "white" },
    { 0.16, 0.16, z, 0.047, 0.055, above, hoof },
    { 0.16, 0.11, z + 0.018, 0.04, 0.046, hoof },
    { 0.16, 0.075, z + 0.03, 0.055, 0.06, hoof, color = "points" },
    { 0.16, 0, z + 0.05, 0.066, 0.076, hoof },
  } do
    rings[#rings + 1] = ring
  end
  rings.sides, rings.axis = 8, DOWN
  return rings
end

local foreleg = leg("fore_hoof", 0.45, {
  { 0.11, 1.42, 0.5, 0.05, 0.09, "back", color = "coat" },
  { 0.155, 1.15, 0.52, 0.105, 0.19, "shoulder", "back", 0.3 },
  { 0.16, 0.93, 0.45, 0.082, 0.125, "shoulder", "forearm" },
  { 0.16, 0.76, 0.445, 0.062, 0.08, "forearm" },
  { 0.16, 0.57, 0.455, 0.042, 0.048, "forearm", color = "points" },
  { 0.16, 0.5, 0.464, 0.05, 0.06, "forearm", "fore_cannon" },
  { 0.16, 0.43, 0.457, 0.036, 0.041, "fore_cannon" },
})

local hind_leg = leg("hind_hoof", -0.67, {
  { 0.11, 1.45, -0.56, 0.06, 0.12, "croup", color = "coat" },
  { 0.155, 1.2, -0.57, 0.13, 0.255, "thigh", "croup", 0.4 },
  { 0.165, 0.95, -0.545, 0.1, 0.19, "thigh", "gaskin", 0.4 },
  { 0.16, 0.78, -0.585, 0.066, 0.11, "gaskin" },
  { 0.16, 0.63, -0.67, 0.044, 0.064, "gaskin", color = "points" },
  { 0.16, 0.56, -0.705, 0.05, 0.072, "gaskin", "hind_cannon" },
  { 0.16, 0.47, -0.692, 0.037, 0.046, "hind_cannon" },
})

return {
  joints = joints,
  colors = colors,
  sole = { ankle = vec(0, 0.16, 0), ball = vec(0, 0, 0.12), heel = vec(0, 0, -0.02) },
  tubes = {
    barrel,
    neck,
    head,
    blaze,
    ear,
    mane,
    tail,
    blanket,
    seat,
    rein,
    foreleg,
    hind_leg,
    bead(vec(0.088, 1.83, 1.165), vec(0.016, 0.018, 0.022), "head", "points"), -- eyes
  },
}
