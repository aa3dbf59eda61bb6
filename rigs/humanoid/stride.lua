-- The humanoid's locomotion. Cycles, starts, stops and pivots differ only in their path and their
-- footprints; one function carries the body over them.
local control_rig = require "rigs.humanoid.control_rig"
local curve = require "rigs.kit.curve"
local footprints = require "rigs.kit.footprints"
local gaits = require "rigs.humanoid.gaits"
local rotation = require "rigs.kit.rotation"
local skeleton = require "rigs.kit.skeleton"
local vec = require "rigs.kit.vec"

local SIDES = skeleton.SIDES
local FOREVER = 1e3

-- The motor's defaults. Paths follow them, so that a clip fits the motor as well as its own root.
local ACCELERATION, DAMPING, BACKWARDS, TURN_DECAY = 40, 10, 0.7, 9.75

-- The phase of the left foot's mid-stance in every gait, so that blends stay in step.
local MID_STANCE = 0.15

-- Seconds that a start or a pivot runs on past its second footfall, to cover the fade out.
local OVERRUN = 0.12

-- Each part follows the one that carries it, by this fraction of a cycle: the chest the pelvis, the
-- head the chest, and the hand the forearm. Without that, the trunk moves as one block.
local DRAG = 0.06

-- Seconds by which the chest follows a change of lean, and so swings on when the hips have stopped.
local FOLLOW_THROUGH = 0.07

-- In a turn the eyes go first, to where the body will face in this many seconds, within some degrees.
local LOOK_AHEAD, MAX_LEAD = 0.25, 40

---@class rigs.Way
---@field name string
---@field bearing number degrees to the left
---@field hips number degrees that the hips turn to the left, to run along it

---A gait, fitted to one way of travel.
---@class rigs.Travel: rigs.HumanoidGait
---@field direction rigs.Vec
---@field hips number
---@field ahead number 1 if the hips face the way of travel, -1 if they face away

---@param gait rigs.HumanoidGait
---@param way rigs.Way
---@return rigs.Travel
local function fit(gait, way)
  local heading = rotation.yaw(way.bearing):apply(vec(0, 0, 1))
  local backward = heading.z < -0.1
  local scaled = vec(heading.x, 0, heading.z * (backward and BACKWARDS or 1))
  local travel =
    curve.merge(gait, { speed = gait.speed * scaled:length(), direction = scaled:unit() })
  travel.hips, travel.ahead = way.hips, backward and -1 or 1
  if backward then -- on the toes, in quicker and lower steps
    travel.cycle, travel.lift, travel.trail =
      gait.cycle * 0.9, math.min(gait.lift, 0.06 + gait.lift * 0.4), 0.06
    travel.strike, travel.push, travel.flick, travel.rise, travel.peak = 30, 4, 0, 0.5, 0.58
  end
  return travel
end

local function standing(sign, tread)
  return {
    place = vec(gaits.stand.width * sign, 0, 0),
    yaw = 8 * sign,
    tread = tread or gaits.stand,
  }
end

local function striding(travel, sign)
  local place = rotation.yaw(travel.hips):apply(vec(travel.width * sign, 0, -travel.trail))
  return { place = place, yaw = travel.hips + 5 * sign, tread = travel }
end

---@class rigs.Motion
---@field travel rigs.Travel
---@field path rigs.Path
---@field prints rigs.Print[][] of the left foot and the right
---@field left_stance number a time at which the left foot is in mid-stance
---@field effort number[]? keys: 0 stands, 1 is in full stride
---@field thrust number[]? keys: degrees of extra lean along the way of travel
---@field dip number[]? keys: metres of extra drop
---@field lead number? degrees to the left by which the head is ahead of the hips in a turn

