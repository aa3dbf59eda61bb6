-- Keeps play from the window, as a recording or a spec, under names that no file has.
local core = require "gait.core"
local files = require "gait.base.files"
local lfs = require "lfs"
local recording = require "gait.tools.time.recording"
local to_spec = require "gait.tools.time.to_spec"

---@class gait.PlayCapture
---@field recorder? gait.Recorder
---@field private world gait.World
---@field private project string
---@field private stem string the scene's name
local PlayCapture = {}
PlayCapture.__index = PlayCapture

---@param world gait.World
---@return gait.PlayCapture
function PlayCapture.new(world)
  local record = core.record(world, "world")
  local stem = files.name_of(record.scene_path or "play"):gsub("%.[^.]*$", "")
  return setmetatable({ world = world, project = record.project or ".", stem = stem }, PlayCapture)
end

--- Raises if it cannot.
---@param path? string by default, a new one in the project's recordings/
---@return string path
function PlayCapture:start(path)
  if not path then
    local folder = files.join(self.project, "recordings")
    lfs.mkdir(folder)
    path = files.unused(folder, self.stem, "-", ".gaitplay")
  end
  local recorder, message = recording.start(self.world, path)
  self.recorder = recorder or error(message, 0)
  return path
end

--- Raises if the recording is not whole.
---@return string? path nil if there was none
function PlayCapture:stop()
  local recorder = self.recorder
  if not recorder then return nil end
  self.recorder = nil
  local written, message = recorder:close()
  return written and recorder.path or error(message, 0)
end

--- Writes a spec in the project's spec/. Raises if it cannot.
---@param ghost? gait.Ghost with none, it is of the recording, which ends there
---@return string path
function PlayCapture:write_spec(ghost)
  local path = files.unused(
    files.join(self.project, "spec"),
    self.stem .. "_play",
    "_",
    "_spec.lua",
    "_spec.snapshot"
  )
  if ghost then
    to_spec.write(ghost:as_frames(), recording.header_of(self.world), path)
  else
    to_spec.from_file(self:stop() --[[@as string]], path)
  end
  return path
end

return PlayCapture
