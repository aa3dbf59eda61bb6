local gait = require "gait"
local grip = require "lib.grip"
local track = require "lib.track"

local FEET = -0.06 -- the middle of the rail, in metres above them
local STALLED = 0.5 -- m/s

local function grind(self, character, dt)
  if character:pressed "jump" or math.abs(self.speed) < STALLED then return "leap" end
  if not track.slide(self, character, FEET, dt) then character:stop(self) end
end

local function leap(self, character)
  character.vertical_speed = math.max(character.vertical_speed, 0) + self.leap_speed
end

return gait.ability {
  summary = "Lands on a rail, and grinds along it until it ends or the player jumps.",
  inside = "rail",
  when = "falling",
  cooldown = 0.4,
  blocks = grip.busy(),
  stops = grip.busy(),
  motor = grip.motor,

  params = {
    reach = { 0.5, min = 0, max = 1.4, unit = "m", help = "How near its feet have to come." },
    drag = { 0.05, min = 0, max = 10, unit = "1/s", help = "The rate at which it loses speed." },
    boost = { 8, min = 1, unit = "m/s", help = "The least speed that it sets off with." },
    leap_speed = { 5, min = 0, unit = "m/s", help = "How fast it jumps off." },
  },
  state = track.state(),

  can_start = function(self, character) return track.find(self, character, FEET) end,

  on_start = function(self, character)
    local tangent = track.catch(self, character, FEET)
    if not tangent then return character:stop(self, true) end
    local way = math.abs(self.speed) > STALLED and self.speed or tangent:dot(character.forward)
    self.speed = (way < 0 and -1 or 1) * math.max(math.abs(self.speed), self.boost)
  end,

  phases = {
    { "grind", play = { "crouch_idle", loop = true }, update = grind },
    { "leap", duration = 0, on_start = leap },
  },

  on_stop = grip.release,
}
