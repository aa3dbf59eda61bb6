-- One of several scripts of a kind, each of which keeps its instance while another is in use: a
-- character's movement type, or a camera's view.
local core = require "gait.core"
local data = require "gait.data"
local faults = require "gait.scripting.faults"
local instances = require "gait.scripting.instance"

---@class gait.Selector
---@field kind string
---@field owner gait.CharacterRecord
---@field instances table<string, gait.Instance> by key
---@field current? gait.Instance
---@field planned? string the key that the set-up names
local Selector = {}
Selector.__index = Selector

---@param kind string
---@param owner gait.CharacterRecord
---@return gait.Selector
function Selector.new(kind, owner)
  return setmetatable({ kind = kind, owner = owner, instances = {} }, Selector)
end

--- The instance for a key, under the catalog's present script.
---@param key string
---@return gait.Instance
function Selector:instance(key)
  local script = self.owner.world.catalog:get(self.kind, key)
  local instance = self.instances[key] or instances.new(script, script.name, self.owner)
  self.instances[key] = instance
  instances.adopt(instance, script)
  return instance
end

local function notify(self, instance, callback)
  if not instance then return end
  local subject = assert(instances.kinds[self.kind].subject)
  faults.call(instance, instance.script.definition.callbacks[callback], subject(instance))
end

--- Inside an entry.
---@param instance gait.Instance?
function Selector:switch(instance)
  local previous = self.current
  if instance == previous then return end
  self.current = instance
  if previous then previous.timers = nil end
  if instance then instances.resolve(instance) end
  notify(self, previous, "on_stop")
  if self.current == instance then notify(self, instance, "on_start") end
end

--- Readies the instance that a script asks for; the parameters that it gives count as assigned.
---@param given any
---@return string key
function Selector:prepare(given)
  local entry = self.owner.world.catalog:entry(self.kind, given)
  instances.assign(self:instance(entry.key), entry.settings)
  return entry.key
end

--- Loads every script that `follow` will need, so that it cannot fail.
---@param keys table<string, any>
---@param kind string
---@param catalog gait.Catalog
function Selector.load_all(keys, kind, catalog)
  for _, key in ipairs(core.sorted_keys(keys)) do
    catalog:get(kind, key)
  end
end

--- Follows a new set-up or catalog. A choice made in play holds until the set-up's own changes.
---@param entry gait.Entry?
function Selector:follow(entry)
  local planned = entry and self:instance(entry.key)
  for key, instance in next, self.instances do
    self:instance(key).settings = entry and instance == planned and entry.settings or data.EMPTY
    instances.resolve(instance)
  end
  local changed = self.planned ~= (entry and entry.key)
  self.planned = entry and entry.key
  if changed then self:switch(planned) end
end

---@return table
function Selector:save()
  local saved = { current = self.current and self.current.script.key, instances = {} }
  for key, instance in next, self.instances do
    saved.instances[key] = instances.save(instance) or false
  end
  return saved
end

--- The reverse of `save`; `follow` comes next.
---@param saved table
---@param entry gait.Entry?
function Selector:load(saved, entry)
  local before = self.instances
  self.instances = {}
  for key, state in next, saved.instances do
    self.instances[key] = before[key]
    instances.load(self:instance(key), state or nil)
  end
  self.current = self.instances[saved.current]
  self.planned = entry and entry.key
end

return Selector
