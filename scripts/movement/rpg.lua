local gait = require "gait"
local steering = require "lib.steering"

local function turns_with_camera(self, character)
  local camera = character.camera
  return character:held(self.rotate_input) or camera and gait.peek(camera.view, "forces_rotation")
end

return gait.movement {
  summary = "Keeps its facing as it walks and strafes; keys turn it, or a button and the mouse.",
  independent_look = true,

  params = {
    turn_multiplier = { 1.5, min = 0, max = 100, help = "Scales the 60°/s of a full turn axis." },
    turn_input = { "turn", type = "action", help = "The axis that turns it." },
    rotate_input = { "rotate", type = "action", help = "Hold to turn it with the camera." },
    auto_move_input = { "auto_move", type = "action", help = "Press to toggle `auto_move`." },
  },
  state = { auto_move = false },

  intent = function(self, character, x, y)
    if character:pressed(self.auto_move_input) then self.auto_move = not self.auto_move end
    return x, self.auto_move and 1 or y
  end,

  yaw = function(self, character)
    local turn = turns_with_camera(self, character) and character:turn_to_look() or 0
    return turn, steering.by(character, character:axis(self.turn_input)) * self.turn_multiplier
  end,

  max_turn_rate = function(self, character) return steering.by(character, 1) * self.turn_multiplier end,

  check = function(self, character, report)
    report.apart(self.turn_input, "horizontal", "so it would turn and strafe at once")
    if self.turn_input ~= "horizontal" then return end
    report.error("it turns and strafes on one action; set turn_input to another", "turn_input")
  end,

  on_stop = function(self) self.auto_move = false end,
}
