-- What a reload takes away when a file has gone or a level has lost a part, and giving it back should
-- a later reload show that the file was only away, or only half written.
local data = require "gait.data"
local declared_state = require "gait.scripting.declared_state"

local recovery = {}

local FARTHEST_GROUND = 1e4 -- metres; from any higher, a character counts as over nothing
local HARMLESS_DROP = 0.5 -- metres, which is about a step

--- How the characters stood before a reload.
---@class gait.Footing
---@field triangles integer in all bodies
---@field places table<gait.CharacterRecord, { position: gait.Vec, drop: number }>

--- The fields of declared state that were lost with a file, by their owner and then their script.
---@type table<table, table<string, { values: table, defaults: table }>>
local orphaned = setmetatable({}, { __mode = "k" })

--- Where characters stood when a reload took their ground away.
---@type table<gait.CharacterRecord, { position: gait.Vec, drop: number }>
local stranded = setmetatable({}, { __mode = "k" })

local function add_instances(instances, list)
  for _, instance in next, list or data.EMPTY do
    instances[instance.script.kind .. " " .. instance.name] = instance
  end
end

--- By the world or character that has them, and then by kind and name.
local function instances_by_owner(world)
  local owners = { [world] = {} }
  add_instances(owners[world], world.listening)
  for _, character in ipairs(world.characters:list()) do
    owners[character] = {}
    add_instances(owners[character], character.abilities)
    add_instances(owners[character], character.movement and character.movement.instances)
    add_instances(owners[character], character.camera and character.camera.view.instances)
  end
  return owners
end

--- To be called before a reload for which a file is missing. What it gives is to be called after it,
--- and keeps the fields that no script declares any more.
---@param world gait.WorldRecord
---@return fun()
function recovery.watch_state(world)
  local before = instances_by_owner(world)
  for _, instances in next, before do
    for name, instance in next, instances do
      instances[name] =
        { values = data.merge({}, instance.self), defaults = instance.script.definition.state }
    end
  end
  return function()
    for owner, instances in next, instances_by_owner(world) do
      for name, old in next, before[owner] or data.EMPTY do
        local declared = instances[name] and instances[name].script.definition.state or data.EMPTY
        for key, default in next, old.defaults do
          if declared[key] == nil then
            orphaned[owner] = orphaned[owner] or {}
            local kept = orphaned[owner][name] or { values = {}, defaults = {} }
            orphaned[owner][name], kept.values[key], kept.defaults[key] =
              kept, old.values[key], default
          end
        end
      end
    end
  end
end

local function return_fields(instance, kept)
  for key, default in next, instance.script.definition.state do
    if kept.defaults[key] ~= nil then
      rawset(instance.self, key, kept.values[key])
      declared_state.migrate(instance.self, { [key] = kept.defaults[key] }, { [key] = default })
      kept.values[key], kept.defaults[key] = nil, nil
    end
  end
end

--- Gives back the fields that are declared again.
---@param world gait.WorldRecord
function recovery.return_state(world)
  for owner, instances in next, next(orphaned) and instances_by_owner(world) or data.EMPTY do
    for name, kept in next, orphaned[owner] or data.EMPTY do
      if instances[name] then return_fields(instances[name], kept) end
    end
  end
end

--- How far a character would fall from a place.
local function drop_from(character, position)
  local handle = character.handle
  local down, radius = handle.gravity_direction, handle.radius
  local hit = handle.world:spherecast(position - down * radius, 0.9 * radius, down, FARTHEST_GROUND)
  return hit and hit.distance or math.huge
end

local function triangles_in(world)
  local triangles = 0
  for _, body in ipairs(world.bodies:list()) do
    triangles = triangles + (body.handle.triangle_count or 0)
  end
  return triangles
end

---@param world gait.WorldRecord
---@return gait.Footing
function recovery.footing(world)
  local places = {}
  for _, character in ipairs(world.characters:list()) do
    local position = character.handle.position
    places[character] = { position = position, drop = drop_from(character, position) }
  end
  return { triangles = triangles_in(world), places = places }
end

--- What a reload has done that a half-written level would do.
---@param world gait.WorldRecord
---@param before gait.Footing
---@return boolean shrunk the level has fewer triangles
---@return gait.CharacterRecord[] harmed those that are gone or over nothing, or over a hole if it has
function recovery.losses(world, before)
  local shrunk, harmed = triangles_in(world) < before.triangles, {}
  for character, place in next, before.places do
    local drop = not character.handle.removed and drop_from(character, place.position)
    if not drop or drop > place.drop + HARMLESS_DROP and (shrunk or drop == math.huge) then
      harmed[#harmed + 1] = character
    end
  end
  return shrunk, harmed
end

--- Puts back each character that is still falling from ground which has returned, and notes those
--- that have just lost theirs.
---@param world gait.WorldRecord
---@param before gait.Footing
---@param harmed gait.CharacterRecord[]
function recovery.return_characters(world, before, harmed)
  for _, character in ipairs(world.characters:list()) do
    local place, handle = stranded[character], character.handle
    if place and drop_from(character, place.position) <= place.drop + HARMLESS_DROP then
      local fallen = (handle.position - place.position):dot(handle.gravity_direction)
      local is_lost = not handle.grounded and fallen > 0
      if is_lost then handle:teleport(place.position) end
      stranded[character] = nil
    end
  end
  for _, character in ipairs(harmed) do
    stranded[character] = stranded[character] or before.places[character]
  end
end

return recovery
