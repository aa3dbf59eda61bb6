local floating = require "lib.floating"
local gait = require "gait"
local grip = require "lib.grip"

local HEADROOM = 0.3 -- metres

return gait.ability {
  summary = "Flies where the camera looks, from one press of a button to the next or to a landing.",
  action = "fly",
  stop = "press",
  index = 32,
  blocks = grip.busy(),
  stops = grip.busy(),
  motor = { use_gravity = false, rotation_speed = 0.1, use_root_motion_position = false },

  params = floating.params {
    speed = { 9, min = 0, max = 1000, unit = "m/s", help = "The speed at full stick." },
    rise_speed = {
      5,
      min = 0,
      max = 1000,
      unit = "m/s",
      help = "The speed up or down, by the buttons.",
    },
    take_off = { 4, min = 0, max = 100, unit = "m/s", help = "How fast it leaves the ground." },
    link_range = {
      0,
      min = 0,
      max = 40,
      unit = "m",
      help = "How far a path may fly, along and up.",
    },
    response = { 0.3, min = 0, unit = "s", help = "The smoothing time of its velocity." },
  },

  can_start = function(self, character)
    return not (character.grounded and character:sweep(0, 0, 0, 0, HEADROOM, 0)),
      "there is no room above"
  end,

  on_start = function(self, character)
    if character.grounded then character.vertical_speed = self.take_off end
  end,

  update = function(self, character, dt)
    local lift = floating.lift(self, character)
    if lift < 0 and character.grounded then return character:stop(self) end
    floating.steer(self, character, floating.pitch(character), lift * self.rise_speed, dt)
  end,

  links = function(self, character)
    local range = self.action and self.link_range or 0
    return { range > 0 and { rise = { -range, range }, distance = { 0, range }, cost = 20 } or nil }
  end,

  -- Straight up, across above both ends, and straight down.
  play_link = function(self, character, link)
    local is_high = character.position.y > math.max(link.from.y, link.to.y) + HEADROOM
    link.cruises = link.cruises or is_high
    local lands = link.cruises and link.left < character.radius
    local actions =
      { [self.action] = true, [self.rise_action] = not link.cruises, [self.sink_action] = lands }
    local way = link.left - character.speed * self.response
    return actions,
      nil,
      link.cruises and math.max(math.min(way / (self.speed * self.response), 1), 0) or 0
  end,
}
