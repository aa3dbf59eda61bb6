local gait = require "gait"
local grip = require "lib.grip"
local ledges = require "lib.ledges"
local limbs = require "lib.limbs"
local moves = require "links.moves"
local passage = require "lib.passage"
local stick = require "lib.stick"

local STEP = 0.1 -- metres between the rays that look for the far side
local CLEARANCE = 0.06 -- metres over the top
local LOOK_AHEAD = 0.12 -- seconds of travel that are added to its reach
local PLANTED, LET_GO = 0.36, 0.54 -- the progress between which the left hand is on the top
local HAND_INSET = 0.2 -- metres past the edge, at the most
local HAND = -0.3 -- metres to the right, at which it is planted

--- Metres from the near edge to where the top has dropped away.
local function depth_of(self, character, bearing, top, edge)
  for depth = STEP, self.max_depth + STEP, STEP do
    local right, forward = gait.yaw.rotate(0, edge + depth, bearing)
    if not character:probe(right, top + 0.3, forward, 0, -0.6, 0) then return depth end
  end
end

--- Plants the left hand on the top, or on the edge of one that is thin or narrow.
local function plant_hand(character, move, body, top, edge, depth)
  local seconds, along = PLANTED * move.seconds, edge + math.min(depth / 2, HAND_INSET)
  limbs.touch(character, "hand_l", seconds, move.bearing, HAND, top + HAND_INSET, along, body)
end

--- A passage over what is ahead and the body that it is on; or false and a reason.
local function plan_vault(self, character)
  local reach = self.reach + character.speed * LOOK_AHEAD
  local top, edge, body, bearing =
    ledges.find(character, stick.bearing(character), reach, self.min_height, self.max_height)
  if not top then return false, "there is nothing to vault" end
  local depth = depth_of(self, character, bearing, top, edge)
  if not depth then return false, "it is too deep to vault" end
  local across, over = edge + depth + character.radius + 0.35, top + CLEARANCE
  local level = ledges.way_over(character, bearing, over, across, over, self.height)
  local right, forward = gait.yaw.rotate(0, across, bearing)
  local rise = math.max(character.height - self.height, 0)
  if not level or character:sweep(right, level + 0.01, forward, 0, rise, 0, self.height) then
    return false, "there is no room on the far side"
  end
  local near = math.max(edge - character.radius, 0)
  local move = {
    bearing = bearing,
    let_go = LET_GO,
    seconds = math.max(across / math.max(character.speed, self.speed), self.min_duration),
    { 0.3, top * 0.85, math.max(near * 0.9, (edge + depth / 2) * 0.3) },
    { 0.5, over, edge + depth / 2 },
    { 0.72, level + (top - level) * 0.85, edge + depth + character.radius * 0.7 },
    { 1, level, across },
  }
  return move, body, top, edge, depth
end

return gait.ability {
  summary = "Swings over a low wall or a fence in place of a jump, and keeps its speed.",
  action = "jump",
  when = { "grounded", "moving" },
  index = 23,
  blocks = grip.busy "wall_jump",
  stops = grip.busy(),
  motor = grip.motor,

  -- stylua: ignore
  params = {
    min_height = { 0.45, min = 0, max = 100, unit = "m", help = "The lowest obstacle that it vaults." },
    max_height = { 1.3, min = 0, max = 100, unit = "m", help = "The highest obstacle that it vaults." },
    max_depth = { 1, min = 0, max = 20, unit = "m", help = "The thickest obstacle that it vaults." },
    reach = { 0.7, min = 0, max = 20, unit = "m",
      help = "How near the obstacle has to be from a standstill. Speed adds to this." },
    speed = { 4, min = 0.5, max = 100, unit = "m/s", help = "The minimum speed at which it crosses." },
    min_duration = { 0.45, min = 0.1, max = 5, unit = "s", help = "The minimum duration of a vault." },
    height = { 1.1, min = 0.02, max = 200, unit = "m", help = "The capsule's height during the vault." },
  },
  state = grip.state { pace = 0 },

  can_start = plan_vault,

  on_start = function(self, character)
    local move, body, top, edge, depth = plan_vault(self, character)
    if not move then return character:stop(self) end
    self.pace = math.max(character.speed, self.speed)
    character:override(self, "height", self.height)
    plant_hand(character, move, body, top, edge, depth)
    passage.begin(self, character, body --[[@as gait.Body]], move)
  end,

  update = function(self, character, dt)
    if passage.advance(self, character, dt) then return end
    character:set_local_velocity(0, 0, self.pace)
    character:stop(self)
  end,

  on_stop = grip.release,

  links = function(self, character)
    return {
      {
        way = "over",
        obstacle = self.max_height,
        rise = { -moves.max_drop(character), self.max_height },
        distance = { 0, self.max_depth + 4 * character.radius + 0.5 },
        run_up = moves.run_up(character, character.motor.speed),
        cost = 1.5,
      },
    }
  end,

  play_link = function(self, character, link)
    link.pressed = link.pressed or self.action and link.along > -self.reach / 2
    return link.pressed and { [self.action] = true } or nil
  end,
}
