-- What a reload takes away when a file has gone or a level has lost a part, and giving it back should
-- a later reload show that the file was only away, or only half written.
local data = require "gait.base.data"
local declared_state = require "gait.authoring.scripts.declared_state"

local instances = require "gait.authoring.scripts.instance"

local recovery = {}

local FARTHEST_GROUND = 1e4 -- metres; from any higher, a character counts as over nothing
local HARMLESS_DROP = 0.5 -- metres, which is about a step

--- How the characters stood before a reload.
---@class gait.GroundContacts
---@field triangles integer in all bodies
---@field places table<gait.Character, { position: gait.Vec, drop: number }>

--- The fields of declared state that were lost with a file, by their owner and then their script.
---@type table<any, table<string, { values: table, defaults: table }>>
local orphaned = setmetatable({}, { __mode = "k" })

--- Where characters stood when a reload took their ground away.
---@type table<gait.Character, { position: gait.Vec, drop: number }>
local stranded = setmetatable({}, { __mode = "k" })

local function instances_by_name(owner)
  local named = {}
  for _, instance in ipairs((instances.of_owner(owner))) do
    named[instance.script.kind .. " " .. instance.name] = instance
  end
  return named
end

--- By the world or character that has them, and then by kind and name.
local function instances_by_owner(world)
  local owners = { [world.handle] = instances_by_name(world.handle) }
  for _, character in ipairs(world.handle:characters()) do
    owners[character] = instances_by_name(character)
  end
  return owners
end

--- To be called before a reload for which a file is missing. What it gives is to be called after it,
--- and keeps the fields that no script declares any more.
---@param world gait.WorldRecord
---@return fun()
function recovery.watch_state(world)
  local before = instances_by_owner(world)
  for _, named in next, before do
    for name, instance in next, named do
      named[name] =
        { values = data.merge({}, instance.self), defaults = instance.script.definition.state }
    end
  end
  return function()
    for owner, named in next, instances_by_owner(world) do
      for name, old in next, before[owner] or data.EMPTY do
        local declared = named[name] and named[name].script.definition.state or data.EMPTY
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

--- Returns back the fields that are declared again.
---@param world gait.WorldRecord
function recovery.return_state(world)
  for owner, named in next, next(orphaned) and instances_by_owner(world) or data.EMPTY do
    for name, kept in next, orphaned[owner] or data.EMPTY do
      if named[name] then return_fields(named[name], kept) end
    end
  end
end

--- How far a character would fall from a place.
local function drop_from(handle, position)
  local down, radius = handle.gravity_direction, handle.radius
  local hit = handle.world:spherecast(position - down * radius, 0.9 * radius, down, FARTHEST_GROUND)
  return hit and hit.distance or math.huge
end

local function triangles_in(world)
  local triangles = 0
  for _, body in ipairs(world.handle:bodies()) do
    triangles = triangles + (body.triangle_count or 0)
  end
  return triangles
end

---@param world gait.WorldRecord
---@return gait.GroundContacts
function recovery.ground_contacts(world)
  local places = {}
  for _, character in ipairs(world.handle:characters()) do
    local position = character.position
    places[character] = { position = position, drop = drop_from(character, position) }
  end
  return { triangles = triangles_in(world), places = places }
end

--- What a reload has done that a half-written level would do.
---@param world gait.WorldRecord
---@param before gait.GroundContacts
---@return boolean shrunk the level has fewer triangles
---@return gait.Character[] harmed those that are gone or over nothing, or over a hole if it has
function recovery.losses(world, before)
  local shrunk, harmed = triangles_in(world) < before.triangles, {}
  for character, place in next, before.places do
    local drop = not character.removed and drop_from(character, place.position)
    if not drop or drop > place.drop + HARMLESS_DROP and (shrunk or drop == math.huge) then
      harmed[#harmed + 1] = character
    end
  end
  return shrunk, harmed
end

--- Puts back each character that is still falling from ground which has returned, and notes those
--- that have just lost theirs.
---@param world gait.WorldRecord
---@param before gait.GroundContacts
---@param harmed gait.Character[]
function recovery.return_characters(world, before, harmed)
  for _, character in ipairs(world.handle:characters()) do
    local place = stranded[character]
    if place and drop_from(character, place.position) <= place.drop + HARMLESS_DROP then
      local fallen = (character.position - place.position):dot(character.gravity_direction)
      local is_lost = not character.grounded and fallen > 0
      if is_lost then character:teleport(place.position) end
      stranded[character] = nil
    end
  end
  for _, character in ipairs(harmed) do
    stranded[character] = stranded[character] or before.places[character]
  end
end

return recovery
