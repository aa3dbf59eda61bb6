-- The tuning: values tried out in play, and how they lie over the ones that have been kept.
local archetypes = require "gait.authoring.character.archetypes"
local core = require "gait.core"
local data = require "gait.base.data"
local external_input = require "gait.world.external_input"
local files = require "gait.base.files"
local instances = require "gait.authoring.scripts.instance"
local override_layers = require "gait.authoring.scripts.override_layers"
local params = require "gait.authoring.scripts.params"
local problem = require "gait.base.problem"
local scenes = require "gait.world.scene"
local tuning_file = require "gait.authoring.tuning.file"

local tuning = {}

tuning.FILE = "gait-tuning.lua"

--- In `tuning.values`, this goes before the scope of a kept value that gives way to a mod's.
local UNDER_MODS = "under mods: "

--- The file's values, under the edits that have not been saved. An edit is a list of one value or none,
--- with `kept` if it stands for another world's file.
local function with_edits(world, saved)
  local values = data.copy(saved)
  override_layers.each(
    world.tuning_edits,
    function(scope, address, key, edit) override_layers.put(values, scope, address, key, edit[1]) end
  )
  return values
end

--- Whether any mod sets this parameter, for whichever characters.
local function is_set_by_mod(catalog, address, key)
  for _, override_layer in ipairs(catalog.override_layers) do
    for _, scoped in next, override_layer.layer == "mod" and override_layer.values or data.EMPTY do
      if scoped[address] and scoped[address][key] ~= nil then return true end
    end
  end
  return false
end

