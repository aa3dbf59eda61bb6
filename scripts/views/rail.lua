local gait = require "gait"
local staged = require "lib.staged"

local MAX_SPEED = 8 -- m/s along the rail, where the nearest place leaps across a bend

--- The short way, on a closed rail.
local function distance_between(path, from, to)
  if not path.closed then return to - from end
  return (to - from + path.length / 2) % path.length - path.length / 2
end

local function eye_for(self, camera, character, dt)
  local path = self.path
  if not path then return false end
  local body = staged.body(self)
  local wanted = path:nearest(body and body:to_local(camera.pivot) or camera.pivot) + self.lead
  if not path.closed then wanted = math.max(0, math.min(path.length, wanted)) end
  -- Another zone may have given it another rail.
  if self.teleports ~= character.teleport_count or path:at(self.along) ~= self.eye then
    self.along, self.teleports = wanted, character.teleport_count
  else
    local step = gait.smooth(0, distance_between(path, self.along, wanted), self.glide_time, dt)
    local most = math.max(MAX_SPEED, character.speed) * dt
    self.along = self.along + math.max(-most, math.min(most, step))
  end
  self.eye = path:at(self.along)
  return self.eye
end

return gait.view {
  summary = "Glides along a spline beside the character, and turns to watch it.",
  min_pitch = -90,
  max_pitch = 90,
  blend_time = 1,

  -- stylua: ignore
  params = staged.params {
    path = { false, type = "spline", help = "The rail. With false, it follows the character." },
    lead = { 0, min = -1000, max = 1000, unit = "m",
      help = "How far along the rail it keeps from the place nearest the character." },
    glide_time = { 0.3, min = 0, unit = "s", help = "The smoothing time of moving along the rail." },
  },
  state = { staged = staged.state, along = 0, eye = false, teleports = 0 },

  on_start = function(self, camera)
    self.eye = false
    staged.on_start(self, camera)
  end,
  on_stop = staged.on_stop,
  place = function(self, camera, character, dt)
    staged.place(self, camera, eye_for(self, camera, character, dt))
  end,
}
