-- The humanoid's clips on walls, ladders and ledges, which are 0.36 m ahead: where its capsule ends.
local clip = require("rigs.kit.keyed")(require "rigs.humanoid.control_rig")
local control_rig = require "rigs.humanoid.control_rig"
local curve = require "rigs.kit.curve"
local gaits = require "rigs.humanoid.gaits"
local rotation = require "rigs.kit.rotation"
local stride = require "rigs.humanoid.stride"
local vec = require "rigs.kit.vec"

-- stylua: ignore start
local LADDER = {
  hips = vec(0, -0.04, -0.08), pelvis = vec(8, 0, 0), head = vec(-22, 0, 0), arm = vec(70, 24, 90),
  grip = 1, hand = vec(0.2, 1.5, 0.3), foot = vec(0.12, 0.32, 0.2), splay = 22,
}
local WALL = curve.merge(LADDER, {
  hips = vec(0, -0.04, 0.02), arm = vec(90, 50, 90),
  hand = vec(0.36, 1.6, 0.31), foot = vec(0.26, 0.28, 0.19), splay = 48,
})

-- The ledge is 1.95 m above the feet.
local HANG = {
  hips = vec(0, 0.02, 0.1), pelvis = vec(5, 0, 0), head = vec(-26, 0, 0), arm = vec(150, 22, 30),
  grip = 1, hand = vec(0.24, 1.88, 0.33), foot = vec(0.13, 0.16, 0.16), pitch = 20, splay = 25,
}

local COIL = {
  hips = vec(0, -0.1, 0), pelvis = vec(24, 0, 0), chest = vec(10, 0, 0), head = vec(-24, 0, 0),
  arm = vec(-24, 26, 70), foot = vec(0.13, 0.34, -0.28), pitch = 70,
}
local KICK = {
  pelvis = vec(14, 0, 0), chest = vec(-12, -14, 0), head = vec(-10, 12, 0),
  arm_l = vec(138, 18, 34), arm_r = vec(-34, 34, 44),
  foot_l = vec(0.1, 0.06, -0.46), foot_r = vec(0.1, 0.44, 0.16), pitch_l = 75, pitch_r = 30,
}
-- stylua: ignore end

-- When in the cycle each limb takes hold: a hand and the opposite foot move together.
local LIMBS =
  { { "hand_l", 1, 0 }, { "foot_r", -1, 0.05 }, { "hand_r", -1, 0.5 }, { "foot_l", 1, 0.55 } }

---Hand over hand: each limb keeps its hold for half the cycle, then reaches for the next.
---@param name string
---@param posture table controls
---@param velocity rigs.Vec m/s that the holds imply
---@param cycle number seconds
---@return rigs.Clip
local function clamber(name, posture, velocity, cycle)
  local function pose(t)
    local controls = control_rig.controls(posture)
    for _, limb in ipairs(LIMBS) do
      local control, sign = limb[1], limb[2]
      local phase = (t / cycle - limb[3]) % 1
      local along = 0.25
        - phase
        + curve.mix(curve.ease(phase, 0.5, 1), math.max(0, 2 * phase - 1), 0.5)
      local away = 0.07 * math.max(0, curve.wave(phase - 0.75))
      controls[control] = controls[control]
        + (velocity * (cycle * along) - vec(0, 0, away)):on_side(sign)
    end
    local sway = curve.wave(t / cycle)
    controls.pelvis = controls.pelvis + vec(0, 0, -3 * sway)
    controls.chest = controls.chest + vec(0, 0, 7 * sway)
    return control_rig.pose(controls)
  end
  return { name = name, duration = cycle, keys = 24, pose = pose }
end

---A run with the soles turned to a wall and the body leaning away from it.
---@param name string
---@param sign number 1 for a wall on the left, -1 on the right
---@return rigs.Clip
local function wall_run(name, sign)
  local run = stride.cycle(name, gaits.sprint, { name = "forward", bearing = 0, hips = 0 })
  local upright, lean = run.pose, rotation.roll(34 * sign)
  function run.pose(t)
    local pose = upright(t)
    local hips = lean:apply(pose:locate "hips") + vec(0.38 * sign, 0.12, 0)
    pose.shift.hips, pose.turn.hips = hips - pose.joints.hips.rest, lean * pose.turn.hips
    pose.turn.chest = rotation.roll(-22 * sign) * pose.turn.chest
    for _, foot in ipairs { "foot_l", "foot_r" } do
      pose:orient(foot, rotation.roll(36 * sign) * select(2, pose:locate(foot)))
    end
    return pose
  end
  return run
end

local function resting(name, posture)
  return clip(
    name,
    4,
    { { 0, posture }, { 1, posture, { chest = vec(-3, 0, 0) } }, { 2, posture } }
  )
end

return {
  HANG = HANG, -- which the mantle begins from
  clamber("ladder", LADDER, vec(0, 1.6, 0), 0.6),
  resting("climb_idle", WALL),
  clamber("climb_up", WALL, vec(0, 1.2, 0), 0.7),
  clamber("climb_down", WALL, vec(0, -1.2, 0), 0.7),
  clamber("climb_left", WALL, vec(1.2, 0, 0), 0.6),
  clamber("climb_right", WALL, vec(-1.2, 0, 0), 0.6),
  resting("hang", HANG),
  clamber("shimmy_left", HANG, vec(1, 0, 0), 0.5),
  clamber("shimmy_right", HANG, vec(-1, 0, 0), 0.5),
  wall_run("wall_run_left", 1),
  wall_run("wall_run_right", -1),
  clip("wall_jump", 24, { { 0, COIL }, { 0.2, KICK }, { 0.6, KICK, { arm_l = vec(96, 36, 50) } } }),
}
