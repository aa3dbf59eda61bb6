-- The scripts that a world has loaded, by kind and name.
local Modules = require "gait.authoring.scripts.modules"
local blame = require "gait.authoring.scripts.blame"
local closing = require "gait.authoring.closing"
local core = require "gait.core"
local data = require "gait.base.data"
local definitions = require "gait.authoring.scripts.definition"
local inline = require "gait.authoring.scripts.inline"
local kinds = require "gait.authoring.scripts.kinds"
local override_layers = require "gait.authoring.scripts.override_layers"
local params = require "gait.authoring.scripts.params"
local phases = require "gait.authoring.scripts.phases"
local problem = require "gait.base.problem"
local runaways = require "gait.authoring.scripts.runaways"
local wraps = require "gait.authoring.scripts.wraps"

--- A definition as one world uses it.
---@class gait.Script
---@field world gait.WorldRecord
---@field kind string
---@field key string its name; for an inline definition, marked as such
---@field name string
---@field definition gait.Definition
---@field defaults table<string, any> of every declaration; reading any other key is an error
---@field native? userdata the core's own; none for the motor, or a plain definition
---@field version integer of its source
---@field faults table<string, true> the first lines of those that have been told of
---@field path? string
---@field runaway? boolean suspended for every character
---@field carried? boolean an inline definition from before the last reload
---@field used_at integer the catalog's `inline_clock` when it was last asked for
---@field checked? table a plain definition, as whoever uses it has checked it
---@field entry? gait.Entry for all who name it with no parameters
---@field inherit table the metatable of the values that a `self` shows

--- A script and the parameters given with it. It is plain data, and so can be saved.
---@class gait.Entry
---@field key string
---@field settings table<string, any>

---@class gait.Catalog
---@field world gait.WorldRecord
---@field modules gait.Modules
---@field scripts table<string, table<string, gait.Script>> by kind, then key
---@field inline table<gait.Definition, gait.Script>
---@field inline_counts table<"setup"|"play", table<string, integer>> how far each search for a free key has got
---@field inline_clock integer how many inline definitions the world has been given
---@field next_release integer that clock when unused ones are next looked for
---@field handed table<gait.Script, true> those that the core has, and has to let go of
---@field reported table<string, true> the faults that have been told of
---@field override_layers gait.OverrideLayer[] the tuning, the mods' in order, and then edits of what mods set
---@field tuning gait.OverrideLayer|{ saved: gait.SheetValues }
---@field wraps table<string, gait.Wrap[]> by address
---@field additions gait.Addition[] the abilities that mods add to lists
---@field bindings gait.Map what mods give to actions that an input map lacks
---@field binding_origins table<string, gait.Origin> by action
---@field banned table<string, true> the places of observers and inline scripts that have run away
---@field conflicts gait.Finding[] between mods
---@field rigs table<string, gait.Rig> by their encoded specs, for as long as an archetype has them
---@field newest_rigs gait.Rig[] which archetypes that have yet to be made may want
local Catalog = {}
Catalog.__index = Catalog

local INLINE = inline.PREFIX
local MOTOR = definitions.new("motor", {})

--- Changing a setting's table in place would do nothing, so that is frozen.
local function defaults_of(script)
  local definition, defaults = script.definition, {}
  for key, declaration in next, definition.declarations do
    local value, is_own = definition.settings[key], definition.params[key]
    if value == nil or is_own then value = declaration.default end
    local is_open = is_own or declaration.type == "layers" or declaration.type == "raw"
    if type(value) == "table" and not is_open then
      value = data.freeze(value, ("'%s' of %s"):format(key, script.name))
    end
    defaults[key] = value
  end
  if not definition.params.name and definition.state.name == nil then
    defaults.name = script.name
  end
  return setmetatable(defaults, {
    __index = function(_, key)
      if definition.state[key] ~= nil then return nil end
      local known = data.merge({}, definition.declarations, definition.state)
      problem.unknown(nil, "field", key, known, script.name)
    end,
  })
end

local function register_with_core(self, script)
  local definition = script.definition
  local source = {
    key = script.key,
    name = script.name,
    version = script.version,
    params = definition.params,
    settings = data.merge({}, definition.settings),
    state = definition.state,
    phases = phases.for_core(definition.phases),
    pure_input = definitions.is_pure(definition.callbacks.input),
  }
  source.settings.demo = nil
  if script.kind ~= "motor" then self.handed[script] = true end
  problem.unless_refused(
    definition.origin,
    nil,
    core.add_script(self.world.handle, script, script.kind, source, definition)
  )
end

--- Makes a script of a definition, and gives it to the core.
---@param definition gait.Definition
---@param key string
---@param name string
---@param version? integer
---@return gait.Script
function Catalog:add(definition, key, name, version)
  local script = {
    world = self.world,
    kind = definition.kind,
    key = key,
    name = name,
    definition = definition,
    version = version or 0,
    faults = {},
    used_at = self.inline_clock,
  }
  script.defaults = defaults_of(script)
  script.inherit = { __index = script.defaults }
  for _, action in ipairs(definition.actions) do
    core.add_action(self.world.handle, action)
  end
  if not kinds[script.kind].plain then register_with_core(self, script) end
  closing.renew(self.world)
  self.scripts[script.kind][key] = script
  return script
end

