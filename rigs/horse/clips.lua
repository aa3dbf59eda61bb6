-- Every clip of the horse.
local clip = require("rigs.kit.keyed")(require "rigs.horse.control_rig")
local curve = require "rigs.kit.curve"
local stride = require "rigs.horse.stride"
local vec = require "rigs.kit.vec"

-- Degrees/s: what Four Legged steers by at full stick.
local TURN_RATE = 60

-- stylua: ignore start

-- Four even beats: left hind, left fore, right hind, right fore.
local walk = {
  speed = 2, cycle = 0.92, duty = 0.58, falls = { 0.2, 0.7, 0.95, 0.45 },
  strike = -3, push = 45, rise = 0.7, lift = 0.1, peak = 0.4, flick = 35, snap = 0.05, sway = 3,
  rise_and_fall = { mean = -0.03, size = 0.008, beats = 2, at = 0.2 },
  rock = { size = 1.2, beats = 2, at = 0.45 },
  gather = { size = 1, beats = 2, at = 0.2 },
  nod = { mean = 14, size = 5, beats = 2, at = 0.15 },
  tail = { mean = 6, size = 2, beats = 2, at = 0.3 },
}

-- Two beats, in diagonal pairs, with a moment in the air after each.
local trot = {
  speed = 4, cycle = 0.68, duty = 0.38, falls = { 0.2, 0.7, 0.7, 0.2 },
  strike = -3, push = 50, rise = 0.6, lift = 0.24, peak = 0.45, flick = 55, snap = 0.15, sway = 1.5,
  rise_and_fall = { mean = -0.025, size = 0.032, beats = 2, at = 0.45 },
  rock = { size = 0.6, beats = 2, at = 0.25 },
  gather = { size = 1.5, beats = 2, at = 0.2 },
  nod = { mean = 5, size = 2.5, beats = 2, at = 0.27 },
  tail = { mean = 26, size = 6, beats = 2, at = 0.6 },
}

local jog = curve.merge(trot, { speed = 2.8, cycle = 0.74, duty = 0.44, lift = 0.18 })

-- On the left lead: right hind, left hind, right fore, left fore, then gathered in the air.
local gallop = {
  speed = 8, cycle = 0.54, duty = 0.25, falls = { 0.2, 0.01, 0.84, 0.68 },
  strike = -3, push = 55, rise = 0.55, lift = 0.36, peak = 0.48, flick = 65, snap = 0.4, sway = 1,
  rise_and_fall = { mean = -0.035, size = 0.06, beats = 1, at = 0.47 },
  rock = { size = 6.5, beats = 1, at = 0.2 },
  gather = { mean = 2, size = 11, beats = 1, at = 0.5 },
  nod = { mean = 24, size = 8, beats = 1, at = 0.12 },
  tail = { mean = 58, size = 12, beats = 1, at = 0.45 },
}

-- Three beats: the gallop's middle two fall together.
local canter = curve.merge(gallop, {
  speed = 5.6, cycle = 0.6, duty = 0.32, falls = { 0.2, 0.96, 0.96, 0.72 }, lift = 0.28,
  snap = 0.28,
  gather = { mean = 2, size = 8, beats = 1, at = 0.5 },
  nod = { mean = 15, size = 8, beats = 1, at = 0.12 },
  tail = { mean = 42, size = 10, beats = 1, at = 0.45 },
})

-- A horse backs in diagonal pairs, toes first, with its head up.
local reverse = curve.merge(walk, {
  speed = -1.6, cycle = 0.86, falls = trot.falls, strike = 25, push = 5, lift = 0.13, peak = 0.5,
  gather = { mean = 5, size = 1, beats = 2, at = 0.2 },
  nod = { mean = -5, size = 3, beats = 2, at = 0.2 },
})

local pivot = curve.merge(walk, {
  speed = 0, strike = 0, push = 20, sway = 2,
  rise_and_fall = { mean = -0.01, size = 0.005, beats = 2, at = 0.2 },
  nod = { mean = 6, size = 3, beats = 2, at = 0.15 },
})

