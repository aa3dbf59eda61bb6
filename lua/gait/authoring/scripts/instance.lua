-- What the library can tell of a script's `self`. The core owns the instance behind it.
local core = require "gait.core"
local params = require "gait.authoring.scripts.params"
local presets = require "gait.authoring.scripts.presets"
local problem = require "gait.base.problem"

local instances = {}

--- One use of a script, as it was when `instances.of` was last asked.
---@class gait.Instance
---@field self table
---@field script gait.Script
---@field name string
---@field owner? gait.Character nil for a scene

---@alias gait.LayerName "default"|"character"|"mod"|"tuning"|"assignment"|"state"|"ability"

--- What `getmetatable` gives for one.
local MARK = "a script's self"
instances.MARK = MARK
--- Items of its metatable, as in src/script/runtime/self_table.h.
local SCRIPT, NAME = 2, 3

---@type table<table, gait.Instance>
local known = setmetatable({}, { __mode = "k" })

--- Nil for any other value.
---@param self any
---@return gait.Instance?
function instances.of(self)
  if getmetatable(self) ~= MARK then return nil end
  local metatable, instance = debug.getmetatable(self), known[self] or {}
  if not instance.self then
    local owner = core.owner(self)
    instance.self, instance.owner = self, core.type(owner) == "character" and owner or nil
    known[self] = instance
  end
  instance.script, instance.name = metatable[SCRIPT], metatable[NAME]
  return instance
end

---@param self_tables table[]
---@return gait.Instance[]
function instances.all(self_tables)
  local list = {}
  for index, self in ipairs(self_tables) do
    list[index] = instances.of(self)
  end
  return list
end

--- A character's movement types, abilities and views, whether or not in use; or a world's scene.
---@param handle gait.Character|gait.World
---@param only_touched? boolean leaves out those that have never run or been looked at
---@return gait.Instance[]
---@return table? shared if that has been touched
function instances.of_owner(handle, only_touched)
  if core.type(handle) == "world" then return instances.all { handle.scene } end
  local self_tables, shared = core.self_tables(handle, only_touched)
  return instances.all(self_tables), shared
end

--- The value of a setting of its kind, even where the script has something of its own by that name.
---@param instance gait.Instance
---@param name string
---@return any
function instances.setting(instance, name) return core.setting(instance.self, name) end

--- Of an instance that is in use.
---@param instance gait.Instance
---@return gait.Preset
function instances.preset(instance)
  local script, found = instance.script, instance.script.world.scene
  for _, preset in ipairs(instance.owner and core.archetype(instance.owner).presets or {}) do
    local other = preset.script
    if other.kind == script.kind and other.key == script.key and preset.name == instance.name then
      found = preset
    end
  end
  return found --[[@as gait.Preset]]
end

--- Of a preset's layers, or of those of what a state gives it, the one that gives a value.
---@param preset gait.Preset
---@param key string
---@param state? gait.StateSpec
---@return gait.LayerName
---@return string? source
function instances.preset_source(preset, key, state)
  local layer, source = "character", nil
  presets.each_layer(preset, function(values, override_layer)
    if
      override_layer
      and values[key] ~= nil
      and params.fit(preset.script, key, values[key]) ~= nil
    then
      layer, source = override_layer.layer, override_layer.name
    end
  end, state)
  return layer, source
end

--- The layer that gives a parameter its value.
---@param instance gait.Instance
---@param key string
---@return gait.LayerName
---@return string? source
function instances.source(instance, key)
  local layer, source = core.layer(instance.self, key)
  if layer ~= "preset" then return layer, source end
  return instances.preset_source(instances.preset(instance), key)
end

--- A parameter or state field of a script that may not declare it, or may not be there at all.
---@param self table?
---@param name string
---@return any
function instances.peek(self, name)
  if not self then return nil end
  if getmetatable(self) ~= MARK then
    problem.fail("peek takes a script's self, not %s", core.show(self))
  end
  local definition = debug.getmetatable(self)[SCRIPT].definition
  if definition.declarations[name] or definition.state[name] ~= nil then return self[name] end
end

return instances
