-- Judges a camera after each tick, from its pose and the world's own casts. It knows nothing of how
-- the camera is placed. The faults are:
--   inside  The eye, or the near plane of a 21:9 picture, is in geometry.
--   cut     The camera made a cut that the game did not ask for.
--   jump    Apart from the turn of the look, the eye moved over 25 cm relative to its pivot, though
--           it would have met nothing by moving only 25 cm of that way.
--   hidden  No part of the head or the trunk has been in sight for half a second.
--   fought  The view takes look input, and did not turn by it on this tick.
-- Every body that is solid to the character is opaque, a one-way body too.
local gait = require "gait"

local MAX_MOVE = 0.25 -- metres in a tick
local MAX_HIDDEN = 0.5 -- seconds
local ASPECT = 21 / 9
local ROUNDING = 0.001 -- metres
local DETOURS = { 0.5, 1.5 } -- metres to the side

local Judge = { MAX_MOVE = MAX_MOVE }
Judge.__index = Judge

function Judge.new(camera)
  local judge = setmetatable({ camera = camera, hero = camera.character, hidden = 0 }, Judge)
  judge.world, judge.solids = camera.world, { layers = judge.hero.solid_layers }
  judge.was_outside = judge:sees_character(camera.position)
  judge:remember()
  return judge
end

function Judge:is_open(from, to)
  local length = from:distance(to)
  if length < 1e-6 then return true end
  return not self.world:raycast(from, to - from, length, self.solids)
end

function Judge:touches(center, radius)
  return self.world:overlap_sphere(center, radius, self.solids)[1] ~= nil
end

--- Whether a sphere touches anything on its way, or at the end of it.
function Judge:meets(from, to, radius)
  local length = from:distance(to)
  return self:touches(to, radius)
    or length > 1e-6
      and self.world:spherecast(from, radius, to - from, length, self.solids) ~= nil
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
    if hit then return true end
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
  self.cuts, self.teleports = camera.cut_count, self.hero.teleport_count
  self.view, self.zone = camera.view, camera.zone
  local arm, right, up, forward = self.eye - camera.pivot, self:axes(self.yaw, self.pitch)
  self.arm = gait.vec(arm:dot(right), arm:dot(up), arm:dot(forward))
end

--- Where the last tick's arm puts the eye now, once it has been turned.
function Judge:carried(yaw, pitch)
  local right, up, forward = self:axes(self.yaw + yaw, self.pitch + pitch)
  return self.camera.pivot + right * self.arm.x + up * self.arm.y + forward * self.arm.z
end

--- A teleport, or a switch of view or zone with no blend.
function Judge:is_cut_asked()
  local camera = self.camera
  return self.teleports ~= self.hero.teleport_count
    or not camera.blending and (self.view ~= camera.view or self.zone ~= camera.zone)
end

--- Whether the sphere around the near plane would have met geometry on this tick, on its way to
--- where the pivot and the look carry it, or in the 25 cm that it may go from there toward `eye`.
function Judge:is_forced(carried, eye)
  local wide, tall = self:near_plane()
  local radius = gait.vec(wide, tall, self.camera.near):length() + ROUNDING
  return self:meets(self.eye + gait.vec(self.camera:platform_move()), carried, radius)
    or self:meets(carried, carried + (eye - carried):unit() * MAX_MOVE, radius)
end

--- Takes the degrees of look input that the tick was given. Returns the name of a fault, if any.
--- It leaves in `move` how the eye moved by itself, which is nil on a cut.
function Judge:watch(yaw, pitch)
  local camera, eye, fault = self.camera, self.camera.position, nil
  if camera.follows_motion then
    local view = camera.view
    pitch = math.max(view.min_pitch, math.min(view.max_pitch, self.pitch + pitch)) - self.pitch
    local off = gait.yaw.delta(self.yaw + yaw, camera.yaw)
    local is_carried = self.hero.platform_velocity:length() > 0
      or self.cuts ~= camera.cut_count
      or self.view ~= view
    if yaw ~= 0 and math.abs(off) > 0.01 and not is_carried then fault = "fought" end
  else
    yaw, pitch = 0, 0
  end
  self.hidden = self:sees_character(eye) and 0 or self.hidden + 1
  if self.hidden >= MAX_HIDDEN * self.world.tick_rate then
    fault, self.hidden = "hidden", 0
  end
  local carried = self:carried(yaw, pitch)
  self.move = self.cuts == camera.cut_count and eye - carried or nil
  if not self.move then
    if not self:is_cut_asked() then fault = "cut" end
  elseif self.move:length() > MAX_MOVE and not self:is_forced(carried, eye) then
    fault = "jump"
  end
  local is_inside = self:is_inside(eye)
  self.was_outside = not is_inside
  self:remember()
  return is_inside and "inside" or fault
end

return Judge
