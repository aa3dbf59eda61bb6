-- A stretch of play, repeated in a second world under whatever the scripts and tuning now are.
local Journal = require "gait.time.journal"
local core = require "gait.core"
local tuning = require "gait.tuning"
local worlds = require "gait.world"

--- The player's feet at each tick, as x, y, z, x, y, z, ...
---@alias gait.Path number[]

---@class gait.Ghost
---@field old gait.Path under the scripts of the time when it was marked
---@field new gait.Path
---@field fault? string why the last redraw failed, in which case `new` is as it was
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
function Ghost.new(history, from, to)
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
  self.reloads, self.tuning = live.reloads, core.encode(live, tuning.values(live))
  self.old = self:trace()
  self.new = self.old
  return self
end

---@private
function Ghost:redraw()
  assert(self.world:reload())
  tuning.replace(self.world, tuning.values(self.live))
  self.new = self:trace()
end

--- Redraws `new` if the live world has been reloaded or tuned since the last time.
---@return boolean redrawn
function Ghost:update()
  local reloads, tuned = self.live.reloads, core.encode(self.live, tuning.values(self.live))
  if reloads == self.reloads and tuned == self.tuning then return false end
  self.reloads, self.tuning = reloads, tuned
  local done, message = pcall(self.redraw, self)
  self.fault = not done and tostring(message) or nil
  return done
end

return Ghost
