-- The library's record of a world, as it is before anything has been loaded.
local data = require "gait.base.data"

---@param given table what differs between worlds, such as their folders
---@return gait.WorldRecord record with no handle or catalog yet
return function(given)
  return data.merge({
    tuning_edits = {},
    players = {},
    own_files = {},
    labels = {},
    offenders = {},
    unreported = {},
    assets = {},
    spare_assets = {},
    mesh_sources = {},
    old_meshes = 0,
    new_meshes = 0,
    animator_lists = {},
    animations = setmetatable({}, { __mode = "k" }),
    stamps = {},
    builds = 0,
    reloads = 0,
  }, given)
end
