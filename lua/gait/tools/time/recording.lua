-- Play in a file: writing it as it happens, and playing it back. docs/recordings.md gives the format.
local Journal = require "gait.tools.time.journal"
local core = require "gait.core"
local drafts = require "gait.base.drafts"
local files = require "gait.base.files"
local form = require "gait.base.form"
local scenes = require "gait.world.scene"

local recording = {}

local MAGIC, FORMAT = "GAITPLAY", 1
local BLOCK = "<I4i8" -- the length and digest of what follows
local MAX_BLOCK_BYTES = 1 << 30

---@class gait.RecordingHeader
---@field scene? string for gait.load
---@field mods string[]
---@field release string

local HEADER = form.record {
  scene = form.maybe(form.STRING),
  mods = form.list(form.STRING),
  release = form.STRING,
}
local FRAMES = form.such_that(form.list(Journal.FRAME), "hold a frame", next)
local FIRST_FRAMES = form.such_that(
  FRAMES,
  "start with a snapshot",
  function(frames) return frames[1].cut end
)

---@class gait.Recorder
---@field path string
---@field fault? string why writing stopped; the file is whole up to there
---@field private file file*
---@field private journal gait.Journal
---@field private frames gait.Frame[] not yet written
local Recorder = {}
Recorder.__index = Recorder

---@package
---@param value table
function Recorder:write(value)
  if self.fault then return end
  local bytes = core.encode(self.journal.world, value)
  local done, message = self.file:write(BLOCK:pack(#bytes, core.digest(bytes)), bytes)
  if done then
    done, message = self.file:flush()
  end
  if not done then self.fault = ("%s: cannot be written: %s"):format(self.path, message) end
end

--- After each tick of play.
function Recorder:record()
  local world, frame = self.journal.world, self.journal:frame()
  frame.hash = world:hash()
  self.frames[#self.frames + 1] = frame
  if #self.frames >= world.tick_rate / 2 then self:flush() end
end

--- Writes what is waiting. It happens by itself every half second of play; a host that pauses calls it.
function Recorder:flush()
  if self.frames[1] then self:write(self.frames) end
  self.frames = {}
end

---@return true? written
---@return string? message
function Recorder:close()
  self:flush()
  self.journal:close()
  self.file:close()
  return not self.fault or nil, self.fault
end

--- What another world needs in order to play this one's frames. A shipped scene goes by its name, so
--- that it is found on any machine.
---@param world gait.World
---@return gait.RecordingHeader
function recording.header_of(world)
  local record = core.record(world, "world")
  local path = record.scene_path
  local name = path and files.name_of(path):match "^([^.]*)%.lua$"
  local is_named = name and select(2, pcall(scenes.locate, name)) == path
  return { scene = is_named and name or path, mods = record.mod_folders, release = core.version }
end

local function may_replace(path)
  if not files.is_file(path) then return not core.file_info(path) end
  local file <close> = io.open(path, "rb")
  return file and (file:read(#MAGIC) or MAGIC) == MAGIC
end

--- Starts from the world as it is. A recording that is there already is replaced only once the new one
--- can be played, and any other file never.
---@param world gait.World
---@param path string
---@return gait.Recorder?
---@return string? message
function recording.start(world, path)
  if not may_replace(path) then
    return nil, path .. ": it is there already and is not a recording; choose another name"
  end
  local hash = world:hash() -- raises if the world cannot be saved, before there is a file to undo
  local draft, message = drafts.open(path)
  if not draft then return nil, message end
  local journal, first = Journal.open(world)
  first.hash = hash
  local self = { path = path, file = draft.file, journal = journal, frames = { first } }
  setmetatable(self, Recorder)
  draft.file:write(MAGIC, ("<I4"):pack(FORMAT))
  self:write(recording.header_of(world))
  self:flush()
  local failure = self.fault or draft.publish()
  if not failure then return self end
  journal:close()
  return nil, select(2, drafts.finish(draft, failure))
end

---@class gait.Playback
---@field path string
---@field header gait.RecordingHeader
---@field cut_short? boolean it ended in the middle of a block, as after a crash
---@field size integer bytes
---@field private file file*
---@field package block gait.Frame[]
---@field private index integer
local Playback = {}
Playback.__index = Playback

---@package
---@param expected gait.Form
---@return table? block nil at the end
function Playback:read_block(expected)
  local at, head = self.file:seek(), self.file:read(BLOCK:packsize())
  if not head then return nil end
  local length, digest = math.maxinteger, 0
  if #head == BLOCK:packsize() then
    length, digest = BLOCK:unpack(head)
  end
  self.cut_short = length > self.size - at - #head
  if self.cut_short then return nil end
  local bytes = length <= MAX_BLOCK_BYTES and self.file:read(length) or ""
  local done, value = core.digest(bytes) == digest, nil
  if done then
    done, value = pcall(core.decode, bytes)
  end
  if not done or expected(value) then
    error(("%s: the recording is damaged at byte %d"):format(self.path, at), 0)
  end
  return value
end

--- The next frame, or nil at the end. Raises if the file is damaged.
---@return gait.Frame?
function Playback:next_frame()
  if not self.block[self.index + 1] then
    self.block, self.index = self:read_block(FRAMES) or {}, 0
  end
  self.index = self.index + 1
  return self.block[self.index]
end

--- How much of the file has been read, from 0 to 1.
---@return number
function Playback:progress() return self.file:seek() / self.size end

--- Takes the world through the next frame. Raises, naming the tick, if it then differs from what was
--- recorded.
---@param world gait.World
---@param unchecked? boolean go on whatever the hash, as for a recording from other scripts or another release
---@return gait.Frame? played nil at the end
function Playback:advance(world, unchecked)
  local frame = self:next_frame()
  if not frame then return nil end
  local played, fault = pcall(Journal.play, world, frame, true)
  if not played then error(("%s: tick %s: %s"):format(self.path, frame.tick, fault), 0) end
  if unchecked or world:hash() == frame.hash then return frame end
  local release = self.header.release
  local cause = release ~= core.version and ("it was made by Gait %s"):format(release)
    or "the scene, a script or a model has changed since"
  error(("%s: tick %d differs from the recording; %s"):format(self.path, frame.tick, cause), 0)
end

function Playback:close() self.file:close() end

Playback.__close = Playback.close

--- Raises a message that names the file and the cause, unless it is a recording with a first frame.
---@param path string
---@return gait.Playback
function recording.open(path)
  if not files.is_file(path) then error(path .. ": no such file", 0) end
  local file, message = io.open(path, "rb")
  if not file then error(message, 0) end
  local self = setmetatable(
    { path = path, file = file, size = file:seek "end", block = {}, index = 0 },
    Playback
  )
  file:seek "set"
  local start = file:read(#MAGIC + 4) or ""
  if start == "" then error(path .. ": the file is empty", 0) end
  if start:sub(1, #MAGIC) ~= MAGIC or #start < #MAGIC + 4 then
    error(path .. ": this is not a recording", 0)
  end
  if ("<I4"):unpack(start, #MAGIC + 1) ~= FORMAT then
    error(path .. ": the recording is from a later release of Gait", 0)
  end
  local header = self:read_block(HEADER)
  local block = header and self:read_block(FIRST_FRAMES)
  if not (header and block) then
    error(path .. ": the recording is cut short before its first tick", 0)
  end
  self.header, self.block = header, block
  return self
end

return recording
