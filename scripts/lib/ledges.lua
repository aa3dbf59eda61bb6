-- Finding the top of a wall in any geometry, and climbing onto it.
local gait = require "gait"
local limbs = require "lib.limbs"
local passage = require "lib.passage"
local walls = require "lib.walls"

local rotate = gait.yaw.rotate

local ledges = {}

local BAND = 0.45 -- metres of height searched at a time, so that a window's sill is found
local INSETS = { 0.03, 0.2, 0.4 } -- metres past the face, for tops that are thin or bevelled
local SETBACK = 0.5 -- metres past the face, within which a wall counts as going on up
local LIP = 0.01 -- metres below a top, at which its edge is found
local LIFTS = { 0.03, 0.25 } -- metres above the edge, for tops that are level or rise
local CLEARANCE = 0.02 -- metres from an edge that it rises past
local STAND = 0.3 -- metres past the edge, at which a climb ends
local MAX_SLANT = 55 -- degrees between the way that it looks and the way perpendicular to the wall
local HAND_SPREAD = 1.15 -- of the width of the shoulders
local LET_GO = 0.66 -- the progress of a climb at which the hands leave the edge
local MANTLE_INDEX, HANG_HEIGHT = 24, 1.95 -- what the mantle's clip is made for

ledges.NONE, ledges.NO_ROOM = "there is no ledge in reach", "there is no room on top"

local function is_walkable(character, normal_up)
  return normal_up >= math.cos(math.rad(character.max_slope))
end

--- The height of walkable ground at a point, found from above.
---@param character gait.Character
---@param bearing number
---@param across number metres to the right of the bearing
---@param along number
---@param low number metres above the feet
---@param high number
---@return number? height
---@return gait.Body? body
function ledges.top_at(character, bearing, across, along, low, high)
  local right, forward = rotate(across, along, bearing)
  local drop, _, level, _, body = character:probe(right, high, forward, 0, low - high, 0)
  if drop and drop > 0 and is_walkable(character, level) then return high - drop, body end
end

--- The top of a wall that ends between two heights, and is too thin to be found from above.
local function thin_top(character, bearing, across, length, low, high)
  local edge, body = walls.ray(character, bearing, across, low, length)
  while high - low > LIP / 2 do
    local middle = (low + high) / 2
    local distance, hit = walls.ray(character, bearing, across, middle, length)
    if distance then
      low, edge, body = middle, distance, hit
    else
      high = middle
    end
  end
  -- A wall that overhangs as far as the axis has not ended: the rays have begun inside it.
  if edge < INSETS[1] then return end
  -- Just behind the edge there must be a top or a drop, and not a slope too steep to stand on.
  local right, forward = rotate(across, edge + INSETS[1], bearing)
  local drop, _, level = character:probe(right, high + BAND, forward, 0, -BAND - 2 * LIP, 0)
  if not drop or is_walkable(character, level) then return high, edge, body end
end

--- The lowest ledge between two heights, on a wall that has been found.
---@param character gait.Character
---@param bearing number
---@param face number metres from the character's axis to the wall
---@param low number
---@param high number
---@param across? number
---@return any ... nothing; or its height, the metres from the axis to its edge, and its body
function ledges.above(character, bearing, face, low, high, across)
  across = across or 0
  local near = walls.ray(character, bearing, across, low, face + SETBACK)
  for from = low, high - 1e-6, BAND do
    local to = math.min(from + BAND, high)
    -- A top counts only as far in as there is open air above it.
    local open = walls.ray(character, bearing, across, to, face + SETBACK)
    for _, inset in ipairs(INSETS) do
      if open and face + inset >= open then break end
      local top, body = ledges.top_at(character, bearing, across, face + inset, from - 0.01, to)
      if top and body then
        local edge = face + inset - INSETS[1]
        return top, walls.ray(character, bearing, across, top - LIP, edge) or edge, body
      end
    end
    if near and not open then
      local top, edge, body = thin_top(character, bearing, across, face + SETBACK, from, to)
      if top then return top, edge, body end
    end
    -- The search follows a wall that leans away.
    if near and open and open > near then face = face + open - near end
    near = open
  end
end

--- Looks along a bearing for a wall, and then for its ledge.
---@param character gait.Character
---@param toward number a bearing
---@param reach number metres from its shape
---@param low number
---@param high number
---@param across? number metres to the right of its middle, at which to look for the top
---@return any ... as `above` gives, and then the bearing perpendicular to the wall and the gap to it
function ledges.find(character, toward, reach, low, high, across)
  local separation, bearing = walls.find(character, toward, reach)
  if not separation then
    -- A slab with nothing under it may be above the head.
    local lift = high - character.height + character.radius
    if lift > character.radius / 2 then
      separation, bearing = walls.find(character, toward, reach, lift)
    end
  end
  if not separation or math.abs(gait.yaw.delta(toward, bearing)) > MAX_SLANT then return end
  local top, edge, body =
    ledges.above(character, bearing, separation + character.radius, low, high, across)
  return top, edge, body, bearing, separation
