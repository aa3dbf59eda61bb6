-- The humanoid's skeleton and skin: a hiker 1.8 m tall, standing with arms down.
local bead = require("rigs.kit.mesh").bead
local skeleton = require "rigs.kit.skeleton"
local vec = require "rigs.kit.vec"

local UP, DOWN, FORWARD = vec(0, 1, 0), vec(0, -1, 0), vec(0, 0, 1)

local joints = skeleton.new {
  { "hips", "root", vec(0, 0.98, 0) },
  { "spine", "hips", vec(0, 1.08, 0) },
  { "chest", "spine", vec(0, 1.25, 0) },
  { "head", "chest", vec(0, 1.53, 0) },
  { "upper_arm", "chest", vec(0.205, 1.42, 0) },
  { "forearm", "upper_arm", vec(0.205, 1.14, 0) },
  { "hand", "forearm", vec(0.205, 0.89, 0) },
  { "thigh", "hips", vec(0.095, 0.94, 0) },
  { "shin", "thigh", vec(0.095, 0.51, 0.025) },
  { "foot", "shin", vec(0.095, 0.085, 0) },
  { "toe", "foot", vec(0.095, 0.02, 0.13) },
}

local colors = {
  { "jacket", 0xf0682c },
  { "trim", 0xf6ead2 },
  { "trousers", 0x2f4a6b },
  { "leather", 0x6e4429 },
  { "pack", 0x1f9a94 },
  { "skin", 0xe3a57c },
  { "hair", 0x38241c },
}

local torso = {
  sides = 12,
  square = 0.2,
  axis = UP,
  { 0, 0.84, 0, 0.07, 0.06, "hips", color = "trousers" },
  { 0, 0.9, -0.008, 0.155, 0.105, "hips" },
  { 0, 0.99, -0.005, 0.158, 0.108, "hips", color = "leather" },
  { 0, 1.025, 0, 0.152, 0.104, "hips", color = "jacket" },
  { 0, 1.03, 0, 0.163, 0.115, "hips", "spine", 0.15 },
  { 0, 1.13, 0.003, 0.148, 0.105, "hips", "spine", 0.65 },
  { 0, 1.25, 0.008, 0.166, 0.118, "spine", "chest", 0.6 },
  { 0, 1.36, 0.008, 0.185, 0.122, "chest" },
  { 0, 1.44, -0.002, 0.19, 0.098, "chest" },
  { 0, 1.49, -0.005, 0.09, 0.065, "chest" },
}

local collar = {
  sides = 10,
  { 0, 1.465, 0.004, 0.082, 0.088, "chest", color = "trim" },
  { 0, 1.5, 0.002, 0.09, 0.09, "chest" },
  { 0, 1.535, 0.002, 0.066, 0.068, "chest", "head", 0.3 },
}

local head = {
  sides = 12,
  axis = UP,
  { 0, 1.52, 0, 0.048, 0.05, "chest", "head", color = "skin" },
  { 0, 1.555, 0.018, 0.056, 0.07, "head" },
  { 0, 1.585, 0.022, 0.08, 0.092, "head" },
  { 0, 1.64, 0.014, 0.094, 0.104, "head" },
  { 0, 1.7, 0.01, 0.095, 0.104, "head" },
  { 0, 1.755, 0.018, 0.07, 0.078, "head" },
}

local hair = {
  sides = 12,
  axis = vec(0, 1, -0.75),
  { 0, 1.655, -0.002, 0.092, 0.125, "head", color = "hair" },
  { 0, 1.675, -0.004, 0.106, 0.138, "head" },
  { 0, 1.712, -0.022, 0.104, 0.128, "head" },
  { 0, 1.746, -0.044, 0.076, 0.094, "head" },
  { 0, 1.764, -0.058, 0.03, 0.04, "head" },
}

local pack = {
  sides = 8,
  square = 0.5,
  axis = UP,
  { 0, 1.13, -0.135, 0.085, 0.035, "spine", "chest", color = "pack" },
  { 0, 1.16, -0.148, 0.115, 0.062, "spine", "chest" },
  { 0, 1.32, -0.158, 0.118, 0.066, "chest", color = "trim" },
  { 0, 1.345, -0.157, 0.12, 0.068, "chest", color = "pack" },
  { 0, 1.41, -0.145, 0.108, 0.058, "chest" },
  { 0, 1.44, -0.125, 0.07, 0.03, "chest" },
}

