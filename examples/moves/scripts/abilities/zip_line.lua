local gait = require "gait"
local grip = require "lib.grip"
local track = require "lib.track"

local HANDS = 2.05 -- metres above the feet

local function slide(self, character, dt)
  if character:pressed "jump" then return "let_go" end
  if not track.slide(self, character, HANDS, dt) then return "let_go" end
end

return gait.ability {
  summary = "Catches a line overhead, and slides down it.",
  inside = "zip_line",
  when = "airborne",
  cooldown = 0.6,
  blocks = grip.busy(),
  stops = grip.busy(),
  motor = grip.motor,

  params = {
    reach = { 0.7, min = 0, max = 1.4, unit = "m", help = "How near its hands have to come." },
    drag = { 0.15, min = 0, max = 10, unit = "1/s", help = "The rate at which it loses speed." },
    push = { 3, min = 0, unit = "m/s", help = "The least speed that it sets off downhill with." },
  },
  state = track.state(),

  can_start = function(self, character) return track.find(self, character, HANDS) end,

  on_start = function(self, character)
    local tangent = track.catch(self, character, HANDS)
    if not tangent then return character:stop(self, true) end
    local fall = tangent:dot(character.gravity_direction)
    local way = (math.abs(fall) > 0.01 and fall or self.speed) < 0 and -1 or 1
    self.speed = way * math.max(self.speed * way, self.push)
    character:reach("hand_l", character, 1, { offset = { -0.04, HANDS - 0.08, 0.06 } })
    character:reach("hand_r", character, 1, { offset = { 0.04, HANDS - 0.08, -0.06 } })
  end,

  phases = {
    { "slide", play = { "hang", loop = true }, update = slide },
    { "let_go", duration = 0 },
  },

  on_stop = function(self, character)
    character:reach("hand_l", nil)
    character:reach("hand_r", nil)
    grip.release(self, character)
  end,
}
