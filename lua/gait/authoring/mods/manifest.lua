-- Mods' manifests, which are data, and the order that they give. No mod's code runs here.
local core = require "gait.core"
local data = require "gait.base.data"
local files = require "gait.base.files"
local problem = require "gait.base.problem"
local schema = require "gait.base.schema"

local manifests = {}

---@class gait.Mod
---@field name string
---@field version string
---@field summary? string
---@field dependencies table<string, string> the least version of each, by name
---@field folder string
---@field origin gait.Origin of its manifest

local MAX_BYTES, MAX_DEPTH = 64 << 10, 8
local STRING = { type = "string" }
local KEYS = {
  name = STRING,
  version = STRING,
  summary = STRING,
  author = STRING,
  license = STRING,
  dependencies = { type = "table" },
}

--- Major, minor and patch, as one number that orders them.
local function rank_of(version, word, origin)
  local rank, parts = 0, 0
  for part in (tostring(version) .. "."):gmatch "([^.]*)%." do
    parts = parts + 1
    if type(version) ~= "string" or parts > 3 or #part > 6 or not part:find "^%d+$" then
      problem.raise(origin, word, 'a version is written like "1.2.0", not %s', core.show(version))
    end
    rank = rank + (tonumber(part) << 20 * (3 - parts))
  end
  return rank
end

local function decode(path, text)
  if #text > MAX_BYTES then error(path .. ":1: a manifest may be at most 64 KB", 0) end
  if text:find("\0", 1, true) then error(path .. ":1: save the file as UTF-8", 0) end
  local depth = 0
  for bracket in text:gmatch "[][{}]" do
    depth = depth + (bracket:find "[[{]" and 1 or -1)
    if depth > MAX_DEPTH then error(path .. ":1: the manifest is nested too deeply", 0) end
  end
  local value, stop, failure = require("dkjson").decode(text, 1, nil, nil, nil)
  if not failure and text:find("%S", stop) then failure = "there is text after its end" end
  if not failure then return value end
  local line = failure:match "line (%d+)" or select(2, text:sub(1, stop):gsub("\n", "")) + 1
  error(("%s:%s: this is not JSON: %s"):format(path, line, (failure:gsub(" at line.*", ""))), 0)
end

---@param folder string
---@param modules gait.Modules which is to watch the file
---@return gait.Mod
function manifests.read(folder, modules)
  local path = files.find_in(folder, "mod.json")
  local origin = { file = path, line = 1 }
  if not modules:watch(path) then
    local example = '{ "name": "my_mod", "version": "1.0.0" }'
    error(("%s:1: a mod needs this manifest, such as %s"):format(path, example), 0)
  end
  if not files.really_within(path, folder) then
    error(path .. ":1: this is a link to a file outside the mod's folder", 0)
  end
  local given = decode(path, modules.texts[path])
  local mod = schema.check_table(KEYS, given or false, "the manifest", origin)
  if not (mod.name or ""):find "^[%w_-]+$" or mod.name == "gait" then
    problem.raise(origin, "name", "a mod needs a name of its own, of letters, digits, _ and -")
  end
  rank_of(mod.version, "version", origin)
  local dependencies = {}
  for name, min_version in data.sorted(mod.dependencies or dependencies) do
    if type(name) == "number" then
      name, min_version = schema.check(STRING, min_version, "dependencies", origin), "0"
    end
    rank_of(min_version, name, origin)
    dependencies[name] = min_version
  end
  mod.dependencies, mod.folder, mod.origin = dependencies, folder, origin
  return mod
end

local function check_dependency(mod, name, by_name)
  local min_version, origin = mod.dependencies[name], mod.origin
  local found = name == "gait" and core.version or by_name[name] and by_name[name].version
  if not found then
    problem.raise(origin, name, "%s needs the mod '%s', which is not installed", mod.name, name)
  elseif rank_of(found) < rank_of(min_version) then
    problem.raise(
      origin,
      name,
      "%s needs %s %s or later, not %s",
      mod.name,
      name,
      min_version,
      found
    )
  end
end

--- By name, except that each comes after those that it depends on.
---@param mods gait.Mod[] in any order
---@return gait.Mod[]
function manifests.in_order(mods)
  local by_name, ordered, placed = {}, {}, {}
  for _, mod in ipairs(mods) do
    local other = by_name[mod.name]
    if other then
      problem.raise(mod.origin, "name", "the mod in %s is called '%s' too", other.folder, mod.name)
    end
    by_name[mod.name] = mod
  end
  local function place(mod, chain)
    if placed[mod] then return end
    if placed[mod] == false then
      problem.raise(mod.origin, "dependencies", "mods depend on each other in a circle: %s", chain)
    end
    placed[mod] = false
    for name in data.sorted(mod.dependencies) do
      check_dependency(mod, name, by_name)
      if by_name[name] then place(by_name[name], chain .. " needs " .. name) end
    end
    placed[mod], ordered[#ordered + 1] = true, mod
  end
  for name, mod in data.sorted(by_name) do
    place(mod, name)
  end
  return ordered
end

return manifests
