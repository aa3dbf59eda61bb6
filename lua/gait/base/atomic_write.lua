-- Writing files so that a failure or a kill leaves the previous one whole.
local core = require "gait.core"
local files = require "gait.base.files"

local atomic_write = {}

--- A file that has no name until it is published, when it replaces any that has.
---@class gait.AtomicFile
---@field file file*
---@field error_for fun(failure: string): string a message that names the file and the cause
---@field commit fun(): string? puts it in place, still open; gives the failure if it cannot
---@field discard fun()

--- A link is followed, a read-only file is refused, and a device or pipe is written directly.
---@param path string
---@return gait.AtomicFile?
---@return string? message
function atomic_write.open(path)
  local file, failure = core.open_atomic_file(path)
  local pending = { file = file }
  function pending.error_for(cause) return ("%s: cannot be written: %s"):format(path, cause) end
  function pending.commit() return (select(2, core.commit_atomic_file(file))) end
  function pending.discard() file:close() end
  if file then return pending end
  return nil, pending.error_for(failure)
end

--- Puts a pending in place and closes it, unless writing it has failed.
---@param pending gait.AtomicFile
---@param failure? string of an earlier write
---@return true? written
---@return string? message
function atomic_write.finish(pending, failure)
  failure = failure or pending.commit()
  local _, close_failure = pending.file:close()
  failure = failure or close_failure
  if not failure then return true end
  return nil, pending.error_for(failure)
end

--- Replaces a file with one that is complete, or else leaves it as it was.
---@param path string
---@param text string
---@return true? written
---@return string? message
function atomic_write.write(path, text)
  local pending, message = atomic_write.open(path)
  if not pending then return nil, message end
  return atomic_write.finish(pending, (select(2, pending.file:write(text))))
end

--- Makes the folders on the way to a file that are not there yet.
---@param path string
---@param made? string[] gains each, the outermost first
---@return true? done
---@return string? message
function atomic_write.make_way(path, made)
  for slash in path:gmatch "[^/]()/" do
    local folder = path:sub(1, slash - 1)
    if not files.is_folder(folder) then
      local done, failure = require("lfs").mkdir(folder)
      if not done then return nil, ("%s: cannot be made: %s"):format(folder, failure) end
      if made then made[#made + 1] = folder end
    end
  end
  return true
end

local function create(path, text, made)
  local done, message = atomic_write.make_way(path, made)
  if not done then return nil, message end
  done, message = atomic_write.write(path, text)
  if done then made[#made + 1] = path end
  return done, message
end

--- A path as the disk spells it, as far as it is there in any case of its letters.
local function as_on_disk(path)
  local folder, name = files.folder_of(path), files.name_of(path)
  if core.file_info(path) or folder == path then return path end
  return files.find_in(as_on_disk(folder), name:lower())
end

--- Writes all of these new files, with their folders, or none; and never writes over one.
---@param texts table<string, string> by path
---@return string[]? paths in order
---@return string? message
function atomic_write.create_all(texts)
  local made, paths = {}, core.sorted_keys(texts)
  for _, path in ipairs(paths) do
    local existing = as_on_disk(path)
    if core.file_info(existing) then
      return nil, existing .. " is there already, so nothing was made"
    end
  end
  for _, path in ipairs(paths) do
    local done, message = create(path, texts[path], made)
    if not done then
      for index = #made, 1, -1 do
        os.remove(made[index])
      end
      return nil, message
    end
  end
  return paths
end

return atomic_write
