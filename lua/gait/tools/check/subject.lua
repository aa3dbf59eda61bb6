-- A character under a check: what it has, and where its author wrote each part.
local Findings = require "gait.tools.check.findings"
local core = require "gait.core"
local instances = require "gait.authoring.scripts.instance"
local outline = require "gait.tools.check.outline"
local override_layers = require "gait.authoring.scripts.override_layers"

---@class gait.Subject
---@field character gait.Outline
---@field catalog gait.Catalog
---@field findings gait.Findings
---@field origins gait.Origin[] where it is made, then the files that it builds on
---@field motor gait.Instance
---@field optional table<string, true> actions that its scripts can do without
---@field apart table<string, string> why two actions, written "a b", must not share a control
local Subject = {}
Subject.__index = Subject

---@param handle gait.Character
---@param findings gait.Findings
---@return gait.Subject
function Subject.new(handle, findings)
  local character = outline(handle)
  local catalog, spec = character.world.catalog, character.resolved
  local origins = { character.world.origins[handle] }
  while spec.base do
    local script = catalog:get("character", spec.base)
    origins[#origins + 1], spec = script.definition.origin, script.checked --[[@as gait.Spec]]
  end
  return setmetatable({
    character = character,
    catalog = catalog,
    findings = findings,
    origins = origins,
    motor = instances.of(handle.motor),
    optional = {},
    apart = {},
  }, Subject)
end

--- The line that gave an instance's parameter its value, or else the one that lists the script.
---@param instance gait.Instance
---@param word? string
---@return gait.Origin
function Subject:place_of(instance, word)
  local origins, address = {}, override_layers.address(instance.script.kind, instance.name)
  for index = word and #self.catalog.override_layers or 0, 1, -1 do
    local override_layer = self.catalog.override_layers[index]
    override_layers.each(override_layer.values, function(_, at, key)
      if at == address and key == word then origins[#origins + 1] = override_layer.origin end
    end)
  end
  if instance.script.kind == "view" then
    origins[#origins + 1] = self.character.world.origins[self.character.handle.camera]
  end
  table.move(self.origins, 1, #self.origins, #origins + 1, origins)
  if instance.script.kind == "ability" then
    for _, override_layer in ipairs(self.catalog.override_layers) do
      origins[#origins + 1] = override_layer.layer == "mod" and override_layer.origin or nil
    end
  end
  return Findings.place_of(origins, word, instance.name)
end

--- As `place_of`, for a setting that may well be the script's own.
---@param instance gait.Instance
---@param key string
---@return gait.Origin
function Subject:place_of_setting(instance, key)
  local layer, origin = instances.source(instance, key), instance.script.definition.origin
  if layer == "default" and origin then return Findings.place_of({ origin }, key) end
  return self:place_of(instance, key)
end

--- Its input map and those that this builds on; none if it is not a player.
---@return gait.Definition[]
function Subject:maps()
  local maps, entry = {}, self.character.resolved.input_map
  while entry do
    maps[#maps + 1] = self.catalog:get("input_map", entry.key).definition
    local base = maps[#maps].source[1]
    entry = base and self.catalog:entry("input_map", base)
  end
  return maps
end

--- The line that binds an action, for the nearest of its maps that binds any of these.
---@param ... string
---@return gait.Origin
function Subject:place_of_binding(...)
  for _, map in ipairs(self:maps()) do
    for _, action in ipairs { ... } do
      if map.source[action] and map.origin then return Findings.place_of({ map.origin }, action) end
    end
  end
  for _, action in ipairs { ... } do
    local origin = self.catalog.binding_origins[action]
    if origin then return Findings.place_of({ origin }, "bind") end
  end
  return self.origins[1]
end

--- Its capsules, with the feet at the origin and -Z ahead.
---@return { from: gait.Vec, to: gait.Vec, radius: number }[]
function Subject:capsules()
  local handle = self.character.handle
  local radius, up = handle.radius, core.vec(0, 1, 0)
  return self.character.resolved.capsules
    or { { from = up * radius, to = up * (handle.height - radius), radius = radius } }
end

--- The metres that its capsules reach above its feet, ahead and behind.
---@return { height: number, ahead: number, behind: number }
function Subject:extent()
  local height, ahead, behind = 0, 0, 0
  for _, capsule in ipairs(self:capsules()) do
    local from, to, radius = capsule.from, capsule.to, capsule.radius
    height = math.max(height, from.y + radius, to.y + radius)
    ahead = math.max(ahead, radius - from.z, radius - to.z)
    behind = math.max(behind, from.z + radius, to.z + radius)
  end
  return { height = height, ahead = ahead, behind = behind }
end

--- Its scripts, less the abilities that are turned off.
---@return gait.Instance[]
function Subject:scripts()
  local list = {}
  for _, instance in ipairs(self.character.listening) do
    local enabled = instance.script.kind ~= "ability" or instances.setting(instance, "enabled")
    list[#list + 1] = enabled and instance or nil
  end
  return list
end

return Subject
