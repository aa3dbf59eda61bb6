-- A stretch of play, repeated in a second world under whatever the scripts and tuning now are.
local Journal = require "gait.time.journal"
local core = require "gait.core"
local scenes = require "gait.world.scene"
local tuning = require "gait.tuning"
local worlds = require "gait.world"

--- The player's feet at each tick, as x, y, z, x, y, z, ...
---@alias gait.Path number[]

---@class gait.Ghost
---@field old gait.Path under the scripts of the time when it was marked
---@field new gait.Path
---@field fault? string why the last redraw failed, in which case `new` is as it was
---@field from integer the numbers of its first and last frames in the history
---@field to integer
---@field private live gait.World
---@field private world gait.World
---@field private start string a snapshot
---@field private frames gait.Frame[] those after it
---@field private reloads integer of the live world, at the last redraw
---@field private tuning string likewise, encoded
local Ghost = {}
Ghost.__index = Ghost

---@private
---@return gait.Path
function Ghost:trace()
  local world, path = self.world, {}
  world:restore(self.start)
  for index = 0, #self.frames do
    if index > 0 then Journal.play(world, self.frames[index]) end
    local player = world.player
    if not player then break end
    path[3 * index + 1], path[3 * index + 2], path[3 * index + 3] = player:position_xyz()
  end
  return path
end

--- Marks the frames from `from` to `to`. A cut among them ends the stretch there, as what happened at
--- it cannot be repeated under other scripts.
---@param history gait.History
---@param from integer
---@param to integer
---@return gait.Ghost
function Ghost.mark(history, from, to)
  local frames, start = history:stretch(from, to)
  local live = history.world
  local world = worlds.twin(live)
  tuning.replace(world, tuning.values(live))
  world:restore(frames[1].snapshot)
  for index = 2, start do
    Journal.play(world, frames[index])
  end
  local self =
    setmetatable({ live = live, world = world, start = world:snapshot(), frames = {} }, Ghost)
  for index = start + 1, #frames do
    if frames[index].cut then break end
    self.frames[#self.frames + 1] = frames[index]
  end
  self.from = math.max(history.first, math.min(from, history.last))
  self.to = self.from + #self.frames
  self.reloads, self.tuning = live.reloads, core.encode(live, tuning.values(live))
  self.old = self:trace()
  self.new = self.old
  return self
end

--- The scene is set up again at the start of the stretch, so that a wall which has been moved is moved
--- for the ghost too.
---@private
function Ghost:reload()
  local world = self.world
  local record = core.record(world, "world")
  local builds = record.builds
  assert(world:reload())
  if record.builds == builds then return end
  world:restore(self.start)
  core.enter(world, scenes.build, record)
  self.start = world:snapshot()
end

--- The stretch as it now plays, in the form of a recording's frames.
---@return gait.Frame[]
function Ghost:as_frames()
  local frames =
    { { tick = 0, cut = "start", snapshot = self.start, tuning = tuning.values(self.live) } }
  for index, frame in ipairs(self.frames) do
    frames[index + 1] = { tick = frame.tick, inputs = {} }
    for _, input in ipairs(frame.inputs or {}) do
      if input[1] ~= "tune" then table.insert(frames[index + 1].inputs, input) end
    end
  end
  return frames
end

---@private
---@param reloaded boolean
function Ghost:redraw(reloaded)
  if reloaded then self:reload() end
  tuning.replace(self.world, tuning.values(self.live))
  self.new = self:trace()
end

--- Redraws `new` if the live world has been reloaded or tuned since the last time.
---@return boolean redrawn
function Ghost:update()
  local reloads, tuned = self.live.reloads, core.encode(self.live, tuning.values(self.live))
  if reloads == self.reloads and tuned == self.tuning then return false end
  local done, message = pcall(self.redraw, self, reloads ~= self.reloads)
  self.reloads, self.tuning = reloads, tuned
  self.fault = not done and tostring(message) or nil
  return done
end

return Ghost
