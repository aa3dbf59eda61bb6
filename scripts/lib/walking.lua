-- Steering a character from an ability, within what its movement type allows. Each function sets
-- this tick's input and turn.
local gait = require "gait"
local goals = require "lib.goal"

local walking = {}

local BRAKING = 8 -- the fraction of the distance left that it covers in a second
local ROOT_MOTION_BRAKING = 5 -- times ROOT_MOTION_LAG it has to be below 1, or it would hunt
local MAX_SHARE_PER_TICK = 0.15 -- likewise at a low tick rate
local TURN_LAG = 0.1 -- seconds: the time constant of a turn whose rate is limited
local TRIM_RATE = 12 -- m/s gained each second for each metre that drift holds it off its goal
local SIDLE = 0.6 -- metres from its goal, within which it may step sideways or back
local REST = 0.1 -- m/s
local REACTION = 0.1 -- seconds allowed for braking to take hold
local ROOT_MOTION_LAG = 0.15 -- seconds that an animator is expected to take to follow its input
local SETTLING = 5 -- time constants, after which easing has all but ended
local BRISK_TURN = 180 -- °/s that it counts on where the turning rate has no limit

local function length(x, y) return math.sqrt(x * x + y * y) end
local function clamp(value, limit) return math.max(-limit, math.min(value, limit)) end

local function limited(x, y, limit)
  local size = length(x, y)
  if size <= limit then return x, y end
  return x * limit / size, y * limit / size
end

--- The m/s of an input of 1.
local function full_speed(character)
  local by_clips = character.motor.use_root_motion_position
  local multiplier = by_clips and character.motor.root_motion_speed_multiplier or 1
  return math.max(character.motor.speed * multiplier, 0.01)
end

--- What scales the motor's acceleration and damping where the character is.
---@param character gait.Character
---@return number
function walking.grip(character)
  if character.motor.use_root_motion_position then return 1 end
  if not character.grounded then return character.motor.air_control end
  local floor = character.ground_body
  return floor and floor.friction or 1
end

--- The seconds of its present velocity that it covers as it stops: with no input, and at best.
local function stopping_times(character, speed)
  if character.motor.use_root_motion_position then return ROOT_MOTION_LAG, ROOT_MOTION_LAG end
  local grip = math.max(walking.grip(character), 0.001)
  local coasting = 1 / math.max(character.motor.damping * grip, 0.01)
  local braking = speed / math.max(2 * character.motor.acceleration * grip, 0.01) + REACTION
  return coasting, math.min(coasting, braking)
end

--- The velocity that brings the place where it would stop onto the goal, before any drift.
local function approach(character, goal, top_speed)
  local across, along = goals.velocity(goal, character)
  local _, stopping = stopping_times(character, length(across, along))
  local right, forward = goal.right - stopping * across, goal.forward - stopping * along
  -- A clip cannot brake by playing another backward, so it lets go instead.
  local overruns = right * goal.right + forward * goal.forward < 0
  if overruns and character.motor.use_root_motion_position then return 0, 0 end
  local braking = character.motor.use_root_motion_position and ROOT_MOTION_BRAKING or BRAKING
  local gain = math.min(braking, MAX_SHARE_PER_TICK / character.dt)
  return limited(gain * right, gain * forward, top_speed)
end

--- Slopes, other abilities and clips all change what input achieves. Near a goal, that shows as
--- an offset along the drift, which the trim takes up.
local function trim(goal, dt)
  local drift = length(goal.drift_right, goal.drift_forward)
  if drift == 0 or length(goal.right, goal.forward) > SIDLE then return end
  local behind = -(goal.right * goal.drift_right + goal.forward * goal.drift_forward) / drift
  goal.trim = clamp(goal.trim + TRIM_RATE * behind * dt / math.max(drift, 1), 1)
end

local function against_drift(goal, right, forward)
  local fraction = 1 + goal.trim
  return right - fraction * goal.drift_right, forward - fraction * goal.drift_forward
end

--- The bearing to face, so that the drift and its own travel add up to the way to the goal.
local function course(goal, gain, top_speed)
  local right, forward = limited(gain * goal.right, gain * goal.forward, top_speed)
  return gait.yaw.of_input(right - goal.drift_right, forward - goal.drift_forward)
end

--- For one that can travel any way, whichever way it faces. Returns the turn that is left.
local function strafe(character, goal, right, forward, pace, rate, yaw)
  local top_speed, distance = pace * full_speed(character), length(goal.right, goal.forward)
  local last_turn = yaw and gait.yaw.delta(character.yaw, yaw) or 0
  local bearing = course(goal, 1, top_speed)
  local due = distance < SIDLE or yaw and math.abs(last_turn) / rate > distance / top_speed
  if due and not goals.drifts(goal) then bearing = last_turn end
  character:turn(bearing, 0, rate)
  right, forward = against_drift(goal, right, forward)
  character:walk(right, forward, pace)
  return bearing
end

