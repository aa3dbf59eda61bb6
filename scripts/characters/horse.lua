local gait = require "gait"

return gait.character {
  summary = "A horse, 2.4 m from nose to tail, which arcs through its turns and never sidesteps.",
  rig = "horse",
  animator = "horse",
  movement = "four_legged",
  abilities = {
    "navigate",
    "jump",
    "fall",
    "speed_change",
    "steed",
    {
      "align_to_ground",
      depth_offset = 0.55,
      normalize_direction = true,
      max_angle = 50,
      align_gravity_direction = false,
    },
  },
  motor = {
    sideways_multiplier = 0,
    backwards_multiplier = 0.4,
    acceleration = 12,
    damping = 5,
    mass = 550,
    push_force = 2500,
  },

  -- From the ground under its middle, with -Z ahead.
  capsules = {
    { from = { 0, 1.2, 0.6 }, to = { 0, 1.2, -0.5 }, radius = 0.4 }, -- barrel
    { from = { 0, 0.35, -0.55 }, to = { 0, 1.2, -0.55 }, radius = 0.35 }, -- forelegs
    { from = { 0, 0.35, 0.55 }, to = { 0, 1.2, 0.55 }, radius = 0.35 }, -- hind legs
    { from = { 0, 1.4, -0.7 }, to = { 0, 1.8, -1.1 }, radius = 0.3 }, -- neck and head
  },
}
