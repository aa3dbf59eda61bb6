-- Keeps a Lua host's floating-point mode out of its worlds. Ticks, scripts and loading always run
-- in the standard mode. Doing that for every other call would slow them all, so it begins only once
-- a host has been seen to make a world in another mode.
local core = require "gait.core"

local float_mode = {}

local in_environment = core.in_environment
local is_covered = false

--- A handle's fields are got and set in the standard mode, and its methods are run in it.
local function cover_class(class)
  local index, methods = in_environment(class.__index), setmetatable({}, { __mode = "k" })
  class.__newindex = in_environment(class.__newindex)
  class.__index = core.keeping_caller(function(handle, key)
    local value = index(handle, key)
    if type(value) ~= "function" then return value end
    methods[value] = methods[value] or in_environment(value)
    return methods[value]
  end)
end

local function cover_every_call()
  is_covered = true
  for name, member in pairs(core) do
    if type(member) == "function" then core[name] = in_environment(member) end
  end
  for _, kind in ipairs { "world", "character", "body", "camera" } do
    cover_class(debug.getregistry()["gait." .. kind])
  end
end

--- Wraps a function that makes a world.
---@generic F: function
---@param make F
---@return F
function float_mode.around(make)
  local covered = in_environment(make)
  return core.keeping_caller(function(...)
    if not (is_covered or core.float_mode_is_standard()) then cover_every_call() end
    return covered(...)
  end)
end

return float_mode
