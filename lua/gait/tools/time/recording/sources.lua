-- The files that a world has read, as hashs, and which of a recording's files are no longer the same.
local assets = require "gait.authoring.models.assets"
local core = require "gait.core"
local data = require "gait.base.data"
local files = require "gait.base.files"
local portable = require "gait.authoring.portable"

--- By portable name; false for a file that was looked for in vain.
---@alias gait.ContentHashes table<string, integer|false>

---@class gait.FileChange
---@field path string as the world has read it, if it has
---@field what "has changed"|"is missing"|"is new"

---@class gait.Sources
---@field content_hashes gait.ContentHashes of all that `update` has seen
---@field private world gait.WorldRecord
---@field private catalog gait.Catalog
---@field private seen table<string, string|false> by path: a script's text, or a model's stamp
---@field paths table<string, string> by portable name
---@field private models table<string, integer> hashs, by path and stamp
local Sources = {}
Sources.__index = Sources

--- Textures do not affect play. A height map does, and is an asset of its own.
local IMAGES = data.set { "png", "jpg", "jpeg", "webp", "tga", "bmp" }
local BINARY = data.set { "glb", "vrm", "bin", "fbx", "png" }

--- For a model that has been saved again since the world read it.
local UNKNOWN = 0

local function ending_of(path) return path:lower():match "%.(%w+)$" end

---@param world gait.World
---@return gait.Sources
function Sources.new(world)
  local self = setmetatable({ world = core.record(world, "world"), models = {} }, Sources)
  self:restart()
  return self
end

--- Whether the world has been reloaded since `restart`.
---@return boolean
function Sources:is_outdated() return self.catalog ~= self.world.catalog end

function Sources:restart()
  self.catalog, self.seen, self.paths, self.content_hashes = self.world.catalog, {}, {}, {}
end

--- Of what a file holds now. Line endings and a byte-order mark make no difference to text.
---@param path string
---@return integer|false
function Sources:content_hash_of(path)
  if not files.is_file(path) then return false end
  local key = path .. files.stamp(path)
  local bytes = not self.models[key] and core.read_file(path)
  if bytes then
    self.models[key] = core.hash_bytes(BINARY[ending_of(path)] and bytes or files.normalise(bytes))
  end
  return self.models[key] or false
end

--- Returns the hashs of the files that have been read since the last time, if there are any.
---@return gait.ContentHashes?
function Sources:update()
  local seen, found = self.seen, nil
  local function add(path, content_hash)
    local name = portable.name(self.world, path)
    found = found or {}
    found[name], self.paths[name] = content_hash, path
  end
  for path, text in next, self.catalog.modules.texts do
    if seen[path] ~= text then
      seen[path] = text
      if not path:find "/$" then add(path, text and core.hash_bytes(text)) end
    end
  end
  for path, stamp in next, self:is_outdated() and data.EMPTY or assets.stamps(self.world) do
    if seen[path] ~= stamp then
      seen[path] = stamp
      if self.world.assets[path] or not IMAGES[ending_of(path)] then
        add(path, stamp and (stamp == files.stamp(path) and self:content_hash_of(path) or UNKNOWN))
      end
    end
  end
  data.merge(self.content_hashes, found)
  return found
end

--- A file that has only moved is known by this.
local function identity(name, content_hash)
  return ("%s %x"):format(name:lower():match "[^/:]*$", content_hash)
end

local function identities_in(content_hashes)
  local identities = {}
  for name, content_hash in next, content_hashes do
    if content_hash then identities[identity(name, content_hash)] = true end
  end
  return identities
end

local function in_lower_case(content_hashes)
  local lowered = {}
  for name, content_hash in next, content_hashes do
    lowered[name:lower()] = lowered[name:lower()] or content_hash
  end
  return lowered
end

---@private
function Sources:catch_up()
  if self:is_outdated() then self:restart() end
  self:update()
end

--- How the files of this world differ from those of a recording, in order of name.
---@param recorded gait.ContentHashes
---@param with_shipped boolean
---@return gait.FileChange[]
function Sources:changes_since(recorded, with_shipped)
  self:catch_up()
  local changes, world, now, before = {}, self.world, self.content_hashes, in_lower_case(recorded)
  local kept, known = identities_in(now), identities_in(recorded)
  for name in data.sorted(data.merge({}, recorded, now)) do
    local path, old, what = self.paths[name] or portable.path(world, name), recorded[name], nil
    if old and old ~= now[name] and (now[name] or not kept[identity(name, old)]) then
      local new = now[name] or self:content_hash_of(path)
      what = not new and "is missing" or new ~= old and "has changed"
    elseif now[name] and not before[name:lower()] and not known[identity(name, now[name])] then
      -- A file that the recording had no use for is no change, unless it is the start of a mod.
      what = (before[name:lower()] == false or name:lower():find "^mod:.*:mod%.json$") and "is new"
    end
    if what and (with_shipped or not portable.is_shipped(name)) then
      changes[#changes + 1] = { path = path, what = what }
    end
  end
  return changes
end

--- Whether the world's scene is one of a recording's files, by its name or else by what it holds.
---@param name string of the recording's scene
---@param recorded gait.ContentHashes
---@return boolean
function Sources:is_same_scene(name, recorded)
  local path = self.world.scene_path --[[@as string]]
  if files.name_of(path):lower() == name:lower():match "[^/:]*$" then return true end
  local content_hash = self:content_hash_of(path)
  for _, other in next, recorded do
    if other and other == content_hash then return true end
  end
  return false
end

return Sources
