-- Spawning a character, and those of its methods that read what an author has written.
local core = require "gait.core"
local data = require "gait.base.data"
local events = require "gait.world.events"
local external_input = require "gait.world.external_input"
local preview = require "gait.world.movement_preview"
local problem = require "gait.base.problem"
local resolver = require "gait.authoring.character.resolver"
local retargeting = require "gait.authoring.character.retargeting"
local runaways = require "gait.authoring.scripts.runaways"
local schema = require "gait.base.schema"
local setup = require "gait.world.setup"
local specs = require "gait.authoring.character.spec"

local characters = {}

local VEC = { type = "vec" }

--- The keys that place a character, as against those that describe it.
local PLACEMENT = {
  name = { type = "string" },
  position = VEC,
  yaw = { type = "number" },
  up = VEC,
  gravity_direction = VEC,
}

local STEP = { with = { type = "raw_table" } }

--- The player is the first character that has an input map.
local function give_player_rig(world, spec, earlier)
  local resolved = resolver.of(world.catalog, spec)
  if not resolved.input_map or world.handle.player ~= earlier and world.handle.player then
    return
  end
  retargeting.replace_rig(world.catalog, spec, resolved, world.options.rig)
end

local function spawn(world, given)
  local spec, placement = specs.check(world.catalog, given, nil, PLACEMENT), {}
  for key, declaration in next, PLACEMENT do
    if given[key] ~= nil then
      placement[key] = schema.check(declaration, given[key], key, nil, "character")
    end
  end
  local key, character = setup.claim(world, "character " .. (placement.name or ""))
  if world.options.rig then give_player_rig(world, spec, character) end
  if character then
    core.redescribe(character, nil, spec)
    return character
  end
  placement.setup_key = key
  character = core.spawn(world.handle, spec, placement)
  setup.keep(world, character, key)
  runaways.note_made(world, character)
  return character
end

---@param world gait.WorldRecord
---@param given table?
---@return gait.Character
function characters.spawn(world, given)
  if given ~= nil and type(given) ~= "table" then
    problem.fail("character takes a table, not %s", core.show(given))
  end
  return core.enter(world.handle, spawn, world, given or data.EMPTY)
end

local members = core.members.character

---@return gait.WorldRecord
local function world_of(handle)
  core.record(handle, "character")
  return core.record(handle.world)
end

for _, key in ipairs { "abilities", "items", "input_map" } do
  members["set_" .. key] = function(handle, given)
    core.redescribe(handle, key, specs.readers[key](world_of(handle).catalog, given or false))
  end
end

function members.set_movement(handle, given)
  local catalog = world_of(handle).catalog
  local entry = given and catalog:entry("movement", given) or data.EMPTY
  core.set_movement(handle, entry.key, entry.settings)
end

function members.on(handle, event, call)
  return events.observe(world_of(handle), handle, event, call)
end

function members.restore(handle, snapshot)
  local world = world_of(handle)
  core.restore(handle, snapshot)
  external_input.notify(world, "cut", "restore")
end

function members.step(handle, ticks, options)
  local world = world_of(handle)
  local with = options ~= nil and schema.check_table(STEP, options, "step").with or nil
  if with and not data.is_list(with) then
    problem.fail "'with' must be a list of characters and bodies"
  end
  core.step_alone(handle, ticks, with)
  external_input.notify(world, "cut", "step")
end

members.movement_limits, members.turn_to_heading = preview.limits, preview.turn

return characters