end

--- Tries a way straight up, across, and down as far as there is room.
---@param character gait.Character
---@param bearing number
---@param up number
---@param along number
---@param down number
---@param height? number of the shape to try
---@param back? number metres to draw back first
---@return number? level where the feet end, above where they are; nothing if the way is blocked
function ledges.way_over(character, bearing, up, along, down, height, back)
  local right, forward = rotate(0, along, bearing)
  local x, z = rotate(0, -(back or 0), bearing)
  if character:sweep(0, 0, 0, x, 0, z, height) then return end
  if character:sweep(x, 0, z, 0, up, 0, height) then return end
  if character:sweep(x, up, z, right - x, 0, forward - z, height) then return end
  return up - (character:sweep(right, up, forward, 0, -down, 0, height) or down)
end

--- The height at which it would stand on a ledge, or nothing if it cannot get there.
---@param character gait.Character
---@param top number
---@param edge number
---@param bearing number
---@return number?
function ledges.standing_room(character, top, edge, bearing)
  local back = math.max(character.radius + CLEARANCE - edge, 0)
  for _, lift in ipairs(LIFTS) do
    local level =
      ledges.way_over(character, bearing, top + lift, edge + STAND, lift + 0.1, nil, back)
    if level then return level end
  end
end

---@type limbs.Climb
local HANDS = {
  pair = limbs.HANDS,
  axis = "across",
  stagger = 0,
  take = function(character, limb, seconds, bearing, across, top, edge)
    local up, along, body =
      ledges.above(character, bearing, edge - 0.05, top - 0.2, top + 0.2, across)
    return up
      and limbs.put(character, limb, seconds, body, bearing, across, up + limbs.PALM, along - LIP)
  end,
}

--- A low ledge is climbed in a moment, and the hands are near it already.
---@type limbs.Climb
local QUICK_HANDS =
  { pair = HANDS.pair, axis = HANDS.axis, stagger = 0, take = HANDS.take, catch = 0.14 }

--- Keeps the hands on a ledge, as `find` gives it, for one tick.
---@param character gait.Character
---@param top number
---@param edge number
---@param bearing number
---@param is_quick? boolean
function ledges.hold(character, top, edge, bearing, is_quick)
  local arm, shoulder = character:limb "hand_r"
  if not arm then return end
  local stride = limbs.stride(character, 0.4, 1.6)
  limbs.climb(
    character,
    is_quick and QUICK_HANDS or HANDS,
    bearing,
    shoulder * HAND_SPREAD,
    top,
    stride,
    edge
  )
end

--- Begins a passage onto a ledge, as `find` gives it, with the mantle's clip.
---@param self table an ability with a grip's state
---@param character gait.Character
---@param seconds number that it would take from a hang
---@param top number?
---@param edge number
---@param body gait.Body
---@param bearing number
---@return boolean begun false if there is no ledge, or no room on it
function ledges.climb(self, character, seconds, top, edge, body, bearing)
  local level = top and ledges.standing_room(character, top, edge, bearing)
  if not (top and level) then return false end
  local radius = character.radius
  character:override(self, "index", MANTLE_INDEX)
  limbs.release(character)
  ledges.hold(character, top, edge, bearing, true)
  passage.begin(self, character, body, {
    bearing = bearing,
    let_go = LET_GO,
    seconds = seconds,
    -- A ledge below the hands' full reach skips the first part of the clip.
    from = math.max(0, math.min(0.7 * (1 - top / HANG_HEIGHT), 0.48)),
    { 0.62, math.max(top - 0.6 * radius, 0), edge - radius - CLEARANCE },
    { 0.8, math.max(top, level) + 0.02, edge - 0.1 },
    { 1, level, edge + STAND },
  })
  return true
end

--- The phase to go to once that has begun. It makes its first move on the same tick.
ledges.climb_phase = {
  "climb_up",
  index = MANTLE_INDEX,
  on_start = function(self, character) passage.finish(self, character, character.dt) end,
  update = passage.finish,
}

--- The parameter for how long that takes.
ledges.climb_time = {
  0.8,
  min = 0.3,
  max = 5,
  unit = "s",
  help = "How long it takes to climb onto a ledge from a hang. A lower ledge takes less.",
}

return ledges
