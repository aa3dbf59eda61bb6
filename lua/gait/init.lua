-- Gait: a character controller runtime. docs/api.md describes this module.
local api = require "gait.authoring.scripts.api"
local data = require "gait.base.data"
local float_mode = require "gait.base.float_mode"
local worlds = require "gait.world"

---@type gait
local gait = data.merge({}, api)
gait.world, gait.load = float_mode.around(worlds.new), float_mode.around(worlds.load)

-- The spec helpers need luassert, so they are loaded only when asked for.
return setmetatable(gait, {
  __index = function(_, key) return key == "spec" and require "gait.spec" or nil end,
})
