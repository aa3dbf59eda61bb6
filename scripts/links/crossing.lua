-- Takes a character over one link of a path. It lines up, and then holds the stick and the buttons
-- as a player would. A link is proved by this same code, on a copy of the character.
local gait = require "gait"
local goals = require "lib.goal"
local lifts = require "links.lifts"
local queue = require "links.queue"
local walking = require "lib.walking"

local crossing = {}

local HAND_OVER = 1.2 -- metres before the run-up, at which it takes over from a path
-- How well it has to be lined up. The trials of a proof start at these limits.
local OFF_LINE = 0.15 -- metres
local OFF_HEADING = 12 -- degrees
local SIDESLIP = 0.5 -- m/s
local BACKING = 6 -- 1/s, at which it makes room for whoever is to go first
local NEAR = 0.35 -- metres from the end, at which it has arrived
local MAX_OVERSHOOT = 8 -- metres
local FLOOR_SPACING = 0.4 -- metres between the rays that check a floor for gaps
local MESH_ERROR = 0.25 -- metres by which a link's end may be off the floor
local MISSED = 2.5 -- metres below both ends, from where not even its hands reach a ledge
local PROGRESS = 0.05 -- metres
-- Seconds without progress, after which it has failed.
local LINE_UP_PATIENCE, QUEUE_PATIENCE, GROUND_PATIENCE, ABILITY_PATIENCE = 1.5, 5, 0.4, 3
local MAX_HELP = 2 -- seconds
local MAX_SECONDS = 90 -- of a whole crossing, however it is getting on

local NO_ACTIONS = {}

--- A link, with how far the character has got. `play_link` gets this, and may add fields to it.
---@class gait.Crossing: gait.Link
---@field heading number from `from` to `to`
---@field along number metres past `from`
---@field left number metres from `to`, on the level
---@field seconds number since the run-up began
---@field age number seconds since it began to line up
---@field held number seconds for which other abilities have held it
---@field lined_up boolean
---@field goal gait.Goal
---@field actions string[] those that it has set
---@field is_listed table<string, true> the same
---@field rival integer? the id of whoever it last gave way to
---@field nearest number|false the least distance that has been left
---@field stalled number the share of its patience that has gone since that fell
---@field [string] any

local function length(x, y) return math.sqrt(x * x + y * y) end

--- Right, up and forward from the character's feet.
local function offset(character, point)
  local x, y, z = character:position_xyz()
  return character:to_local(point.x - x, point.y - y, point.z - z)
end

local function heading_of(link, character) return character:yaw_of(link.to - link.from) end

local function start_of(link, character)
  return link.from - gait.vec(character:direction_of(link.heading, 0)) * link.run_up
end

--- Whether it could walk straight to a point that is about level with it, sliding past corners.
local function is_walk(character, right, forward)
  local step, distance = character.step_height + MESH_ERROR, length(right, forward)
  if distance > 0 and character:probe(0, step, 0, right, 0, forward) then return false end
  for metres = distance, PROGRESS, -FLOOR_SPACING do
    local share, depth = metres / distance, step + metres / 2
    if not character:probe(right * share, step, forward * share, 0, -step - depth, 0) then
      return false
    end
  end
  return true
end

local function is_stalled(self, distance, patience, dt)
  if not self.nearest or distance < self.nearest - PROGRESS then
    self.nearest, self.stalled = distance, 0
  end
  self.stalled = self.stalled + dt / patience
  return self.stalled > 1
end

--- Metres to the right of the link's line, and along it from `from`.
local function place_on_line(self, character)
  local right, _, forward = offset(character, self.from)
  return gait.yaw.rotate(-right, -forward, character.yaw - self.heading)
end

--- Metres by which it is short of the start of the run-up; nil unless it is on the line, and faces
--- and moves along it.
local function distance_on_line(self, character)
  local across, along = place_on_line(self, character)
  local right, _, forward = character:local_velocity()
  local sideslip, speed = gait.yaw.rotate(right, forward, character.yaw - self.heading)
  local is_on_line = character.grounded
    and math.abs(across) <= OFF_LINE
    and math.abs(gait.yaw.delta(character.yaw, self.heading)) <= OFF_HEADING
    and math.abs(sideslip) <= SIDESLIP
    and speed >= -SIDESLIP
  return is_on_line and -along - self.run_up or nil
end

