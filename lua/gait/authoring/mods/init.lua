-- Finding a world's mods, and entering what they change in its catalog.
local blame = require "gait.authoring.scripts.blame"
local core = require "gait.core"
local data = require "gait.base.data"
local files = require "gait.base.files"
local kinds = require "gait.authoring.scripts.kinds"
local manifests = require "gait.authoring.mods.manifest"
local maps = require "gait.authoring.character.input_maps"
local override_layers = require "gait.authoring.scripts.override_layers"
local problem = require "gait.base.problem"
local resolver = require "gait.authoring.character.resolver"
local schema = require "gait.base.schema"
local specs = require "gait.authoring.character.spec"
local wraps = require "gait.authoring.scripts.wraps"

local mods = {}

local TABLE, NAMES, ACTION = { type = "raw_table" }, { type = "names" }, { type = "action" }
local KEYS = { set = TABLE, wrap = TABLE, add_abilities = TABLE, bind = TABLE }

local function find_all(catalog)
  local world, modules = catalog.world, catalog.modules
  local folders, seen, found = data.merge({}, world.mod_folders), {}, {}
  if world.project then
    local installed = files.find_in(world.project, "mods")
    for name in (modules:watch(installed .. "/") or ""):gmatch "[^/]+" do
      if files.is_folder(files.join(installed, name)) then
        folders[#folders + 1] = files.join(installed, name)
      end
    end
  end
  for _, folder in ipairs(folders) do
    if not files.is_folder(folder) then error(folder .. ": there is no such mod folder", 0) end
    local real = core.real_path(folder)
    if not seen[real] then found[#found + 1] = manifests.read(folder, modules) end
    seen[real] = true
  end
  return manifests.in_order(found)
end

--- A mod's script never stands in for another, nor is it silently hidden by one.
local function check_script_names(modules, mod)
  for _, kind in data.sorted(kinds) do
    local folder = kind.folder and files.join(mod.folder, "scripts/" .. kind.folder)
    if folder then modules:watch(folder .. "/") end
    for name, path in data.sorted(folder and files.scripts_in(folder, {}) or data.EMPTY) do
      local first = modules:find(kind.folder, name)
      if core.real_path(first or path) ~= core.real_path(path) then
        local format = "%s already has this name; rename the file, or use `set` and `wrap`"
        problem.raise({ file = path, line = 1 }, nil, format, first)
      end
    end
  end
end

--- Returns a function that notes what a mod has changed, and tells if an earlier one has too.
local function conflict_finder(catalog)
  local owners = {}
  return function(mod, origin, word, what, first_wins)
    local earlier = owners[what]
    owners[what] = mod
    if not earlier then return end
    local format = "the mods %s and %s both %s, and %s wins; take it out of one of them"
    table.insert(catalog.conflicts, {
      file = origin.file,
      line = problem.line_of(origin, word),
      level = "warning",
      message = format:format(earlier.name, mod.name, what, (first_wins and earlier or mod).name),
    })
  end
end

local function enter_values(catalog, mod, changes, claim)
  local origin = changes.origin
  local values = override_layers.read(changes.set or {}, origin)
  override_layers.each(values, function(scope, address, key, value)
    override_layers.check(catalog, origin, scope, address, key, value)
    local whose = scope == override_layers.EVERYONE and "" or " for " .. scope
    claim(mod, origin, key, ("set '%s' in %s%s"):format(key, address, whose))
  end)
  table.insert(
    catalog.override_layers,
    { layer = "mod", name = mod.name, origin = origin, values = values }
  )
end

local function enter_additions(catalog, mod, changes, claim)
  local origin, list = changes.origin, changes.add_abilities or {}
  if not data.is_list(list) then
    problem.raise(origin, "add_abilities", "'add_abilities' must be a list")
  end
  for _, item in ipairs(list) do
    item = data.merge({}, type(item) == "table" and not getmetatable(item) and item or { item })
    local characters = item.characters
      and schema.check(NAMES, item.characters, "characters", origin)
    item.characters = nil
    local addition = specs.readers.add_abilities(catalog, { item }, origin)[1]
    local name, anchor =
      resolver.name_of(catalog, addition.entry), addition.before or addition.after
    if type(anchor) ~= "string" or addition.before and addition.after then
      problem.raise(origin, name, "say where '%s' goes, with either `before` or `after`", name)
    end
    catalog:get("ability", anchor, origin)
    for _, character in ipairs(characters or data.EMPTY) do
      catalog:get("character", character, origin)
    end
    claim(mod, origin, name, ("add the ability '%s'"):format(name), true)
    addition.characters, addition.origin = characters, origin
    table.insert(catalog.additions, addition)
  end
end

local function enter_bindings(catalog, mod, changes, claim)
  local origin = changes.origin
  for action, given in data.sorted(changes.bind or data.EMPTY) do
    core.add_action(catalog.world.handle, schema.check(ACTION, action, "bind", origin))
    claim(mod, origin, action, ("bind '%s'"):format(action))
    catalog.bindings[action] = maps.check_bindings(catalog, given, action, origin)
    catalog.binding_origins[action] = origin
  end
end

--- Runs a mod's file, if it has one, and enters its wraps, which have to be known before any
--- script that they name is loaded.
local function read_changes(catalog, mod)
  local path = files.find_in(mod.folder, "mod.lua")
  if not catalog.modules:watch(path) then return { origin = mod.origin } end
  local script = catalog:load("mod", mod.name, path)
  local origin = script.definition.origin
  local changes = schema.check_table(KEYS, script.definition.source, "gait.mod", origin)
  for address, given in data.sorted(changes.wrap or data.EMPTY) do
    catalog.wraps[address] = catalog.wraps[address] or {}
    table.insert(catalog.wraps[address], wraps.read(address, given, script))
  end
  changes.origin = origin
  return changes
end

--- Raises if any mod is at fault, and the catalog is then not to be used.
---@param catalog gait.Catalog a new one
function mods.load(catalog)
  local modules, changes, claim = catalog.modules, {}, conflict_finder(catalog)
  modules:install(find_all(catalog))
  for index, mod in ipairs(modules.mods) do
    blame.loading(modules, mod.origin, check_script_names, modules, mod)
    changes[index] = blame.loading(modules, mod.origin, read_changes, catalog, mod)
  end
  for address, list in data.sorted(catalog.wraps) do
    local kind, name = override_layers.parse(address)
    local origin = list[1].origin
    if kind ~= "scene" then
      blame.loading(modules, origin, catalog.get, catalog, kind, name, origin)
    end
  end
  for index, mod in ipairs(modules.mods) do
    for _, enter in ipairs { enter_values, enter_additions, enter_bindings } do
      blame.loading(modules, changes[index].origin, enter, catalog, mod, changes[index], claim)
    end
  end
end

--- Raises if a mod sets what the scene does not take, which cannot be told until that has loaded.
---@param catalog gait.Catalog
function mods.check_scene_values(catalog)
  for _, override_layer in ipairs(catalog.override_layers) do
    override_layers.each(
      override_layer.layer == "mod" and override_layer.values or data.EMPTY,
      function(scope, address, ...)
        if override_layers.parse(address) ~= "scene" then return end
        local origin = override_layer.origin
        blame.loading(
          catalog.modules,
          origin,
          override_layers.check,
          catalog,
          origin,
          scope,
          address,
          ...
        )
      end
    )
  end
end

function core.members.world.mods(handle)
  local catalog, list = core.record(handle, "world").catalog, {}
  for index, mod in ipairs(catalog.modules.mods) do
    list[index] = { name = mod.name, version = mod.version, summary = mod.summary }
  end
  return list, (data.copy(catalog.conflicts))
end

return mods
