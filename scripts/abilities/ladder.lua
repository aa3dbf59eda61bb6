local gait = require "gait"
local grip = require "lib.grip"
local ledges = require "lib.ledges"
local passage = require "lib.passage"
local stick = require "lib.stick"

local TOP_OUT = 1.25 -- metres above the feet at which it climbs on to a landing
local STEP_DOWN = 1.5 -- metres below a landing at which it gets on
local SETTLING = 14 -- 1/s

--- To the place in front of the rungs that is level with the feet, and the bearing that faces them.
local function locate(character, ladder)
  local _, level, side = character:point_on(ladder, 0, 0, 0)
  local right, _, forward = character:offset_to(ladder, 0, level, character.radius + 0.02)
  local x, _, z = character:offset_to(ladder, 0, level, -1)
  return right, forward, gait.yaw.of_input(x - right, z - forward), side < 0
end

local function has_rungs_at(self, character, right, up, forward, bearing)
  local x, z = gait.yaw.rotate(0, character.radius + 0.1, bearing)
  return character:probe(right, up, forward, x, 0, z, self.inside) ~= nil
end

local function get_on_from_above(self, character, right, forward, bearing)
  local along = math.sqrt(right * right + forward * forward)
  passage.begin(self, character, self.held, {
    bearing = gait.yaw.of_input(right, forward),
    facing = bearing,
    seconds = 0.6,
    { 0.45, -0.15, along },
    { 1, -STEP_DOWN, along },
  })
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
    climb_time = ledges.climb_time,
    drop_action = { "crouch", type = "action", help = "The button that lets go of the ladder." },
  },
  state = grip.state(),

  can_start = function(self, character)
    local ladder = character:trigger(1, self.inside)
    if not ladder then return false, "there is no ladder" end
    local right, forward, bearing, behind = locate(character, ladder)
    local along = stick.along(character, bearing)
    if (behind and -along or along) < 0.5 then return false, "it is not heading for the ladder" end
    if behind and not character.grounded then return false, "it is behind the ladder" end
    if not has_rungs_at(self, character, right, behind and -0.5 or TOP_OUT, forward, bearing) then
      return false, "there are no rungs in reach"
    end
    local lift = character.step_height
    local blocked = character:sweep(0, lift, 0, right, 0, forward)
      or behind and character:sweep(right, lift, forward, 0, -STEP_DOWN - lift, 0)
    return not blocked, "there is no room on the ladder"
  end,

  on_start = function(self, character)
    grip.take(self, character, assert(character:trigger(1, self.inside)))
    local right, forward, bearing, behind = locate(character, self.held)
    if behind then get_on_from_above(self, character, right, forward, bearing) end
  end,

  update = function(self, character, dt)
    if self.path and not self.held.removed and not self.held.trigger then
      return passage.finish(self, character, dt)
    end
    if self.path and passage.advance(self, character, dt) then
      return character:edit_input(0, self.path.progress > 0.4 and -1 or 0)
    end
    if not grip.holds(self, character) or character:pressed(self.drop_action) then
      return character:stop(self)
    end
    local right, forward, bearing = locate(character, self.held)
    local along = stick.along(character, bearing)
    if along < 0 and character.grounded or not character:inside(self.inside) then
      return character:stop(self)
    end
    if along > 0 then
      local top, edge, body = ledges.above(character, bearing, character.radius + 0.05, 0, TOP_OUT)
      if ledges.climb(self, character, self.climb_time, top, edge, body, bearing) then
        return passage.finish(self, character, dt)
      end
      if not has_rungs_at(self, character, right, TOP_OUT - 0.2, forward, bearing) then
        along = 0
      end
    end
    local rise = math.abs(along) > 0.2 and along * self.speed or 0
    character:set_local_velocity(right * SETTLING, rise, forward * SETTLING)
    character:turn(bearing)
    character:edit_input(0, rise / 1.6) -- the clip's own speed
  end,

  on_stop = grip.release,
}
