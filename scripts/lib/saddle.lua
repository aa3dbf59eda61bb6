-- The places round a character that has the steed ability, as its rider sees them.
local gait = require "gait"
local ledges = require "lib.ledges"

local saddle = {}

local DROP = 0.8 -- metres by which the ground beside a mount may be lower than its own
local RISER_DEPTH = 0.05 -- metres along the ground, within which a rise is one step

--- The nearest character that is free to be ridden.
---@param character gait.Character
---@param reach number
---@return gait.Character?
function saddle.nearest(character, reach)
  local whom, nearest = { solids = false, characters = true, ignore = character }, nil
  for _, hit in ipairs(character.world:overlap_sphere(character.position, reach, whom)) do
    local other = assert(hit.character)
    local steed = other:ability "steed"
    local free = steed and steed.enabled and not (other:active(steed) or other.dead)
    local rides = gait.type(other.carrier) == "character"
    if free and not rides and not (nearest and nearest.distance < hit.distance) then
      nearest = hit
    end
  end
  return nearest and nearest.character
end

--- Whether bodies leave room for a rider to stand on its left, rise, and cross to the seat.
---@param character gait.Character
---@param mount gait.Character
---@param seat number metres from the rider's feet to the saddle
---@return boolean
function saddle.has_room(character, mount, seat)
  local steed, radius, up = assert(mount:ability "steed"), character.radius, character.up
  local top = mount.position + mount.rotation * steed.saddle - up * seat
  local foot, head = up * (radius + 0.2), up * (character.height - radius)
  local beside, solid = mount.right * -steed.side, { layers = character.solid_layers }
  local world = character.world
  local stirrup = mount.position + beside + up * (radius + character.step_height)
  return not world:capsulecast(top + foot, top + head, radius, beside, steed.side, solid)
    and not world:overlap_capsule(top + foot, top + head, radius, solid)[1]
    and not world:overlap_sphere(stirrup, radius, solid)[1]
end

--- Where a rider at a place in the mount's frame should walk next: round the head or tail if need be,
--- and then to the stirrup. The third result says whether it is the stirrup.
local function next_place(steed, x, z)
  if x < -0.8 * steed.side then return -steed.side, steed.saddle.z, true end
  if math.abs(z) >= 0.85 * steed.clearance then x = -steed.side - 0.3 end
  return x, z < 0 and -steed.clearance or steed.clearance, false
end

local function ground_at(character, point)
  local up, solid = character.up, { layers = character.solid_layers }
  local hit = character.world:raycast(point + up * DROP, -up, 2 * DROP, solid)
  return hit and hit.point
end

--- Whether the ground between two points of it rises anywhere by more than a step, all at once.
local function has_high_step(character, from, to)
  local way = to - from
  local rise = way:dot(character.up)
  if rise <= character.step_height then return false end
  if (way - character.up * rise):length() < RISER_DEPTH then return true end
  local middle = ground_at(character, (from + to) / 2)
  return not middle
    or has_high_step(character, from, middle)
    or has_high_step(character, middle, to)
end

--- Whether that walk has ground under each of its corners, and no wall or high step across it.
---@param character gait.Character
---@param mount gait.Character
---@return boolean
function saddle.can_walk_to(character, mount)
  local steed, world, up = assert(mount:ability "steed"), character.world, character.up
  -- Slimmer than the rider, which slides round what it only brushes.
  local radius, solid = character.radius / 2, { layers = character.solid_layers }
  local knee, head = up * (character.step_height + radius), up * (character.height - radius)
  local from, last = character.position, false
  local x, _, z = character:point_on(mount, 0, 0, 0)
  while not last do
    x, z, last = next_place(steed, x, z)
    local corner = mount.position + mount.rotation * gait.vec(x, 0, z)
    local ground = ground_at(character, corner)
    if not ground or has_high_step(character, from, ground) then return false end
    local way = ground - from
    if
      way:length() > radius
      and world:capsulecast(from + knee, from + head, radius, way, way:length(), solid)
    then
      return false
    end
    from = ground
  end
  return true
end

--- The offset to where a rider should walk next.
---@param character gait.Character
---@param mount gait.Character
---@param steed table
---@return number right
---@return number forward
---@return boolean last whether that place is the stirrup
function saddle.approach(character, mount, steed)
  local x, _, z = character:point_on(mount, 0, 0, 0)
  local on_its_left
  x, z, on_its_left = next_place(steed, x, z)
  local right, _, forward = character:offset_to(mount, x, 0, z)
  return right, forward, on_its_left
end

--- The offset to where the rider's feet belong.
---@param character gait.Character
---@param mount gait.Character
---@param steed table
---@param seat number
---@return number right
---@return number up
---@return number forward
function saddle.seat(character, mount, steed, seat)
  local right, up, forward = character:offset_to(mount, steed.saddle:unpack())
  return right, up - seat, forward
end

--- The bearing along which the mount faces.
---@param character gait.Character
---@param mount gait.Character
---@return number
function saddle.bearing(character, mount)
  local right, _, forward = character:offset_to(mount, 0, 0, -100)
  return gait.yaw.of_input(right, forward)
end

--- A way down to the ground from the seat: on the left, or else on the right.
---@param character gait.Character
---@param mount gait.Character
---@param steed table
---@return any ... nothing; or its bearing, and the ground's height above the rider's feet
function saddle.way_down(character, mount, steed)
  local depth = DROP - select(2, character:offset_to(mount, 0, 0, 0))
  for side = -90, 90, 180 do
    local bearing = saddle.bearing(character, mount) + side
    local level = ledges.way_over(character, bearing, 0, steed.side, depth)
    if level and level > 0.01 - depth and level < -0.01 then return bearing, level end
  end
end

--- Puts a rider that is still attached clear of its mount: to the nearest side with room, or above.
---@param character gait.Character
---@param mount gait.Character
function saddle.step_clear(character, mount)
  local steed = mount:ability "steed"
  local x, y, z = character:point_on(mount, 0, 0, 0)
  if not steed or math.abs(x) > steed.side - 0.05 then return end
  local near = x > 0.1 and steed.side or -steed.side
  for _, place in ipairs { { near, y, z }, { -near, y, z }, { 0, y, steed.clearance } } do
    local right, up, forward = character:offset_to(mount, table.unpack(place))
    if not character:sweep(0, 0.02, 0, right, math.max(up, 0), forward) then
      return character:move(character:to_world(right, math.max(up, 0) + 0.02, forward))
    end
  end
  character:move(character:to_world(character:offset_to(mount, x, steed.saddle.y + 0.3, z)))
end

return saddle
