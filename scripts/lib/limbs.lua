-- Putting hands and feet on things, and moving them along as the character climbs. The character
-- itself remembers what each limb holds, so an ability needs no state for this. A character that is
-- not a humanoid has no limbs, and nothing here does anything to it.
local gait = require "gait"

local limbs = {}

-- Metres by which the drawn body may be moved, so that short limbs get there. It hangs from its hands,
-- and would bob if each foot that is left behind could drag it far.
local PULL = { hand_l = 1, hand_r = 1, foot_l = 0.15, foot_r = 0.15 }
local QUICKEST, SLOWEST = 0.08, 0.2 -- seconds that a limb takes from one hold to the next
local CATCH = 0.14 -- likewise, to its first hold
local SWING = 0.45 -- the fraction of a stride's time for which it is off its hold
local SLACK = 0.02 -- metres, so that a hold which is half a stride away is not left and retaken
local ARM_TO_LEG = 0.65 -- the ratio of their lengths, in a person
local SEARCH = 1 -- metres from where a limb would like to be, within which it finds a surface
local RIGHT, UP = gait.vec(1, 0, 0), gait.vec(0, 1, 0)
local HAND = gait.quat(RIGHT, 30) -- before its palm is turned to a surface

--- Metres from a wrist to what its palm is on.
limbs.PALM = 0.02
--- Each pair, from the left.
limbs.HANDS, limbs.FEET = { "hand_l", "hand_r" }, { "foot_l", "foot_r" }

--- A hand or a foot that points along a bearing and some degrees up, in the character's frame.
---@param bearing number
---@param pitch number
---@return gait.Quat
function limbs.pointing(bearing, pitch) return gait.quat(UP, -bearing) * gait.quat(RIGHT, pitch) end

---@class limbs.Hold
---@field on gait.Body|gait.Character
---@field bearing number
---@field across number metres to the right of the bearing
---@field up number metres above the feet
---@field along number
---@field pitch? number degrees; 0
---@field rotation? gait.Quat in the character's frame, instead of the bearing and the pitch

--- Fixes a limb to a point of a body or a character.
---@param character gait.Character
---@param limb gait.Limb
---@param hold limbs.Hold
---@param seconds? number that it takes to get there
function limbs.put(character, limb, hold, seconds)
  if not character:limb(limb) then return end
  local right, forward = gait.yaw.rotate(hold.across, hold.along, hold.bearing)
  local rotation = hold.rotation or limbs.pointing(hold.bearing, hold.pitch or 0)
  character:reach(limb, hold.on, 1, {
    offset = gait.vec(character:point_on(hold.on, right, hold.up, forward)),
    rotation = hold.on.rotation:inverse() * character.rotation * rotation,
    fade = seconds or SLOWEST,
    pull = PULL[limb],
  })
end

--- The hold on the solid surface that is nearest to a point; or nothing, if none is near.
---@param character gait.Character
---@param point gait.Vec
---@param gap number metres out from the surface
---@param only? gait.Body the one to hold
---@return limbs.Hold? hold turned for a hand to lie flat there
function limbs.nearest(character, point, gap, only)
  local best
  local layers = only and only.layer or character.solid_layers
  for _, hit in ipairs(character.world:overlap_sphere(point, SEARCH, { layers = layers })) do
    if hit.body == (only or hit.body) and (not best or hit.distance < best.distance) then
      best = hit
    end
  end
  if not best then return end
  local turn = gait.quat(HAND * -UP, character.rotation:inverse() * -best.normal)
  local hold = { on = best.body, bearing = 0, rotation = turn * HAND }
  local offset = best.point + best.normal * gap - character.position
  hold.across, hold.up, hold.along = character:to_local(offset:unpack())
  return hold
end

--- Lets go with a pair of limbs, or with all four.
---@param character gait.Character
---@param pair? gait.Limb[]
---@param seconds? number
function limbs.release(character, pair, seconds)
  if not pair then limbs.release(character, limbs.FEET, seconds) end
  for _, limb in ipairs(pair or limbs.HANDS) do
    character:reach(limb, nil, 0, { fade = seconds or SLOWEST })
  end
end

--- Metres from an ankle to the sole under it.
---@param character gait.Character
---@return number
function limbs.ankle_height(character)
  local length, _, hip = character:limb "foot_r"
  return math.max(hip - (length or 0), 0.05 * hip)
end

---@class limbs.Climb
---@field bearing number that faces the surface
---@field across number metres to each side, at which the pair rests
---@field up number metres above the feet, likewise
---@field stride number metres from one of a limb's holds to its next
---@field stagger? number metres by which the left one starts higher than that, and the right lower
---@field axis? "across"|"up" the one way in which its holds differ, as on a ledge or a ladder
---@field find fun(across: number, up: number): limbs.Hold? the hold that is nearest to a place

local function along_axis(climb, across, up)
  return climb.axis == "up" and 0 or across, climb.axis == "across" and 0 or up
end

--- Where a limb's next hold should be; or nothing, while the one that it has will do.
local function next_place(character, limb, other, climb, across, up)
  local point, arrived = character:reaching(limb)
  if not point or not arrived then return not point and across, up end
  local right, height, forward = character:to_local((point - character.position):unpack())
  local x, y = across - gait.yaw.rotate(right, forward, -climb.bearing), up - height
  x, y = along_axis(climb, x, y)
  local behind, half = math.sqrt(x * x + y * y), climb.stride / 2
  -- One limb holds on while the other moves, unless it would be left behind. Rungs keep them apart.
  local other_moves = climb.axis ~= "up" and select(2, character:reaching(other)) == false
  local must_wait = other_moves and behind < climb.stride
  if behind <= half + SLACK or must_wait then return end
  local ahead = math.max(climb.stride - behind, half / 2) / behind
  return across + x * ahead, up + y * ahead
end

--- Keeps a pair of limbs on a surface for one tick. Each stays on its hold until the character has
--- left that behind, and then takes one ahead.
---@param character gait.Character
---@param pair gait.Limb[]
---@param climb limbs.Climb
function limbs.climb(character, pair, climb)
  local right, rise, forward = character:local_velocity()
  local drift = gait.yaw.rotate(right, forward, -climb.bearing)
  drift, rise = along_axis(climb, drift, rise)
  local speed = math.sqrt(drift * drift + rise * rise)
  local seconds = math.max(math.min(SWING * climb.stride / speed, SLOWEST), QUICKEST)
  for index, limb in ipairs(pair) do
    local side = 2 * index - 3
    local across, up = side * climb.across + drift * seconds / 2, climb.up + rise * seconds / 2
    local is_first = not character:reaching(limb)
    if is_first then up = up - side * (climb.stagger or 0) end
    across, up = next_place(character, limb, pair[3 - index], climb, across, up)
    -- Where the surface ends, it tries nearer to the middle.
    local hold = across
      and (climb.find(across, up) or climb.find(across / 2, up) or climb.find(0, climb.up))
    if hold then limbs.put(character, limb, hold, is_first and CATCH or seconds) end
  end
end

--- Metres of an arm; or less, for legs that are short beside it. Strides are measured by this.
---@param character gait.Character a humanoid
---@return number
function limbs.shortest(character)
  return math.min(character:limb "hand_r" or 0, ARM_TO_LEG * character:limb "foot_r")
end

--- A stride for a surface that can be held anywhere: short at rest, and longer with speed.
---@param character gait.Character
---@param length number of the limb
---@return number metres
function limbs.free_stride(character, length)
  local speed = gait.vec(character:local_velocity()):length()
  return length * math.min(0.4 + 0.6 * speed, 1.4)
end

return limbs
