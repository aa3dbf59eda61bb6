local crossing = require "links.crossing"
local gait = require "gait"
local moves = require "links.moves"
local walking = require "lib.walking"

local GESTURES = { "quick_start", "quick_stop", "quick_turn", "idle" }
local LIMITS_INTERVAL = 0.5 -- seconds between looks at what its movement type allows
local LANDING_TIME = 10 -- seconds that it waits for itself or its target to be on the ground
local SEARCH_PAUSE = 0.25 -- seconds between searches for a target that is not
local GAIN = 0.5 -- metres that count as having got further
local SETBACK = 3 -- metres by which a new path is longer than the old, after a fall or a shut door
local FORGIVEN = 15 -- seconds after which having been blocked no longer counts

local function finish(self, character, outcome, reason)
  self.outcome = outcome
  character:stop(self, true)
  character:emit("navigation_finished", outcome, reason)
end

local function read_limits(self, character)
  local floated = self.floats
  self.turn_rate, self.strafes = walking.limits(character)
  self.floats, self.limits_age = not character.use_gravity, 0
  if floated and not self.floats then walking.push_stick(character, 0, 0) end
end

--- What it remembers of the way to one goal.
local function new_trip()
  return {
    pause = 0, -- seconds until it may search
    air_time = 0,
    beyond = 0, -- metres from the path's first link to the goal
    shortest = math.huge, -- metres, of the paths so far
    failed_links = {}, -- where each begins
    setbacks = 0,
    crossed = {}, -- the starts of the links that it has crossed since its last gain
    blocks_met = 0,
    blocked_left = math.huge, -- metres, when it was first blocked in this place
    blocked_at = 0, -- seconds since the start, when it was last blocked
  }
end

local function set_goal(self, goal)
  self.goal, self.trip, self.searching, self.left = goal, new_trip(), true, false
end

--- It gives up after too many of either kind of trouble, with no gain between them.
local function check_retries(self, character)
  if math.max(self.trip.setbacks, self.trip.blocks_met) <= self.retries then return end
  finish(self, character, "gave_up", "the way is blocked")
end

local function note_path(self, character, length)
  local trip = self.trip
  if length < trip.shortest - GAIN then
    trip.shortest, trip.setbacks, trip.crossed = length, 0, {}
  elseif length > (self.left or 0) + trip.beyond + SETBACK and not self.target then
    trip.setbacks = trip.setbacks + 1
  end
  check_retries(self, character)
end

local function note_block(self, character)
  local trip, now = self.trip, character:active_time(self)
  if self.left < trip.blocked_left - GAIN or now > trip.blocked_at + FORGIVEN then
    trip.blocks_met, trip.blocked_left = 0, self.left
  end
  trip.blocks_met, trip.blocked_at = trip.blocks_met + 1, now
  check_retries(self, character)
end

--- One tick of asking for a path. A path begins and ends on the ground, so it may have to wait.
local function search(self, character, dt)
  local goal, trip = self.goal, self.trip
  if not goal or gait.type(goal) ~= "vec" and goal.removed then
    return finish(self, character, "gave_up", "it has nowhere to go")
  end
  local falls = character.use_gravity and not character.grounded
  local goal_in_air = gait.type(goal) == "character" and not goal.grounded
  trip.air_time = (falls or goal_in_air) and trip.air_time + dt or 0
  trip.pause = math.max(trip.pause - dt, 0)
  local is_patient = trip.air_time < LANDING_TIME
  if trip.pause > 0 or falls and is_patient then return end

  local length, link_or_reason, beyond = character:request_path(goal, self.costs, trip.failed_links)
  if length then
    note_path(self, character, length)
    self.searching, self.link, trip.beyond, trip.air_time =
      false, link_or_reason or false, beyond, 0
  elseif length == false and goal_in_air and is_patient then
    trip.pause = SEARCH_PAUSE
  elseif length == false then
    finish(self, character, "unreachable", link_or_reason)
  end
end

--- Steers for one tick, and returns how it is getting on.
local function follow(self, character)
  local pace, turn_rate = self.pace, self.turn_rate
  local tolerance = self.target and not self.link and self.distance or self.tolerance
  local status, right, forward, turn, left =
    character:follow_path(pace, tolerance, turn_rate, self.strafes)
  character:turn(turn, 0, turn_rate)
  character:walk(right, forward, pace)
  if self.floats then walking.push_stick(character, right, forward) end
  self.left = status ~= "no_path" and left
  return status