local function trunk(motion, carriage, effort, phase, t)
  local travel = motion.travel
  local thrust = motion.thrust and curve.through(t, motion.thrust) or 0
  local dip = motion.dip and curve.through(t, motion.dip) or 0
  local support, hips_yaw = curve.wave(phase), travel.hips * effort
  local swivel = carriage.swivel * curve.wave(phase - 0.25) * travel.ahead
  local lean = carriage.lean * (travel.ahead > 0 and 1 or 0.2) + thrust
  local toward = rotation.yaw(-hips_yaw):apply(travel.direction) * lean
  local pitch = carriage.stoop + toward.z + dip * 110
  local shift = vec(carriage.sway * support, 0, -0.003 * carriage.stoop - dip * 0.4)
  local height = carriage.bob * curve.wave(2 * phase - 0.04) - carriage.drop - dip
  local late_thrust = motion.thrust and curve.through(t - FOLLOW_THROUGH, motion.thrust) or 0
  local whip = rotation.yaw(-hips_yaw):apply(travel.direction) * ((late_thrust - thrust) * 0.8)
  local counter = carriage.counter * curve.wave(phase - 0.25 - DRAG / 2) * travel.ahead
  local nod = carriage.nod * curve.wave(2 * (phase - DRAG))
  local roll = carriage.tilt * support + carriage.rock * curve.wave(phase - DRAG)
  local controls = {
    hips = rotation.yaw(hips_yaw):apply(shift)
      + travel.direction * (thrust * 0.004)
      + vec(0, height, 0),
    pelvis = vec(pitch * 0.6, hips_yaw + swivel, carriage.tilt * support - toward.x * 0.6),
    waist = -0.9 * hips_yaw,
    chest = vec(pitch * 0.5 + nod + whip.z, -swivel - counter, -roll - whip.x),
  }
  -- The head undoes most of that, to keep the eyes on the way ahead.
  local shoulders = control_rig.shoulders(controls)
  local gaze = shoulders:inverse():apply(vec(0, 0, 1))
  local down, left = -math.asin(gaze.y), math.atan(gaze.x, gaze.z)
  local late_nod = carriage.nod * curve.wave(2 * (phase - 2 * DRAG))
  controls.head = vec(math.deg(down), math.deg(left), roll - carriage.tilt * support) * 0.8
    + vec(late_nod * 0.5, 0, 0)
  local lead = vec(0, motion.lead or 0, 0)
  controls.chest, controls.head = controls.chest + lead * 0.4, controls.head + lead * 0.6
  return controls
end

---@param motion rigs.Motion
---@param t number
---@return table controls
local function carry(motion, t)
  local travel = motion.travel
  local effort = motion.effort and curve.through(t, motion.effort) or 1
  local carriage = curve.mix_fields(gaits.stand.carriage, travel.carriage, effort)
  local phase = (t - motion.left_stance) / travel.cycle
  local controls = control_rig.controls(trunk(motion, carriage, effort, phase, t))
  controls.travel, controls.heading = motion.path(t)
  local brace = travel.brace
  if brace then
    controls.hips, controls.grip_l, controls.grip_r = controls.hips + brace.hips, 1, 1
    controls.hand_l, controls.hand_r = brace.hand, brace.hand
  end

  local rise, air = 0, {}
  for i, side in ipairs(SIDES) do
    local suffix, sign = side[1], side[2]
    local foot = footprints.foot(motion.prints[i], motion.path, t)
    controls["foot" .. suffix] = foot.place:on_side(sign)
    controls["splay" .. suffix], controls["pitch" .. suffix] = foot.yaw * sign, foot.pitch
    rise, air[i] =
      math.min(rise, control_rig.spare_length(controls, suffix, sign) + 0.25 * foot.air), foot.air

    local vigour = sign * (travel.ahead > 0 and 1 or -0.6)
    local swing = carriage.reach + carriage.swing * vigour * curve.wave(phase - 0.26)
    local elbow = carriage.elbow + carriage.pump * vigour * curve.wave(phase - 0.32)
    -- An arm comes in toward the middle as it swings forward.
    local inward = carriage.swing * vigour * curve.wave(phase - 0.26 - DRAG / 2)
    controls["arm" .. suffix] = vec(swing, carriage.spread - 0.08 * inward, elbow)
    controls["twist" .. suffix] = controls["twist" .. suffix] + 0.25 * inward
    controls["wrist" .. suffix] = carriage.pump * 0.7 * vigour * curve.wave(phase - 0.32 - 2 * DRAG)
  end

  -- The hips come down to a foot on the ground; a foot in the air comes up, before its knee locks.
  controls.hips = controls.hips + vec(0, rise, 0)
  for i, side in ipairs(SIDES) do
    local short = 0.01 - control_rig.spare_length(controls, side[1], side[2])
    local lift = (short + math.sqrt(short * short + 0.0004)) / 2 * math.min(1, air[i] * 8)
    controls["foot" .. side[1]] = controls["foot" .. side[1]] + vec(0, lift, 0)
  end
  return controls
