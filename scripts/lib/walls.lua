-- Finding walls in any geometry, and moving beside them. A bearing is in degrees to the right of
-- the way the character faces.
local gait = require "gait"
local limbs = require "lib.limbs"

local rotate = gait.yaw.rotate

local walls = {}

local MAX_TILT = 0.65 -- of a wall's normal, along up
local MAX_LEAN = 0.45 -- likewise, for one that is not also a steep slope: 27°
local CLEARANCE = 0.01 -- metres kept from a wall that is held
local PULL, FASTEST_PULL = 20, 4 -- 1/s and m/s, toward that
local TOE_GAP, TOE_PITCH = 2.2, 20 -- a foot on a wall: ankle heights out from it, and degrees up

--- Sweeps the character's shape along a bearing.
---@param character gait.Character
---@param bearing number
---@param reach number metres
---@param lift? number metres above where it is
---@return any ... nothing; or the gap and bearing perpendicular to a wall, its body, and its normal's up
function walls.find(character, bearing, reach, lift)
  local x, y = rotate(0, reach, bearing)
  local distance, right, up, forward, body = character:sweep(0, lift or 0, 0, x, 0, y)
  if not (distance and body and math.abs(up) < MAX_TILT) then return end
  local square = gait.yaw.of_input(-right, -forward)
  return select(2, rotate(0, distance, bearing - square)), square, body, up
end

--- A level ray along a bearing, from a point beside the character's axis.
---@param character gait.Character
---@param bearing number
---@param across number metres to the right of the bearing
---@param up number metres above the feet
---@param length number
---@param layers? gait.Layers of triggers, to look for instead
---@return number? distance
---@return gait.Body? body
function walls.ray(character, bearing, across, up, length, layers)
  local right, forward = rotate(across, 0, bearing)
  local x, y = rotate(0, length, bearing)
  local distance, _, _, _, body = character:probe(right, up, forward, x, 0, y, layers)
  return distance, body
end

local function meets_wall(character, bearing, reach, lift, height)
  local x, y = rotate(0, reach, bearing)
  local hit, right, up, forward = character:sweep(0, lift, 0, x, 0, y, height)
  return hit ~= nil and up < MAX_TILT and right * x + forward * y < -0.5 * reach
end

--- Whether anything that it could not walk up is in its way.
---@param character gait.Character
---@param bearing number
---@param reach number metres
---@param height? number of the shape to try
---@return boolean
function walls.in_the_way(character, bearing, reach, height)
  local lift = character.step_height
  height = height or character.height
  -- A capsule is no shorter than it is wide, so a low one is taller when lifted over a step.
  return meets_wall(character, bearing, reach, lift, math.max(height - lift, 0))
    and (
      height - lift >= 2 * character.radius
      or meets_wall(character, bearing, reach, CLEARANCE, height)
    )
end

--- Whether there is ground within a distance below its feet. A wall that leans under it is not ground.
---@param character gait.Character
---@param distance number
---@return boolean
function walls.is_ground_near(character, distance)
  local depth, x, y, z = character:ground_below(distance)
  if not depth then return false end
  local _, upward = character:to_local(x, y, z)
  return upward > MAX_LEAN or character:ground_at(0, 0, distance) ~= nil
end

--- Sets this tick's velocity along a wall, and closes the gap to it.
---@param character gait.Character
---@param bearing number
---@param separation number metres
---@param across number m/s to the right, facing the wall
---@param up number m/s
---@param tilt? number as `find` gives it
function walls.follow(character, bearing, separation, across, up, tilt)
  tilt = tilt or 0
  local inward = math.min((separation - CLEARANCE) * PULL, FASTEST_PULL) + up * tilt
  local right, forward = rotate(across, inward, bearing)
  character:set_local_velocity(right, up * math.sqrt(1 - tilt * tilt), forward)
end

---@type limbs.Climb
local HANDS = {
  pair = limbs.HANDS,
  stagger = 0.25,
  take = function(character, limb, seconds, bearing, across, up)
    return limbs.touch(character, limb, seconds, bearing, across, up, character.radius)
  end,
}

---@type limbs.Climb
local FEET = {
  pair = limbs.FEET,
  stagger = -0.25,
  take = function(character, limb, seconds, bearing, across, up, gap)
    local body, _, x, y, z = limbs.nearest(character, bearing, across, up, character.radius, gap)
    return body and limbs.put(character, limb, seconds, body, bearing, x, y, z, TOE_PITCH)
  end,
}

--- Keeps the hands and the feet on a wall for one tick, a little wider apart than they hang.
---@param character gait.Character
---@param bearing number
function walls.hold(character, bearing)
  local arm, shoulder, height = character:limb "hand_r"
  local leg, hip = character:limb "foot_r"
  if not (arm and leg) then return end
  local ankle, stride = limbs.ankle_height(character), limbs.stride(character, 0.4, 1.55)
  limbs.climb(character, HANDS, bearing, shoulder + 0.2 * arm, height + 0.25 * arm, stride)
  limbs.climb(
    character,
    FEET,
    bearing,
    hip + 0.15 * leg,
    ankle + 0.35 * leg,
    stride,
    TOE_GAP * ankle
  )
end

return walls
