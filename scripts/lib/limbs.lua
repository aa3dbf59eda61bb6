-- Putting hands and feet on things, and moving them along as the character climbs. The character
-- itself remembers what each limb holds, so an ability needs no state for this. A character that is
-- not a humanoid has no limbs, and nothing here does anything to it.
local gait = require "gait"

local rotate, angle_of = gait.yaw.rotate, gait.yaw.of_input

local limbs = {}

-- Metres by which the drawn body may be moved, so that short limbs get there. It hangs from its
-- hands, and would bob if each foot that is left behind could drag it far.
local PULL = { hand_l = 1, hand_r = 1, foot_l = 0.15, foot_r = 0.15 }
local QUICKEST, SLOWEST = 0.08, 0.2 -- seconds that a limb takes from one hold to the next
-- Likewise, to its first hold. A hand may have two arms' lengths to go, and a foot is nearly there.
local CATCH = { hand_l = 0.23, hand_r = 0.23, foot_l = 0.12, foot_r = 0.12 }
-- The fraction of the body's travel in that time by which a first hold is ahead. Out of reach above
-- or left behind below, it would drag the body.
local LEAD = { hand_l = 0.75, hand_r = 0.75, foot_l = 1, foot_r = 1 }
local SWING = 0.45 -- the fraction of a stride's time for which it is off its hold
-- Metres by which the feet are drawn up for each m/s, or one that is left behind would drag the body.
local TUCK = 0.06
local SLACK = 0.02 -- metres, so that a hold which is half a stride away is not left and retaken
local ARM_TO_LEG = 0.65 -- the ratio of their lengths, in a person
local SEARCH = 1 -- metres from where a hand would like to be, within which it finds a surface
-- Added to a normal, so that on a surface which faces sideways the fingers point 30° up.
local BIAS_BACK, BIAS_UP = 0.03, 0.05

--- Metres from a wrist to what its palm is on.
limbs.PALM = 0.02
--- Each pair, from the left.
limbs.HANDS, limbs.FEET = { "hand_l", "hand_r" }, { "foot_l", "foot_r" }

--- Fixes a limb to a point of a body, pointing along a bearing.
---@param character gait.Character
---@param limb gait.Limb
---@param seconds number that it takes to get there
---@param on gait.Body|gait.Character
---@param bearing number
---@param across number metres to the right of the bearing
---@param up number metres above the feet
---@param along number
---@param pitch? number degrees up
---@param roll? number
---@return true
function limbs.put(character, limb, seconds, on, bearing, across, up, along, pitch, roll)
  if not character:limb(limb) then return true end
  local right, forward = rotate(across, along, bearing)
  character:reach_local(
    limb,
    on,
    right,
    up,
    forward,
    bearing,
    pitch or 0,
    roll or 0,
    seconds,
    PULL[limb]
  )
  return true
end

--- The solid surface that is nearest to a point.
---@param character gait.Character
---@param bearing number
---@param across number
---@param up number
---@param along number
---@param gap number metres out from it
---@param only? gait.Body the one to look at
---@return any ... nothing; or `put`'s arguments from `on`, for a palm to lie flat there
function limbs.nearest(character, bearing, across, up, along, gap, only)
  local right, forward = rotate(across, along, bearing)
  local distance, x, y, z, body = character:nearest(right, up, forward, SEARCH, only)
  if not distance then return end
  local out = gap - distance
  x, z = rotate(x, z, -bearing)
  local pitch, roll = angle_of(BIAS_BACK - z, BIAS_UP + y), angle_of(x, math.sqrt(y * y + z * z))
  return body, bearing, across + x * out, up + y * out, along + z * out, pitch, roll
end

--- Lays a hand flat on the surface that is nearest to a point, as `nearest` finds it.
---@param character gait.Character
---@param limb gait.Limb
---@param seconds number
---@param bearing number
---@param across number
---@param up number
---@param along number
---@param only? gait.Body
---@return boolean found
function limbs.touch(character, limb, seconds, bearing, across, up, along, only)
  local body, _, x, y, z, pitch, roll =
    limbs.nearest(character, bearing, across, up, along, limbs.PALM, only)
  return body ~= nil and limbs.put(character, limb, seconds, body, bearing, x, y, z, pitch, roll)
end