end

local function clip(name, duration, keys, motion)
  return {
    name = name,
    duration = duration,
    keys = math.ceil(keys),
    pose = function(t) return control_rig.pose(carry(motion, t)) end,
  }
end

local stride = {}

---A loop of two steps.
---@param name string
---@param gait rigs.HumanoidGait
---@param way rigs.Way
---@param turn_rate number? degrees/s to the left
---@return rigs.Clip
function stride.cycle(name, gait, way, turn_rate)
  local travel = fit(gait, way)
  local path = footprints.steady(travel.direction * travel.speed, turn_rate or 0)
  local motion =
    { travel = travel, path = path, prints = {}, left_stance = MID_STANCE * travel.cycle }
  motion.lead = curve.clamp((turn_rate or 0) * LOOK_AHEAD, -MAX_LEAD, MAX_LEAD)
  for i, side in ipairs(SIDES) do
    local first = motion.left_stance - travel.cycle * (i + 1) / 2
    motion.prints[i] = footprints.pace({}, path, striding(travel, side[2]), travel, first)
  end
  return clip(name, travel.cycle, 40, motion)
end

---Leaves the ground from one foot, and comes to stand. From a walk, one foot comes down in its place
---and the other closes up to it. From anything faster, the first brakes well ahead, and steps back.
---@param name string
---@param gait rigs.HumanoidGait
---@param way rigs.Way
---@param last integer the foot that pushed off last: 1 left, 2 right
---@return rigs.Clip
function stride.stop(name, gait, way, last)
  local travel = fit(gait, way)
  local force = travel.speed / gaits.sprint.speed
  local brakes = gait.speed > gaits.walk.speed
  local recoil = brakes and 8 + 22 * force or 16 * force
  local speed = travel.speed * 0.72 -- what the motor has left once the stop is confirmed
  local function path(t)
    return travel.direction
      * (t < 0 and t * travel.speed or speed * (1 - math.exp(-DAMPING * t)) / DAMPING),
      0
  end
  local function step(stance, down, up) return footprints.print(path, stance, down, FOREVER, up) end

  -- Going sideways, the leading foot braces, so that the legs do not end up crossed.
  local sideways = travel.direction.x
  local bracing = math.abs(sideways) < 0.1 and 3 - last or sideways > 0 and 1 or 2
  local push_off = -0.03 - travel.cycle * travel.duty / 2
  local prints = {}
  for i, side in ipairs(SIDES) do
    local stance, middle =
      striding(travel, side[2]), push_off - (i == last and 0 or travel.cycle / 2)
    local half = travel.cycle * travel.duty / 2
    prints[i] = { footprints.print(path, stance, middle - half, middle, middle + half) }
    local down = i == last and 0.3 or 0.13
    local tread =
      curve.merge(travel, { strike = -18 * travel.ahead, push = 0, lift = travel.lift * 0.55 })
    if i == bracing and brakes then
      stance.place, stance.tread = stance.place + travel.direction * (0.16 + 0.2 * force), tread
      prints[i][2], prints[i][3] = step(stance, down, 0.48), step(standing(side[2]), 0.72, FOREVER)
    else
      tread.strike = i == bracing and travel.strike * 0.6 or 0
      down = down + (i == last and not brakes and 0.12 or 0)
      prints[i][2] = step(standing(side[2], tread), down, FOREVER)
    end
  end
  return clip(name, 0.9, 45, {
    travel = travel,
    path = path,
    prints = prints,
    left_stance = push_off - (last - 1) * travel.cycle / 2,
    effort = { 0, 1, 0.2, 0.62, 0.5, 0.15, 0.85, 0 },
    thrust = { 0, 0, 0.13, -recoil, 0.42, 5 * force, 0.85, 0 },
    dip = {
      0,
      0,
      0.24,
      (brakes and 0.02 or 0) + 0.11 * force,
      0.55,
      brakes and 0.02 or 0.008,
      0.85,
      0,
    },
  })
