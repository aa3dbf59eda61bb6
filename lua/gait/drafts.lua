-- Writing files so that a failure or a kill leaves the previous one whole.
local core = require "gait.core"
local files = require "gait.files"

local drafts = {}

--- A file that is being written beside the one that it is to replace.
---@class gait.Draft
---@field file file*
---@field complaint fun(failure: string): string a message that names the file and the cause
---@field publish fun(): string? puts it in place, open or not; gives the failure if it cannot
---@field discard fun()

--- A link is followed, and a device or pipe, which cannot be replaced, is written directly.
---@param path string
---@return gait.Draft?
---@return string? message
function drafts.open(path)
  local direct = core.file_info(path) == "other"
  local final = core.real_path(path) or path
  local temporary = ("%s/.%s.new"):format(files.folder_of(final), files.name_of(final))
  local draft = {}
  function draft.complaint(failure)
    return ("%s: cannot be written: %s"):format(path, (failure:gsub("^.*: ", "")))
  end
  function draft.publish() return not direct and select(2, os.rename(temporary, final)) or nil end
  function draft.discard()
    if not direct then os.remove(temporary) end
  end
  draft.discard()
  local file, failure = io.open(direct and path or temporary, "wb")
  if not file then
    return nil, draft.complaint(failure --[[@as string]])
  end
  draft.file = file
  return draft
end

--- Closes a draft and puts it in place, unless writing it has failed.
---@param draft gait.Draft
---@param failure? string of an earlier write
---@return true? written
---@return string? message
function drafts.finish(draft, failure)
  failure = select(2, draft.file:close()) or failure or draft.publish()
  if not failure then return true end
  draft.discard()
  return nil, draft.complaint(failure)
end

--- Replaces a file with one that is complete, or else leaves it as it was.
---@param path string
---@param text string
---@return true? written
---@return string? message
function drafts.write(path, text)
  local draft, message = drafts.open(path)
  if not draft then return nil, message end
  return drafts.finish(draft, (select(2, draft.file:write(text))))
end

--- Makes the folders on the way to a file that are not there yet.
---@param path string
---@param made? string[] gains each, the outermost first
---@return true? done
---@return string? message
function drafts.make_way(path, made)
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
  local done, message = drafts.make_way(path, made)
  if not done then return nil, message end
  made[#made + 1] = path
  return drafts.write(path, text)
end

--- Writes all of these new files, with their folders, or none; and never writes over one.
---@param texts table<string, string> by path
---@return string[]? paths in order
---@return string? message
function drafts.create_all(texts)
  local made, paths = {}, core.sorted_keys(texts)
  for _, path in ipairs(paths) do
    if require("lfs").symlinkattributes(path) then
      return nil, path .. " is there already, so nothing was made"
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

return drafts
