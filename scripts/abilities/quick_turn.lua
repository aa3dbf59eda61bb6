local checks = require "lib.quick_checks"
local directions = require "lib.directions"
local gait = require "gait"

local WALK, RUN = 1, 2
local PACE_SMOOTHING = 0.15 -- seconds

return gait.ability {
  summary = "Picks a walking or a running pivot when the input reverses.",
  when = { "grounded", "reversing" },
  index = 8,
  timeout = 0.75,
  max_input_count = 10,

  params = {
    min_angle = { 135, min = 90, max = 180, unit = "°", help = "How far the stick has to turn." },
    speed_change_threshold = directions.threshold,
  },

  state = { pace = WALK, speed = 0 },

  check = checks.threshold,

  can_start = function(self, character)
    local x, y = character:raw_input_xy()
    local _, _, last_x, last_y = character:average_input()
    if not (directions.is_moving(x, y) and directions.is_moving(last_x, last_y)) then
      return false, "there is hardly any input"
    end
    local swing = gait.yaw.delta(gait.yaw.of_input(last_x, last_y), gait.yaw.of_input(x, y))
    return math.abs(swing) >= self.min_angle, "the turn is not sharp enough"
  end,

  on_start = function(self, character)
    local x, y = directions.achieved(character)
    local running = directions.is_running(x, y, self.speed_change_threshold)
    self.pace, self.speed = running and RUN or WALK, character.speed
    character:set_ability_data(self, self.pace, self.speed)
    character:forget_input()
  end,

  update = function(self, character, dt)
    local moving = directions.is_moving(character:raw_input_xy())
    if not (moving and character.grounded) then return character:stop(self) end
    -- It goes in at the speed that it had, and comes out no faster than is asked for.
    local asked = character.motor.speed * gait.input_strength(character:input_xy())
    self.speed = gait.smooth(self.speed, math.min(asked, self.speed), PACE_SMOOTHING, dt)
    character:set_ability_data(self, self.pace, self.speed)
  end,

  events = { turn_movement_complete = function(self, character) character:stop(self) end },
}
