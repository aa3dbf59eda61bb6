-- A snapshot holds bodies, and each character's movement type and view. Where saves have since changed
-- those, a world that has been restored is brought up to date as a reload would have brought it.
local characters = require "gait.character"
local core = require "gait.core"
local data = require "gait.data"
local declared_state = require "gait.scripting.declared_state"
local scenes = require "gait.world.scene"

local era = {}

--- What a world's files had set up at some time.
---@class gait.Era
---@field builds integer how often saves had made the scene's setup run
---@field planned table<integer, (string|false)[]> by character: its movement type and its view
---@field defaults table<string, gait.StateDefaults> by the kind and key of a script

local function selectors_of(character)
  return { character.movement or false, character.camera and character.camera.view or false }
end

--- Without the scripts' code, which may be holding much memory.
local function defaults_of(catalog)
  local defaults = {}
  for kind, scripts in next, catalog.scripts do
    for key, script in next, scripts do
      defaults[kind .. " " .. key] =
        { state = script.definition.state, shared = script.definition.shared }
    end
  end
  return defaults
end

---@param handle gait.World
---@return gait.Era
function era.of(handle)
  local world, planned = core.record(handle, "world"), {}
  for _, character in ipairs(world.characters:list()) do
    local keys = selectors_of(character)
    for index, selector in ipairs(keys) do
      keys[index] = selector and selector.planned or false
    end
    planned[character.id] = keys
  end
  return { builds = world.builds, planned = planned, defaults = defaults_of(world.catalog) }
end

local function present_definition(script) return script.definition end

--- State that still has a default from back then takes today's.
local function migrate_state(owner, past)
  local function past_definition(script)
    return past.defaults[script.kind .. " " .. script.key] or script.definition
  end
  local lists = { owner.abilities or owner.listening }
  for _, selector in ipairs(owner.abilities and selectors_of(owner) or data.EMPTY) do
    lists[#lists + 1] = selector and selector.instances or nil
  end
  for _, list in ipairs(lists) do
    for _, instance in next, list do
      local script = instance.script
      declared_state.migrate(instance.self, past_definition(script).state, script.definition.state)
    end
  end
  if not owner.shared then return end
  local old = declared_state.shared_defaults(owner.abilities, past_definition)
  local new = declared_state.shared_defaults(owner.abilities, present_definition)
  declared_state.migrate(owner.shared, old, new)
end

local function catch_up(world, past, builds)
  local behind = {}
  migrate_state(world, past)
  for _, character in ipairs(world.characters:list()) do
    migrate_state(character, past)
    local keys = past.planned[character.id]
    for index, selector in ipairs(keys and selectors_of(character) or {}) do
      if selector and (selector.planned or false) ~= keys[index] then
        selector.planned, behind[#behind + 1] = keys[index] or nil, character
      end
    end
  end
  if past.builds ~= builds then
    local counted = world.builds
    scenes.build(world)
    world.builds = counted
  end
  for _, character in ipairs(behind) do
    if not character.handle.removed then characters.apply(character, character.plan) end
  end
end

---@param handle gait.World which has been restored to some time in `past`
---@param past gait.Era
---@param live gait.World whose era that was: the same world, or its twin
function era.catch_up(handle, past, live)
  local builds = core.record(live, "world").builds
  core.enter(handle, catch_up, core.record(handle, "world"), past, builds)
end

return era