--- The path leads to `from`, so the way to the start of the run-up may be round by there.
local function line_up(self, character, is_on_line, ahead, dt)
  local goal, start = self.goal, start_of(self, character)
  goals.follow(goal, character, start, nil, dt)
  local distance = length(goal.right, goal.forward)
  local rival, right, forward = queue.wait_for(character, start)
  local awaited = rival or ahead
  if awaited and (self.rival ~= awaited.id or ahead and not ahead.grounded) then
    self.rival, self.nearest = awaited.id, false
  end
  if rival then
    local share = is_walk(character, right, forward) and BACKING or 0
    character:walk(right * share, forward * share)
  elseif is_on_line then
    walking.head(character, goal.right, goal.forward, 1)
  elseif distance < OFF_LINE * 0.8 then
    walking.face(character, gait.yaw.delta(character.yaw, self.heading), 0, goal, 1)
  elseif distance < NEAR or is_walk(character, goal.right, goal.forward) then
    walking.stop_at(character, goal, 1, self.heading)
  else
    local x, _, z = offset(character, self.from)
    walking.head(character, x, z, math.min(length(x, z), 1))
  end
  local half_turn = 180 / math.max((character:movement_limits()), 1)
  local patience = half_turn + (awaited and QUEUE_PATIENCE or LINE_UP_PATIENCE)
  return is_stalled(self, distance, patience, dt) and "failed" or nil
end

--- Whether, with the stick let go, it would fly as far as it has left to go.
local function can_coast(character, left, rise)
  local gravity, up = character.world.gravity * character.gravity_scale, character.vertical_speed
  local squared = up * up - 2 * gravity * rise
  if squared < 0 or character.grounded or not character.use_gravity then return false end
  local seconds = gravity > 0 and (up + math.sqrt(squared)) / gravity or math.huge
  local drag = math.max(character.motor.damping * character.motor.air_control, 0.01)
  return character.speed * (1 - gait.math.exp(-drag * seconds)) / drag >= left
end

