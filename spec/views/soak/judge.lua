-- Judges a camera after each tick, from its pose and the world's own casts. It knows nothing of how
-- the camera is placed. The faults are:
--   inside  The eye, or the near plane of a 21:9 picture, is in geometry.
--   jump    The eye moved over 25 cm relative to its pivot, and no cut, look or collision explains it.
--   hidden  No part of the head or the trunk has been in sight for half a second.
--   fought  The view takes look input, and did not turn by it on this tick.
local gait = require "gait"

local MAX_MOVE = 0.25 -- metres in a tick
local MAX_HIDDEN = 0.5 -- seconds
local ASPECT = 21 / 9
--- Metres in a tick. A look that swings the eye this fast into a wall's shadow may bring it in at once.
local FAST_LOOK = 0.1
local DETOURS = { 0.5, 1.5 } -- metres to the side

local Judge = {}
Judge.__index = Judge

function Judge.new(camera)
  local judge = setmetatable({ camera = camera, hero = camera.character, hidden = 0 }, Judge)
  judge.world, judge.solids = camera.world, { layers = judge.hero.solid_layers }
  judge:remember()
  return judge
end

function Judge:is_open(from, to)
  local length = from:distance(to)
  if length < 1e-6 then return true end
  local hit = self.world:raycast(from, to - from, length, self.solids)
  return not hit or hit.body.one_way
end

function Judge:touches(center, radius)
  for _, hit in ipairs(self.world:overlap_sphere(center, radius, self.solids)) do
    if not hit.body.one_way then return true end
  end
  return false
end

function Judge:head() return self.hero.position + self.hero.up * (0.9 * self.hero.height) end

function Judge:sees_character(eye)
  local hero = self.hero
  local aside = hero:direction_of(hero:yaw_of(hero.position - eye) + 90) * (0.55 * hero.radius)
  for _, across in ipairs { 0, -1, 1 } do
    for _, height in ipairs { 0.9, 0.7, 0.5 } do
      local point = hero.position + hero.up * (height * hero.height) + aside * across
      if self:is_open(eye, point) then return true end
    end
  end
  return false
end

--- A mesh is hollow, so a point is outside it only if some open path leads there: from the
--- character, from where the eye last was, or from the head by way of one corner.
function Judge:is_reachable(point)
  if self:sees_character(point) or self.was_outside and self:is_open(self.eye, point) then
    return true
  end
  local head, camera = self:head(), self.camera
  for _, distance in ipairs(DETOURS) do
    for _, side in ipairs { camera.right, -camera.right, camera.up, -camera.up } do
      local corner = point + side * distance
      if self:is_open(point, corner) and self:is_open(corner, head) then return true end
    end
  end
  return false
end

--- Half of the near plane's width and height.
function Judge:near_plane()
  local tall = self.camera.near * math.tan(math.rad(self.camera.field_of_view / 2))
  return tall * ASPECT, tall
end

--- It sweeps the near plane back to the eye, which covers all that lies between them.
function Judge:is_inside(eye)
  local camera, wide, tall = self.camera, self:near_plane()
  local size, forward = { 2 * wide, 2 * tall, 0.001 }, camera.forward
  for _, way in ipairs { { eye, forward }, { eye + forward * camera.near, -forward } } do
    local hit = self.world:boxcast(way[1], size, camera.rotation, way[2], camera.near, self.solids)
    if hit and not hit.body.one_way then return true end
  end
  return self:touches(eye, 0.001) or not self:is_reachable(eye)
end

--- Right, up and forward for a yaw and a pitch about the character's up.
function Judge:axes(yaw, pitch)
  local forward, right = self.hero:direction_of(yaw, pitch), self.hero:direction_of(yaw + 90)
  return right, right:cross(forward), forward
end

function Judge:remember()
  local camera = self.camera
  self.eye, self.yaw, self.pitch = camera.position, camera.yaw, camera.pitch
  self.cuts = camera.cut_count
  local arm, right, up, forward = self.eye - camera.pivot, self:axes(self.yaw, self.pitch)
  self.arm = gait.vec(arm:dot(right), arm:dot(up), arm:dot(forward))
end

--- Where the last tick's arm puts the eye now, once it has been turned.
function Judge:carried(yaw, pitch)
  local right, up, forward = self:axes(self.yaw + yaw, self.pitch + pitch)
  return self.camera.pivot + right * self.arm.x + up * self.arm.y + forward * self.arm.z
end

function Judge:is_jump(eye, yaw, pitch)
  local carried = self:carried(yaw, pitch)
  if eye:distance(carried) <= MAX_MOVE then return false end
  local wide, tall = self:near_plane()
  local radius = gait.vec(wide, tall, self.camera.near):length()
  if self:touches(carried, radius) or not self:is_reachable(carried) then return false end
  local head = self:head()
  return carried:distance(self:carried(0, 0)) < FAST_LOOK
    or not self.world:spherecast(head, radius, carried - head, carried:distance(head), self.solids)
end

--- Takes the degrees of look input that the tick was given. Returns the name of a fault, if any.
function Judge:watch(yaw, pitch)
  local camera, eye, fault = self.camera, self.camera.position, nil
  if camera.follows_motion then
    local view = camera.view
    pitch = math.max(view.min_pitch, math.min(view.max_pitch, self.pitch + pitch)) - self.pitch
    local off = gait.yaw.delta(self.yaw + yaw, camera.yaw)
    local is_carried = self.hero.platform_velocity:length() > 0 or self.cuts ~= camera.cut_count
    if yaw ~= 0 and math.abs(off) > 0.01 and not is_carried then fault = "fought" end
  else
    yaw, pitch = 0, 0
  end
  self.hidden = self:sees_character(eye) and 0 or self.hidden + 1
  if self.hidden >= MAX_HIDDEN * self.world.tick_rate then
    fault, self.hidden = "hidden", 0
  end
  if self.cuts == camera.cut_count and self:is_jump(eye, yaw, pitch) then fault = "jump" end
  local is_inside = self:is_inside(eye)
  self.was_outside = not is_inside
  self:remember()
  return is_inside and "inside" or fault
end

return Judge