end

--- A link may end so near to its start that the next search chooses it again, and so on for ever.
local function is_repeated(self)
  local trip = self.trip
  for _, from in ipairs(trip.crossed) do
    if from == self.crossing.from then return true end
  end
  if not self.target then table.insert(trip.crossed, self.crossing.from) end
end

local function begin_crossing(self, character)
  character:set_path(nil)
  self.crossing, self.link, self.left = crossing.new(self.link, character), false, false
end

--- One tick of crossing a link. A copy on which the link is being proved has no goal beyond it.
local function cross(self, character)
  local result = crossing.update(self.crossing, character)
  if not result then return end
  if self.goal and result == "arrived" and is_repeated(self) then result = "failed" end
  crossing.release(self.crossing, character)
  local link = self.crossing --[[@as table]]
  self.crossing, self.searching = false, true
  if not self.goal then
    return finish(self, character, result == "arrived" and result or "gave_up")
  end
  if result ~= "failed" then return end
  self.trip.setbacks = self.trip.setbacks + 1
  table.insert(self.trip.failed_links, link.from)
  check_retries(self, character)
end

return gait.ability {
  summary = "Finds its way to a point or to a target, round walls and other characters.",
  start = "manual",
  concurrent = true,
  blocks = GESTURES,
  stops = GESTURES,

  -- stylua: ignore
  params = {
    destination = { false, type = "vec", help = "Where to go." },
    target = { false, type = "target", help = "A character or body to go to, instead of `destination`." },
    pace = { 1, min = 0.01, max = 100, help = "The strength of input that it travels with." },
    tolerance = { 0.1, min = 0.01, max = 1000, unit = "m", help = "How near to `destination` it must come." },
    distance = { 1.2, min = 0.01, max = 1000, unit = "m", help = "How near to `target` it must come." },
    keeps_following = { false, help = "It stays with `target` until it is stopped, instead of arriving." },
    retries = { 4, min = 0, help = "How many new paths it tries, when it is blocked, before it gives up." },
    costs = { {}, type = "table", help = "What a metre on each layer is worth, such as `{ mud = 4 }`." },
  },
  state = {
    outcome = false,
    goal = false, -- the target or the destination that it is making for
    trip = false,
    searching = false,
    link = false, -- that the path leads to, if it does not lead all the way
    crossing = false,
    left = false, -- metres of the path
    -- What its movement type and its other abilities allow.
    turn_rate = 0,
    strafes = true,
    floats = false,
    limits_age = 0,
  },

  can_start = function(self, character)
    return self.target or self.destination or self.crossing, "it has nowhere to go"
  end,

  on_start = function(self, character)
    self.outcome, self.link = false, false
    set_goal(self, self.target or self.destination)
    read_limits(self, character)
  end,

  update = function(self, character, dt)
    if self.crossing then cross(self, character) end
    if self.crossing or self.outcome then return end
    local goal = self.target or self.destination
    if goal ~= self.goal then set_goal(self, goal) end
    -- Not while it waits for its first path, so that a crowd which starts together does not look together.
    self.limits_age = self.limits_age + (self.left and dt or 0)
    if self.limits_age > LIMITS_INTERVAL then read_limits(self, character) end
    if self.searching then search(self, character, dt) end
    if self.outcome then return end

    local status = follow(self, character)
    if self.link and self.left and not self.searching and crossing.is_due(self.link, self.left) then
      return begin_crossing(self, character)
    end
    if status == "under_way" then return end
    if status == "blocked" then note_block(self, character) end
    if status ~= "arrived" or self.link then
      self.searching = true
    elseif not self.searching and not (self.target and self.keeps_following) then
      finish(self, character, "arrived")
    end
  end,

  links = moves.on_foot,

  prove_link = function(self, character, link, trial)
    self.destination, self.target = false, false
    self.crossing = crossing.trial(link, character, trial) or false
    return self.crossing and character:start(self)
  end,

  on_stop = function(self, character)
    if self.crossing then crossing.release(self.crossing, character) end
    self.crossing = false
    character:set_path(nil)
    if self.floats then walking.push_stick(character, 0, 0) end
    self.floats, self.goal, self.trip = false, false, false
    if not self.outcome then finish(self, character, "gave_up", "it was interrupted") end
  end,
}