local strap = {
  sides = 4,
  { 0.105, 1.42, -0.115, 0.026, 0.01, "chest", color = "pack" },
  { 0.112, 1.482, -0.045, 0.026, 0.012, "chest" },
  { 0.112, 1.482, 0.04, 0.026, 0.012, "chest" },
  { 0.11, 1.385, 0.121, 0.026, 0.012, "chest" },
  { 0.115, 1.27, 0.113, 0.024, 0.012, "spine", "chest", 0.7 },
  { 0.14, 1.18, 0.05, 0.02, 0.01, "spine", "chest", 0.3 },
}

local arm = {
  sides = 8,
  axis = DOWN,
  { 0.165, 1.466, 0, 0.04, 0.045, "upper_arm", "chest", color = "jacket" },
  { 0.195, 1.425, 0, 0.06, 0.066, "upper_arm", "chest", 0.15 },
  { 0.207, 1.34, 0, 0.055, 0.06, "upper_arm" },
  { 0.205, 1.19, 0, 0.047, 0.05, "upper_arm" },
  { 0.205, 1.14, -0.003, 0.047, 0.054, "upper_arm", "forearm" },
  { 0.205, 1.09, 0, 0.047, 0.05, "forearm", color = "trim" },
  { 0.205, 1.045, 0, 0.049, 0.051, "forearm", color = "skin" },
  { 0.205, 1.04, 0, 0.038, 0.041, "forearm" },
  { 0.205, 0.9, 0, 0.026, 0.029, "forearm", "hand", color = "leather" },
  { 0.205, 0.85, 0.003, 0.03, 0.047, "hand" },
  { 0.198, 0.795, 0.003, 0.032, 0.048, "hand" },
  { 0.186, 0.762, 0.003, 0.018, 0.032, "hand" },
}

local leg = {
  sides = 10,
  axis = DOWN,
  { 0.08, 0.99, 0, 0.06, 0.075, "hips", color = "trousers" },
  { 0.09, 0.9, -0.002, 0.086, 0.1, "thigh", "hips", 0.3 },
  { 0.095, 0.76, 0.01, 0.083, 0.092, "thigh" },
  { 0.095, 0.58, 0.022, 0.064, 0.068, "thigh" },
  { 0.095, 0.51, 0.028, 0.062, 0.072, "thigh", "shin" },
  { 0.095, 0.44, 0.016, 0.059, 0.064, "shin" },
  { 0.095, 0.34, 0.006, 0.06, 0.068, "shin" },
  { 0.095, 0.265, 0.006, 0.052, 0.057, "shin", color = "trim" },
  { 0.095, 0.23, 0.005, 0.055, 0.06, "shin", color = "leather" },
  { 0.095, 0.12, 0.002, 0.046, 0.052, "shin", "foot", 0.3 },
  { 0.095, 0.05, 0, 0.046, 0.058, "foot" },
}

local boot = {
  sides = 8,
  square = 0.55,
  axis = FORWARD,
  { 0.095, 0.04, -0.075, 0.03, 0.038, "foot", color = "leather" },
  { 0.095, 0.052, -0.05, 0.046, 0.052, "foot" },
  { 0.095, 0.058, 0.04, 0.048, 0.058, "foot" },
  { 0.095, 0.038, 0.13, 0.054, 0.038, "toe" },
  { 0.095, 0.032, 0.185, 0.046, 0.032, "toe" },
  { 0.095, 0.024, 0.21, 0.026, 0.018, "toe" },
}

return {
  joints = joints,
  colors = colors,
  sole = { ankle = vec(0, 0.085, 0), ball = vec(0, 0.02, 0.13), heel = vec(0, 0, -0.06) },
  tubes = {
    torso,
    collar,
    head,
    hair,
    pack,
    strap,
    arm,
    leg,
    boot,
    bead(vec(0.038, 1.668, 0.106), vec(0.011, 0.015, 0.008), "head", "hair"), -- eyes
    bead(vec(0, 1.636, 0.116), vec(0.015, 0.02, 0.018), "head", "skin"), -- nose
    bead(vec(0.096, 1.645, 0.008), vec(0.012, 0.024, 0.018), "head", "skin"), -- ears
    bead(vec(0.192, 0.838, 0.048), vec(0.017, 0.03, 0.018), "hand", "leather"), -- thumbs
  },
}
