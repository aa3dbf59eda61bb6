local coyote = require "lib.coyote"
local gait = require "gait"
local grip = require "lib.grip"
local ledges = require "lib.ledges"
local passage = require "lib.passage"
local rungs = require "lib.rungs"
local stick = require "lib.stick"

local TOP_OUT = 1.25 -- metres above the feet at which it climbs onto a landing
local FULL_REACH = 2 -- likewise, from the last rung of a ladder that stops short
local MIN_RISE = 0.1 -- metres to a landing; anything lower is the ground that it set off from
local HANDS = 1.05 -- metres above the feet at which it needs rungs to climb on
local STEP_DOWN = 1.5 -- metres below a landing at which it gets on
local SETTLING = 14 -- 1/s
local MAX_LENGTH = 100 -- metres of ladder that a path may take
local CLIP_SPEED = 1.6 -- m/s at which the clip climbs, for an input of 1

local NO_RUNGS, NO_ROOM = "there are no rungs in reach", "there is no room on the ladder"

--- The lowest rungs may be overhead, on a ladder that ends above the water or the ground.
local function has_rungs_to_climb(self, character, ladder)
  return rungs.are_at(character, ladder, HANDS, self.inside)
    or rungs.are_at(character, ladder, character.height, self.inside)
end

local function can_get_on_from_front(self, character, ladder)
  if not has_rungs_to_climb(self, character, ladder) then return false, NO_RUNGS end
  local lift = character.step_height
  local right, forward = rungs.place(character, ladder, lift)
  local free = character:sweep(0, lift, 0, right, 0, forward)
  if free and free < math.sqrt(right * right + forward * forward) - rungs.DEPTH then
    return false, NO_ROOM
  end
  return coyote.is_over(character)
end

local function can_get_on_from_above(self, character, ladder)
  if not character.grounded then return false, "it is behind the ladder" end
  if not rungs.are_at(character, ladder, -0.5, self.inside) then return false, NO_RUNGS end
  local lift, bearing = character.step_height, rungs.facing(character, ladder)
  -- The way is tried a little further out, past any solid rungs.
  local out_right, out_forward = gait.yaw.rotate(0, -rungs.DEPTH, bearing)
  local right, forward = rungs.in_front(character, ladder, 0)
  right, forward = right + out_right, forward + out_forward
  if character:sweep(0, lift, 0, right, 0, forward) then return false, NO_ROOM end
  local low_right, low_forward = rungs.place(character, ladder, -STEP_DOWN)
  local down_right, down_forward =
    low_right + out_right - right, low_forward + out_forward - forward
  return not character:sweep(right, 0, forward, down_right, -STEP_DOWN, down_forward), NO_ROOM
end

local function get_on_from_above(self, character)
  local right, forward = rungs.in_front(character, self.held, 0)
  local low_right, low_forward = rungs.place(character, self.held, -STEP_DOWN)
  passage.begin(self, character, self.held, {
    bearing = gait.yaw.of_input(right, forward),
    facing = rungs.facing(character, self.held),
    seconds = 0.6,
    { 0.45, -0.15, math.sqrt(right * right + forward * forward) },
    { 1, -STEP_DOWN, math.sqrt(low_right * low_right + low_forward * low_forward) },
  })
end

--- Begins to climb onto the lowest landing with room on it. The top of a solid ladder may have none.
local function climb_to_landing(self, character, bearing, face, highest)
  local tried = 0
  while tried do
    local top, edge, body = ledges.above(character, bearing, face, tried + MIN_RISE, highest)
    if ledges.climb(self, character, self.climb_time, top, edge, body, bearing) then return true end
    tried = top
  end
  return false
end

--- Looks up to some height above the feet: near by, and then where the rungs have leant away to.
local function climb_off(self, character, bearing, highest)
  local right, forward = rungs.in_front(character, self.held, highest)
  local _, leant = gait.yaw.rotate(right, forward, -bearing)
  local face = character.radius + 0.05
  return climb_to_landing(self, character, bearing, face, highest)
    or leant > 0.05 and climb_to_landing(self, character, bearing, face + leant, highest)
