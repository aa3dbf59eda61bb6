-- A place that a character is making for. It may ride on a moving body, and it measures the drift:
-- how fast the character is carried from it, by a conveyor or a platform.
local gait = require "gait"

local goal = {}

local DRIFT_SMOOTHING = 0.1 -- seconds
local MIN_DRIFT = 0.02 -- m/s; less is the error of the measurement

--- Offsets are in metres and drift in m/s, all in the character's frame as of the last `follow`.
---@class gait.Goal
---@field right number
---@field up number
---@field forward number
---@field drift_right number
---@field drift_forward number
---@field trim number the share by which input has proved too weak to cancel the drift
---@field lead number[] in the world: what is added to the place
---@field known boolean whether `expected` is of the last tick
---@field expected number[] the offset in the world, moved on by half a tick of the character's velocity
---@field drift number[] in the world

---@return gait.Goal
function goal.new()
  return {
    right = 0,
    up = 0,
    forward = 0,
    drift_right = 0,
    drift_forward = 0,
    trim = 0,
    lead = { 0, 0, 0 },
    known = false,
    expected = { 0, 0, 0 },
    drift = { 0, 0, 0 },
  }
end

--- The moving body that a place stands on, if any, and the place in that body's frame.
---@param character gait.Character
---@param place gait.Vec
---@return gait.Body|false
---@return gait.Vec
function goal.anchor(character, place)
  local up, lift = character.up, character.motor.step_height
  local solid = { layers = character.solid_layers }
  local hit = character.world:raycast(place + up * lift, -up, lift + character.height / 2, solid)
  local body = hit and hit.body
  if not (body and body.moving) then return false, place end
  return body, gait.vec(character:point_on(body, character:to_local(place - character.position)))
end

local function measure_drift(self, axis, offset, velocity, dt)
  if self.known then
    local drift = (self.expected[axis] - offset) / dt - velocity / 2
    self.drift[axis] = gait.smooth(self.drift[axis], drift, DRIFT_SMOOTHING, dt)
  end
  self.expected[axis] = offset - velocity * dt / 2
end

--- Brings the goal up to date, once a tick. Clear `known` first if the place or the character jumped.
---@param self gait.Goal
---@param character gait.Character
---@param place gait.Vec
---@param body? gait.Body|false the frame that the place is in
---@param dt number
function goal.follow(self, character, place, body, dt)
  if body then
    self.right, self.up, self.forward = character:offset_to(body, place:unpack())
  else
    local x, y, z = character:position_xyz()
    self.right, self.up, self.forward = character:to_local(place.x - x, place.y - y, place.z - z)
  end
  local x, y, z = character:to_world(self.right, self.up, self.forward)
  local vx, vy, vz = character:to_world(character:local_velocity())
  measure_drift(self, 1, x, vx, dt)
  measure_drift(self, 2, y, vy, dt)
  measure_drift(self, 3, z, vz, dt)
  self.known = true
  local lead = self.lead
  self.right, self.up, self.forward = character:to_local(x + lead[1], y + lead[2], z + lead[3])
  local right, _, forward = character:to_local(table.unpack(self.drift))
  if right * right + forward * forward < MIN_DRIFT * MIN_DRIFT then
    right, forward = 0, 0
  end
  self.drift_right, self.drift_forward = right, forward
end

--- Moves the goal upstream of its place, by as far as the drift goes in some seconds.
---@param self gait.Goal
---@param seconds number
function goal.lead(self, seconds)
  for axis = 1, 3 do
    self.lead[axis] = -self.drift[axis] * seconds
  end
end

--- In metres. A place on another floor is not reached by standing over or under it.
---@param self gait.Goal
---@param character gait.Character
---@return number
function goal.distance(self, character)
  local up = math.max(math.abs(self.up) - character.height / 2, 0)
  return math.sqrt(self.right * self.right + up * up + self.forward * self.forward)
end

---@param self gait.Goal
---@return boolean
function goal.drifts(self) return self.drift_right ~= 0 or self.drift_forward ~= 0 end

--- The character's m/s, drift included.
---@param self gait.Goal
---@param character gait.Character
---@return number right
---@return number forward
function goal.velocity(self, character)
  local right, _, forward = character:local_velocity()
  return right + self.drift_right, forward + self.drift_forward
end

return goal