end

-- Completes a motion whose feet run on from the mid-stance of `lead` at `time`, into the cycle.
local function run_on(name, motion, lead, time)
  local travel = motion.travel
  for i, side in ipairs(SIDES) do
    local first = time + (i == lead and 0 or travel.cycle / 2)
    footprints.pace(motion.prints[i], motion.path, striding(travel, side[2]), travel, first)
  end
  motion.left_stance = time + (lead - 1) * travel.cycle / 2
  local duration = time + (0.5 - MID_STANCE) * travel.cycle + OVERRUN
  return clip(name, duration, duration / travel.cycle * 32, motion)
end

-- Metres covered in speeding up from `from` to `to` m/s, and going on at that.
local function accelerate(from, to, t)
  local ramp = curve.clamp(t, 0, (to - from) / ACCELERATION)
  return from * math.min(t, ramp) + ACCELERATION * ramp * ramp / 2 + to * math.max(t - ramp, 0)
end

---Drives off from standing, with the foot nearer the way of travel first.
---@param name string
---@param gait rigs.HumanoidGait
---@param way rigs.Way
---@return rigs.Clip
function stride.start(name, gait, way)
  local travel = fit(gait, way)
  local lead = travel.direction.x > 0.1 and 1 or 2
  local function path(t) return travel.direction * accelerate(0, travel.speed, t), 0 end
  local leave = math.max(0.13, (0.95 * travel.duty - 0.16) * travel.cycle)
  local prints, tread = {}, curve.merge(gaits.stand, { push = travel.push, rise = 0.76 })
  for i, side in ipairs(SIDES) do
    local stance = standing(side[2], i ~= lead and tread or nil)
    prints[i] = { footprints.print(path, stance, -FOREVER, 0, i == lead and 0.02 or leave) }
  end
  return run_on(name, {
    travel = travel,
    path = path,
    prints = prints,
    effort = { 0, 0, 0.16, 1 },
    thrust = { 0, 0, 0.13, 3 * travel.speed, 0.5, 0 },
    dip = { 0, 0, 0.12, 0.01 * travel.speed, 0.45, 0 },
  }, lead, 0.44 * travel.cycle)
end

---Plants the outer foot, spins half round and runs back.
---@param name string
---@param gait rigs.HumanoidGait
---@param sign number 1 turns left, -1 right
---@return rigs.Clip
function stride.pivot(name, gait, sign)
  local travel = fit(gait, { name = "forward", bearing = 0, hips = 0 })
  local outer, speed = sign > 0 and 2 or 1, travel.speed
  local function path(t)
    return travel.direction * -accelerate(-speed, speed, t),
      180 * sign * (1 - math.exp(-TURN_DECAY * math.max(t, 0)))
  end
  local halt = speed / ACCELERATION
  local prints = {}
  for i, side in ipairs(SIDES) do
    local stance, before = striding(travel, side[2]), i == outer and -0.3 or -0.11
    prints[i] = { footprints.print(path, stance, before - 0.06, before, before + 0.06) }
  end
  local plant = {
    place = path(halt) + vec(0, 0, 0.2),
    yaw = 115 * sign,
    tread = travel,
    down = halt - 0.02,
    up = halt + 0.12,
  }
  table.insert(prints[outer], plant)
  travel = curve.merge(travel, { lift = travel.lift * 0.6 })
  return run_on(name, {
    travel = travel,
    path = path,
    prints = prints,
    thrust = { 0, -10, halt + 0.1, 16, halt + 0.45, 0 },
    dip = { 0, 0, halt + 0.03, 0.13, halt + 0.4, 0 },
  }, 3 - outer, halt + 0.23)
end

return stride