end

local function climb(self, character)
  local ladder = self.held
  local can_hold = grip.holds(self, character) and rungs.lean(character, ladder) <= rungs.MAX_LEAN
  if not can_hold or character:pressed(self.drop_action) then return character:stop(self) end
  local bearing = rungs.facing(character, ladder)
  local along = stick.along(character, bearing)
  local has_rungs = has_rungs_to_climb(self, character, ladder)
  local is_off = along < 0 and character.grounded
    or not (has_rungs or rungs.are_at(character, ladder, HANDS / 2, self.inside))
  if is_off then return character:stop(self) end
  local highest = has_rungs and TOP_OUT or FULL_REACH
  if along > 0 and climb_off(self, character, bearing, highest) then return "climb_up" end
  if along > 0 and not has_rungs then along = 0 end
  local speed = math.abs(along) > 0.2 and along * self.speed or 0
  local right, forward = rungs.place(character, ladder, 0)
  local x, y, z = rungs.axis(character, ladder)
  right, forward = right * SETTLING + x * speed, forward * SETTLING + z * speed
  character:set_local_velocity(right, y * speed, forward)
  self.layout = self.layout or rungs.layout(ladder, self.rung_spacing)
  rungs.hold(character, ladder, self.layout, bearing)
  character:turn(bearing)
  character:edit_input(0, speed / CLIP_SPEED)
end

local function step_down(self, character, dt)
  if not passage.advance(self, character, dt) then return climb(self, character) or "climb" end
  character:edit_input(0, self.path.progress > 0.4 and -1 or 0)
end

return gait.ability {
  summary = "Climbs a ladder that it walks into, at the bottom or from the top.",
  inside = "ladder",
  when = "moving",
  index = 28,
  cooldown = 0.35,
  blocks = grip.busy(),
  stops = grip.busy(),
  motor = grip.motor,

  params = {
    speed = { 2.2, min = 0, max = 100, unit = "m/s", help = "How fast it climbs, up or down." },
    rung_spacing = { 0.3, min = 0.05, max = 10, unit = "m", help = "How far apart the rungs are." },
    climb_time = ledges.climb_time,
    drop_action = { "crouch", type = "action", help = "The button that lets go of the ladder." },
  },
  state = grip.state { layout = false }, -- of the rungs

  phases = {
    { "step_down", on_start = get_on_from_above, update = step_down },
    { "climb", update = climb },
    ledges.climb_phase,
  },
  resume = function(self)
    if not self.path then return "climb" end
    return (self.held.removed or self.held.trigger) and "step_down" or "climb_up"
  end,

  can_start = function(self, character)
    local ladder = character:trigger(1, self.inside)
    if not ladder then return false, "there is no ladder" end
    if rungs.lean(character, ladder) > rungs.MAX_LEAN then
      return false, "the ladder leans too far"
    end
    local bearing, behind = rungs.facing(character, ladder)
    local along = stick.along(character, bearing)
    if (behind and -along or along) < 0.5 then return false, "it is not heading for the ladder" end
    return (behind and can_get_on_from_above or can_get_on_from_front)(self, character, ladder)
  end,

  on_start = function(self, character)
    self.layout = false
    grip.take(self, character, assert(character:trigger(1, self.inside)))
    return select(2, rungs.facing(character, self.held)) and "step_down" or "climb"
  end,

  on_stop = grip.release,

  -- Walking into it is all that it takes, from either end.
  links = function(self, character)
    local rise, distance = { -MAX_LENGTH, MAX_LENGTH }, { 0, 4 * character.radius + 1 }
    return {
      { from = self.inside, way = "any", rise = rise, distance = distance, run_up = 0.8, cost = 2 },
    }
  end,
}
