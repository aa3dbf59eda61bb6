local gait = require "gait"

local POINTERS = { "cursor_x", "cursor_y", "face_x", "face_y" }

--- The stick wins while it is pushed; the cursor counts again once it moves.
local function pointed_yaw(self, character)
  local x, y = character:axes("cursor_x", "cursor_y")
  if x ~= self.cursor_x or y ~= self.cursor_y then
    self.cursor_x, self.cursor_y, self.uses_cursor = x, y, true
  end
  local stick_x, stick_y = character:axes("face_x", "face_y")
  if stick_x ~= 0 or stick_y ~= 0 then
    self.uses_cursor = false
    return character.look_yaw + gait.yaw.of_input(stick_x, stick_y)
  end
  local camera = self.uses_cursor and character.camera
  if camera then return character:yaw_of(camera:pick(x, y)) end
end

return gait.movement {
  summary = "Moves as the stick points on the screen, and faces the cursor or the other stick.",
  independent_look = true,
  actions = POINTERS,

  params = {
    face = {
      "pointer",
      choices = { "pointer", "travel" },
      help = "What it faces. With no cursor or stick input, it faces the way that it travels.",
    },
  },
  state = { cursor_x = 0, cursor_y = 0, uses_cursor = false },

  yaw = function(self, character, x, y)
    local yaw = self.face == "pointer" and pointed_yaw(self, character)
    return yaw and gait.yaw.delta(character.yaw, yaw) or character:turn_to_input(x, y), 0
  end,

  check = function(self, character, report)
    for _, action in ipairs(self.face == "travel" and POINTERS or {}) do
      report.optional(action)
    end
  end,

  input = function(self, character, x, y)
    local heading = character.look_yaw + gait.yaw.of_input(x, y)
    return character:input_toward(heading, gait.input_strength(x, y))
  end,
}