--- Holds the stick toward a heading, and then the buttons, which may include the stick.
local function press(self, character, buttons, heading, strength)
  for _, action in ipairs(self.actions) do
    if not buttons[action] then character:set_input(action, 0) end
  end
  local x, y = gait.yaw.rotate(0, strength, heading - character.look_yaw)
  character:set_input("horizontal", x)
  character:set_input("forward", y)
  for action, value in pairs(buttons) do
    character:set_input(action, value)
    if not self.is_listed[action] then
      self.is_listed[action], self.actions[#self.actions + 1] = true, action
    end
  end
  -- An ability that has taken hold of it does its own turning.
  if character.use_gravity and strength > 0 then
    walking.turn(character, gait.yaw.delta(character.yaw, heading))
  end
end

local function has_landed(self, character, right, up, forward)
  local stands = character.grounded and character.use_gravity and not character.launched
  if not stands or math.abs(up) > character.step_height + MESH_ERROR then return false end
  if self.left <= NEAR then return true end
  local _, beyond = gait.yaw.rotate(-right, -forward, character.yaw - self.heading)
  return beyond > 0 and self.left <= MAX_OVERSHOOT and is_walk(character, right, forward)
end

--- Whether the link's own ability has started, which the one that follows the path has not.
local function is_under_way(self, character)
  local ability = character:ability(self.ability)
  return ability and character:active(ability) and character:active_time(ability) < self.seconds
end

--- A fall ends by itself, and so takes no patience.
local function patience_for(self, character)
  if character.use_gravity and not (character.grounded or character.sliding) then
    return character.speed > 1 and math.huge or ABILITY_PATIENCE
  end
  if self.seconds < GROUND_PATIENCE or is_under_way(self, character) then
    return ABILITY_PATIENCE
  end
  return character.grounded and GROUND_PATIENCE or 2 * GROUND_PATIENCE
end

--- Another ability may help, as a mantle does at the end of a jump. A long swim is another link.
local function is_carried_off(self, character, dt)
  local is_held = not character.use_gravity and not is_under_way(self, character)
  self.held = self.held + (is_held and dt or 0)
  return self.held > MAX_HELP
end

local function has_missed(self, character)
  local lowest = math.min(self.from.y, self.to.y)
  return character.use_gravity
    and character.vertical_speed < 0
    and select(2, character:position_xyz()) < lowest - MISSED
end

local function cross(self, character, dt)
  local right, up, forward = offset(character, self.to)
  self.along, self.left = select(2, place_on_line(self, character)), length(right, forward)
  self.seconds = self.seconds + dt
  if has_landed(self, character, right, up, forward) then
    press(self, character, NO_ACTIONS, 0, 0)
    return character.speed <= character.motor.speed + SIDESLIP and "arrived" or nil
  end
  local distance, patience = length(self.left, up), patience_for(self, character)
  if
    has_missed(self, character)
    or is_carried_off(self, character, dt)
    or is_stalled(self, distance, patience, dt)
  then
    return "failed"
  end
  -- Just over or under the end, the way to it says nothing.
  local toward = self.left > NEAR / 2 and character.yaw + gait.yaw.of_input(right, forward)
    or self.heading
  -- As a player's mouse would, for the movement types that face or steer to where it looks.
  if not character.camera then character.look_yaw = toward end
  local buttons, heading, strength = character:play_link(self)
  strength = strength or can_coast(character, self.left, up) and 0 or 1
  press(self, character, buttons or NO_ACTIONS, heading or toward, strength)
end

--- Whether to start crossing a link, with so many metres of path left to its `from`.
---@param link gait.Link
---@param metres number
---@return boolean
function crossing.is_due(link, metres) return metres <= link.run_up + HAND_OVER end

--- Plain data, to keep in declared state.
---@param link gait.Link
---@param character gait.Character
---@return gait.Crossing
function crossing.new(link, character)
  local self =
    { heading = heading_of(link, character), along = 0, left = 0, seconds = 0, age = 0, held = 0 }
  for key, value in pairs(link) do
    self[key] = value
  end
  self.lined_up, self.goal, self.actions, self.is_listed = false, goals.new(), {}, {}
  self.nearest, self.stalled = false, 0
  return self
end

--- Once a tick, from an ability's `update`.
---@param self gait.Crossing
---@param character gait.Character
---@return "arrived"|"failed"|nil
function crossing.update(self, character)
  local dt = character.dt
  self.age = self.age + dt
  if self.age > MAX_SECONDS then return "failed" end
  if self.lift then return lifts.ride(self, character, dt) end
  if not self.lined_up then
    -- A swimmer cannot get to the place on the bottom that the link starts from.
    local short = not character.use_gravity and 0 or distance_on_line(self, character)
    local ahead = queue.in_the_way(character, self)
    if ahead or not short or math.abs(short) > OFF_LINE then
      return line_up(self, character, not ahead and short and short > 0, ahead, dt)
    end
    self.lined_up, self.nearest = true, false
    character:edit_input(0, character.speed > SIDESLIP and 1 or 0)
  end
  return cross(self, character, dt)
end

--- Lets go of all that it holds.
---@param self gait.Crossing
---@param character gait.Character
function crossing.release(self, character) press(self, character, NO_ACTIONS, 0, 0) end

-- The worst ways of being lined up, as shares of each limit and of its walking speed. The copy is a
-- little slower or faster throughout, which stands for the tick by which a press may be early or late.
local TRIALS = {
  { across = -0.95, along = 0.95, turned = -0.95, speed = 0, pace = 0.97 },
  { across = 0.95, along = -0.95, turned = 0.95, speed = 0, pace = 0.97 },
  { across = 0, along = 0, turned = 0, speed = 1, pace = 1.02 },
}

-- One that cannot sidestep needs room to line up at all.
local TURNING_TRIAL = { across = 3, along = 0, turned = -7, speed = 0, pace = 1 }

--- Puts a copy where one trial of a proof starts.
---@param link gait.Link
---@param character gait.Character
---@param number integer from 1
---@return gait.Crossing? crossing nil if there is no such trial
function crossing.trial(link, character, number)
  local _, strafes = walking.limits(character)
  local trial = TRIALS[number] or number == #TRIALS + 1 and not strafes and TURNING_TRIAL
  if not trial or link.lift and number > 1 then return nil end
  local self = crossing.new(link, character)
  local aside = gait.vec(character:direction_of(self.heading + 90, 0)) * (trial.across * OFF_LINE)
  local ahead = gait.vec(character:direction_of(self.heading, 0))
  local place = start_of(self, character) + aside + ahead * (trial.along * OFF_LINE)
  local above, options = character.height / 2, { layers = character.solid_layers }
  local floor =
    character.world:raycast(place + character.up * above, -character.up, 2 * above, options)
  character:teleport(floor and floor.point or place, self.heading + trial.turned * OFF_HEADING)
  local motor = character.motor
  local key = motor.use_root_motion_position and "root_motion_speed_multiplier" or "speed"
  motor[key] = motor[key] * trial.pace
  character.velocity = ahead * (trial.speed * motor.speed)
  return self
end

return crossing
