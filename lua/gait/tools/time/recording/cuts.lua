-- Restoring the snapshot at a recording's cut: as it was, or into today's level and scene.
local assets = require "gait.authoring.models.assets"
local core = require "gait.core"
local data = require "gait.base.data"
local setup_version = require "gait.tools.time.setup_version"
local reload = require "gait.world.reload"

local cuts = {}

--- For a mesh that is nowhere to be had. The bodies that get it are removed at once.
local PLACEHOLDER = ("f"):rep(9):pack(0, 0, 0, 1e-3, 0, 0, 0, 1e-3, 1e-3)

--- `stand_in` is given the hash of what a missing mesh's file holds now, if anything, and may give
--- that of a mesh to use in its place.
local function restore(handle, frame, stand_in)
  local world = core.record(handle, "world")
  function world.supply_mesh(hash, source)
    if frame.meshes[hash] then return core.add_mesh_of_corners(handle, frame.meshes[hash]) end
    local is_there, found = pcall(assets.mesh_of_file, world, source or data.EMPTY)
    return found == hash and hash or stand_in and stand_in(is_there and found or nil)
  end
  local done, fault = pcall(handle.restore, handle, frame.snapshot)
  world.supply_mesh = nil
  if not done then error(fault, 0) end
end

--- Raises if it needs a mesh or a script that has gone.
---@param world gait.World
---@param frame gait.RecordedFrame
function cuts.restore(world, frame) restore(world, frame) end

local function affects_scene(handle, changes)
  local catalog, paths = core.record(handle, "world").catalog, {}
  for _, change in ipairs(changes) do
    if not catalog.modules.texts[change.path] then return true end
    paths[change.path] = true
  end
  return reload.affects_scene(catalog, paths)
end

--- Then does what a reload would, had the files changed while that was being played.
---@param world gait.World
---@param frame gait.RecordedFrame
---@param changes gait.FileChange[]? nil if they are not known
function cuts.restore_into_today(world, frame, changes)
  local is_changed, placeholder = not changes or affects_scene(world, changes), nil
  restore(world, frame, function(todays)
    is_changed = true
    placeholder = placeholder or not todays and core.add_mesh_of_corners(world, PLACEHOLDER)
    return todays or placeholder
  end)
  for _, body in ipairs(placeholder and world:bodies() or data.EMPTY) do
    if core.mesh_of(body) == placeholder then core.discard(body) end
  end
  setup_version.update_setup(world, is_changed)
end

return cuts
