-- The scripts that a world has loaded, by kind and name.
local Modules = require "gait.scripting.modules"
local blame = require "gait.mods.blame"
local core = require "gait.core"
local data = require "gait.data"
local definitions = require "gait.scripting.definition"
local kinds = require "gait.scripting.kinds"
local params = require "gait.scripting.params"
local problem = require "gait.problem"
local runaways = require "gait.scripting.runaways"
local sheets = require "gait.scripting.sheets"
local wraps = require "gait.mods.wraps"

--- A definition as one world uses it.
---@class gait.Script
---@field world gait.WorldRecord
---@field kind string
---@field key string its name; for an inline definition, marked as such
---@field name string
---@field definition gait.Definition
---@field defaults table<string, any> of every declaration; reading any other key is an error
---@field code integer where its callbacks start in the world's code table
---@field callbacks integer a bit for each that the simulation can call
---@field version integer of its source
---@field faults table<string, true> the first lines of those that have been told of
---@field path? string
---@field copied? table<string, table> the defaults of which each instance has its own copy
---@field runaway? boolean suspended for every character
---@field carried? boolean an inline definition from before the last reload
---@field checked? table a plain definition, as whoever uses it has checked it
---@field common? table<table, table|integer> by settings: the values that instances share, or who asked first
---@field entry? gait.Entry for all who name it with no parameters
---@field inherit table the metatable of the values that are one instance's own

--- A script and the parameters given with it. It is plain data, and so can be saved.
---@class gait.Entry
---@field key string
---@field settings table<string, any>

---@class gait.Catalog
---@field world gait.WorldRecord
---@field modules gait.Modules
---@field scripts table<string, table<string, gait.Script>> by kind, then key
---@field inline table<gait.Definition, gait.Script>
---@field inline_counts table<string, integer> how far each search for a free key has got
---@field slots integer[] the places in the code table that it has taken
---@field reported table<string, true> the faults that have been told of
---@field sheets gait.Sheet[] the tuning, the mods' in order, and then edits of what mods set
---@field tuning gait.Sheet|{ saved: gait.SheetValues }
---@field wraps table<string, gait.Wrap[]> by address
---@field additions gait.Addition[] the abilities that mods add to lists
---@field bindings gait.Map what mods give to actions that an input map lacks
---@field binding_origins table<string, gait.Origin> by action
---@field banned table<string, true> the places of observers and inline scripts that have run away
---@field conflicts gait.Finding[] between mods
---@field specs table<string, gait.Spec> that characters have, by their content
---@field rigs table<string, gait.Rig> by their encoded specs
---@field digests table<integer, string> of recent snapshots made under it, by their last byte
local Catalog = {}
Catalog.__index = Catalog

local INLINE = "inline:"
local SLOTS_PER_SCRIPT = 8
local MOTOR = definitions.new("motor", {})

local function take_slots(self)
  local world = self.world
  local first = table.remove(world.free_code)
  if not first then
    first = world.next_code
    world.next_code = first + SLOTS_PER_SCRIPT
  end
  self.slots[#self.slots + 1] = first
  return first
end

local function defaults_of(script)
  local definition, defaults = script.definition, {}
  for key, declaration in data.sorted(definition.declarations) do
    local value = definition.settings[key]
    if value == nil or definition.params[key] then value = declaration.default end
    if value ~= nil then value = params.check(script, key, value, definition.origin) end
    if type(value) == "table" and params.is_copied(script, key) then
      script.copied = data.merge(script.copied or {}, { [key] = value })
    end
    defaults[key] = params.shield(script, key, value)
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

--- Makes a script of a definition, and gives its callbacks to the simulation.
---@param definition gait.Definition
---@param key string
---@param name string
---@return gait.Script
function Catalog:add(definition, key, name)
  local kind, world = kinds[definition.kind], self.world
  local script = {
    world = world,
    kind = definition.kind,
    key = key,
    name = name,
    definition = definition,
    code = kind.native > 0 and take_slots(self) or 0,
    callbacks = 0,
    version = 0,
    faults = {},
  }
  script.defaults = defaults_of(script)
  script.inherit = { __index = script.defaults }
  for _, action in ipairs(definition.actions) do
    core.add_action(world.handle, action)
  end
  for index = 0, kind.native - 1 do
    local callback = definition.callbacks[kind.callbacks[index + 1]]
    world.code[script.code + index] = callback or false
    if callback then script.callbacks = script.callbacks | 1 << index end
  end
  self.scripts[definition.kind][key] = script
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
    inline_counts = {},
    slots = {},
    reported = {},
    sheets = {},
    wraps = {},
    additions = {},
    bindings = {},
    binding_origins = {},
    conflicts = {},
    banned = {},
    rigs = {},
    specs = setmetatable({}, { __mode = "v" }),
    digests = {},
  }, Catalog)
  for kind in pairs(kinds) do
    self.scripts[kind] = {}
  end
  self:add(MOTOR, "motor", "motor")
  for definition, old in pairs(previous and previous.inline or {}) do
    self.inline[definition] = self:add(definition, old.key, old.name)
    self.inline[definition].carried = true
  end
  return self
end

--- Gives back its places in the code table, once no character refers to them.
function Catalog:release()
  local world = self.world
  for _, first in ipairs(self.slots) do
    for index = first, first + SLOTS_PER_SCRIPT - 1 do
      world.code[index] = false
    end
    world.free_code[#world.free_code + 1] = first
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
  local around, source = self.wraps[sheets.address(kind, name)], self.modules.texts[path]
  local wrapped, version = wraps.apply(definition, around, core.digest(source))
  local script = self:add(wrapped, name, name)
  script.path, script.version = path, version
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
    local format = "this world has not been given the inline %s '%s'"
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
  return self.scripts[kind][key] or find_and_load(self, kind, key, origin)
end

--- Two different definitions may have one name; they are told apart by the order of their first use.
--- A scene's setup that runs again takes over the keys of those that it gave before.
local function key_for_inline(self, kind, name)
  local scripts, building = self.scripts[kind], self.world.building
  local counter = (building and "in setup " or "in play ") .. kind .. " " .. name
  for count = (self.inline_counts[counter] or 0) + 1, math.maxinteger do
    local key = INLINE .. name .. (count > 1 and "#" .. count or "")
    if not scripts[key] or scripts[key].carried and building then
      self.inline_counts[counter] = count
      return key
    end
  end
end

local function register_inline(self, definition, origin)
  local known = self.inline[definition]
  if known then
    known.carried = nil
    return known
  end
  local noun, name = kinds[definition.kind].noun, definition.name
  if not name and kinds[definition.kind].plain then name = "unnamed" end
  if not name then
    problem.raise(definition.origin or origin, nil, "an inline %s needs a name", noun)
  end
  local key = key_for_inline(self, definition.kind, name)
  local earlier = self.scripts[definition.kind][key]
  if earlier then self.inline[earlier.definition] = nil end
  self.inline[definition] = self:add(definition, key, name)
  self.inline[definition].runaway = runaways.is_banned(self, definition.origin)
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