---@param world gait.WorldRecord
---@param previous? gait.Catalog whose inline definitions are carried over
---@return gait.Catalog
function Catalog.new(world, previous)
  local self = setmetatable({
    world = world,
    modules = Modules.new(world.handle, world.folders),
    scripts = {},
    inline = {},
    inline_counts = { setup = {}, play = data.merge({}, previous and previous.inline_counts.play) },
    inline_clock = previous and previous.inline_clock or 0,
    next_release = 0,
    handed = {},
    reported = {},
    override_layers = {},
    wraps = {},
    additions = {},
    bindings = {},
    binding_origins = {},
    conflicts = {},
    banned = {},
    newest_rigs = {},
    rigs = setmetatable({}, { __mode = "v" }),
  }, Catalog)
  for kind in pairs(kinds) do
    self.scripts[kind] = {}
  end
  self.scripts.motor.motor = previous and previous.scripts.motor.motor
    or self:add(MOTOR, "motor", "motor")
  for definition, old in pairs(previous and previous.inline or {}) do
    self.inline[definition] = self:add(definition, old.key, old.name)
    self.inline[definition].carried, self.inline[definition].used_at = true, old.used_at
  end
  return self
end

--- Once no character uses its scripts.
function Catalog:release()
  for script in next, self.handed do
    core.release_script(self.world.handle, script)
  end
end

local function refuse_result(self, kind, path, result)
  local definition = definitions.of(result)
  local found = definition and "gait." .. definition.kind
    or result == true and "nothing"
    or core.show(result)
  local _, breaks = self.modules.texts[path]:match("^.*%S"):gsub("\n", "")
  local last_line = { file = path, line = breaks + 1 }
  problem.raise(last_line, nil, "the file must return gait.%s { ... }, not %s", kind, found)
end

--- The files that a definition may name go by its origin, which a tail call could have hidden.
local function has_true_origin(modules, definition, path)
  local mod, origin = modules:mod_of(path), definition.origin
  return origin and modules.texts[origin.file] and (not mod or mod == modules:mod_of(origin.file))
end

local function load_file(self, kind, name, path)
  local result = self.modules:run(path)
  local definition = definitions.of(result)
  if not definition or definition.kind ~= kind then refuse_result(self, kind, path, result) end
  ---@cast definition gait.Definition
  if not has_true_origin(self.modules, definition, path) then
    definition.origin = { file = path, line = 1 }
  end
  local around, source = self.wraps[override_layers.address(kind, name)], self.modules.texts[path]
  local wrapped, version = wraps.apply(definition, around, core.hash_bytes(source))
  local script = self:add(wrapped, name, name, version)
  script.path = path
  return script
end

--- Loads a file that has to return a definition of this kind.
---@param kind string
---@param name string
---@param path string
---@return gait.Script
function Catalog:load(kind, name, path)
  return blame.loading(self.modules, { file = path, line = 1 }, load_file, self, kind, name, path)
end

local function find_and_load(self, kind, key, origin)
  local noun, folder = kinds[kind].noun, kinds[kind].folder
  if key:sub(1, #INLINE) == INLINE then
    local format = "this world has not been given, or no longer has, the inline %s '%s'"
    problem.raise(origin, nil, format, noun, key:sub(#INLINE + 1))
  end
  local path, others = self.modules:find(folder, key)
  if path then return self:load(kind, key, path) end
  local format = "unknown %s '%s': there is no %s/%s.lua%s"
  problem.raise(origin, key, format, noun, key, folder, key, core.suggest(key, others))
end

--- Loads the script, if this is its first use.
---@param kind string
---@param key string
---@param origin gait.Origin? of what names it
---@return gait.Script
function Catalog:get(kind, key, origin)
  local script = self.scripts[kind][key] or find_and_load(self, kind, key, origin)
  script.used_at = self.inline_clock
  return script
end

--- Two different definitions may have one name; they are told apart by the order of their first use.
--- A scene's setup that runs again takes over the keys of those that it gave before.
local function key_for_inline(self, kind, name)
  local scripts, building = self.scripts[kind], self.world.building
  local counts, counter = self.inline_counts[building and "setup" or "play"], kind .. " " .. name
  for count = (counts[counter] or 0) + 1, math.maxinteger do
    local key = INLINE .. name .. (count > 1 and "#" .. count or "")
    if not scripts[key] or scripts[key].carried and building then
      counts[counter] = count
      return key
    end
  end
end

local function register_inline(self, definition, origin)
  local known = self.inline[definition]
  if known then
    known.carried, known.used_at = nil, self.inline_clock
    return known
  end
  local noun, name = kinds[definition.kind].noun, definition.name
  if not name and kinds[definition.kind].plain then name = "unnamed" end
  if not name then
    problem.raise(definition.origin or origin, nil, "an inline %s needs a name", noun)
  end
  inline.count(self)
  local key = key_for_inline(self, definition.kind, name)
  local earlier = self.scripts[definition.kind][key]
  if earlier then self.inline[earlier.definition] = nil end
  self.inline[definition] = self:add(definition, key, name)
  if runaways.is_banned(self, definition.origin) then runaways.suspend(self.inline[definition]) end
  return self.inline[definition]
end

--- Reads any of the ways to name a script: "name", a definition, or { either, parameter = value }.
---@param kind string
---@param given any
---@param origin gait.Origin?
---@return gait.Entry
---@return gait.Script
function Catalog:entry(kind, given, origin)
  local has_settings = type(given) == "table" and not getmetatable(given)
  local named = given
  if has_settings then named = given[1] end
  local definition, script = definitions.of(named), nil
  if type(named) == "string" then
    script = self:get(kind, named, origin)
  elseif definition and definition.kind == kind then
    script = register_inline(self, definition, origin)
  else
    local found = definition and "gait." .. definition.kind or core.show(named)
    local format = 'name the %s as "name", { "name", parameter = value } or gait.%s { ... }, not %s'
    problem.raise(origin, kind, format, kinds[kind].noun, kind, found)
  end
  ---@cast script gait.Script
  if has_settings then
    return { key = script.key, settings = params.check_all(script, given, origin) }, script
  end
  script.entry = script.entry or { key = script.key, settings = {} }
  return script.entry, script
end

return Catalog
