-- Crosses a link by a lift: waits for it, steps on, and steps off when it comes to the other end.
local gait = require "gait"
local goals = require "lib.goal"
local walking = require "lib.walking"

local lifts = {}

local PATIENCE = 40 -- seconds of waiting, at each end
local SOON, LATER = 0.1, 0.4 -- seconds from now, between which it steps across
local STEP_DOWN = 0.5 -- metres
local GAP = 0.75 -- metres from its side to the deck, at the most
local INSET = 0.3 -- metres from its side to the deck's edge, as it rides
local NEAR = 0.35 -- metres from the end, at which it has arrived

local function within(value, low, high) return math.max(low, math.min(value, high)) end

--- The point of the lift's top that is nearest to a point, in the lift's own frame.
local function on_deck(lift, point, inset)
  local low, high = lift:bounds()
  local near, middle = lift:to_local(point), (low + high) / 2
  local x = within(near.x, math.min(low.x + inset, middle.x), math.max(high.x - inset, middle.x))
  local z = within(near.z, math.min(low.z + inset, middle.z), math.max(high.z - inset, middle.z))
  return gait.vec(x, high.y, z)
end

--- Whether the deck will be beside a landing for long enough, between two heights above it.
local function is_docked(lift, character, landing, low, high)
  for _, seconds in ipairs { SOON, LATER } do
    local point = landing - lift.velocity * seconds
    local way = lift:to_world(on_deck(lift, point, 0)) - point
    local gap = math.sqrt(way.x * way.x + way.z * way.z)
    if way.y < low or way.y > high or gap > character.radius + GAP then return false end
  end
  return true
end

local function go_to(self, character, stage, place, body, dt)
  if stage ~= self.stage then
    self.stage, self.goal = stage, goals.new()
  end
  goals.follow(self.goal, character, place, body, dt)
  walking.stop_at(character, self.goal, 1, false)
  return goals.distance(self.goal, character)
end

--- Each tick decides afresh, so a lift that leaves too soon is only waited for again.
---@param self gait.Crossing
---@param character gait.Character
---@param dt number
---@return "arrived"|"failed"|nil
function lifts.ride(self, character, dt)
  local lift, step = assert(self.lift), character.step_height
  self.seconds = self.seconds + dt
  if lift.removed or self.seconds > PATIENCE then return "failed" end
  local is_aboard = character.ground_body == lift
  if is_aboard and not self.boarded then
    self.boarded, self.seconds = true, 0
  end
  local position = character.position
  local is_nearer_end = (position - self.to):length() < (position - self.from):length()
  local is_ashore = self.boarded and not is_aboard and is_nearer_end
  if is_ashore or self.boarded and is_docked(lift, character, self.to, -step, STEP_DOWN) then
    local left = go_to(self, character, "alight", self.to, nil, dt)
    if not character.grounded or is_aboard then return nil end
    if math.abs(self.goal.up) > step + STEP_DOWN then return "failed" end
    return left <= NEAR and "arrived" or nil
  end
  local inset = character.radius + INSET
  if
    is_aboard
    or self.stage == "board" and not character.grounded
    or is_docked(lift, character, self.from, -STEP_DOWN, step)
  then
    go_to(self, character, "board", on_deck(lift, self.to, inset), lift, dt)
  elseif character.grounded and math.abs(position.y - self.from.y) > character.height then
    return "failed"
  else
    go_to(self, character, "wait", self.from, nil, dt)
  end
end

return lifts
