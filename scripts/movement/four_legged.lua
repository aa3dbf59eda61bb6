local gait = require "gait"
local steering = require "lib.steering"

return gait.movement {
  summary = "Steers like an animal or a car: sideways input turns, and backward input reverses.",
  independent_look = true,

  params = {
    turn_multiplier = { 1, min = 0, max = 100, help = "Scales the 60°/s of a full stick." },
    rotate_to_face_input_direction = {
      false,
      help = "Turns to where the stick points, as Adventure does, instead of steering.",
    },
  },

  yaw = function(self, character, x, y)
    if self.rotate_to_face_input_direction then return character:turn_to_input(x, y), 0 end
    if x ~= 0 then
      -- In reverse it is the tail that swings toward the stick.
      return 0, steering.by(character, y < 0 and -x or x) * self.turn_multiplier
    end
    return 0, y ~= 0 and steering.to_look(character) or 0
  end,

  max_turn_rate = function(self, character)
    if self.rotate_to_face_input_direction then return math.huge end
    return steering.by(character, 1) * self.turn_multiplier
  end,

  input = gait.pure(function(self, character, x, y)
    if self.rotate_to_face_input_direction then return 0, gait.input_strength(x, y) end
    return x, y
  end),
}
