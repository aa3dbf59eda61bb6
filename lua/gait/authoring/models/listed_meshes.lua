-- Meshes, hulls and height fields that are given as lists. No file or scene can bring back one that
-- is made in play, so a recording stores it.
local assets = require "gait.authoring.models.assets"
local core = require "gait.core"
local data = require "gait.base.data"
local problem = require "gait.base.problem"

local listed_meshes = {}

--- The corners of a mesh's triangles; or what `core.floats_of_mesh` gives for another kind.
---@alias gait.PackedMesh string|{ floats: string, columns: integer?, spacing: number? }

local function note(world, hash, corners)
  if world.building or world.mesh_sources[hash] then return end
  assets.note_source(world, hash, { is_listed = true, corners = corners })
end

--- Each of these gives a hash, and takes the checked keys of a body.
---@type table<string, fun(world: gait.WorldRecord, keys: table): integer>
listed_meshes.add = {}

--- A mesh cannot give its triangles back in their order, so they are kept while play is.
function listed_meshes.add.mesh(world, keys)
  local is_kept = not world.building and next(world.journals or data.EMPTY) ~= nil
  local hash, corners =
    core.add_mesh(world.handle, keys.vertices, keys.triangles, keys.scale or 1, is_kept)
  if corners then note(world, hash, corners) end
  return hash
end

function listed_meshes.add.hull(world, keys)
  local hash, message = core.add_hull(world.handle, keys.points, keys.scale or 1)
  if message then problem.raise(nil, "points", "%s", message) end
  note(world, hash)
  return hash
end

function listed_meshes.add.heightfield(world, keys)
  local heights = keys.heights
  local columns = keys.columns or type(rawget(heights, 1)) == "table" and rawlen(heights[1])
  if not columns then
    problem.raise(
      nil,
      "heights",
      "a height field needs 'columns', or its heights as a list of rows"
    )
  end
  local hash, message =
    core.add_heightfield(world.handle, heights, columns, keys.spacing or 1, keys.height_scale or 1)
  if message then problem.raise(nil, "heights", "%s", message) end
  note(world, hash)
  return hash
end

--- Whether play made a mesh from lists, and it can be packed.
---@param world gait.WorldRecord
---@param hash integer
---@return boolean?
function listed_meshes.has(world, hash) return (world.mesh_sources[hash] or data.EMPTY).is_listed end

---@param world gait.WorldRecord
---@param hash integer
---@return gait.PackedMesh
function listed_meshes.pack(world, hash)
  local corners = world.mesh_sources[hash].corners
  if corners then return corners end
  local floats, columns, spacing = core.floats_of_mesh(world.handle, hash)
  return { floats = floats, columns = columns, spacing = spacing }
end

--- Returns its hash, or nil if it is no good.
---@param world gait.WorldRecord
---@param packed gait.PackedMesh
---@return integer?
function listed_meshes.unpack(world, packed)
  local corners = type(packed) == "string" and packed or nil
  local hash = corners and core.add_mesh_of_corners(world.handle, corners)
    or core.add_mesh_of_floats(world.handle, packed.floats, packed.columns, packed.spacing)
  if hash then note(world, hash, corners) end
  return hash
end

return listed_meshes
