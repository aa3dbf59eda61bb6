-- Holding a prop in front of a character. The prop stays in the physics, and is steered by impulses
-- of limited force, so walls stop it and it stops its carrier.
local gait = require "gait"
local limbs = require "lib.limbs"

local holding = {}

local CLEARANCE = 0.06 -- metres between the character and the prop
local RESPONSE = 15 -- the fraction of an error that is corrected in a second
local MAX_LIFT = 60 -- m/s², which keeps up with a jump
local MAX_SWING = 35 -- degrees round the character to aim for, so that it goes around and not through
local MAX_TURN_RATE = 540 -- degrees a second
local HAND_SPREAD = 0.32 -- metres to each side; a wider prop is held by its near face
local HAND_DEPTH = 0.04 -- metres past that face, at which a narrower one is held by its sides

---@param prop gait.Body
---@return gait.Vec
function holding.center(prop) return prop:to_world(assert(prop.center_of_mass)) end

--- How far a prop extends from its centre, along a direction.
local function extent(prop, direction)
  if prop.shape == "sphere" then return prop.radius end
  local along, size = prop.rotation:inverse() * direction, prop.size
  return (math.abs(along.x) * size.x + math.abs(along.y) * size.y + math.abs(along.z) * size.z) / 2
end

local function limited(vector, most)
  return vector * math.min(1, most / math.max(vector:length(), 1e-9))
end

--- The impulse, within what `acceleration` allows, that closes an offset without overshooting.
local function correction(prop, offset, slip, acceleration)
  local dt = prop.world.dt
  local braking = math.sqrt(acceleration * offset:length())
  local wanted = limited(offset * math.min(RESPONSE, 1 / dt), braking)
  return limited(wanted - slip, acceleration * dt) * prop.mass
end

local function turn_toward(prop, rotation)
  local turn = rotation * prop.rotation:inverse()
  local radians = gait.vec(turn.x, turn.y, turn.z) * (turn.w < 0 and -2 or 2)
  local rate = math.deg(math.min(RESPONSE, 1 / prop.world.dt))
  prop.angular_velocity = limited(radians * rate, MAX_TURN_RATE)
end

--- Steers a prop for one tick. Sideways, it uses no more than the character's `push_force`.
---@param character gait.Character
---@param prop gait.Body
---@param height number of the prop's centre above the feet
---@param rotation gait.Quat relative to the character
---@return number metres from where it should be
function holding.steer(character, prop, height, rotation)
  local up, from_feet = character.up, holding.center(prop) - character.position
  local yaw = gait.yaw.toward(character:yaw_of(from_feet:unpack()), character.yaw, MAX_SWING)
  local outward = character:direction_of(yaw)
  local distance = character.radius + CLEARANCE + extent(prop, outward)
  local offset = outward * distance + up * height - from_feet
  local own = gait.vec(character:to_world(character:local_velocity()))
  local slip = prop.velocity - own - character.platform_velocity
  local rise, climb = up * offset:dot(up), up * slip:dot(up)
  prop:apply_impulse(
    correction(prop, rise, climb, MAX_LIFT)
      + correction(prop, offset - rise, slip - climb, character.push_force / prop.mass)
  )
  turn_toward(prop, character.rotation * rotation)
  return offset:length()
end

--- Puts each hand on the point of a prop that is nearest to its side of a place.
---@param character gait.Character
---@param prop gait.Body
---@param seconds number that they take to get there
---@param spread number metres to each side
---@param right number
---@param up number
---@param forward number
function holding.touch(character, prop, seconds, spread, right, up, forward)
  limbs.touch(character, "hand_l", seconds, 0, right - spread, up, forward, prop)
  limbs.touch(character, "hand_r", seconds, 0, right + spread, up, forward, prop)
end

--- Takes hold of a prop with both hands, unless they have it already.
---@param character gait.Character
---@param prop gait.Body
---@param seconds number
function holding.grasp(character, prop, seconds)
  if character:reaching_local "hand_r" or not character:limb "hand_r" then return end
  local right, up, forward =
    character:to_local((holding.center(prop) - character.position):unpack())
  forward = forward - math.max(extent(prop, character.forward) - HAND_DEPTH, 0)
  holding.touch(character, prop, seconds, HAND_SPREAD, right, up, forward)
end

return holding
