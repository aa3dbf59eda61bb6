-- What a server publishes to all of its clients: its scene's name, its tuning and its files' hashes.
local Manifest = require "gait.tools.net.manifest"
local core = require "gait.core"
local override_layers = require "gait.authoring.scripts.override_layers"
local protocol = require "gait.tools.net.protocol"
local tuning = require "gait.world.tuning"

--- A topic keeps the same list of pages for as long as it says the same.
---@class gait.net.Topics
---@field pages table<string, gait.net.Page[]>
---@field private encoded table<string, string>
---@field private world gait.World
local Topics = {}
Topics.__index = Topics

---@param world gait.World
---@return gait.net.Topics
function Topics.new(world) return setmetatable({ world = world, pages = {}, encoded = {} }, Topics) end

---@param topic string
---@param items any[]
function Topics:publish(topic, items)
  local encoded = core.encode(self.world, items)
  if encoded == self.encoded[topic] then return end
  self.encoded[topic], self.pages[topic] = encoded, protocol.pages(self.world, topic, items)
end

local function tuning_of(world)
  local items = {}
  override_layers.each(tuning.values(world), function(...) items[#items + 1] = { ... } end)
  return items
end

--- Gives a function that brings the topics up to date with the world.
---@return fun()
function Topics:follow_files()
  local manifest, later = Manifest.new(self.world), {}
  self:publish("scene", { manifest:scene() })
  return function()
    local items, is_whole = manifest:update()
    if is_whole then
      later = {}
      self:publish("tuning", tuning_of(self.world))
      self:publish("files", items)
    else
      table.move(items, 1, #items, #later + 1, later)
    end
    if is_whole or items[1] then self:publish("later_files", later) end
  end
end

return Topics
