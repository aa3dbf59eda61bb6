-- Which files a script may name. A mod's stay in its folder and other scripts' in their project; the
-- scene, and the program that embeds Gait, may name any.
local core = require "gait.core"
local files = require "gait.base.files"
local problem = require "gait.base.problem"

local file_access = {}

--- A link that the user has made in their own project counts as part of it.
local function is_in_project(world, path)
  for _, root in ipairs(world.roots) do
    if files.within(path, root) or files.really_within(path, root) then return true end
  end
  return false
end

--- A mod can arrange for a call to have none of its lines above it, and it would then seem to come
--- from the program. So where there are mods, the program is not believed inside a callback.
local function is_trusted(world, origin)
  local modules = world.catalog.modules
  if origin and modules.texts[origin.file] then return origin.file == world.scene_path end
  return #modules.mods == 0 or not core.in_callback(world.handle)
end

--- Raises unless the code at `origin` may name this file.
---@param world gait.WorldRecord
---@param path string
---@param origin gait.Origin?
function file_access.check(world, path, origin)
  local mod = origin and world.catalog.modules:mod_of(origin.file)
  if path:find "\0" then problem.raise(origin, "file", "a path cannot hold a zero byte") end
  if mod then
    local is_there = core.file_info(path)
    if (is_there and files.really_within or files.within)(path, mod.folder) then return end
    problem.raise(origin, "file", "the mod %s may name only files inside its own folder", mod.name)
  end
  if path == world.scene_path or is_trusted(world, origin) or is_in_project(world, path) then
    return
  end
  problem.raise(
    origin,
    "file",
    "'%s' is outside the project; only a scene may name such a file",
    path
  )
end

return file_access