--- For one that travels only along its facing. Returns the turn that is left.
local function drive(character, goal, right, forward, pace, rate)
  local radians = math.rad(math.min(rate, BRISK_TURN))
  local distance, drifts = length(goal.right, goal.forward), goals.drifts(goal)
  local bearing = course(goal, math.max(radians, 0.01), pace * full_speed(character))
  local _, speed = against_drift(goal, right, forward)
  if not drifts then
    -- Slowly enough that its turning circle does not go around the goal.
    local aside = math.max(math.abs(goal.right) / math.max(distance, 0.001), 0.001)
    speed = clamp(speed, radians * distance / (3 * aside))
    if distance < SIDLE and math.abs(bearing) > 90 then
      bearing = gait.yaw.wrap(bearing + 180)
    elseif math.abs(bearing) > 90 and character.speed < REST then
      speed = 0
    end
  end
  character:turn(bearing, 0, rate)
  local back = speed < 0 and math.max(character.motor.backwards_multiplier, 0.001) or 1
  character:edit_input(0, clamp(speed / (full_speed(character) * back), pace))
  return bearing
end

--- The degrees a second that it can turn, and whether it can travel other than along its facing.
---@param character gait.Character
---@return number
---@return boolean
function walking.limits(character)
  local rate, strafes = character:movement_limits()
  return rate, strafes and character.motor.sideways_multiplier > 0
end

--- Turns toward a heading that is so many degrees away.
---@param character gait.Character
---@param degrees number
function walking.turn(character, degrees) character:turn(degrees, 0, (character:movement_limits())) end

--- Holds the stick toward a velocity, for abilities that read the stick itself, as `swim` does. A
--- path goes along the bottom, so a swimmer dives under whatever it meets.
---@param character gait.Character
---@param right number
---@param forward number
function walking.push_stick(character, right, forward)
  local x, y = limited(right, forward, 1)
  if character.movement then
    x, y = gait.yaw.rotate(x, y, character.yaw - character.look_yaw)
  end
  character:set_input("horizontal", x)
  character:set_input("forward", y)
  local sink = gait.peek(character:ability "swim", "sink_action")
  if sink then character:set_input(sink, character.touching_wall and length(x, y) > 0) end
end

--- Turns and travels toward a place that is given from the character.
---@param character gait.Character
---@param right number
---@param forward number
---@param strength number
function walking.head(character, right, forward, strength)
  local bearing = gait.yaw.of_input(right, forward)
  walking.turn(character, bearing)
  character:edit_input(character:input_toward(character.yaw + bearing, strength))
end

--- Makes for a goal without slowing for it.
---@param character gait.Character
---@param goal gait.Goal
---@param pace number
---@return number degrees that it has yet to turn
function walking.pass(character, goal, pace)
  local rate, strafes = walking.limits(character)
  local right, forward = goal.right, goal.forward
  local scale = pace * full_speed(character) / math.max(length(right, forward), 0.001)
  return (strafes and strafe or drive)(character, goal, right * scale, forward * scale, pace, rate)
end

--- Makes for a goal, to stop on it.
---@param character gait.Character
---@param goal gait.Goal
---@param pace number
---@param yaw number|false the heading to turn to on the last steps
---@return number degrees that it has yet to turn
function walking.stop_at(character, goal, pace, yaw)
  local rate, strafes = walking.limits(character)
  trim(goal, character.dt)
  local right, forward = approach(character, goal, pace * full_speed(character))
  return (strafes and strafe or drive)(character, goal, right, forward, pace, rate, yaw)
end

--- Whether it is on the goal, and would stay there.
---@param character gait.Character
---@param goal gait.Goal
---@param tolerance number metres
---@return boolean
function walking.rests_at(character, goal, tolerance)
  local across, along = goals.velocity(goal, character)
  local speed = length(across, along)
  if speed >= REST or goals.distance(goal, character) > tolerance then return false end
  local coasting = character.grounded
    and not goals.drifts(goal)
    and stopping_times(character, speed)
  return not coasting
    or length(goal.right - coasting * across, goal.forward - coasting * along) <= tolerance
end

--- One that cannot strafe is carried off while it turns on moving ground. This gives the seconds
--- that it needs, to stop and make the turn; or nothing, if it can hold its place.
---@param character gait.Character
---@param goal gait.Goal
---@param degrees number
---@return number?
function walking.seconds_adrift(character, goal, degrees)
  local rate, strafes = walking.limits(character)
  if strafes or not goals.drifts(goal) then return nil end
  local coasting = stopping_times(character, character.speed)
  local turning = math.abs(degrees) / math.max(math.min(rate, BRISK_TURN), 1)
  return SETTLING * (coasting + TURN_LAG) + turning
end

--- Turns in place. One that can strafe holds its place on the goal meanwhile.
---@param character gait.Character
---@param degrees number
---@param steering number degrees a second to add, to keep up with a heading that moves
---@param goal gait.Goal?
---@param pace number
function walking.face(character, degrees, steering, goal, pace)
  local rate, strafes = walking.limits(character)
  character:turn(degrees, steering, rate)
  if not (goal and strafes and goals.drifts(goal)) then return character:edit_input(0, 0) end
  trim(goal, character.dt)
  local right, forward = approach(character, goal, pace * full_speed(character))
  right, forward = against_drift(goal, right, forward)
  character:walk(right, forward, pace)
end

return walking
