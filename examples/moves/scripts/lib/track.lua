-- Rails and zip lines. Each is a trigger, whose `surface` has a spline in the trigger's own space.
-- So a track is found as a ladder is, and moves with its trigger.
local gait = require "gait"
local grip = require "lib.grip"

local track = {}

local MARGIN = 2.5 -- metres round a track, within which a character looks for it
local CATCH_UP = 15 -- the fraction of its distance from the track that it makes up in a second
local KNOCKED_OFF = 1.5 -- metres from the track, at which something must be in its way

--- Adds a track, and the beam that shows it.
---@param world gait.World
---@param points gait.Spline|gait.VecLike[]
---@param keys table those of the trigger, such as its `layer`, `position` and `moving`
---@param look gait.WorldBeamOptions
---@return gait.Body
function track.add(world, points, keys, look)
  local spline, corners = gait.spline(points), {}
  for step = 0, 32 do
    local point = spline:at(spline.length * step / 32)
    for corner = 0, 7 do
      local offset = gait.vec(corner & 1, corner >> 1 & 1, corner >> 2) * 2 - { 1, 1, 1 }
      corners[#corners + 1] = point + offset * MARGIN
    end
  end
  keys.points, keys.trigger, keys.visible, keys.surface = corners, true, false, { spline = spline }
  look.from, look.spline = world:hull(keys), spline
  world:beam(look)
  return look.from --[[@as gait.Body]]
end

--- An ability's `state`: that of its grip, its metres along the track, and its m/s along it.
---@return table
function track.state() return grip.state { distance = 0, speed = 0 } end

--- A track on the ability's `inside` layer that is within its `reach` of a point above the feet.
---@param self table the ability
---@param character gait.Character
---@param height number
---@return gait.Body? body
---@return number|string distance along it; or why there is none
function track.find(self, character, height)
  for index = 1, math.maxinteger do
    local body = character:trigger(index, self.inside)
    if not body then break end
    local spline = body.surface and body.surface.spline
    if spline then
      local point = body:to_local(character.position + character.up * height)
      local distance = spline:nearest(point)
      if spline:at(distance):distance(point) <= self.reach then return body, distance end
    end
  end
  return nil, "there is no track in reach"
end

--- Takes hold of that track, and keeps the part of its speed that is along it. It may be out of
--- reach after all, as an ability that has just been stopped can move the character.
---@param self table
---@param character gait.Character
---@param height number
---@return gait.Vec? tangent
function track.catch(self, character, height)
  local body, distance = track.find(self, character, height)
  if not body then return nil end
  local velocity = gait.vec(character:to_world(character:local_velocity()))
  local _, along = body.surface.spline:at(distance)
  local tangent = body.rotation * gait.vec(along)
  grip.take(self, character, body)
  self.distance, self.speed = distance, velocity:dot(tangent)
  return tangent
end

--- Slides for one tick, under gravity and the ability's `drag`. It returns false once it is off.
---@param self table
---@param character gait.Character
---@param height number of the track above the feet
---@param dt number
---@return boolean
function track.slide(self, character, height, dt)
  if not grip.holds(self, character) then return false end
  local body, spline = self.held, self.held.surface.spline
  local point, tangent = spline:at(self.distance)
  local miss = body:to_world(point) - character.up * height - character.position
  local pull = (body.rotation * tangent):dot(character.gravity_direction) * character.world.gravity
  self.speed = self.speed + (pull - self.drag * self.speed) * dt
  self.distance = self.distance + self.speed * dt
  local is_past_end = not spline.closed and (self.distance < 0 or self.distance > spline.length)
  if is_past_end or miss:length() > KNOCKED_OFF then return false end

  local step = body.rotation * (spline:at(self.distance) - point)
  local velocity = step / dt + miss * math.min(CATCH_UP, 1 / dt)
  character:set_local_velocity(character:to_local(velocity))
  character:turn(gait.yaw.delta(character.yaw, character:yaw_of(step)))
  return true
end

return track
