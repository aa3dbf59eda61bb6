-- Which files a script may name. A mod's stay in its folder and other scripts' in their project; the
-- scene, and the program that embeds Gait, may name any. A server can have its client read only what
-- the client's own scripts name.
local core = require "gait.core"
local data = require "gait.base.data"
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

local function is_named_by_script(world, path)
  local modules, name = world.catalog.modules, files.name_of(path)
  local is_inside = false
  for _, root in ipairs(world.roots) do
    is_inside = is_inside or files.within(path, root)
  end
  for _, mod in ipairs(modules.mods) do
    is_inside = is_inside or files.within(path, mod.folder)
  end
  local quoted = "[\"'/]" .. name:gsub("%p", "%%%0") .. "[\"']"
  for _, text in next, is_inside and modules.texts or data.EMPTY do
    if text and string.find(text, quoted) then return true end
  end
  return false
end

--- For every path to a model that is about to be opened, as a client's may have come from its server:
--- in a description, a body or a tuned value. A client opens what it had used before it joined, the
--- shipped rigs, and the files of its project whose names are written in a script that it has loaded.
---@param world gait.WorldRecord
---@param path string
---@return string path
function file_access.admit(world, path)
  local key = files.absolute(path)
  local is_allowed = world.own_files[key]
    or not core.is_client(world.handle)
    or files.within(path, files.rigs)
    or is_named_by_script(world, path)
  if not is_allowed or path:find "\0" then
    problem.fail(
      "the server asks for %s, which this client's own scripts do not name",
      (path:gsub("%c", "?"))
    )
  end
  world.own_files[key] = true
  return path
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
