local gait = require "gait"
local grip = require "lib.grip"
local walls = require "lib.walls"

local LEAST_ROOM = 0.1 -- metres

local function bearing_of(character, push)
  local right, _, forward = character:to_local(push)
  return (right ~= 0 or forward ~= 0) and gait.yaw.of_input(right, forward) or 180
end

local function strike(self, character, push)
  self.push = push
  if not character:start(self) then self.push = nil end
end

return gait.ability {
  summary = "Is thrown by a blow or a bumper, and out of control for a moment.",
  start = "manual",
  restarts = true,
  index = 33,
  allow_positional_input = false,
  blocks = grip.busy(),
  stops = grip.busy(),
  motor = { damping = 4, rotation_speed = 0.3, use_root_motion_position = false },

  -- stylua: ignore
  params = {
    push = { gait.vec(), unit = "m/s", help = "The next blow. If zero, `speed` straight back." },
    speed = { 7, min = 0, max = 1000, unit = "m/s", help = "Of a blow or bumper that gives none." },
    lift = { 3, min = 0, max = 1000, unit = "m/s", help = "Upward, added to every blow." },
    duration = { 0.7, min = 0, max = 5, unit = "s", help = "How long it is out of control." },
    layer = { "bumper", help = "Of triggers that throw it away from their centres." },
  },
  state = { facing = 0 },
  shared = { jumped = false },

  can_start = function(self, character)
    return not walls.in_the_way(character, bearing_of(character, self.push), LEAST_ROOM),
      "there is no room to be thrown"
  end,

  on_start = function(self, character)
    local push = self.push:length() > 0 and self.push or character.forward * -self.speed
    self.facing, self.push = character.yaw + bearing_of(character, push) + 180, nil
    character.velocity, character.shared.jumped = push + character.up * self.lift, self.lift > 0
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
