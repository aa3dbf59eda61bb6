-- Gait: a character controller runtime. docs/api.md describes this module.
local api = require "gait.scripting.api"
local data = require "gait.data"
local worlds = require "gait.world"

---@type gait
local gait = data.merge({ world = worlds.new, load = worlds.load }, api)

return gait
