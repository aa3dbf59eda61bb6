-- Names for a world's files that do not depend on where its project, its mods and Gait are, nor on the
-- working folder. Snapshots, hashes and recordings hold these instead of paths.
--
--   "levels/cave.glb"   relative to the project
--   "mod:wings:a.glb"   in a mod's folder
--   "gait:scenes:a.lua" shipped with Gait
local files = require "gait.base.files"

local portable = {}

local SHIPPED = {
  { "gait:rigs:", files.rigs },
  { "gait:scenes:", files.join(files.home, "scenes") },
  { "gait:scripts:", files.join(files.home, "scripts") },
}

--- For a file that is not a mod's.
---@param project string
---@param path string
---@param written? string as its author gave it; if that is absolute, a file elsewhere stays so
---@return string
function portable.in_project(project, path, written)
  for _, root in ipairs(SHIPPED) do
    local prefix, folder = table.unpack(root)
    if files.really_within(path, folder) then return prefix .. files.relative(path, folder) end
  end
  local name = files.relative(path, project)
  if written and files.is_absolute(written) and (name .. "/"):find "^%.%./" then return written end
  return name:find "^[^/]*:.*:" and "./" .. name or name
end

--- The reverse of `portable.in_project`.
---@param project string
---@param name string
---@return string
function portable.path_in_project(project, name)
  for _, root in ipairs(SHIPPED) do
    local prefix, folder = table.unpack(root)
    if name:sub(1, #prefix) == prefix then return files.join(folder, name:sub(#prefix + 1)) end
  end
  return files.join(project, name)
end

---@param world gait.WorldRecord
---@param path string
---@param written? string see `portable.in_project`
---@return string
function portable.name(world, path, written)
  local mod = world.catalog.modules:mod_of(path)
  if mod then return ("mod:%s:%s"):format(mod.name, files.relative(path, mod.folder)) end
  return portable.in_project(world.project or ".", path, written)
end

--- Where such a file is now. That of a mod which the world lacks is where the mod would be installed.
---@param world gait.WorldRecord
---@param name string
---@return string
function portable.path(world, name)
  local project, mod_name, within = world.project or ".", name:match "^mod:([^:/]+):(.*)"
  if not mod_name then return portable.path_in_project(project, name) end
  for _, mod in ipairs(world.catalog.modules.mods) do
    if mod.name == mod_name then return files.join(mod.folder, within) end
  end
  return files.join(project, ("mods/%s/%s"):format(mod_name, within))
end

---@param name string
---@return boolean
function portable.is_shipped(name) return name:find "^gait:" ~= nil end

return portable
