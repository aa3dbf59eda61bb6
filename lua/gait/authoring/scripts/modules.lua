-- Runs a world's files in the scripts' environment, and remembers what it read.
--
-- Each script has its own instance of every module that it requires, so that none can change what
-- another sees.
local api = require "gait.authoring.scripts.api"
local core = require "gait.core"
local data = require "gait.base.data"
local files = require "gait.base.files"
local powers = require "gait.authoring.sandbox.powers"
local problem = require "gait.base.problem"
local sandbox = require "gait.authoring.sandbox"

--- A reload starts with a new one, so nothing of the old code is left in it.
---@class gait.Modules
---@field world gait.World
---@field own_folders string[] the project's and the shipped, searched in order
---@field folders string[] those, and then the mods'
---@field mods gait.Mod[] in order
---@field texts table<string, string|false> by path; false where a file was looked for in vain
---@field results table<string, any> of scripts, by path
---@field environment fun(require: function): table
local Modules = {}
Modules.__index = Modules

local LOAD_SECONDS = 0.7
local LOADING = {}
local GAIT = data.read_only(api, "gait")

---@param world gait.World
---@param folders string[]
---@return gait.Modules
function Modules.new(world, folders)
  return setmetatable({
    world = world,
    own_folders = folders,
    folders = folders,
    mods = {},
    texts = {},
    results = {},
    environment = sandbox.new(world),
  }, Modules)
end

local function scripts_of(mod) return files.join(mod.folder, "scripts") end

---@param mods gait.Mod[]
function Modules:install(mods)
  self.mods, self.folders = mods, data.merge({}, self.own_folders)
  for _, mod in ipairs(mods) do
    table.insert(self.folders, scripts_of(mod))
  end
end

--- The innermost mod that a file is in, as its path is written or once links are followed.
---@param path string
---@return gait.Mod?
function Modules:mod_of(path)
  for _, within in ipairs { files.within, files.really_within } do
    local found
    for _, mod in ipairs(self.mods) do
      if within(path, mod.folder) and (not found or within(mod.folder, found.folder)) then
        found = mod
      end
    end
    if found then return found end
  end
end

--- What `files.content` gives, which a reload will compare with what it gives then.
---@param path string
---@return string|false
function Modules:watch(path)
  if self.texts[path] then return self.texts[path] end
  local text, message = files.content(path)
  self.texts[path] = text
  if not text and files.is_file(path) then error(message, 0) end
  return text
end

--- The path of the first `subfolder/name.lua` in the folders, whatever the case of its letters.
---@param subfolder string
---@param name string
---@param folders? string[]
---@return string? path
---@return table<string, string> others the names that there are, if it is not found
function Modules:find(subfolder, name, folders)
  local names = {}
  for _, folder in ipairs(folders or self.folders) do
    local within = files.join(folder, subfolder)
    if not name:find "[/\\\0]" then
      local path = files.join(within, name .. ".lua")
      if self.texts[path] or files.is_file(path) then return path, names end
      self.texts[path] = false
    end
    for other, other_path in data.sorted(files.scripts_in(within, {})) do
      if other:lower() == name:lower() then return other_path, names end
      names[other] = other_path
    end
  end
  return nil, names
end

local function source_of(self, path)
  local mod = self:mod_of(path)
  local text = self:watch(path) or error(select(2, files.read_source(path)), 0)
  if mod and not files.really_within(path, mod.folder) then
    error(path .. ":1: this is a link to a file outside the mod's folder", 0)
  end
  if text:find "^\xFF\xFE" or text:find "^\xFE\xFF" then
    error(path .. ":1: the file is UTF-16; save it as UTF-8", 0)
  end
  if text:find "^\27" or text:find("\0", 1, true) then
    error(path .. ":1: the file is damaged, or is not Lua source text", 0)
  end
  if not text:find "%S" then error(path .. ":1: the file is empty", 0) end
  return text
end

--- A mod finds its own modules first, and those of other mods only if it depends on them.
local function folders_for(self, path)
  local mod = path and self:mod_of(path)
  if not mod then return self.folders end
  local folders = { scripts_of(mod) }
  for _, other in ipairs(self.mods) do
    if mod.dependencies[other.name] then folders[#folders + 1] = scripts_of(other) end
  end
  return table.move(self.own_folders, 1, #self.own_folders, #folders + 1, folders)
end

--- The file for a name such as "lib.turning", which is a path within the scripts folders.
---@param from string? the file that asks
local function locate(self, name, from)
  if type(name) ~= "string" then problem.fail("require takes a name, not %s", core.show(name)) end
  local relative = name:sub(1, 1024):gsub("%.", "/")
  local file, path, others = files.name_of(relative), nil, {}
  if not (relative:find "^/" or relative:find "//" or relative:find "[\\\0]") then
    path, others = self:find(relative:match "^(.*)/" or "", file, folders_for(self, from))
  end
  if not path then
    problem.fail("there is no script '%s' to require%s", name, core.suggest(file, others))
  end
  return path --[[@as string]]
end

--- Lua cuts a long path short, and shows a character outside ASCII only as its first byte.
local function syntax_error(path, failure)
  local message = path .. (failure:match ":%d+:.*" or (":1: " .. failure))
  if not message:find "near '<\\[12]%d%d>'$" then return message end
  return message
    .. "; the line has a character that only strings and comments may hold,"
    .. " such as a curly quote, a no-break space or an accent"
end

--- Loading is not part of play, so it draws on a generator of its own.
---@param loaded table<string, any> what the script that is being loaded has required, by path
local function run(self, path, loaded)
  if loaded[path] == LOADING then problem.fail("%s requires itself, in a circle", path) end
  if loaded[path] ~= nil then return loaded[path] end
  local text, required = source_of(self, path), { gait = GAIT }
  local environment = self.environment(function(name)
    if not required[name] then
      local found = locate(self, name, path)
      required[name] = run(self, found, loaded)
    end
    return required[name]
  end)
  local chunk, failure = load(text, "@" .. path, "t", environment)
  if not chunk then
    error(syntax_error(path, failure --[[@as string]]), 0)
  end
  local exact = powers.rewrite(text)
  if exact then chunk = assert(load(exact, "@" .. path, "t", environment)) end
  local generator = core.reseed(self.world, core.hash_bytes(files.name_of(path):lower()))
  loaded[path] = LOADING
  local returned, done, result = pcall(core.protect, self.world, LOAD_SECONDS, chunk)
  loaded[path] = nil
  core.reseed(self.world, generator)
  if not returned then error(done, 0) end
  if not done then error(result:find ":%d+:" and result or path .. ":1: " .. result, 0) end
  loaded[path] = result == nil or result
  return loaded[path]
end

--- What a script's file returns.
---@param path string
---@return any
function Modules:run(path)
  if self.results[path] == nil then self.results[path] = run(self, path, {}) end
  return self.results[path]
end

--- What a module returns, by its name for `require`.
---@param name string
---@return any
function Modules:require(name) return self:run(locate(self, name, nil)) end

return Modules
