-- Which of the files that a world has read are no longer as they were.
local core = require "gait.core"
local data = require "gait.base.data"
local files = require "gait.base.files"

local changes = {}

--- What has been read, by path; false where a file was looked for in vain.
---@class gait.FileVersions
---@field texts table<string, string|false> of scripts and folders, as `files.content` gives them
---@field stamps table<string, string|false> of models and the files that they name

---@class gait.Changes
---@field scripts table<string, true>
---@field models table<string, true>

--- For each table of texts, the stamps of those files that are known to hold them still.
---@type table<table, table<string, string>>
local proofs = setmetatable({}, { __mode = "k" })

--- A file that has lately been saved is compared by its text, as two saves can have one stamp.
local function changed_scripts(texts)
  local changed, proven = {}, proofs[texts] or {}
  proofs[texts] = proven
  for path, text in next, texts do
    local kind, stamp, has_settled = core.file_info(path)
    local is_still_missing = not kind and text == false
    if not (is_still_missing or stamp and stamp == proven[path]) then
      changed[path] = files.content(path) ~= text or nil
      proven[path] = has_settled and not changed[path] and stamp or nil
    end
  end
  return changed
end

--- Nil if there are none.
---@param versions gait.FileVersions
---@return gait.Changes?
function changes.since(versions)
  local scripts, models = changed_scripts(versions.texts), {}
  for path, stamp in next, versions.stamps do
    models[path] = files.stamp(path) ~= stamp or nil
  end
  return (next(scripts) or next(models)) and { scripts = scripts, models = models } or nil
end

--- What the same files hold now.
---@param versions gait.FileVersions
---@return gait.FileVersions
function changes.catch_up(versions)
  local texts, stamps = data.merge({}, versions.texts), {}
  for path in next, changed_scripts(texts) do
    texts[path] = files.content(path)
  end
  for path in next, versions.stamps do
    stamps[path] = files.stamp(path)
  end
  return { texts = texts, stamps = stamps }
end

--- Differs whenever one of the changed files has been touched again.
---@param changed gait.Changes
---@return string
function changes.fingerprint(changed)
  local lines = {}
  for path in data.sorted(data.merge({}, changed.scripts, changed.models)) do
    lines[#lines + 1] = ("%s %s"):format(path, files.stamp(path))
  end
  return table.concat(lines, "\n")
end

--- Whether the last of the changes was made seconds ago. A file that has gone has only its folder to
--- tell.
---@param changed gait.Changes
---@return boolean
function changes.are_old(changed)
  for path in next, data.merge({}, changed.scripts, changed.models) do
    if not select(3, core.file_info(files.stamp(path) and path or files.folder_of(path))) then
      return false
    end
  end
  return true
end

--- The files that were read and have gone, in order.
---@param versions gait.FileVersions
---@param changed gait.Changes
---@return string[]
function changes.missing(versions, changed)
  local missing = {}
  for path in data.sorted(data.merge({}, changed.scripts, changed.models)) do
    local was_read = (versions.texts[path] or versions.stamps[path]) and not path:find "/$"
    if was_read and not files.stamp(path) then missing[#missing + 1] = path end
  end
  return missing
end

--- The first of those that has since been looked for in vain, in any case of its letters.
---@param missing string[]
---@param versions gait.FileVersions
---@return string?
function changes.still_wanted(missing, versions)
  local wanted = {}
  for path, found in next, missing[1] and data.merge({}, versions.texts, versions.stamps) or wanted do
    if not found then wanted[path:lower()] = true end
  end
  for _, path in ipairs(missing) do
    if wanted[path:lower()] then return path end
  end
end

return changes
