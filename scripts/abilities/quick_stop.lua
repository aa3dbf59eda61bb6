local checks = require "lib.quick_checks"
local directions = require "lib.directions"
local gait = require "gait"

--- In squared input: less than this is the tremor of a thumb, not a wish to move.
local RISE = 0.001

local function squared_input(character)
  local x, y = character:raw_input_xy()
  return x * x + y * y
end

return gait.ability {
  summary = "Picks one of sixteen stopping animations when the input is let go.",
  when = { "grounded", "slowing" },
  stop = "automatic",
  index = 7,
  timeout = 2,
  max_input_count = 10,

  params = {
    stop_threshold = {
      0.01,
      min = 0,
      help = "Raw input whose squared length is at most this counts as none.",
    },
    required_start_success_count = {
      2,
      type = "integer",
      min = 0,
      unit = "1/60 s",
      help = "How long it waits, in case the stick is only passing through the centre.",
    },
    speed_change_threshold = directions.threshold,
  },
  state = { direction = 0, speed = 0, lowest = 0, confirmed = false },

  check = checks.stop,

  can_start = function(self, character)
    if squared_input(character) > self.stop_threshold then return false, "there is still input" end
    return directions.is_moving(directions.achieved(character)), "it has hardly been moving"
  end,

  on_start = function(self, character)
    local x, y = directions.achieved(character)
    self.direction = directions.of(x, y, self.speed_change_threshold)
    self.speed, self.lowest, self.confirmed = character.speed, squared_input(character), false
  end,

  update = function(self, character, dt)
    self.lowest = math.min(self.lowest, squared_input(character))
    if self.confirmed then return end
    if not character:has_lasted(self, self.required_start_success_count / 60) then return end
    self.confirmed = true
    character:set_ability_data(self, self.direction, self.speed)
    -- Until now the history was kept, so that Quick Turn could make something of a reversal.
    character:forget_input()
  end,

  can_stop = function(self, character)
    return squared_input(character) > self.lowest + RISE, "its animation has not ended"
  end,

  events = {
    stop_movement_complete = function(self, character)
      if not character:active(self) then return end
      character:forget_input()
      character:stop(self, true)
    end,
  },
}
