-- A ladder as its climber sees it. The rungs are in the plane of the body's X and Y, and face its +Z.
local gait = require "gait"
local limbs = require "lib.limbs"
local walls = require "lib.walls"

local rungs = {}

local CLEARANCE = 0.02 -- metres from a climber's shape to that plane
local GRASP = 50 -- degrees by which a hand points up, to lie over a rung
local SPREAD = 0.8 -- of half a ladder's width, beyond which are its rails
local STRETCH, MAX_STRIDE = 0.3, 1.7 -- of a limb: what each m/s adds to a stride, and the longest
local BALL = 1.3 -- of an ankle's height: how far it is behind the part of the foot that stands

--- Metres by which solid rungs may stand out from the plane.
rungs.DEPTH = 0.15
--- Degrees from upright. Beyond this it is a ramp or a ceiling.
rungs.MAX_LEAN = 40

--- The direction up the ladder.
---@param character gait.Character
---@param ladder gait.Body
---@return number right
---@return number up
---@return number forward
function rungs.axis(character, ladder)
  local x, y, z = character:point_on(ladder, 0, 0, 0)
  return character:offset_to(ladder, x, y + 1, z)
end

--- Its degrees from the character's up.
---@param character gait.Character
---@param ladder gait.Body
---@return number
function rungs.lean(character, ladder)
  local right, up, forward = rungs.axis(character, ladder)
  return gait.yaw.of_input(math.sqrt(right * right + forward * forward), up)
end

---@param character gait.Character
---@param ladder gait.Body
---@return number bearing that faces the rungs
---@return boolean behind whether the character is on their other side
function rungs.facing(character, ladder)
  local x, y, z = character:point_on(ladder, 0, character.radius, 0)
  local right, _, forward = character:offset_to(ladder, x, y, z - 1)
  -- A swimmer's feet may be under the end of a ladder that leans, while its head is in front.
  local _, _, head = character:point_on(ladder, 0, character.height - character.radius, 0)
  return gait.yaw.of_input(right, forward), z < 0 and (character.grounded or head < 0)
end

--- The point at a height above the feet, on the line that runs `out` metres in front of the rungs.
local function line_at(character, ladder, out, height)
  local _, level = character:point_on(ladder, 0, 0, 0)
  local right, up, forward = character:offset_to(ladder, 0, level, out)
  local x, y, z = rungs.axis(character, ladder)
  local along = (height - up) / y
  return right + x * along, forward + z * along
end

--- The offset to where a round end of the capsule, at a height above the feet, meets the rungs.
---@param character gait.Character
---@param ladder gait.Body
---@param height number
---@return number right
---@return number forward
function rungs.in_front(character, ladder, height)
  return line_at(character, ladder, character.radius + CLEARANCE, height)
end

--- The offset to where a climber belongs, which is with the nearer end of its capsule at the rungs.
---@param character gait.Character
---@param ladder gait.Body
---@param rise number metres above where its feet are now
---@return number right
---@return number forward
function rungs.place(character, ladder, rise)
  local _, _, feet = character:point_on(ladder, 0, 0, 0)
  local _, _, head = character:point_on(ladder, 0, character.height, 0)
  local nearer_end = head < feet and character.height - character.radius or character.radius
  return rungs.in_front(character, ladder, rise + nearer_end)
end

--- Whether there are rungs at a height: this ladder's, or those of another that carries on from it.
---@param character gait.Character
---@param ladder gait.Body
---@param height number metres above the feet
---@param layers gait.Layers that ladders are on
---@return boolean
function rungs.are_at(character, ladder, height, layers)
  local right, forward = line_at(character, ladder, character.radius, height)
  local in_right, in_forward = line_at(character, ladder, 0, height)
  return character:probe(right, height, forward, in_right - right, 0, in_forward - forward, layers)
    ~= nil
end

--- The point of a rung that is nearest to a place, and the top one if there is a landing behind.
local function nearest_rung(character, ladder, spacing, bearing, across, up)
  local right, forward = line_at(character, ladder, 0, up)
  local side_right, side_forward = gait.yaw.rotate(across, rungs.DEPTH, bearing)
  local above = up + spacing / 2
  local drop = character:probe(right + side_right, above, forward + side_forward, 0, -above, 0)
  local _, y = character:point_on(ladder, right, up, forward)
  local _, rise = rungs.axis(character, ladder)
  if drop and drop > 0 and above - drop > character.radius then y = y - drop / rise end
  local low, high = ladder:bounds()
  local number = math.min(math.floor((y - low.y) / spacing + 0.5), (high.y - low.y) // spacing)
  local x = math.max(math.min(across, SPREAD * high.x), SPREAD * low.x)
  right, up, forward = character:offset_to(ladder, x, low.y + math.max(number, 1) * spacing, 0)
  local hold = { on = ladder, bearing = bearing, up = up }
  hold.across, hold.along = gait.yaw.rotate(right, forward, -bearing)
  -- Solid rungs stand out from the plane.
  hold.along = walls.ray(character, bearing, hold.across, up, hold.along) or hold.along
  return hold
end

--- Keeps the hands and the feet on the rungs for one tick.
---@param character gait.Character
---@param ladder gait.Body
---@param spacing number metres from the bottom of the ladder to its first rung, and between rungs
---@param bearing number that faces them
function rungs.hold(character, ladder, spacing, bearing)
  local arm, shoulder, shoulder_height = character:limb "hand_r"
  local leg, hip = character:limb "foot_r"
  if not (arm and leg) then return end
  local _, rise = rungs.axis(character, ladder)
  local ankle = limbs.ankle_height(character)
  local stride = limbs.shortest(character)
    * math.min(1 + STRETCH * math.abs(character.vertical_speed), MAX_STRIDE)
  local step = spacing * rise * math.max(math.floor(stride / spacing + 0.5), 1)
  limbs.climb(character, limbs.HANDS, {
    bearing = bearing,
    across = shoulder,
    up = (shoulder_height + 0.25 * arm) * rise,
    axis = "up",
    stride = step,
    stagger = step / 4,
    find = function(across, up)
      local hold = nearest_rung(character, ladder, spacing, bearing, across, up)
      hold.along, hold.pitch = hold.along - limbs.PALM, GRASP
      return hold
    end,
  })
  limbs.climb(character, limbs.FEET, {
    bearing = bearing,
    across = 1.25 * hip,
    up = ankle + 0.4 * leg,
    axis = "up",
    stride = step,
    stagger = -step / 4,
    find = function(across, up)
      local hold = nearest_rung(character, ladder, spacing, bearing, across, up - ankle)
      hold.up, hold.along = hold.up + ankle + limbs.PALM, hold.along - BALL * ankle
      return hold
    end,
  })
end

return rungs
