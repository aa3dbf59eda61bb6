-- Writes play to a recording as it happens.
local Journal = require "gait.tools.time.journal"
local Sources = require "gait.tools.time.recording.sources"
local core = require "gait.core"
local atomic_write = require "gait.base.atomic_write"
local files = require "gait.base.files"
local format = require "gait.tools.time.recording.format"
local listed_meshes = require "gait.authoring.models.listed_meshes"
local headers = require "gait.tools.time.recording.header"

local MAGIC, SAMPLE = format.MAGIC, format.SAMPLE
local checksum, pack = core.checksum, string.pack

local BLOCK_SECONDS = 0.5

--- Every tick has a checksum, which sees motion. The hash sees all state, but costs as much as a few
--- ticks, and so only one tick in this many has it.
local HASH_INTERVAL = 15

local NO_PLAYER = 0 / 0

---@class gait.Recorder
---@field path string
---@field fault? string why writing stopped; the file is whole up to there
---@field private world gait.World
---@field private file file*
---@field private journal gait.Journal
---@field private sources gait.Sources
---@field private samples string[] not yet written
---@field private frames table<integer, gait.RecordedFrame> likewise, by the place of their samples
---@field private block_ticks number
---@field private is_reloaded? boolean at the first of those
---@field private last_sum integer the checksum of the newest
---@field private meshes table<integer, gait.PackedMesh|true> of the last cut
local Recorder = {}
Recorder.__index = Recorder

---@package
---@param value table
function Recorder:write(value)
  if self.fault then return end
  local bytes = core.encode(self.world, value)
  local done, message = self.file:write(format.BLOCK:pack(#bytes, core.hash_bytes(bytes)), bytes)
  if done then
    done, message = self.file:flush()
  end
  if not done then self.fault = ("%s: cannot be written: %s"):format(self.path, message) end
end

---@private
function Recorder:write_block()
  if not self.samples[1] then return end
  self:write {
    checks = table.concat(self.samples),
    frames = self.frames,
    files = self.sources:update(),
    is_reloaded = self.is_reloaded,
  }
  self.samples, self.frames, self.is_reloaded = {}, {}, nil
end

--- Of the newest tick.
---@private
function Recorder:add_hash()
  local world, place = self.world, #self.samples
  local frame = self.frames[place] or { tick = world.tick }
  self.frames[place], frame.hash = frame, frame.hash or world:hash()
end

--- The meshes in use that play has made from lists, which no scene or file could bring back.
---@private
---@return table<integer, gait.PackedMesh|true>?
function Recorder:listed_meshes()
  local hashes, meshes = core.meshes_in_use(self.world), {}
  local record = core.record(self.world, "world")
  for at = 1, #hashes, 8 do
    local hash = ("i8"):unpack(hashes, at)
    if listed_meshes.has(record, hash) then
      meshes[hash] = self.meshes[hash] and true or listed_meshes.pack(record, hash)
    end
  end
  self.meshes = meshes
  return next(meshes) and meshes
end

---@package
---@param frame gait.RecordedFrame? none for a tick that is only a step
function Recorder:add(frame)
  local world, is_cut = self.world, frame and frame.cut
  if is_cut then
    frame.meshes = self:listed_meshes()
    if self.sources:is_outdated() then
      self:write_block()
      self.sources:restart()
      self.is_reloaded = true
    end
  end
  local player, sum, place = world.player, checksum(world), #self.samples + 1
  self.samples[place] = player and pack(SAMPLE, sum, player:position_xyz())
    or pack(SAMPLE, sum, NO_PLAYER, NO_PLAYER, NO_PLAYER)
  self.frames[place], self.last_sum = frame, sum
  if is_cut or place % HASH_INTERVAL == 0 then self:add_hash() end
  if place >= self.block_ticks then
    self:add_hash()
    self:write_block()
  end
end

--- After each tick of play.
function Recorder:record()
  local journal = self.journal
  self:add(journal.has_news and journal:frame() --[[@as gait.RecordedFrame]] or nil)
end

--- Writes what is waiting. It happens by itself every half second of play; a host that pauses calls it.
function Recorder:flush()
  local is_as_recorded = not self.journal.has_news and checksum(self.world) == self.last_sum
  -- State that cannot be hashed must not cost the ticks that are waiting.
  if self.samples[1] and is_as_recorded then pcall(self.add_hash, self) end
  self:write_block()
end

---@return true? written
---@return string? message
function Recorder:close()
  self:flush()
  self.journal:close()
  self.file:close()
  return not self.fault or nil, self.fault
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
function Recorder.start(world, path)
  if not may_replace(path) then
    return nil, path .. ": it is there already and is not a recording; choose another name"
  end
  -- This raises if the world cannot be saved, before there is a file to undo.
  local header = headers.stored(world, path)
  local pending, message = atomic_write.open(path)
  if not pending then return nil, message end
  local journal, first = Journal.open(world)
  local self = setmetatable({
    path = path,
    world = world,
    file = pending.file,
    journal = journal,
    sources = Sources.new(world),
    samples = {},
    frames = {},
    meshes = {},
    block_ticks = BLOCK_SECONDS * world.tick_rate,
  }, Recorder)
  pending.file:write(MAGIC, ("<I4"):pack(format.NUMBER))
  self:write(header)
  self:add(first --[[@as gait.RecordedFrame]])
  self:flush()
  local failure = self.fault or pending.commit()
  if not failure then return self end
  journal:close()
  return nil, select(2, atomic_write.finish(pending, failure))
end

return Recorder
