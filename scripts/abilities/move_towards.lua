local gait = require "gait"
local walking = require "lib.walking"

local GESTURES = { "quick_start", "quick_stop", "quick_turn", "idle" }
local PROGRESS = 0.02 -- metres or degrees

local function finish(self, character, event, reason)
  self.outcome = event
  character:stop(self, true)
  character:emit(event, reason)
end

--- Steers for one tick. Gives the metres or degrees left of this leg, or nothing once it is done.
local function steer(self, character)
  local place = self.route[self.leg]
  if not place then return walking.face(character, self.yaw, self.yaw_tolerance) end
  if self.leg < #self.route then return walking.pass(character, place, self.pace, self.reach) end
  return walking.stop_at(character, place, self.pace, self.tolerance, self.yaw)
end

return gait.ability {
  summary = "Takes the character along waypoints to a place and a facing, or says why it cannot.",
  start = "manual",
  concurrent = true,
  blocks = GESTURES,
  stops = GESTURES,

  -- stylua: ignore
  params = {
    waypoints = { {}, type = "points", help = "Places to pass on the way." },
    destination = { false, type = "vec", help = "Where to stop. With none, it stops at the last waypoint." },
    yaw = { false, type = "number", unit = "°", help = "The heading to end with." },
    pace = { 1, min = 0.01, max = 100, help = "The strength of input that it travels with." },
    reach = { 0.5, min = 0.05, unit = "m", help = "How near it passes a waypoint." },
    tolerance = { 0.03, min = 0.001, unit = "m", help = "How near to the destination it stops." },
    yaw_tolerance = { 0.5, min = 0.01, unit = "°", help = "How near to `yaw` it ends." },
    patience = { 1, min = 0, unit = "s", help = "It gives up after getting no nearer for this long." },
  },
  state = { route = {}, leg = 1, nearest = false, stalled = 0, outcome = false },

  can_start = function(self, character)
    return self.destination or self.waypoints[1] or self.yaw, "it has nowhere to go"
  end,

  on_start = function(self, character)
    self.route = table.move(self.waypoints, 1, #self.waypoints, 1, {})
    self.route[#self.route + 1] = self.destination or nil
    self.leg, self.nearest, self.outcome = 1, false, false
  end,

  update = function(self, character, dt)
    local left = steer(self, character)
    while not left do
      if self.leg > #self.route then return finish(self, character, "arrived") end
      self.leg, self.nearest = self.leg + 1, false
      left = steer(self, character)
    end
    if not self.nearest or left < self.nearest - PROGRESS then
      self.nearest, self.stalled = left, 0
    else
      self.stalled = self.stalled + dt
    end
    if self.stalled > self.patience then
      local reason = self.route[self.leg] and "the way is blocked" or "there is no room to turn"
      finish(self, character, "gave_up", reason)
    end
  end,

  on_stop = function(self, character)
    if not self.outcome then finish(self, character, "gave_up", "it was interrupted") end
  end,
}