--- Lets go with a pair of limbs, or with all four. They take as long to leave as they took to come.
---@param character gait.Character
---@param pair? gait.Limb[]
function limbs.release(character, pair)
  if not pair then limbs.release(character, limbs.FEET) end
  for _, limb in ipairs(pair or limbs.HANDS) do
    character:reach(limb, nil)
  end
end

--- Metres from a humanoid's ankle to the sole under it.
---@param character gait.Character
---@return number
function limbs.ankle_height(character)
  local length, _, hip = character:limb "foot_r"
  return math.max(hip - (length or 0), 0.05 * hip)
end

--- Metres from one of a humanoid's holds to that limb's next: short at rest, and longer with speed.
---@param character gait.Character
---@param at_rest number in lengths of an arm, or less for legs that are short beside the arms
---@param at_speed number likewise, from 2 m/s
---@return number
function limbs.stride(character, at_rest, at_speed)
  local length = math.min(character:limb "hand_r" or 0, ARM_TO_LEG * character:limb "foot_r")
  local right, up, forward = character:local_velocity()
  local pace = math.min(math.sqrt(right * right + up * up + forward * forward) / 2, 1)
  return length * (at_rest + (at_speed - at_rest) * pace)
end

--- How a pair of limbs climbs one kind of surface.
---@class limbs.Climb
---@field pair gait.Limb[]
---@field axis? "across"|"up" the one way in which its holds differ, as on a ledge or a ladder
---@field stagger number the strides by which the left one starts higher, and the right one lower
---@field catch? number the seconds that a limb takes to its first hold, if that must be sooner
--- Given (character, limb, seconds, bearing, across, up, ...), it puts the limb on the hold that is
--- nearest to that place, and returns whether there was one.
---@field take function

local function along_axis(climb, across, up)
  return climb.axis == "up" and 0 or across, climb.axis == "across" and 0 or up
end

--- Where a limb's next hold should be; or nothing, while the one that it has will do.
local function next_place(character, climb, index, bearing, across, up, stride)
  local right, height, forward, arrived = character:reaching_local(climb.pair[index])
  if not right then return across, up + (3 - 2 * index) * climb.stagger * stride end
  local x, y = along_axis(climb, across - rotate(right, forward, -bearing), up - height)
  local behind = math.sqrt(x * x + y * y)
  if not arrived or behind <= stride / 2 + SLACK then return end
  -- One limb holds on while the other moves, unless it would be left behind. Rungs keep them apart.
  local other_moves = select(4, character:reaching_local(climb.pair[3 - index])) == false
  if other_moves and behind < stride and climb.axis ~= "up" then return end
  local ahead = math.max(stride - behind, stride / 4) / behind
  return across + x * ahead, up + y * ahead
end

--- Where the surface ends, it tries nearer to the middle.
local function take_hold(character, climb, limb, seconds, bearing, across, up, ...)
  for halves = 2, 0, -1 do
    if climb.take(character, limb, seconds, bearing, across * halves / 2, up, ...) then return end
  end
end

--- Keeps a pair of limbs on a surface for one tick. Each stays on its hold until the character has
--- left that behind, and then takes one ahead.
---@param character gait.Character
---@param climb limbs.Climb
---@param bearing number that faces the surface
---@param across number metres to each side, at which the pair rests
---@param up number metres above the feet, likewise
---@param stride number metres
---@param ... any for `take`
function limbs.climb(character, climb, bearing, across, up, stride, ...)
  local right, vertical, forward = character:local_velocity()
  local drift, rise = along_axis(climb, rotate(right, forward, -bearing), vertical)
  local speed = math.sqrt(drift * drift + rise * rise)
  local swing = math.max(math.min(SWING * stride / speed, SLOWEST), QUICKEST)
  if climb.pair == limbs.FEET then up = up + TUCK * speed end
  for index, limb in ipairs(climb.pair) do
    local seconds, lead = swing, swing / 2
    if not character:reaching_local(limb) then
      seconds = climb.catch or CATCH[limb]
      lead = seconds * LEAD[limb]
    end
    local x, y = (2 * index - 3) * across + drift * lead, up + rise * lead
    local side, height = next_place(character, climb, index, bearing, x, y, stride)
    if side then take_hold(character, climb, limb, seconds, bearing, side, height, ...) end
  end
end

return limbs
