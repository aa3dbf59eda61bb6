-- What the C API asks of the library, where Lua's own methods give it nothing to call in the core.
-- Each function gets the world's record first, gives at most one plain value, and raises on failure.
local assets = require "gait.authoring.models.assets"
local core = require "gait.core"
local data = require "gait.base.data"
local files = require "gait.base.files"
local levels = require "gait.world.level"
local override_layers = require "gait.authoring.scripts.override_layers"
local players = require "gait.world.players"
local problem = require "gait.base.problem"
local reload = require "gait.world.reload"
local tuning = require "gait.world.tuning"

local requests = {}

function requests.invoke(_, handle, method, argument) handle[method](handle, argument) end

function requests.spawn(world, file, keys, description)
  return world.handle:character(data.merge({ file }, keys, description or data.EMPTY))
end

function requests.add_player(world) return { players.add(world) } end

requests.remove_player = players.remove

--- Returns the hash of the mesh.
function requests.file_mesh(world, file, shape, keys)
  local hash = assets.mesh(world, assets.locate(world, file), assets.recipe(shape, keys))
  assets.release_models(world)
  return hash
end

function requests.level(world, options, external)
  local level = levels.add(world, options, external)
  assets.release_models(world)
  return level
end

function requests.labels(world) return world.handle:labels() end

function requests.steering(_, character)
  local rate, strafes = character:movement_limits()
  return { max_turn_rate = rate, strafes = strafes, turn = character:turn_to_heading() }
end

---@param world gait.WorldRecord
---@param character gait.Character? nil for the scene
---@param kind string of the script, or "shared"
---@param name string
---@return table
local function self_of(world, character, kind, name)
  if not character then return world.handle.scene end
  if kind == "ability" then
    return character:ability(name) --[[@as table]]
  end
  return kind == "view" and character.camera.view or character[kind]
end

function requests.get_state(world, character, kind, name, key)
  return self_of(world, character, kind, name)[key]
end

function requests.set_state(world, character, kind, name, key, value)
  self_of(world, character, kind, name)[key] = value
end

function requests.layer(world, character, kind, name, key)
  local layer, source = tuning.source(self_of(world, character, kind, name), key)
  return { layer = layer, source = source }
end

function requests.tune(world, character, kind, name, key, value)
  tuning.set(self_of(world, character, kind, name), key, value)
end

function requests.tuning(world) return tuning.values(world.handle) end

local function is_named_throughout(value, depth)
  if depth == 0 then return true end
  if type(value) ~= "table" then return false end
  for key, item in next, value do
    if type(key) ~= "string" or not is_named_throughout(item, depth - 1) then return false end
  end
  return true
end

function requests.set_tuning(world, values)
  if not is_named_throughout(values, 3) then
    problem.fail "'tuning' must be a table by scope, then by script, then by parameter"
  end
  override_layers.each(values, function(_, address) override_layers.parse(address) end)
  tuning.replace(world.handle, values)
end

function requests.save_tuning(world)
  local path, message = tuning.save(world.handle)
  if not path then error(message, 0) end
end

function requests.mods(world)
  local mods, conflicts = world.handle:mods()
  return { mods = mods, conflicts = conflicts }
end

function requests.script_names(world, subfolder)
  local paths = {}
  for _, folder in ipairs(world.catalog.modules.folders) do
    files.scripts_in(files.join(folder, subfolder), paths)
  end
  return core.sorted_keys(paths)
end

--- A module's table may have a metatable, so even looking in it is left to the guard.
local function call_by_name(module, module_name, name, ...)
  if type(module) ~= "table" then problem.fail("%s does not return a table", module_name) end
  if type(module[name]) ~= "function" then
    problem.unknown(nil, "function", name, module, module_name)
  end
  return (module[name](...))
end

function requests.call(world, module_name, ...)
  local module = world.catalog.modules:require(module_name)
  return world.handle:call(call_by_name, module, module_name, ...)
end

--- It raises if a file is broken, and gives a message if one is waited for.
function requests.reload(world)
  local fine, message, is_waiting = reload.on_request(world)
  return not fine and (is_waiting and message or error(message, 0)) or nil
end

function requests.reload_count(world) return world.reloads end

return requests
