-- How the humanoid carries itself at each pace. Lengths are in metres and angles in degrees.
local curve = require "rigs.kit.curve"
local vec = require "rigs.kit.vec"

---@class rigs.Carriage
---@field drop number of the hips
---@field bob number their rise at mid-stance: a walk vaults over the leg, a run sinks into it
---@field sway number toward the foot that bears the weight
---@field tilt number of the pelvis, down on the swinging side
---@field swivel number of the pelvis with the legs
---@field counter number of the shoulders the other way, with the arms
---@field rock number of the shoulders, down toward the foot that bears the weight
---@field nod number of the chest, forward as each step takes the weight
---@field stoop number forward, whichever way it goes
---@field lean number toward the way it goes
---@field reach number of the arms' mean angle
---@field swing number of the arms
---@field spread number of the arms
---@field elbow number
---@field pump number more at the elbow as the arm comes forward

---@class rigs.HumanoidGait: rigs.Tread
---@field name string
---@field speed number m/s
---@field cycle number seconds for two steps
---@field duty number the fraction of the cycle that a foot is on the ground
---@field width number of each foot from the centre line
---@field trail number how far the middle of the stance is behind the hips
---@field carriage rigs.Carriage
---@field brace { hips: rigs.Vec, hand: rigs.Vec }? moves the hips, and holds the hands still

-- stylua: ignore start
local stand = {
  name = "stand", speed = 0, cycle = 0.8, duty = 0.6, width = 0.125, trail = 0,
  strike = 0, push = 14, rise = 0.7, lift = 0.055, peak = 0.45, flick = 0, snap = 0,
  carriage = {
    drop = 0.004, bob = 0, sway = 0, tilt = 0, swivel = 0, stoop = 0, lean = 0,
    counter = 0, rock = 0, nod = 0,
    reach = -2, swing = 0, spread = 8, elbow = 14, pump = 0,
  },
}

local walk = {
  name = "walk", speed = 2, cycle = 0.86, duty = 0.54, width = 0.085, trail = 0.07,
  strike = -20, push = 52, rise = 0.5, lift = 0.05, peak = 0.3, flick = 6, snap = 0.16,
  carriage = {
    drop = 0.024, bob = 0.018, sway = 0.018, tilt = 3, swivel = 9, stoop = 1, lean = 3,
    counter = 12, rock = 2.5, nod = 1.5,
    reach = -3, swing = 24, spread = 8, elbow = 28, pump = 15,
  },
}

local run = {
  name = "run", speed = 4, cycle = 0.68, duty = 0.3, width = 0.07, trail = 0.11,
  strike = -8, push = 48, rise = 0.42, lift = 0.25, peak = 0.3, flick = 36, snap = 0.2,
  carriage = {
    drop = 0.045, bob = -0.036, sway = 0.012, tilt = 3, swivel = 8, stoop = 3, lean = 8,
    counter = 17, rock = 3, nod = 3.5,
    reach = -14, swing = 36, spread = 12, elbow = 84, pump = 14,
  },
}

local sprint = {
  name = "sprint", speed = 8, cycle = 0.52, duty = 0.21, width = 0.06, trail = 0.15,
  strike = 6, push = 55, rise = 0.35, lift = 0.47, peak = 0.34, flick = 55, snap = 0.36,
  carriage = {
    drop = 0.06, bob = -0.028, sway = 0.008, tilt = 3, swivel = 10, stoop = 4, lean = 16,
    counter = 21, rock = 2.5, nod = 4,
    reach = -2, swing = 60, spread = 13, elbow = 86, pump = 20,
  },
}

local crouch = {
  name = "crouch", speed = 2, cycle = 0.72, duty = 0.54, width = 0.13, trail = 0.03,
  strike = -12, push = 40, rise = 0.5, lift = 0.08, peak = 0.4, flick = 4, snap = 0.08,
  carriage = {
    drop = 0.54, bob = 0.008, sway = 0.02, tilt = 2, swivel = 7, stoop = 68, lean = 3,
    counter = 7, rock = 0, nod = 0,
    reach = 56, swing = 14, spread = 22, elbow = 98, pump = 6,
  },
}

-- The body is set back, so that the hands rest on what touches the front of the capsule.
local push = {
  name = "push", speed = 1.2, cycle = 0.95, duty = 0.64, width = 0.13, trail = 0.56,
  strike = 8, push = 58, rise = 0.4, lift = 0.07, peak = 0.4, flick = 6, snap = 0.1,
  carriage = {
    drop = 0.14, bob = 0.01, sway = 0.02, tilt = 2, swivel = 4, stoop = 38, lean = 4,
    counter = 2, rock = 2, nod = 1.5,
    reach = 50, swing = 0, spread = 24, elbow = 70, pump = 0,
  },
  brace = { hips = vec(0, 0, -0.26), hand = vec(0.24, 0.98, 0.28) },
}

-- The short steps of a stick that is barely pushed, for starts and stops to blend toward.
local creep = curve.merge(walk, {
  name = "creep", speed = 0.4, width = 0.11, trail = 0.02, strike = -6, push = 18, flick = 0,
  carriage = curve.mix_fields(stand.carriage, walk.carriage, 0.25),
})

local turn = curve.merge(stand, {
  carriage = curve.merge(stand.carriage, {
    drop = 0.015, bob = 0.004, sway = 0.03, tilt = 2, rock = 2, elbow = 22,
  }),
})

-- Turning on the spot in a hurry: lower and wider, in quick steps, with the arms out.
local spin = curve.merge(stand, {
  cycle = 0.42, duty = 0.52, width = 0.15, lift = 0.07,
  carriage = curve.merge(turn.carriage, {
    drop = 0.05, bob = 0.008, sway = 0.015, stoop = 6, reach = 4, spread = 20, elbow = 44,
  }),
})
-- stylua: ignore end

return {
  stand = stand,
  creep = creep,
  walk = walk,
  run = run,
  sprint = sprint,
  crouch = crouch,
  push = push,
  turn = turn,
  spin = spin,
}
