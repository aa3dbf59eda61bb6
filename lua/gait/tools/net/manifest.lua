-- The files that a world has read, by their hashes, and how a client's differ from its server's.
-- A client compares only files that it has read by itself: it opens none for the server's naming it.
local Sources = require "gait.tools.time.recording.sources"
local changes = require "gait.world.changes"
local core = require "gait.core"
local data = require "gait.base.data"
local files = require "gait.base.files"
local portable = require "gait.authoring.portable"
local protocol = require "gait.tools.net.protocol"

---@class gait.net.Manifest
---@field private world gait.WorldRecord
---@field private sources gait.Sources
---@field private tuning string? the name of the tuning's file, whose values are sent instead
local Manifest = {}
Manifest.__index = Manifest

---@param world gait.World
---@return gait.net.Manifest
function Manifest.new(world)
  local record = core.record(world, "world")
  local tuning = record.tuning_path and portable.name(record, record.tuning_path)
  return setmetatable({ world = record, sources = Sources.new(world), tuning = tuning }, Manifest)
end

--- The files that have been read since the last call, as { name, hash }; after a reload, all of them.
---@return table[] items
---@return boolean is_whole
function Manifest:update()
  local is_whole = self.sources:is_outdated() or not next(self.sources.content_hashes)
  if is_whole then self.sources:restart() end
  local items = {}
  for name, hash in data.sorted(self.sources:update() or data.EMPTY) do
    if name ~= self.tuning then items[#items + 1] = { name, hash } end
  end
  return items, is_whole
end

---@return string
function Manifest:scene() return portable.name(self.world, self.world.scene_path) end

--- Hashes by name, in lower case. Gait finds a script whatever the case of its letters.
---@param items any[] as a server has sent them
---@param hashes? gait.ContentHashes to add to
---@return gait.ContentHashes
function Manifest.read(items, hashes)
  hashes = hashes or {}
  for _, item in ipairs(items) do
    local name, hash = item[1]:lower(), math.tointeger(item[2]) or false
    hashes[name] = hashes[name] or hash
  end
  return hashes
end

local function mod_of(name) return name:match "^mod:(.*):mod%.json$" end

--- Two people may keep one level in different places.
local function hash_elsewhere(theirs, name)
  if name:find "%.lua$" or name:find "^mod:" then return nil end
  for other, hash in data.sorted(theirs) do
    if hash and files.name_of(other) == files.name_of(name) then return hash end
  end
end

--- Nil if the server has had no use for such a file.
local function their_hash(theirs, name)
  if theirs[name] ~= nil then return theirs[name] end
  return hash_elsewhere(theirs, name)
end

local function difference(path, name, own, hash)
  if mod_of(name) and not hash then return path .. ": the server does not have this mod" end
  if hash == nil or hash == own then return nil end
  if not own then return path .. ": the server has this file, and you do not" end
  return path
    .. (hash and ": it differs from the server's" or ": the server does not have this file")
end

--- A line for each file that the world has read and that is not as the server's.
---@param theirs gait.ContentHashes
---@return string[]
function Manifest:differences(theirs)
  self:update()
  local lines, own = {}, {}
  for name, hash in next, self.sources.content_hashes do
    own[name:lower()] = own[name:lower()] or hash
  end
  for name, hash in data.sorted(self.sources.content_hashes) do
    local lowered = name:lower()
    if name ~= self.tuning and hash == own[lowered] then
      local path = self.sources.paths[name]
      lines[#lines + 1] = difference(path, lowered, hash, their_hash(theirs, lowered))
    end
  end
  for name, hash in data.sorted(theirs) do
    if hash and mod_of(name) and not own[name] then
      lines[#lines + 1] =
        protocol.printable(("the server has the mod '%s', and you do not"):format(mod_of(name)))
    end
  end
  return lines
end

--- Whether the scene is the server's, though it may be another version.
---@param name string of the server's
---@param theirs gait.ContentHashes
---@return boolean
function Manifest:has_scene(name, theirs)
  return self.sources:is_same_scene(name, { [name] = theirs[name:lower()] })
end

--- Of the files that the world has read, those that have been saved since.
---@param theirs gait.ContentHashes
---@return boolean is_any
---@return string[] unlike a line for each that is not now as the server's
function Manifest:saves(theirs)
  local world, unlike = self.world, {}
  local saved = changes.since { texts = world.catalog.modules.texts, stamps = world.stamps }
  if not saved then return false, unlike end
  for path in data.sorted(data.merge({}, saved.scripts, saved.models)) do
    local hash = their_hash(theirs, portable.name(world, path):lower())
    local text = hash ~= nil and saved.scripts[path] and files.content(path)
    if
      hash ~= nil
      and hash ~= (text and core.hash_bytes(text) or self.sources:content_hash_of(path))
    then
      unlike[#unlike + 1] = path .. ": it differs from the server's, so it is not reloaded"
    end
  end
  return true, unlike
end

return Manifest
