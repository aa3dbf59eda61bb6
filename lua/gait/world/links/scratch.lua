-- The private world in which links are proved. It has its own copy of a world's scripts, as they were
-- last loaded, with the same mods and tuning. It has no scene, no observers and no log.
local Catalog = require "gait.authoring.scripts.catalog"
local archetypes = require "gait.authoring.character.archetypes"
local core = require "gait.core"
local data = require "gait.base.data"
local memory_attribution = require "gait.authoring.scripts.memory_attribution"
local mods = require "gait.authoring.mods"
local new_record = require "gait.authoring.world_record"

local scratch = {}

---@class gait.ScratchRecord: gait.WorldRecord
---@field is_scratch true
---@field faults string[] of its scripts, since they were last read
---@field empty string a snapshot of it with nothing in it
---@field copy? { key: integer, snapshot: string } of it with only the last character that was copied

local function create(world)
  local made = new_record {
    is_scratch = true,
    faults = {},
    options = data.EMPTY,
    seed = 1,
    folders = world.folders,
    project = world.project,
    roots = world.roots,
    mod_folders = world.mod_folders,
    animator_lists = data.merge({}, world.animator_lists),
  }
  ---@cast made gait.ScratchRecord
  function made.on_error(message) table.insert(made.faults, message) end
  return made
end

--- While the world can still be read. Nothing here runs a script.
---@param world gait.WorldRecord
---@param library table what the core asks of
---@return gait.ScratchRecord
function scratch.of(world, library)
  -- A restore may bring another tick rate.
  if world.scratch and world.scratch.handle.tick_rate == world.handle.tick_rate then
    return world.scratch
  end
  local made, handle = create(world), world.handle
  made.handle = core.world(made, library, handle.tick_rate, handle.gravity, 1, made.seed)
  world.scratch = made
  return made
end

local function load_catalog(made, original)
  local catalog = Catalog.new(made)
  made.catalog, catalog.rigs = catalog, original.rigs
  -- A file that has been saved since, or is half written, has no effect until it is reloaded.
  setmetatable(catalog.modules.texts, { __index = original.modules.texts })
  memory_attribution.watch(made)
  mods.load(catalog)
  catalog.override_layers = original.override_layers
  archetypes.invalidate(made)
  made.empty = core.snapshot(made.handle)
end

--- An inline definition has no file to load again, and so is shared.
local function add_inline(catalog, original)
  for definition, script in next, original.inline do
    if not catalog.scripts[script.kind][script.key] then
      catalog:add(definition, script.key, script.name)
    end
  end
end

local function assign(self, values)
  for key, value in data.sorted(self and values or data.EMPTY) do
    self[key] = value
  end
end

local function spawn(made, description)
  made.handle.gravity = description.gravity
  local copy = core.spawn(made.handle, description.spec or {}, { name = description.name })
  if description.movement or copy.movement then core.set_movement(copy, description.movement) end
  assign(copy.motor, description.motor)
  assign(copy.movement, description.movement_values)
  for name, values in data.sorted(description.abilities or data.EMPTY) do
    assign(copy:ability(name), values)
  end
  for name in data.sorted(description.states or data.EMPTY) do
    copy:set_state(name, true)
  end
end

--- Leaves nothing in the world but a new copy of a character.
---@param made gait.ScratchRecord
---@param original gait.Catalog
---@param key integer the hash of the description
---@param description table as src/navigation/links/description.h has it
---@return gait.Character
function scratch.reset(made, original, key, description)
  if not made.empty then load_catalog(made, original) end
  if made.copy and made.copy.key == key then
    core.restore(made.handle, made.copy.snapshot)
  else
    add_inline(made.catalog, original)
    core.restore(made.handle, made.empty)
    spawn(made, description)
    made.copy = { key = key, snapshot = core.snapshot(made.handle, true) }
  end
  return made.handle:characters()[1]
end

return scratch
