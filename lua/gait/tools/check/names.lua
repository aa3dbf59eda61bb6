-- Names that Gait takes on trust when it loads a script, and that turn out to mean nothing.
local Findings = require "gait.tools.check.findings"
local blame = require "gait.authoring.scripts.blame"
local core = require "gait.core"
local data = require "gait.base.data"
local files = require "gait.base.files"
local instances = require "gait.authoring.scripts.instance"
local kinds = require "gait.authoring.scripts.kinds"
local override_layers = require "gait.authoring.scripts.override_layers"
local params = require "gait.authoring.scripts.params"
local problem = require "gait.base.problem"

local names = {}

---@type table<gait.Catalog, string>
local sources = setmetatable({}, { __mode = "k" })

--- The text of every script and scene that the world could load, less its input maps. Another scene
--- may well use what this one does not.
local function all_source(catalog)
  if sources[catalog] then return sources[catalog] end
  local texts, world = {}, catalog.world
  local folders = data.merge({}, catalog.modules.folders)
  folders[#folders + 1] = world.project and files.join(world.project, "scenes")
  for _, folder in ipairs(folders) do
    for _, path in ipairs(files.scripts_under(folder, 2)) do
      local is_map = files.name_of(files.folder_of(path)) == kinds.input_map.folder
      texts[#texts + 1] = not is_map and files.read_source(path) or nil
    end
  end
  sources[catalog] = table.concat(texts, "\n")
  return sources[catalog]
end

--- Whether any script has this name in quotes, after what matches `before`.
---@param catalog gait.Catalog
---@param name string
---@param before? string a pattern
---@return boolean
function names.is_written(catalog, name, before)
  local quoted = "[\"']" .. name:gsub("%p", "%%%0") .. "[\"']"
  return string.find(all_source(catalog), (before or "") .. quoted) ~= nil
end

local function layers_in(value)
  value = type(value) == "table" and (value.except or value) or { value }
  return value[1] and value or data.EMPTY
end

--- A script's own default may be for a layer that only some levels have, and a level's are not in
--- any script.
local function may_lack_layer(subject, instance, key)
  if instances.source(instance, key) ~= "default" then return false end
  local path = instance.script.path
  return not path or files.is_shipped(path) or all_source(subject.catalog):find ":level%s*[({]"
end

local function check_layers(subject, instance, key, present)
  for _, layer in ipairs(layers_in(instance.self[key])) do
    if
      not present[layer]
      and not may_lack_layer(subject, instance, key)
      and not names.is_written(subject.catalog, layer, "%f[%w_]layer%s*=%s*")
    then
      local format = "unknown layer '%s' in %s: no body is on it%s"
      local place, hint = subject:place_of_setting(instance, key), core.suggest(layer, present)
      subject.findings:add("error", place, format, layer, instance.name, hint)
    end
  end
end

local NAMED_KINDS =
  { ability = { blocks = "ability", stops = "ability" }, view = { suits = "movement" } }

---@param phase? gait.Phase whose setting it is, if not the script's
local function check_script_names(subject, instance, key, kind, phase)
  for _, name in ipairs(phase and phase.settings[key] or instances.setting(instance, key)) do
    local path, others = subject.catalog.modules:find(kinds[kind].folder --[[@as string]], name)
    if not path and not names.is_written(subject.catalog, name, "%f[%w_]name%s*=%s*") then
      local format = "unknown %s '%s' in '%s' of %s%s"
      local place = phase and Findings.place_of({ phase.origin }, key)
        or subject:place_of_setting(instance, key)
      local hint = core.suggest(name, others)
      subject.findings:add("error", place, format, kinds[kind].noun, name, key, instance.name, hint)
    end
  end
end

--- The layers that a world's bodies are on.
---@param world gait.WorldRecord
---@return table<string, true>
function names.layers_of(world)
  local present = { default = true, all = true }
  for _, body in ipairs(world.handle:bodies()) do
    present[body.layer or "default"] = true
  end
  return present
end

---@param subject gait.Subject
---@param layers table<string, true>
function names.check(subject, layers)
  for _, instance in ipairs { subject.motor, table.unpack(subject:scripts()) } do
    for key, declaration in next, instance.script.definition.declarations do
      if declaration.type == "layers" then check_layers(subject, instance, key, layers) end
    end
    for key, kind in next, NAMED_KINDS[instance.script.kind] or data.EMPTY do
      check_script_names(subject, instance, key, kind)
      for _, phase in ipairs(instance.script.definition.phases) do
        if phase.settings[key] then check_script_names(subject, instance, key, kind, phase) end
      end
    end
  end
end

local function states_in(world)
  local states = {}
  for _, character in ipairs(world.handle:characters()) do
    for _, state in ipairs(core.archetype(character).resolved.states or data.EMPTY) do
      states[state.name] = true
    end
  end
  return states
end

--- Triggers that turn on a state which no character has.
---@param world gait.WorldRecord
---@param findings gait.Findings
function names.check_triggers(world, findings)
  local states = states_in(world)
  for _, body in ipairs(world.handle:bodies()) do
    local state, origin = body.state, world.origins[body]
    if state and not states[state] and not names.is_written(world.catalog, state, "{%s*") then
      local hint = next(states) and core.suggest(state, states)
        or "; add it to a character's 'states'"
      local place = Findings.place_of({ origin }, state)
      findings:add("error", place, "unknown state '%s'%s", state, hint)
    end
  end
end

--- Raises unless a value for an ability that goes by a name from a list suits the characters that it
--- is for. Only they can tell which script that is.
local function check_renamed(world, origin, scope, address, key, value)
  local kind, name = override_layers.parse(address, origin)
  if kind ~= "ability" or world.catalog.modules:find("abilities", name) then return end
  local listed
  for _, character in ipairs(world.handle:characters()) do
    if data.index_of(core.archetype(character).scopes, scope) then
      listed = listed or {}
      for _, instance in ipairs(instances.all(character.abilities)) do
        listed[instance.name] = instance.script
      end
    end
  end
  if not listed then return end
  origin = problem.place_of(origin, address)
  if not listed[name] then problem.unknown(origin, "ability", name, listed, scope) end
  params.check(listed[name], key, value, origin)
end

local function check_state(world, origin, _, address)
  local state, states = select(3, override_layers.parse(address, origin)), states_in(world)
  if state and not states[state] and not names.is_written(world.catalog, state, "{%s*") then
    problem.unknown(problem.place_of(origin, address), "state", state, states)
  end
end

--- The values of mods and of the tuning that their scripts do not take.
---@param world gait.WorldRecord
---@param findings gait.Findings
function names.check_override_layers(world, findings)
  for _, override_layer in ipairs(world.catalog.override_layers) do
    override_layers.each(override_layer.values, function(...)
      local level = override_layer.layer == "mod" and "error" or "warning"
      local fine, raised = pcall(override_layers.check, world.catalog, override_layer.origin, ...)
      if fine then
        level, fine, raised = "warning", pcall(check_renamed, world, override_layer.origin, ...)
      end
      if fine then
        fine, raised = pcall(check_state, world, override_layer.origin, ...)
      end
      if fine then return end
      raised = blame.name(world.catalog.modules, raised)
      findings:add_raised(raised, override_layer.origin.file, level, " (this value is passed over)")
    end)
  end
end

return names
