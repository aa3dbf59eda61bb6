-- Plays a recording in a world, and checks it wherever it can be checked.
--
-- Reloads divide a recording into parts, each with its own versions of the files. A part that goes
-- differently is an error, unless its files have changed and some other part can be checked in its
-- place: one whose files are the current ones, or else the last.
local Journal = require "gait.tools.time.journal"
local Reader = require "gait.tools.time.recording.reader"
local Sources = require "gait.tools.time.recording.sources"
local assets = require "gait.authoring.models.assets"
local core = require "gait.core"
local cuts = require "gait.tools.time.recording.cuts"
local data = require "gait.base.data"
local files = require "gait.base.files"
local headers = require "gait.tools.time.recording.header"
local report = require "gait.tools.time.recording.report"
local schema = require "gait.base.schema"
local scenes = require "gait.world.scene"
local tuning = require "gait.world.tuning"
local worlds = require "gait.world"

---@class gait.PlaybackOptions
---@field scene? string one to play it in, instead of its own
---@field unchecked? boolean play its input in the world's own level, scene and tuning

local OPTIONS = { scene = { type = "string" }, unchecked = { type = "boolean" } }

---@class gait.Playback
---@field path string
---@field header gait.RecordingHeader
---@field cut_short? boolean it ended in the middle of a block, as after a crash
---@field drift? gait.Drift over the ticks that have not been checked
---@field private reader gait.RecordingReader
---@field private other_version? string the Gait that made it, if that is not this one
---@field private world? gait.World once it has started
---@field private held string the meshes that the scene had made by then
---@field private sources gait.Sources the world's
---@field private files? gait.ContentHashes of the part that is being played
---@field private has_matched? boolean an earlier part had the current files
---@field private skipped gait.UncheckedTicks[]
---@field private skipping? gait.UncheckedTicks the last of those, until its part ends
---@field private is_unchecked? boolean
---@field private hashed_tick? integer the last whose hash was right
local Playback = {}
Playback.__index = Playback

--- Raises a message that names the file and the cause, unless it is a recording with a first frame.
---@param path string
---@param options? gait.PlaybackOptions
---@return gait.Playback
function Playback.open(path, options)
  options = schema.options(OPTIONS, options, "recording.open")
  local scene = options.scene and scenes.locate(options.scene)
  local reader = Reader.open(path)
  local header = headers.locate(reader.header, path, reader.files, scene)
  return setmetatable({
    path = path,
    reader = reader,
    header = header,
    files = reader.files,
    other_version = headers.other_version(header),
    is_unchecked = options.unchecked,
    skipped = {},
  }, Playback)
end

--- A new world of its scene, with the options that it was made with.
---@param options? gait.WorldOptions to lay over those
---@return gait.World
function Playback:load(options)
  local scene = scenes.locate(self.header.scene)
  if not files.stamp(scene) then
    local format = "%s: its scene %s cannot be found; play it from its project, or name the scene"
    error(format:format(self.path, scene), 0)
  end
  local done, world = pcall(worlds.load, scene, data.merge({}, self.header.options, options))
  return done and world or error(("%s: %s"):format(self.path, world), 0)
end

--- How the current files differ from those of the part that is being played.
---@return gait.FileChange[]
function Playback:changes()
  if not (self.files and self.world) then return {} end
  return self.sources:changes_since(self.files, not self.other_version)
end

