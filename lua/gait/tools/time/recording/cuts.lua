-- Restoring the snapshot at a recording's cut: as it was, or into the current level and scene.
local assets = require "gait.authoring.models.assets"
local core = require "gait.core"
local data = require "gait.base.data"
local listed_meshes = require "gait.authoring.models.listed_meshes"
local reload = require "gait.world.reload"
local setup_version = require "gait.tools.time.setup_version"

local cuts = {}

local function floats(...) return ("f"):rep(select("#", ...)):pack(...) end

--- By shape, for a mesh that is nowhere to be had. The bodies that get one are removed at once.
---@type table<string, gait.PackedMesh>
local PLACEHOLDERS = {
  mesh = floats(0, 0, 0, 1e-3, 0, 0, 0, 1e-3, 1e-3),
  hull = { floats = floats(0, 0, 0, 2e-3, 0, 0, 0, 2e-3, 0, 0, 0, 2e-3) },
  heightfield = { floats = floats(0, 0, 0, 1e-3), columns = 2, spacing = 2e-3 },
}

--- `substitute` is given the hash of what a missing mesh's file holds now, if anything, and its
--- shape. It may give the hash of a mesh to use in its place.
local function restore(handle, frame, substitute)
  local world = core.record(handle, "world")
  function world.supply_mesh(hash, source, shape)
    if frame.meshes[hash] then return listed_meshes.unpack(world, frame.meshes[hash]) end
    local is_there, found = pcall(assets.mesh_of_file, world, source or data.EMPTY)
    return found == hash and hash or substitute and substitute(is_there and found or nil, shape)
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
function cuts.restore_into_current(world, frame, changes)
  local is_changed, placeholders = not changes or affects_scene(world, changes), {}
  restore(world, frame, function(todays, shape)
    is_changed = true
    if todays then return todays end
    placeholders[shape] = placeholders[shape]
      or listed_meshes.unpack(core.record(world, "world"), PLACEHOLDERS[shape])
    return placeholders[shape]
  end)
  for _, body in ipairs(next(placeholders) and world:bodies() or data.EMPTY) do
    local placeholder = placeholders[body.shape]
    if placeholder and core.mesh_of(body) == placeholder then core.discard(body) end
  end
  setup_version.update_setup(world, is_changed)
end

return cuts
