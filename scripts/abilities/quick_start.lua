local checks = require "lib.quick_checks"
local directions = require "lib.directions"
local gait = require "gait"

return gait.ability {
  summary = "Picks one of sixteen starting animations when the character moves off from rest.",
  when = { "grounded", "speeding_up" },
  index = 6,
  timeout = 0.75,

  params = {
    max_speed = {
      2,
      min = 0,
      unit = "m/s",
      help = "The highest speed that counts as being at rest.",
    },
    speed_change_threshold = directions.threshold,
  },
  state = { x = 0, y = 0 },

  check = checks.threshold,

  can_start = function(self, character)
    if character.speed > self.max_speed or directions.is_moving(character:average_input()) then
      return false, "it is already moving"
    end
    return directions.is_moving(character:input_xy()), "there is hardly any input"
  end,

  on_start = function(self, character)
    local x, y = character:input_xy()
    character:set_ability_data(self, directions.of(x, y, self.speed_change_threshold))
    self.x, self.y = character:raw_input_xy()
  end,

  -- It makes way for Quick Stop and Quick Turn as soon as the stick leaves the way that it set off.
  update = function(self, character, dt)
    local x, y = character:raw_input_xy()
    if x * self.x + y * self.y <= 0 or not character.grounded then character:stop(self) end
  end,

  events = { start_movement_complete = function(self, character) character:stop(self) end },
}