--- Those that can make a checked tick go differently. The recording has its own tuning.
---@private
---@return gait.FileChange[]
function Playback:causes()
  local causes, tuning_path = {}, core.record(self.world, "world").tuning_path
  for _, change in ipairs(self:changes()) do
    if change.path ~= tuning_path then causes[#causes + 1] = change end
  end
  return causes
end

---@private
---@param world gait.World
function Playback:start(world)
  self.world, self.sources, self.held = world, Sources.new(world), core.meshes_in_use(world)
  -- Play may remove them, and then be rewound.
  core.hold_meshes(world, self.held, world)
  local scene, path = self.reader.header.scene, core.record(world, "world").scene_path
  if self.is_unchecked or not (self.files and scene and path) then return end
  if self.sources:is_same_scene(scene, self.files) then return end
  local format = "%s: it was recorded in %s, not in %s; --unchecked plays its input there"
  error(format:format(self.path, scene:match "[^:]*$", path), 0)
end

--- Goes on unchecked to the end of this part, or else raises.
---@private
---@param frame gait.RecordedFrame
---@param what string
---@param advice? string for when no file has changed
function Playback:differ(frame, what, advice)
  local causes = self:causes()
  if not (causes[1] and (self.has_matched or self.reader:has_reload_ahead())) then
    local cause = causes[1] and report.causes(causes) or advice
    error(("%s: %s%s"):format(self.path, what, cause and "; " .. cause or ""), 0)
  end
  self.skipping = { from = frame.tick, to = frame.tick, changes = causes }
  table.insert(self.skipped, self.skipping)
end

---@private
---@param frame gait.RecordedFrame
function Playback:check(frame)
  local world, tick = assert(self.world), frame.tick
  local is_moving_alike = core.checksum(world) == frame.checksum
  if is_moving_alike and not frame.hash then return end
  if is_moving_alike and world:hash() == frame.hash then
    self.hashed_tick = tick
    return
  end
  local what = ("tick %d differs from the recording"):format(tick)
  if is_moving_alike and not frame.cut and (self.hashed_tick or tick) < tick - 1 then
    what = ("%s, in state that was the same at tick %d"):format(what, self.hashed_tick)
  end
  self:differ(frame, what, report.NO_CAUSE)
end

---@private
---@param frame gait.RecordedFrame
function Playback:measure(frame)
  local player = self.world.player
  if not (player and frame.place) then return end
  local distance = player.position:distance(frame.place)
  local drift = self.drift or { most = 0, most_tick = frame.tick }
  self.drift, drift.last = drift, distance
  if distance > drift.most then
    drift.first, drift.most, drift.most_tick = drift.first or frame.tick, distance, frame.tick
  end
end

--- In a level with no spawn, an edit anywhere can move the start, which its author did not mean.
local function has_guessed_start(world)
  return core.record(world, "world").level_scene and not world.scene.has_spawn
end

--- Keeps clear of a cut's snapshot where it can, as that would put the player back on its old path.
---@private
---@param frame gait.RecordedFrame a cut
---@param is_first boolean
function Playback:cut_into_current(frame, is_first)
  local world = self.world --[[@as gait.World]]
  local is_as_loaded = is_first and self.header.starts_as_loaded and world.tick == 0
  if is_as_loaded and not has_guessed_start(world) then return end
  if frame.inputs and not is_first then return Journal.step(world, frame) end
  cuts.restore_into_current(world, frame, self.files and self:changes())
end

local function restore_with_tuning(world, frame)
  tuning.replace(world, frame.tuning)
  cuts.restore(world, frame)
end

--- Calls a function, and names the recording and the tick if it fails.
---@private
function Playback:at_tick(frame, call, ...)
  local done, fault = pcall(call, ...)
  if done then return end
  local changes = self:changes()
  local cause = changes[1] and "\nSince it was recorded, " .. report.changes(changes) or ""
  error(("%s: tick %s: %s%s"):format(self.path, frame.tick, fault, cause), 0)
end

---@private
---@param frame gait.RecordedFrame a cut
---@param is_first boolean
function Playback:cut(frame, is_first)
  if not self.is_unchecked then
    local done, fault = pcall(restore_with_tuning, self.world, frame)
    if done then return end
    if not (self.other_version or self.skipping) then
      self:differ(frame, ("tick %d: %s"):format(frame.tick, fault))
    end
  end
  self:at_tick(frame, self.cut_into_current, self, frame, is_first)
end

--- Takes the world through the next frame. Raises, naming the tick and the files that have changed, if
--- it should be as it was recorded and is not.
---@param world gait.World
---@param is_lenient? boolean go on, whatever the frame's checksum and hash
---@return gait.RecordedFrame? played nil at the end
function Playback:advance(world, is_lenient)
  local reader, is_first = self.reader, not self.world
  local frame = reader:next_frame()
  self.cut_short = reader.cut_short
  if not frame then return nil end
  if is_first then self:start(world) end
  if reader.files ~= self.files then
    self.has_matched = self.has_matched or not self:causes()[1]
    self.files, self.skipping = reader.files, nil
  end
  if frame.cut then
    self:cut(frame, is_first)
  else
    self:at_tick(frame, Journal.step, world, frame, not self.is_unchecked)
  end
  if is_lenient or self.is_unchecked or self.other_version then
    self:measure(frame)
  elseif self.skipping then
    self.skipping.to = frame.tick
  else
    self:check(frame)
  end
  return frame
end

--- What its user should know of the ticks that have been played: nothing, if they were all checked
--- under the files that they were recorded with.
---@return string[]
function Playback:notes()
  local notes, changes = {}, self:changes()
  local function note(format, ...) notes[#notes + 1] = format:format(...) end
  if self.cut_short then note "it is cut short, and plays up to where it ends" end
  if self.other_version then
    note("it could not be checked, as it was made by %s", self.other_version)
  end
  for _, ticks in ipairs(self.skipped) do
    note("%s", report.unchecked(ticks))
  end
  if self.is_unchecked then
    if changes[1] then note("%s", report.changes(changes)) end
  elseif changes[1] and not self.skipping then
    local format =
      "%s. It was played with the bodies and tuning that it holds; --unchecked uses the current ones"
    note(format, report.changes(changes))
  end
  if self.is_unchecked or self.other_version and self.drift then
    note("%s", report.drift(self.drift))
  end
  return notes
end

--- How much of the file has been read, from 0 to 1.
---@return number
function Playback:progress() return self.reader:progress() end

function Playback:close()
  self.reader:close()
  if self.held then assets.release_meshes(core.record(self.world, "world"), self.held) end
  self.held = nil
end

Playback.__close = Playback.close

return Playback
