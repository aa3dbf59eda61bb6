-- A snapshot holds bodies, and each character's movement type and view. Where saves have since changed
-- those, a world that has been restored is brought up to date as a reload would have brought it.
local core = require "gait.core"
local data = require "gait.base.data"
local declared_state = require "gait.authoring.scripts.declared_state"
local instances = require "gait.authoring.scripts.instance"
local scenes = require "gait.world.scene"
local shared_fields = require "gait.authoring.character.shared"

local setup_version = {}

--- What a world's files had set up at some time.
---@class gait.SetupVersion
---@field builds integer how often saves had made the scene's setup run
---@field defaults table<string, { state: table, shared: table }> by the kind and key of a script

--- By catalog, for all of its setup versions to share.
---@type table<gait.Catalog, { defaults: table, script_count: integer }>
local known = setmetatable({}, { __mode = "k" })

--- Without the scripts' code, which may be holding much memory.
local function defaults_of(catalog)
  local kept = known[catalog] or { defaults = {} }
  if kept.script_count == #catalog.handed then return kept.defaults end
  for kind, scripts in next, catalog.scripts do
    for key, script in next, scripts do
      kept.defaults[kind .. " " .. key] =
        { state = script.definition.state, shared = script.definition.shared }
    end
  end
  known[catalog], kept.script_count = kept, #catalog.handed
  return kept.defaults
end

---@param handle gait.World
---@return gait.SetupVersion
function setup_version.of(handle)
  local world = core.record(handle, "world")
  return { builds = world.builds, defaults = defaults_of(world.catalog) }
end

--- A snapshot has the whole of each field that play had changed. The parts of it that still have a
--- default from back then take the current one.
local function migrate_state(owner, past)
  local function past_of(script)
    return past.defaults[script.kind .. " " .. script.key] or script.definition
  end
  local touched, shared = instances.of_owner(owner, true)
  for _, instance in ipairs(touched) do
    declared_state.migrate(
      instance.self,
      past_of(instance.script).state,
      instance.script.definition.state
    )
  end
  if not shared then return end
  local record, old = core.archetype(owner), {}
  for place = #record.presets, 1, -1 do
    local script = record.presets[place].script
    if script.kind == "ability" then data.merge(old, past_of(script).shared) end
  end
  data.merge(old, shared_fields.defaults(record.resolved.shared))
  declared_state.migrate(shared, old, record.parts.shared or data.EMPTY)
end

local function update_setup(world, runs_setup)
  if runs_setup then
    local counted = world.builds
    scenes.build(world)
    world.builds = counted
  end
  core.rebuild_archetypes(world.handle)
end

local function catch_up(world, past, builds)
  migrate_state(world.handle, past)
  for _, character in ipairs(world.handle:characters()) do
    migrate_state(character, past)
  end
  update_setup(world, past.builds ~= builds)
end

--- For a world that has been restored from a recording, which does not hold the defaults of its time.
---@param handle gait.World
---@param runs_setup boolean
function setup_version.update_setup(handle, runs_setup)
  local world = core.record(handle, "world")
  core.enter(handle, update_setup, world, runs_setup and world.scene)
end

---@param handle gait.World which has been restored to some time in `past`
---@param past gait.SetupVersion
---@param live gait.World whose setup version that was: the same world, or its twin
function setup_version.catch_up(handle, past, live)
  local builds = core.record(live, "world").builds
  core.enter(handle, catch_up, core.record(handle, "world"), past, builds)
end

return setup_version
