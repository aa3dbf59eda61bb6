-- Parameter values that are laid over scripts from outside them: a mod's `set`, or the tuning.
local core = require "gait.core"
local data = require "gait.base.data"
local params = require "gait.authoring.scripts.params"
local problem = require "gait.base.problem"
local schema = require "gait.base.schema"

local override_layers = {}

--- By scope, then address, then parameter. A scope is the name of a character or of its file, or
--- EVERYONE. An address is "motor", or a script's folder and name: "abilities/jump". After
--- "states/NAME/", it stands for the values that that character state gives the script.
---@alias gait.SheetValues table<string, table<string, table<string, any>>>

---@class gait.OverrideLayer
---@field layer "mod"|"tuning"
---@field name string
---@field origin gait.Origin
---@field values gait.SheetValues

override_layers.EVERYONE = ""

local TABLE = { type = "table" }
local FOLDERS = { ability = "abilities", movement = "movement", view = "views", scene = "scenes" }
local KINDS = {}
for kind, folder in pairs(FOLDERS) do
  KINDS[folder] = kind
end

---@param kind string
---@param name string
---@param state? string
---@return string?
function override_layers.address(kind, name, state)
  local address = kind == "motor" and kind or FOLDERS[kind] and FOLDERS[kind] .. "/" .. name
  return address and state and ("states/%s/%s"):format(state, address) or address
end

---@param address any
---@param origin gait.Origin?
---@return string kind
---@return string name
---@return string? state
function override_layers.parse(address, origin)
  local state, script = tostring(address):match "^states/([^/]+)/(.*)$"
  script = script or tostring(address)
  if script == "motor" then return script, script, state end
  local folder, name = script:match "^([^/]+)/([^/]+)$"
  if not KINDS[folder] then
    local forms = '"motor", "abilities/NAME", "movement/NAME", "views/NAME" or "scenes/NAME"'
    problem.raise(origin, address, "a script is named as %s, not %s", forms, core.show(address))
  end
  return KINDS[folder], name, state
end

---@param values gait.SheetValues
---@param scope string
---@param address string
---@param key string
---@param value any nil takes it out
function override_layers.put(values, scope, address, key, value)
  local scoped = values[scope] or {}
  local layer = scoped[address] or {}
  layer[key] = value
  scoped[address] = next(layer) and layer or nil
  values[scope] = next(scoped) and scoped or nil
end

---@param values gait.SheetValues
---@param scope string
---@param address string
---@param key string
---@return any
function override_layers.get(values, scope, address, key)
  return ((values[scope] or data.EMPTY)[address] or data.EMPTY)[key]
end

--- Calls `visit(scope, address, key, value)` for each value, in a fixed order.
---@param values gait.SheetValues
---@param visit fun(scope: string, address: string, key: string, value: any)
function override_layers.each(values, visit)
  for scope, scoped in data.sorted(values) do
    for address, layer in data.sorted(scoped) do
      for key, value in data.sorted(layer) do
        visit(scope, address, key, value)
      end
    end
  end
end

local function read_layer(values, scope, address, layer, origin)
  override_layers.parse(address, origin)
  for key, value in data.sorted(schema.check(TABLE, layer, address, origin)) do
    if type(key) ~= "string" then
      problem.raise(origin, address, "each value for %s needs a name", address)
    end
    override_layers.put(values, scope, address, key, value)
  end
end

--- Reads the form that users write, in which "characters/NAME" holds the values for that scope.
---@param given table
---@param origin gait.Origin?
---@return gait.SheetValues
function override_layers.read(given, origin)
  local values = {}
  for name, item in data.sorted(given) do
    local scope = tostring(name):match "^characters/(.+)"
    local layers = scope and schema.check(TABLE, item, name, origin) or { [name] = item }
    for address, layer in data.sorted(layers) do
      read_layer(values, scope or override_layers.EVERYONE, address, layer, origin)
    end
  end
  return values
end

--- The files that a character is built on, the furthest first, and then its name.
---@param catalog gait.Catalog
---@param spec gait.Spec
---@param name? string
---@return string[]
function override_layers.scopes_of(catalog, spec, name)
  local scopes = { name }
  while spec.base do
    local script = catalog:get("character", spec.base)
    if script.path then table.insert(scopes, 1, script.name) end
    spec = script.checked --[[@as gait.Spec]]
  end
  return scopes
end

--- Calls `visit(values, override layer)` with what the tuning and the mods have for a script, the one that wins
--- last.
---@param catalog gait.Catalog
---@param scopes string[]
---@param address string?
---@param visit fun(values: table<string, any>, override_layer: gait.OverrideLayer)
function override_layers.apply(catalog, scopes, address, visit)
  for _, override_layer in ipairs(catalog.override_layers) do
    for index = 0, #scopes do
      local scoped = override_layer.values[index == 0 and override_layers.EVERYONE or scopes[index]]
      if scoped and scoped[address] then visit(scoped[address], override_layer) end
    end
  end
end

--- The names of characters, or of their files, that anything is set for.
---@param catalog gait.Catalog
---@return table<string, true>
function override_layers.scopes_in(catalog)
  local scopes = {}
  for _, override_layer in ipairs(catalog.override_layers) do
    for scope in next, override_layer.values do
      scopes[scope] = true
    end
  end
  return scopes
end

--- The script that an address means. Nil where only a world can tell: a scene that is not this
--- one, or what may be a name given in a character's list.
local function script_at(catalog, scope, address, origin)
  local kind, name = override_layers.parse(address, origin)
  if kind == "scene" then return catalog.scripts.scene[name] end
  local may_be_alias = kind == "ability" and scope ~= override_layers.EVERYONE
  if may_be_alias and not catalog.modules:find(FOLDERS.ability, name) then return nil end
  return catalog:get(kind, name, origin)
end

--- Raises unless the script has such a parameter, and it takes this value.
---@param catalog gait.Catalog
---@param origin gait.Origin
---@param scope string
---@param address string
---@param key string
---@param value any
function override_layers.check(catalog, origin, scope, address, key, value)
  local script = script_at(catalog, scope, address, origin)
  if not script then return end
  origin = problem.place_of(origin, address)
  params.check(script, key, value, origin)
  if script.definition.declarations[key].fixed then
    problem.raise(origin, key, "'%s' cannot be changed from outside its script", key)
  end
end

return override_layers
