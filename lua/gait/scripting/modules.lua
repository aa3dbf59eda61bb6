-- Runs a world's files in the scripts' environment, once each, and remembers what it read.
local api = require "gait.scripting.api"
local core = require "gait.core"
local data = require "gait.data"
local files = require "gait.files"
local problem = require "gait.problem"
local sandbox = require "gait.scripting.sandbox"

--- A reload starts with a new one, so nothing of the old code is left in it.
---@class gait.Modules
---@field world gait.World
---@field folders string[] searched in order
---@field texts table<string, string|false> by path; false where a file was looked for in vain
---@field results table<string, any> by path
---@field environment table
local Modules = {}
Modules.__index = Modules

local LOAD_SECONDS = 0.8
local LOADING = {}
local GAIT = data.read_only(api, "gait")

---@param world gait.World
---@param folders string[]
---@return gait.Modules
function Modules.new(world, folders)
  local self = setmetatable({ world = world, folders = folders, texts = {}, results = {} }, Modules)
  self.environment = sandbox.new(world, function(name) return (self:require(name)) end)
  return self
end

--- The path of the first `subfolder/name.lua` in the folders, whatever the case of its letters.
---@param subfolder string
---@param name string
---@return string? path
---@return table<string, string> others the names that there are, if it is not found
function Modules:find(subfolder, name)
  local names = {}
  for _, folder in ipairs(self.folders) do
    local within = files.join(folder, subfolder)
    local path = files.join(within, name .. ".lua")
    if not name:find "[/\0]" and files.is_file(path) then return path, names end
    if not files.is_file(path) then self.texts[path] = false end
    for other, other_path in data.sorted(files.scripts_in(within, {})) do
      if other:lower() == name:lower() then return other_path, names end
      names[other] = other_path
    end
  end
  return nil, names
end

local function compile(self, path)
  local text, message = files.read_source(path)
  self.texts[path] = text or false
  if not text then error(message, 0) end
  if text:find "^\xFF\xFE" or text:find "^\xFE\xFF" then
    error(path .. ":1: the file is UTF-16; save it as UTF-8", 0)
  end
  if text:find "^\27" or text:find("\0", 1, true) then
    error(path .. ":1: the file is damaged, or is not Lua source text", 0)
  end
  if not text:find "%S" then error(path .. ":1: the file is empty", 0) end
  local chunk, failure = load(text, "@" .. path, "t", self.environment)
  if chunk then return chunk end
  error(path .. (tostring(failure):match ":%d+:.*" or (": " .. failure)), 0)
end

--- What the file returns. Loading is not part of play, so it draws on a generator of its own.
---@param path string
---@return any
function Modules:run(path)
  if self.results[path] == LOADING then problem.fail("%s requires itself, in a circle", path) end
  if self.results[path] ~= nil then return self.results[path] end
  local chunk = compile(self, path)
  local generator = core.reseed(self.world, core.digest(self.texts[path]))
  self.results[path] = LOADING
  local returned, done, result = pcall(core.protect, self.world, LOAD_SECONDS, chunk)
  self.results[path] = nil
  core.reseed(self.world, generator)
  if not returned then error(done, 0) end
  if not done then error(result:find ":%d+:" and result or path .. ": " .. result, 0) end
  self.results[path] = result == nil or result
  return self.results[path]
end

--- `require` for scripts: "gait", or a path within the scripts folders such as "lib.turning".
---@param name string
---@return any
function Modules:require(name)
  if name == "gait" then return GAIT end
  if type(name) ~= "string" then problem.fail("require takes a name, not %s", core.show(name)) end
  local subfolder, file = name:gsub("%.", "/"):match "^(.-)/?([^/]*)$"
  local path, others = nil, {}
  if not (subfolder .. "/"):find "^/." and not subfolder:find "//" then
    path, others = self:find(subfolder, file)
  end
  if not path then
    problem.fail("there is no script '%s' to require%s", name, core.suggest(file, others))
  end
  return self:run(path --[[@as string]])
end

return Modules