--- The kept tuning is part of the game, and so lies under mods. An edit has to show, so it is laid
--- again over them.
local function update_override_layers(catalog)
  local world, edited = catalog.world, {}
  override_layers.each(world.tuning_edits, function(scope, address, key, edit)
    if not edit.kept and is_set_by_mod(catalog, address, key) then
      override_layers.put(edited, scope, address, key, edit[1])
    end
  end)
  catalog.tuning.values = with_edits(world, catalog.tuning.saved)
  catalog.override_layers[#catalog.override_layers].values = edited
end

--- A value that no longer suits its script is skipped, so that the script can still load.
---@param catalog gait.Catalog a new one, with its mods
function tuning.load(catalog)
  local world = catalog.world
  local saved, origin = tuning_file.read(catalog.modules, world.tuning_path)
  local override_layer = {
    layer = "tuning",
    name = files.name_of(world.tuning_path or tuning.FILE),
    origin = origin or { file = tuning.FILE, line = 1 },
    values = {},
  }
  catalog.tuning = data.merge({ saved = saved }, override_layer)
  table.insert(catalog.override_layers, 1, catalog.tuning)
  table.insert(catalog.override_layers, override_layer)
  update_override_layers(catalog)
end

--- Inside an entry.
local function refresh(world)
  update_override_layers(world.catalog)
  archetypes.invalidate(world)
  if world.scene then scenes.follow(world, world.scene.script) end
  core.rebuild_archetypes(world.handle)
end

---@return gait.Instance
local function instance_of(self)
  local instance = instances.of(self)
    or problem.fail("expected a script's self, such as character.motor, not %s", core.show(self))
  return instance --[[@as gait.Instance]]
end

--- Which layer gives a parameter its value; and the name of the mod, file, state or ability.
---@param self table
---@param key string
---@return gait.LayerName layer
---@return string? source
function tuning.source(self, key)
  local instance = instance_of(self)
  local declarations = instance.script.definition.declarations
  if not declarations[key] then
    problem.unknown(nil, "parameter", key, declarations, instance.name)
  end
  return instances.source(instance, key)
end

---@class gait.Parameter
---@field name string
---@field value any
---@field declaration gait.Declaration
---@field own boolean false for a setting that every script of its kind has
---@field layer gait.LayerName
---@field source? string
---@field state? string the character state that gives it this value

local function describe(script, name, value, layer, source)
  return {
    name = name,
    value = value,
    declaration = data.merge(
      {},
      script.definition.declarations[name],
      { default = script.defaults[name] }
    ),
    own = script.kind == "motor" or script.definition.params[name] ~= nil,
    layer = layer,
    source = source,
  }
end

--- In order of name.
---@param self table
---@return gait.Parameter[]
function tuning.parameters(self)
  local script, list = instance_of(self).script, {}
  for name in data.sorted(script.definition.declarations) do
    list[#list + 1] = describe(script, name, self[name], tuning.source(self, name))
  end
  return list
end

local function states_of(instance)
  return instance.owner and core.archetype(instance.owner).resolved.states or data.EMPTY
end

--- The values that the character's states give the script, whether or not they are on.
---@param self table
---@return gait.Parameter[]
function tuning.state_parameters(self)
  local instance, list = instance_of(self), {}
  local preset = instances.preset(instance)
  local by_state = preset.source and preset.source.states or data.EMPTY
  for _, state in ipairs(states_of(instance)) do
    for name, value in data.sorted(by_state[state.name] or data.EMPTY) do
      local layer, source = instances.preset_source(preset, name, state)
      list[#list + 1] = describe(instance.script, name, (data.copy(value)), layer, source)
      list[#list].state = state.name
    end
  end
  return list
end

--- A character's own file, or else its name.
local function scope_of(character)
  if not character then return override_layers.EVERYONE end
  local scopes = override_layers.scopes_of(
    core.record(character.world).catalog,
    core.archetype(character).resolved
  )
  return scopes[#scopes] or character.name or override_layers.EVERYONE
end

local function set(self, key, value, state)
  local instance = instance_of(self)
  local script, world = instance.script, instance.script.world
  if world.follows_tuning then
    problem.fail "the tuning is the server's; change gait-tuning.lua there"
  end
  tuning.source(self, key)
  if script.definition.declarations[key].fixed then problem.fail("'%s' cannot be tuned", key) end
  if value ~= nil then value = tuning_file.plain(params.check(script, key, value), key) end
  local address = override_layers.address(script.kind, instance.name, state) --[[@as string]]
  override_layers.put(world.tuning_edits, scope_of(instance.owner), address, key, { value })
  core.enter(world.handle, refresh, world)
  external_input.notify(world, "tune", tuning.values(world.handle))
end

--- Sets a value at once, for every character that is built on the same file as this one's.
---@param self table
---@param key string
---@param value any nil takes the tuning away
function tuning.set(self, key, value) set(self, key, value) end

--- The same, for the value that a character state gives.
---@param state string
---@param self table
---@param key string
---@param value any
function tuning.set_in_state(state, self, key, value)
  local known = {}
  for _, listed in ipairs(states_of(instance_of(self))) do
    known[listed.name] = true
  end
  if not known[state] then problem.unknown(nil, "state", state, known) end
  if state:find "/" then problem.fail("a state with a / in its name cannot be tuned") end
  set(self, key, value, state)
end

--- All of a world's tuning, saved or not, as plain data.
---@param handle gait.World
---@return gait.SheetValues
function tuning.values(handle)
  local world, values = core.record(handle, "world"), {}
  override_layers.each(world.catalog.tuning.values, function(scope, address, key, value)
    local edit = override_layers.get(world.tuning_edits, scope, address, key)
    local gives_way = (not edit or edit.kept) and is_set_by_mod(world.catalog, address, key)
    override_layers.put(
      values,
      gives_way and UNDER_MODS .. scope or scope,
      address,
      key,
      (data.copy(value))
    )
  end)
  return values
end

--- Makes the tuning exactly what `values` gave, for this world or another.
---@param handle gait.World
---@param values gait.SheetValues
function tuning.replace(handle, values)
  local world, edits = core.record(handle, "world"), {}
  override_layers.each(
    world.catalog.tuning.saved,
    function(scope, address, key) override_layers.put(edits, scope, address, key, {}) end
  )
  override_layers.each(values, function(scope, address, key, value)
    local kept = scope:match("^" .. UNDER_MODS .. "(.*)")
    override_layers.put(
      edits,
      kept or scope,
      address,
      key,
      { tuning_file.plain(value, key), kept = kept ~= nil }
    )
  end)
  world.tuning_edits = edits
  core.enter(handle, refresh, world)
  external_input.notify(world, "tune", tuning.values(world.handle))
end

--- Takes a server's tuning. From then on, this world's own file is neither read nor written.
---@param handle gait.World
---@param values gait.SheetValues
function tuning.follow(handle, values)
  local world = core.record(handle, "world")
  if world.tuning_path then world.catalog.modules.texts[world.tuning_path] = nil end
  world.tuning_path, world.follows_tuning = nil, true
  tuning.replace(handle, values)
end

--- Whether the tuning differs from its file.
---@param handle gait.World
---@return boolean
function tuning.unsaved(handle)
  local world = core.record(handle, "world")
  local override_layer = world.catalog.tuning
  return not (
    world.follows_tuning or tuning_file.are_equal(override_layer.values, override_layer.saved)
  )
end

local function save(world, path)
  local catalog = world.catalog
  local values = tuning_file.update(
    world,
    path,
    function(saved) return with_edits(world, saved) end
  )
  catalog.modules.texts[path], catalog.tuning.saved = files.content(path), values
  world.tuning_edits = {}
  core.enter(world.handle, refresh, world)
end

--- Writes the tuning's file, whole or not at all.
---@param handle gait.World
---@return string? path
---@return string? message
function tuning.save(handle)
  local world = core.record(handle, "world")
  if not world.tuning_path then
    return nil, "the world has no tuning file; give it `tuning = PATH`"
  end
  local done, message = pcall(save, world, world.tuning_path)
  if done then return world.tuning_path end
  return nil, message
end

return tuning
