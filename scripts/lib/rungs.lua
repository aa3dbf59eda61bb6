-- A ladder as its climber sees it. The rungs are in the plane of the body's X and Y, and face its +Z.
local gait = require "gait"
local limbs = require "lib.limbs"
local walls = require "lib.walls"

local rungs = {}

local CLEARANCE = 0.02 -- metres from a climber's shape to that plane
local GRASP = 50 -- degrees by which a hand points up, to lie over a rung
local SPREAD = 0.8 -- of half a ladder's width, beyond which are its rails
local MIN_SPACING = 0.05 -- metres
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

--- Where a ladder's rungs are, in its own frame.
---@class rungs.Layout
---@field spacing number metres between them, and from its bottom to the first
---@field bottom number
---@field count number
---@field half_width number

---@param ladder gait.Body
---@param spacing number unless its `surface` has a `rung_spacing`
---@return rungs.Layout
function rungs.layout(ladder, spacing)
  spacing = ladder.surface and ladder.surface.rung_spacing or spacing
  if not (type(spacing) == "number" and spacing >= MIN_SPACING) then
    error(("a ladder's rung_spacing must be at least %g m, not %s"):format(MIN_SPACING, spacing))
  end
  local low, high = ladder:bounds()
  local count = math.max((high.y - low.y) // spacing, 1)
  return { spacing = spacing, bottom = low.y, count = count, half_width = SPREAD * high.x }
end

--- The point of a rung that is nearest to a place, or of the top one if there is a landing behind.
local function nearest_rung(character, ladder, layout, bearing, across, up)
  local right, forward = line_at(character, ladder, 0, up)
  local side_right, side_forward = gait.yaw.rotate(across, rungs.DEPTH, bearing)
  local above = up + layout.spacing / 2
  local drop = character:probe(right + side_right, above, forward + side_forward, 0, -above, 0)
  local _, y = character:point_on(ladder, right, up, forward)
  local _, rise = rungs.axis(character, ladder)
  if drop and drop > 0 and above - drop > character.radius then y = y - drop / rise end
  local number = math.floor((y - layout.bottom) / layout.spacing + 0.5)
  y = layout.bottom + math.max(math.min(number, layout.count), 1) * layout.spacing
  local x = math.max(math.min(across, layout.half_width), -layout.half_width)
  right, up, forward = character:offset_to(ladder, x, y, 0)
  local side, along = gait.yaw.rotate(right, forward, -bearing)
  -- Solid rungs stand out from the plane.
  return side, up, walls.ray(character, bearing, side, up, along) or along
end

---@type limbs.Climb
local HANDS = {
  pair = limbs.HANDS,
  axis = "up",
  stagger = 0.25,
  take = function(character, limb, seconds, bearing, across, up, ladder, layout)
    local x, y, z = nearest_rung(character, ladder, layout, bearing, across, up)
    return limbs.put(character, limb, seconds, ladder, bearing, x, y, z - limbs.PALM, GRASP)
  end,
}

---@type limbs.Climb
local FEET = {
  pair = limbs.FEET,
  axis = "up",
  stagger = -0.25,
  take = function(character, limb, seconds, bearing, across, up, ladder, layout)
    local ankle = limbs.ankle_height(character)
    local x, y, z = nearest_rung(character, ladder, layout, bearing, across, up - ankle)
    return limbs.put(
      character,
      limb,
      seconds,
      ladder,
      bearing,
      x,
      y + ankle + limbs.PALM,
      z - BALL * ankle
    )
  end,
}

--- Keeps the hands and the feet on the rungs for one tick.
---@param character gait.Character
---@param ladder gait.Body
---@param layout rungs.Layout
---@param bearing number that faces them
function rungs.hold(character, ladder, layout, bearing)
  local arm, shoulder, height = character:limb "hand_r"
  local leg, hip = character:limb "foot_r"
  if not (arm and leg) then return end
  local _, rise = rungs.axis(character, ladder)
  local skipped = math.floor(limbs.stride(character, 1, 1.6) / layout.spacing + 0.5)
  local stride = math.max(skipped, 1) * layout.spacing * rise
  local hands, feet = (height + 0.25 * arm) * rise, limbs.ankle_height(character) + 0.4 * leg
  limbs.climb(character, HANDS, bearing, shoulder, hands, stride, ladder, layout)
  limbs.climb(character, FEET, bearing, 1.25 * hip, feet, stride, ladder, layout)
end

return rungs
