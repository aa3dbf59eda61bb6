-- Reads a recording's file, of any format, as a series of frames.
local core = require "gait.core"
local data = require "gait.base.data"
local files = require "gait.base.files"
local format = require "gait.tools.time.recording.format"
local validator = require "gait.base.validator"

local MAGIC, BLOCK, SAMPLE_BYTES = format.MAGIC, format.BLOCK, format.SAMPLE_BYTES
local MAX_BLOCK_BYTES = 1 << 30

---@class gait.RecordingReader
---@field path string
---@field header table as it is stored
---@field files? gait.ContentHashes all that had been read since the last reload; format 1 has none
---@field cut_short? boolean it ended in the middle of a block, as after a crash
---@field package size integer bytes
---@field package format integer
---@field private file file*
---@field private block gait.RecordingBlock
---@field private count integer of the block's frames
---@field private index integer of the last that was given
---@field private tick integer likewise
---@field private meshes table<integer, gait.PackedMesh> of the last cut
local Reader = {}
Reader.__index = Reader

---@package
---@param expected gait.Validator
---@return table? block nil at the end
function Reader:read_block(expected)
  local at, head = self.file:seek(), self.file:read(BLOCK:packsize())
  if not head then return nil end
  local length, content_hash = math.maxinteger, 0
  if #head == BLOCK:packsize() then
    length, content_hash = BLOCK:unpack(head)
  end
  self.cut_short = length > self.size - at - #head
  if self.cut_short then return nil end
  local bytes = length <= MAX_BLOCK_BYTES and self.file:read(length) or ""
  local done, value = core.hash_bytes(bytes) == content_hash, nil
  if done then
    done, value = pcall(core.decode, bytes)
  end
  if not done or expected(value) then
    error(("%s: the recording is damaged at byte %d"):format(self.path, at), 0)
  end
  return value
end

---@package
---@param expected gait.Validator
---@return boolean found
function Reader:next_block(expected)
  local block = self:read_block(expected)
  if not block then return false end
  if self.format == 1 then
    self.block, self.count = { frames = block, checks = "" }, #block
  else
    self.block, self.count = block, #block.checks // SAMPLE_BYTES
    local earlier = not block.is_reloaded and self.files
    self.files = earlier and data.merge(earlier, block.files) or block.files or {}
  end
  self.index = 0
  return true
end

---@private
---@param frame gait.RecordedFrame a cut
function Reader:fill_in_meshes(frame)
  local meshes = {}
  for hash, packed in next, frame.meshes or data.EMPTY do
    meshes[hash] = packed == true and self.meshes[hash] or packed ~= true and packed or nil
  end
  frame.meshes, self.meshes = meshes, meshes
end

--- The next frame, or nil at the end. Raises if the file is damaged.
---@return gait.RecordedFrame?
function Reader:next_frame()
  if self.index == self.count and not self:next_block(format.BLOCKS[self.format]) then
    return nil
  end
  local block, at = self.block, self.index * SAMPLE_BYTES + 1
  self.index = self.index + 1
  local frame = block.frames[self.index] or { tick = self.tick + 1 }
  self.tick, frame.checksum, frame.place = frame.tick, nil, nil
  if at < #block.checks then
    local checksum, x, y, z = format.SAMPLE:unpack(block.checks, at)
    frame.checksum, frame.place = checksum, x == x and core.vec(x, y, z) or nil
  end
  if frame.cut then self:fill_in_meshes(frame) end
  return frame
end

--- Whether there is a reload in what is still to be read, as far as that is whole.
---@return boolean
function Reader:has_reload_ahead()
  local at, cut_short = self.file:seek(), self.cut_short
  local done, found = pcall(function()
    for block in function() return self:read_block(validator.TABLE) end do
      if block.is_reloaded then return true end
    end
  end)
  self.file:seek("set", at)
  self.cut_short = cut_short
  return done and found == true
end

--- How much of the file has been read, from 0 to 1.
---@return number
function Reader:progress() return self.file:seek() / self.size end

function Reader:close() self.file:close() end

Reader.__close = Reader.close

local function starts_with_cut(block) return ((block.frames or block)[1] or data.EMPTY).cut end

---@param self gait.RecordingReader
local function read_start(self, start)
  if start == "" then error(self.path .. ": the file is empty", 0) end
  self.format = #start == #MAGIC + 4 and ("<I4"):unpack(start, #MAGIC + 1) or 0
  if start:sub(1, #MAGIC) ~= MAGIC or self.format == 0 then
    error(self.path .. ": this is not a recording", 0)
  end
  if self.format > format.NUMBER then
    error(self.path .. ": the recording is from a later release of Gait", 0)
  end
  local first = validator.such_that(format.BLOCKS[self.format], "start with a cut", starts_with_cut)
  self.header = self:read_block(format.HEADER) --[[@as table]]
  if not (self.header and self:next_block(first)) then
    error(self.path .. ": the recording is cut short before its first tick", 0)
  end
  if self.format == 1 then self.header.simulation = nil end
end

--- Raises a message that names the file and the cause, unless it is a recording with a first frame.
---@param path string
---@return gait.RecordingReader
function Reader.open(path)
  if not files.is_file(path) then error(path .. ": no such file", 0) end
  local file, message = io.open(path, "rb")
  if not file then error(message, 0) end
  local self =
    setmetatable({ path = path, file = file, size = file:seek "end", meshes = {} }, Reader)
  file:seek "set"
  local done, fault = pcall(read_start, self, file:read(#MAGIC + 4) or "")
  if done then return self end
  file:close()
  error(fault, 0)
end

return Reader
