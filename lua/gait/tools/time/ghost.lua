-- A stretch of play, repeated in a second world under whatever the scripts and tuning now are.
local Journal = require "gait.tools.time.journal"
local core = require "gait.core"
local reload = require "gait.world.reload"
local setup_version = require "gait.tools.time.setup_version"
local tuning = require "gait.world.tuning"
local worlds = require "gait.world"

--- A path that has changed, and would end in the air, goes on for at most this long to find its landing.
local LANDING_SECONDS = 2

--- The player's feet at each tick.
---@alias gait.GhostPath gait.Vec[]

---@class gait.Ghost
---@field old gait.GhostPath as it was played
---@field new gait.GhostPath `old` itself, while the two are alike
---@field fault? string why the last redraw failed, in which case `new` is as it was
---@field from integer the numbers of its first and last frames in the history
---@field to integer
---@field private live gait.World
---@field private world gait.World
---@field private setup_version gait.SetupVersion of the stretch
---@field private played_start string a snapshot
---@field private start? string the same, brought up to date
---@field private frames gait.Frame[] those after it
---@field private reloads integer of the live world, when its own was last brought up to date
---@field private seen? string the live world's reloads and tuning, at the last redraw
local Ghost = {}
Ghost.__index = Ghost

--- Marks the frames from `from` to `to`. A cut among them ends the stretch there, as what happened at
--- it cannot be repeated under other scripts.
---@param history gait.History
---@param from integer
---@param to integer
---@return gait.Ghost
function Ghost.mark(history, from, to)
  local frames, start, snapshot = history:stretch(from, to)
  local live = history.world
  local world = worlds.twin(live)
  tuning.replace(world, tuning.values(live))
  core.hold_meshes(world, frames[1].keyframe.meshes, live)
  world:restore(snapshot)
  for index = 2, start do
    Journal.play(world, frames[index])
  end
  core.hold_meshes(world, core.meshes_in_use(world), world)
  local path, kept = { frames[start].place }, {}
  for index = start + 1, #frames do
    if frames[index].cut or not frames[index].place then break end
    kept[#kept + 1], path[#path + 1] = frames[index], frames[index].place
  end
  from = math.max(history.first, math.min(from, history.last))
  local self = setmetatable({
    live = live,
    world = world,
    setup_version = frames[1].keyframe.setup_version,
    played_start = world:snapshot(),
    frames = kept,
    reloads = live.reloads,
    from = from,
    to = from + #kept,
    old = path,
    new = path,
  }, Ghost)
  self:update()
  return self
end

---@private
---@return gait.GhostPath
function Ghost:trace()
  local world, path, is_alike = self.world, {}, true
  for index = 0, #self.frames do
    if index > 0 then Journal.play(world, self.frames[index]) end
    local player = world.player
    if not player then return path end
    path[index + 1] = player.position
    is_alike = is_alike and path[index + 1] == self.old[index + 1]
  end
  if is_alike then return self.old end
  for _ = 1, LANDING_SECONDS * world.tick_rate do
    if not world.player or world.player.grounded then break end
    world:step()
    path[#path + 1] = world.player and world.player.position
  end
  return path
end

---@private
function Ghost:redraw()
  local world, live = self.world, self.live
  if self.reloads ~= live.reloads then
    self.start = nil
    assert(reload.at_once(core.record(world, "world")))
    self.reloads = live.reloads
  end
  tuning.replace(world, tuning.values(live))
  world:restore(self.start or self.played_start)
  if not self.start then
    setup_version.catch_up(world, self.setup_version, live)
    self.start = world:snapshot()
  end
  self.new = self:trace()
end

--- Redraws `new` if the live world has been reloaded or tuned since the last time.
---@return boolean redrawn
function Ghost:update()
  local now = core.encode(self.live, { self.live.reloads, tuning.values(self.live) })
  if now == self.seen then return false end
  local done, message = pcall(self.redraw, self)
  self.seen, self.fault = now, not done and tostring(message) or nil
  return done
end

--- The stretch as it now plays, in the form of a recording's frames. Raises if it does not play.
---@return gait.Frame[]
function Ghost:as_frames()
  if self.fault then error(self.fault, 0) end
  local frames =
    { { tick = 0, cut = "start", snapshot = self.start, tuning = tuning.values(self.live) } }
  for index = 2, math.max(#self.new, #self.frames + 1) do
    frames[index] = { tick = index - 1, inputs = {} }
    for _, input in ipairs((self.frames[index - 1] or {}).inputs or {}) do
      if input[1] ~= "tune" then table.insert(frames[index].inputs, input) end
    end
  end
  return frames
end

return Ghost
