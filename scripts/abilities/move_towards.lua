local gait = require "gait"
local goals = require "lib.goal"
local walking = require "lib.walking"

local GESTURES = { "quick_start", "quick_stop", "quick_turn", "idle" }
local PROGRESS = 0.02 -- metres or degrees
local SLOWEST_TURN = 1 -- °/s
local STOPPED = 0.1 -- m/s
local GROUND_PATIENCE = 5 -- times `patience`, as ice and drift make for long detours

local function finish(self, character, event, reason)
  self.outcome = event
  character:stop(self, true)
  character:emit(event, reason)
end

local function follow_goal(self, character, dt)
  local leg = math.min(self.leg, #self.route)
  local body = self.anchors[leg]
  if leg == 0 then return end
  if body and body.removed then
    return finish(self, character, "gave_up", "its platform is gone")
  end
  local teleported = self.teleports ~= character.teleport_count
  self.teleports, self.goal.known = character.teleport_count, self.goal.known and not teleported
  goals.follow(self.goal, character, self.route[leg], body, dt)
  -- A portal on the way is a short cut, but a respawn is the end of the errand.
  if teleported and self.nearest and goals.distance(self.goal, character) > self.left then
    character:stop(self, true)
  end
end

local function is_leg_done(self, character)
  if self.leg < #self.route then return goals.distance(self.goal, character) <= self.reach end
  return walking.rests_at(character, self.goal, self.tolerance)
end

--- Whether `yaw` turns with the platform that the character is on.
local function rides(self, character)
  if not self.route[1] then return self.follows_platforms end
  return self.anchors[#self.route] == character.ground_body
end

local function turn_left(self, character)
  return self.yaw and gait.yaw.delta(character.yaw, self.yaw + self.turned) or 0
end

--- Where it cannot hold its place through the last turn, it first goes upstream to make it there.
local function next_leg(self, character)
  local degrees = self.leg == #self.route and not self.upstream and turn_left(self, character)
  local seconds = degrees
    and math.abs(degrees) > self.yaw_tolerance
    and walking.seconds_adrift(character, self.goal, degrees)
  goals.lead(self.goal, seconds or 0)
  if seconds then
    self.upstream = true
  else
    self.leg = self.leg + 1
  end
  self.nearest, self.goal.known = false, false
end

--- Whether the ground has yet to carry it back down to its destination.
local function is_upstream(self, dt)
  local goal = self.goal
  local right, forward = goal.drift_right, goal.drift_forward
  local ahead = goal.right * right + goal.forward * forward
  return self.upstream and ahead > (right * right + forward * forward) * dt
end

--- Steers for one tick. Returns the metres or degrees left of this leg, and the degrees of any turn
--- that it needs on the way; or nothing once it is there.
local function steer(self, character, dt)
  local carried = character.carried_turn
  if rides(self, character) then
    self.turned, carried = self.turned + carried, 0
  end
  local goal, yaw = self.goal, self.yaw and self.yaw + self.turned
  if self.leg < #self.route then
    return goals.distance(goal, character), walking.pass(character, goal, self.pace)
  elseif self.leg == #self.route then
    return goals.distance(goal, character), walking.stop_at(character, goal, self.pace, yaw)
  end
  local left = turn_left(self, character)
  -- Clips would take it off the line of the drift if it turned before it had stopped.
  local waits = self.upstream
    and character.motor.use_root_motion_position
    and character.speed > STOPPED
  walking.face(character, waits and 0 or left, -carried / dt, self.route[1] and goal, self.pace)
  if is_upstream(self, dt) then return goals.distance(goal, character), left end
  if math.abs(left) > self.yaw_tolerance then return math.abs(left), 0 end
end

--- Whether nothing is in its way but ice or drift.
local function fights_ground(self, character)
  if character.touching_wall or not character.grounded then return false end
  return goals.drifts(self.goal) or walking.grip(character) < 1
end

--- Time counts against `patience` unless it is closing in, pulling out of a skid, or turning to.
local function note_progress(self, character, left, turn, dt)
  local closing = self.nearest and (self.left - left) / dt or 0
  local gains = closing > math.min(PROGRESS, left / 10)
    or closing < 0 and closing > self.closing + PROGRESS * dt
    or math.abs(turn) < self.turn - SLOWEST_TURN * dt
  self.left, self.closing, self.turn = left, closing, math.abs(turn)
  if not self.nearest or left < self.nearest - PROGRESS then
    self.nearest, self.stalled = left, 0
  elseif not gains then
    self.stalled = self.stalled + dt / (fights_ground(self, character) and GROUND_PATIENCE or 1)
  end
end

local function obstacle(self, character)
  if not self.route[self.leg] then return "there is no room to turn" end
  if fights_ground(self, character) then return "the ground is too fast or too slippery" end
  return "the way is blocked"
end

return gait.ability {
  summary = "Takes the character along waypoints to a position and a heading, or says why it cannot.",
  start = "manual",
  concurrent = true,
  blocks = GESTURES,
  stops = GESTURES,

  -- stylua: ignore
  params = {
    waypoints = { {}, type = "points", help = "Points to pass on the way." },
    destination = { false, type = "vec", help = "Where to stop. With none, it stops at the last waypoint." },
    yaw = { false, type = "number", unit = "°", help = "The heading to end with." },
    pace = { 1, min = 0.01, max = 100, help = "The strength of input that it travels with." },
    reach = { 0.5, min = 0.05, unit = "m", help = "How near it passes a waypoint." },
    tolerance = { 0.03, min = 0.001, unit = "m", help = "How near to the destination it stops." },
    yaw_tolerance = { 0.5, min = 0.01, unit = "°", help = "How near to `yaw` it ends." },
    patience = { 1, min = 0, unit = "s", help = "It gives up after making no progress for this long." },
    follows_platforms = { true, help = "A point that is on a moving body at the start moves with it." },
  },
  state = {
    outcome = false,
    route = {},
    anchors = {}, -- for each place of the route, the body in whose frame it is, or false
    leg = 1,
    goal = goals.new(),
    turned = 0, -- degrees by which a platform has turned `yaw`
    upstream = false, -- whether it makes its last turn upstream of the destination
    teleports = 0,
    -- Of this leg: the least that has been left, and the seconds without progress since.
    nearest = false,
    stalled = 0,
    -- On the last tick.
    left = 0,
    closing = 0,
    turn = 0,
  },

  can_start = function(self, character)
    return self.destination or self.waypoints[1] or self.yaw, "it has nowhere to go"
  end,

  on_start = function(self, character)
    self.route = table.move(self.waypoints, 1, #self.waypoints, 1, {})
    self.route[#self.route + 1] = self.destination or nil
    self.anchors, self.goal, self.turned, self.upstream = {}, goals.new(), 0, false
    for leg = 1, self.follows_platforms and #self.route or 0 do
      self.anchors[leg], self.route[leg] = goals.anchor(character, self.route[leg])
    end
    self.leg, self.nearest, self.outcome = 1, false, false
  end,

  update = function(self, character, dt)
    follow_goal(self, character, dt)
    while not self.outcome and self.route[self.leg] and is_leg_done(self, character) do
      next_leg(self, character)
      follow_goal(self, character, dt)
    end
    if self.outcome then return end
    local left, turn = steer(self, character, dt)
    if not left then return finish(self, character, "arrived") end
    note_progress(self, character, left, turn, dt)
    if self.stalled > self.patience then
      finish(self, character, "gave_up", obstacle(self, character))
    end
  end,

  on_stop = function(self, character)
    if not self.outcome then finish(self, character, "gave_up", "it was interrupted") end
  end,
}
