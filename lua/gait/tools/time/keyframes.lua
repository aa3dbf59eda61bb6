-- The snapshots that a history keeps. They share the bodies that have not changed between them, and
-- keep their meshes in the world until they are dropped.
local assets = require "gait.authoring.models.assets"
local core = require "gait.core"
local setup_version = require "gait.tools.time.setup_version"

---@class gait.Keyframe
---@field setup_version gait.SetupVersion
---@field meshes string their hashes
---@field new_bytes integer that it added
---@field changing string its own part of the snapshot
---@field package fixed integer the hash of the rest

---@class gait.Keyframes
---@field bytes integer in all of them
---@field private world gait.World
---@field private fixed_parts table<integer, string> by hash
---@field private users table<integer|string, integer> of each of those, and of each set of meshes
local Keyframes = {}
Keyframes.__index = Keyframes

---@param world gait.World
---@return gait.Keyframes
function Keyframes.new(world)
  return setmetatable({ world = world, bytes = 0, fixed_parts = {}, users = {} }, Keyframes)
end

--- Returns how many users it then has.
local function count(users, key, change)
  local total = (users[key] or 0) + change
  users[key] = total > 0 and total or nil
  return total
end

--- Of the world as it is.
---@return gait.Keyframe
function Keyframes:take()
  local world = self.world
  local changing, content_hash, fixed = core.snapshot_parts(world, self.fixed_parts)
  local meshes = core.meshes_in_use(world)
  local new_bytes = #changing + (count(self.users, content_hash, 1) == 1 and #fixed or 0)
  self.fixed_parts[content_hash], self.bytes = fixed, self.bytes + new_bytes
  if count(self.users, meshes, 1) == 1 then core.hold_meshes(world, meshes, world) end
  return {
    setup_version = setup_version.of(world),
    meshes = meshes,
    new_bytes = new_bytes,
    changing = changing,
    fixed = content_hash,
  }
end

---@param keyframe gait.Keyframe
---@return string
function Keyframes:snapshot_of(keyframe)
  return core.join_snapshot(self.world, keyframe.changing, self.fixed_parts[keyframe.fixed])
end

---@param keyframe gait.Keyframe
function Keyframes:drop(keyframe)
  self.bytes = self.bytes - #keyframe.changing
  if count(self.users, keyframe.fixed, -1) == 0 then
    self.bytes = self.bytes - #self.fixed_parts[keyframe.fixed]
    self.fixed_parts[keyframe.fixed] = nil
  end
  if count(self.users, keyframe.meshes, -1) == 0 then
    assets.release_meshes(core.record(self.world, "world"), keyframe.meshes)
  end
end

return Keyframes
