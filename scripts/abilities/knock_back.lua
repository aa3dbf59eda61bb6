local gait = require "gait"
local grip = require "lib.grip"
local walls = require "lib.walls"

local MIN_ROOM = 0.1 -- metres

--- The way that a blow throws it, which is straight back if the blow has no direction.
local function bearing_of(character, push)
  local right, _, forward = character:to_local(push)
  return (right ~= 0 or forward ~= 0) and gait.yaw.of_input(right, forward) or 180
end

local function strike(self, character, push)
  self.push = push
  if not character:start(self) then self.push = nil end
end

return gait.ability {
  summary = "Is thrown back by a hit or a bumper, and out of control for a moment.",
  start = "manual",
  restarts = true,
  index = 33,
  allow_positional_input = false,
  blocks = grip.busy(),
  stops = grip.busy(),
  motor = { damping = 4, rotation_speed = 0.3, use_root_motion_position = false },

  -- stylua: ignore
  params = {
    push = { gait.vec(), unit = "m/s", help = "The velocity of the next hit. Zero means straight back, at `speed`." },
    speed = { 7, min = 0, max = 1000, unit = "m/s", help = "The speed of a hit or a bumper that specifies none." },
    lift = { 3, min = 0, max = 1000, unit = "m/s", help = "The upward speed added to every hit." },
    duration = { 0.7, min = 0, max = 5, unit = "s", help = "How long it is out of control." },
    layer = { "bumper", help = "The layer of triggers that throw it away from their centres." },
  },
  state = { facing = 0 },
  shared = { jumped = false },

  can_start = function(self, character)
    return not walls.in_the_way(character, bearing_of(character, self.push), MIN_ROOM),
      "there is no room to be thrown"
  end,

  on_start = function(self, character)
    local push = self.push:length() > 0 and self.push or character.forward * -self.speed
    self.facing = character.yaw + bearing_of(character, push) + 180
    self.push = nil -- back to its default, for the next blow
    character:set_local_velocity(character:to_local(push + character.up * self.lift))
    character.shared.jumped = self.lift > 0
  end,

  update = function(self, character, dt)
    if character:has_lasted(self, self.duration) then return character:stop(self) end
    character:turn(gait.yaw.delta(character.yaw, self.facing))
  end,

  events = {
    struck = strike,
    trigger_enter = function(self, character, body)
      if not body or body.removed or body.layer ~= self.layer then return end
      local away = (character.position - body.position):flatten(character.up)
      local speed = body.surface and body.surface.speed or self.speed
      strike(self, character, away:length() > 0 and away:unit() * speed or nil)
    end,
  },
}
