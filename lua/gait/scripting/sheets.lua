-- Parameter values that are laid over scripts from outside them: a mod's `set`, or the tuning.
local core = require "gait.core"
local data = require "gait.data"
local kinds = require "gait.scripting.kinds"
local params = require "gait.scripting.params"
local problem = require "gait.problem"
local schema = require "gait.schema"

local sheets = {}

--- By scope, then address, then parameter. A scope is the name of a character or of its file, or
--- EVERYONE. An address is "motor", or a script's folder and name: "abilities/jump".
---@alias gait.SheetValues table<string, table<string, table<string, any>>>

---@class gait.Sheet
---@field layer "mod"|"tuning"
---@field name string
---@field origin gait.Origin
---@field values gait.SheetValues

sheets.EVERYONE = ""

local TABLE = { type = "table" }
local FOLDERS = { ability = "abilities", movement = "movement", view = "views", scene = "scenes" }
local KINDS = {}
for kind, folder in pairs(FOLDERS) do
  KINDS[folder] = kind
end

---@param kind string
---@param name string
---@return string?
function sheets.address(kind, name)
  return kind == "motor" and kind or FOLDERS[kind] and FOLDERS[kind] .. "/" .. name
end

---@param address any
---@param origin gait.Origin?
---@return string kind
---@return string name
function sheets.parse(address, origin)
  if address == "motor" then return address, address end
  local folder, name = tostring(address):match "^([^/]+)/([^/]+)$"
  if not KINDS[folder] then
    local forms = '"motor", "abilities/NAME", "movement/NAME", "views/NAME" or "scenes/NAME"'
    problem.raise(origin, address, "a script is named as %s, not %s", forms, core.show(address))
  end
  return KINDS[folder], name
end

---@param values gait.SheetValues
---@param scope string
---@param address string
---@param key string
---@param value any nil takes it out
function sheets.put(values, scope, address, key, value)
  local scoped = values[scope] or {}
  local layer = scoped[address] or {}
  layer[key] = value
  scoped[address] = next(layer) and layer or nil
  values[scope] = next(scoped) and scoped or nil
end

--- Calls `visit(scope, address, key, value)` for each value, in a fixed order.
---@param values gait.SheetValues
---@param visit fun(scope: string, address: string, key: string, value: any)
function sheets.each(values, visit)
  for scope, scoped in data.sorted(values) do
    for address, layer in data.sorted(scoped) do
      for key, value in data.sorted(layer) do
        visit(scope, address, key, value)
      end
    end
  end
end

local function read_scope(values, scope, given, origin)
  for address, layer in data.sorted(given) do
    local inner = scope == sheets.EVERYONE and tostring(address):match "^characters/(.+)"
    if not inner then sheets.parse(address, origin) end
    layer = schema.check(TABLE, layer, address, origin)
    if inner then read_scope(values, inner, layer, origin) end
    for key, value in data.sorted(inner and data.EMPTY or layer) do
      if type(key) ~= "string" then
        problem.raise(origin, address, "each value for %s needs a name", address)
      end
      sheets.put(values, scope, address, key, value)
    end
  end
  return values
end

--- Reads the form that users write, in which "characters/NAME" holds the values for that scope.
---@param given table
---@param origin gait.Origin?
---@return gait.SheetValues
function sheets.read(given, origin) return read_scope({}, sheets.EVERYONE, given, origin) end

--- The files that a character is built on, the furthest first, and then its name.
---@param catalog gait.Catalog
---@param spec gait.Spec
---@param name? string
---@return string[]
function sheets.scopes_of(catalog, spec, name)
  local scopes = { name }
  while spec.base do
    local script = catalog:get("character", spec.base)
    if script.path then table.insert(scopes, 1, script.name) end
    spec = script.checked --[[@as gait.Spec]]
  end
  return scopes
end

--- Lays what the mods, and then the tuning, have for an instance.
---@param instance gait.Instance
---@param lay gait.Lay
function sheets.lay(instance, lay)
  local catalog, owner = instance.script.world.catalog, instance.owner
  local address, scopes
  for place = 1, #catalog.sheets do
    local sheet = catalog.sheets[place]
    if next(sheet.values) then
      address = address or sheets.address(instance.script.kind, instance.name)
      scopes = scopes or owner and sheets.scopes_of(catalog, owner.plan, owner.name) or data.EMPTY
      for index = 0, #scopes do
        local scoped = sheet.values[scopes[index] or sheets.EVERYONE]
        lay(instance, scoped and scoped[address], sheet.layer, sheet.name)
      end
    end
  end
end

--- The script that an address means. Nil where only a world can tell: a scene that is not this
--- one, or what may be a name given in a character's list.
local function script_at(catalog, scope, address, origin)
  local kind, name = sheets.parse(address, origin)
  if kind == "scene" then return catalog.scripts.scene[name] end
  local may_be_alias = kind == "ability" and scope ~= sheets.EVERYONE
  if
    may_be_alias and not catalog.modules:find(kinds[kind].folder --[[@as string]], name)
  then
    return nil
  end
  return catalog:get(kind, name, origin)
end

--- Raises unless the script has such a parameter, and it takes this value.
---@param catalog gait.Catalog
---@param origin gait.Origin
---@param scope string
---@param address string
---@param key string
---@param value any
function sheets.check(catalog, origin, scope, address, key, value)
  local script = script_at(catalog, scope, address, origin)
  if not script then return end
  origin = { file = origin.file, line = (problem.line_of(origin, address)) }
  params.check(script, key, value, origin)
  if script.definition.declarations[key].fixed then
    problem.raise(origin, key, "'%s' cannot be changed from outside its script", key)
  end
end

return sheets