-- Slow steps for blending into: a turn on the spot would not keep in step with the gaits.
local creep = curve.merge(pivot, { speed = 0.2 })
local creep_back = curve.merge(pivot, { speed = -0.2, falls = trot.falls })

-- Each pair of hooves is given as height, reach and pitch; the right one lags a little.
local function hooves(fore, hind)
  local controls = {}
  for name, at in pairs { fore_hoof_ = fore, hind_hoof_ = hind } do
    local height, reach, pitch = table.unpack(at)
    controls[name .. "l"] = vec(0.15, height, reach)
    controls[name .. "r"] = vec(-0.15, height + 0.03, reach - 0.1)
    controls[name .. "l_turn"], controls[name .. "r_turn"] = vec(pitch, 0, 0), vec(pitch + 10, 0, 0)
  end
  return controls
end

local STAND = {}
local REAR = {
  back = vec(-17, 0, 0), croup = vec(2, 0, 0), neck = vec(22, 0, 0), head = vec(-8, 0, 0),
  tail = vec(35, 0, 0),
}
local SOAR = {
  back = vec(-3, 0, 0), neck = vec(30, 0, 0), head = vec(-20, 0, 0), tail = vec(55, 0, 0),
  tail_end = vec(5, 0, 0),
}
local DIVE = {
  back = vec(7, 0, 0), croup = vec(-8, 0, 0), neck = vec(2, 0, 0), tail = vec(70, 0, 0),
  tail_end = vec(25, 0, 0),
}
local REACHING = hooves({ 0.06, 0.72, 10 }, { 0.32, -0.66, 60 })

local clips = {
  clip("idle", 8, {
    { 0, STAND },
    { 1.4, { shift = vec(0.015, -0.006, 0), neck = vec(7, 12, 0), head = vec(-3, 8, 0) } },
    {
      2.2,
      {
        shift = vec(0.015, 0, 0), neck = vec(5, 14, 0), tail = vec(12, 0, 24),
        tail_end = vec(0, 0, -10),
      },
    },
    { 2.6, { neck = vec(6, 8, 0), tail = vec(14, 0, -24), tail_end = vec(0, 0, 26) } },
    { 3, { neck = vec(10, 0, 0), tail = vec(6, 0, 8), tail_end = vec(0, 0, -24) } },
    { 4.4, { shift = vec(-0.012, -0.008, 0.01), neck = vec(18, -10, 0), head = vec(-6, -6, 0) } },
    { 6, STAND },
  }),
  clip("jump", 24, {
    { 0, REAR, hooves({ 0.45, 0.62, 80 }, { 0, -0.72, 30 }) },
    { 0.2, REAR, hooves({ 0.78, 0.7, 130 }, { 0.05, -1.1, 80 }) },
    { 0.45, SOAR, hooves({ 0.55, 0.7, 100 }, { 0.34, -1.12, 100 }) },
    { 0.85, DIVE, REACHING },
  }),
  clip("fall", 12, {
    { 0, DIVE, REACHING },
    { 0.5, DIVE, hooves({ 0.14, 0.62, 30 }, { 0.24, -0.76, 50 }), { tail_end = vec(40, 0, 10) } },
    { 1, DIVE, REACHING },
  }),
}
-- stylua: ignore end

local function add_arcs(name, gait)
  table.insert(clips, stride(name .. "_left", gait, TURN_RATE))
  table.insert(clips, stride(name .. "_right", gait, -TURN_RATE))
end

local function add_gait(name, gait)
  table.insert(clips, stride(name, gait, 0))
  add_arcs(name, gait)
end

add_gait("walk", walk)
add_gait("jog", jog)
add_gait("trot", trot)
add_gait("canter", canter)
add_gait("gallop", gallop)
add_gait("reverse", reverse)
add_arcs("turn", pivot)
add_arcs("creep", creep)
add_arcs("creep_back", creep_back)

return clips
