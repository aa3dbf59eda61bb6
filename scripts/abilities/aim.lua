local gait = require "gait"

return gait.ability {
  summary = "Aims while a button is held, which turns the character to its look direction.",
  start = "hold",
  action = "aim",
  concurrent = true,
  face_look = true,
  animator = { aiming = true },
  blocks = "idle",
  stops = "idle",

  -- A script that raises the weapon does not take the steering from the player.
  on_start = function(self, character)
    if character:started_by(self) == "manual" and self.start ~= "automatic" then
      character:override(self, "face_look", false)
    end
  end,
}
