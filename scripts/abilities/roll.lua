local gait = require "gait"
local grip = require "lib.grip"
local moves = require "links.moves"
local stick = require "lib.stick"
local walls = require "lib.walls"

local MIN_ROOM = 0.5 -- metres
local CLIP_DISTANCE = 3 -- metres

--- Whether it could stand where a roll on level ground would end.
local function can_get_up(self, character, bearing)
  local lift, right, forward = 0.02, gait.yaw.rotate(0, self.distance, bearing)
  local hit, _, slope = character:sweep(0, lift, 0, right, 0, forward, self.height)
  -- It would go on up a slope, or be wedged under an overhang.
  if hit and math.abs(slope) > 0.1 then return slope > 0 end
  right, forward = gait.yaw.rotate(0, math.max((hit or self.distance) - 0.02, 0), bearing)
  local rise = math.max(character.motor.height - self.height - lift, 0)
  return not character:sweep(right, lift, forward, 0, rise, 0, self.height)
end

return gait.ability {
  summary = "Tumbles the way the stick points, low enough to pass under things, by root motion.",
  action = "roll",
  when = "grounded",
  buffer = 0.2,
  index = 21,
  blocks = grip.busy(),
  stops = grip.busy(),
  motor = { rotation_speed = 0.5, use_root_motion_rotation = false },

  -- stylua: ignore
  params = {
    distance = { 3, min = 0, max = 30, unit = "m", help = "How far it goes." },
    duration = { 0.75, min = 0.1, max = 5, unit = "s",
      help = "How long it lasts, unless `roll_complete` comes first." },
    height = { 0.9, min = 0.02, max = 200, unit = "m", help = "The capsule's height during the roll." },
  },
  state = { heading = 0 },

  can_start = function(self, character)
    local bearing = stick.bearing(character)
    if walls.in_the_way(character, bearing, MIN_ROOM, self.height) then
      return false, "there is no room ahead"
    end
    return can_get_up(self, character, bearing), "there is no room to get up"
  end,

  on_start = function(self, character)
    self.heading = character.yaw + stick.bearing(character)
    character:override(self, "height", self.height)
    character:override(self, "root_motion_speed_multiplier", self.distance / CLIP_DISTANCE)
  end,

  update = function(self, character, dt)
    if character:has_lasted(self, self.duration) then return character:stop(self) end
    self.heading = self.heading + character.carried_turn
    local bearing = gait.yaw.delta(character.yaw, self.heading)
    character:turn(bearing)
    character:edit_input(0, 1)
    -- With no clip to move it, it goes at an even pace.
    local by_clip = character:playing() == "roll"
    character:override(self, "use_root_motion_position", by_clip)
    if not by_clip and character.grounded then
      local right, forward = gait.yaw.rotate(0, self.distance / self.duration, bearing)
      character:set_local_velocity(right, 0, forward)
    end
  end,

  events = { roll_complete = function(self, character) character:stop(self) end },

  links = function(self, character)
    return { self.action and moves.under(self.distance, 0.4, 3) or nil }
  end,

  play_link = function(self) return { [self.action] = true } end,
}
