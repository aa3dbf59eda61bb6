-- The humanoid's clips for getting over things. Each has the root motion for one size of obstacle,
-- which is warped to fit the others.
local climbing = require "rigs.humanoid.climbing"
local control_rig = require "rigs.humanoid.control_rig"
local curve = require "rigs.kit.curve"
local keyed = require "rigs.kit.keyed"
local vec = require "rigs.kit.vec"

---A clip whose root follows a path. Any feet that have paths follow those, against the obstacle.
---@param name string
---@param rate number keys a second
---@param paths table<string, fun(t: number): rigs.Vec> for `travel`, and for either foot
---@param frames rigs.Frame[]
---@return rigs.Clip
local function crossing(name, rate, paths, frames)
  local function pose(controls, t)
    for control, path in pairs(paths) do
      controls[control] = control == "travel" and path(t) or path(t) - paths.travel(t)
    end
    return control_rig.pose(controls)
  end
  return keyed { controls = control_rig.controls, pose = pose }(name, rate, frames)
end

---A smooth path through keys of { time, up, forward }.
local function through(out, keys)
  local up, forward = {}, {}
  for i, key in ipairs(keys) do
    up[2 * i - 1], up[2 * i], forward[2 * i - 1], forward[2 * i] = key[1], key[2], key[1], key[3]
  end
  return function(t) return vec(out, curve.through(t, up), curve.through(t, forward)) end
end

-- stylua: ignore start
local PLANT = {
  hips = vec(0, -0.16, 0), pelvis = vec(28, 0, -8), chest = vec(16, 0, 0), head = vec(-28, 0, 0),
  arm_l = vec(62, 12, 14), arm_r = vec(30, 40, 50),
  foot_l = vec(0.08, 0.1, -0.35), foot_r = vec(0.16, 0.36, 0.1), pitch = 45,
}
local OVER = {
  hips = vec(-0.08, -0.6, 0), pelvis = vec(-8, 10, -44), chest = vec(26, -10, 14),
  head = vec(-8, 0, 24),
  arm_l = vec(6, 34, 8), arm_r = vec(30, 70, 36),
  foot_l = vec(-0.46, 0.02, 0.3), foot_r = vec(0.62, 0.14, 0.4), pitch = 15,
}
local ALIGHT = {
  hips = vec(0, -0.14, 0), pelvis = vec(-4, 0, -10), chest = vec(14, 0, 6),
  arm_l = vec(-34, 26, 24), arm_r = vec(30, 42, 50),
  foot_l = vec(0.04, 0.16, 0), foot_r = vec(0.14, 0.04, 0.32), pitch_l = 35,
}
-- At an even pace. Its rise is all the warp's: a root that ends as low as it began has no climb.
local VAULT = { travel = function(t) return vec(0, 0, 2.3 * t) end }

local PULL = {
  hips = vec(0, -0.1, 0.02), pelvis = vec(16, 0, 0), chest = vec(20, 0, 0), head = vec(-24, 0, 0),
  arm = vec(10, 36, 110), grip = 1, hand = vec(0.28, 1.06, 0.38), pitch = 35,
}
local PRESS = {
  hips = vec(0, -0.4, -0.04), pelvis = vec(48, 0, 0), chest = vec(22, 0, 0), head = vec(-42, 0, 0),
  arm = vec(50, 16, 30), grip = 1, hand = vec(0.28, 0.3, 0.42), pitch_r = 50, splay_l = 25,
}
local RISE = {
  hips = vec(0, -0.38, 0), pelvis = vec(36, 0, 0), chest = vec(14, 0, 0), head = vec(-28, 0, 0),
  arm = vec(26, 18, 36), pitch_r = 45,
}
-- From a hang, on to a ledge that is 1.95 m up and 0.36 m ahead. The left foot is planted first.
local MANTLE = {
  travel = through(0, {
    { 0, 0, 0 }, { 0.62, 1.73, 0 }, { 0.8, 1.97, 0.26 }, { 1, 1.95, 0.66 },
    { 1.2, 1.95, 1.06 }, -- past the end, so that it walks on
  }),
  foot_l = through(0.14, {
    { 0, 0.16, 0.14 }, { 0.32, 1.02, 0.12 }, { 0.6, 1.86, 0.08 }, { 0.69, 2.04, 0.26 },
    { 0.78, 1.95, 0.58 }, { 1, 1.95, 0.58 },
  }),
  foot_r = through(0.125, {
    { 0, 0.16, 0.14 }, { 0.32, 0.74, 0 }, { 0.6, 1.44, -0.2 }, { 0.8, 2, 0 }, { 0.9, 2.07, 0.38 },
    { 1, 1.95, 0.66 },
  }),
}

return {
  crossing("vault", 24, VAULT, {
    { 0, PLANT }, { 0.4, OVER }, { 0.55, OVER }, { 0.85, ALIGHT },
    { 1, ALIGHT, { pelvis = vec(6, 0, 0) } },
  }),
  crossing("mantle", 50, MANTLE, {
    { 0, climbing.HANG }, { 0.32, PULL }, { 0.6, PRESS }, { 0.8, RISE }, { 1, {} },
  }),
}
-- stylua: ignore end
