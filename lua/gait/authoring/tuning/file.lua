-- The file that keeps the tuning. People edit it too, so a save changes only the values that differ.
local Modules = require "gait.authoring.scripts.modules"
local atomic_write = require "gait.base.atomic_write"
local core = require "gait.core"
local data = require "gait.base.data"
local files = require "gait.base.files"
local override_layers = require "gait.authoring.scripts.override_layers"
local problem = require "gait.base.problem"
local table_source = require "gait.authoring.tuning.table_source"

local tuning_file = {}

--- A file without this comment may be anything, such as a script, and is never written to.
local SIGNATURE = "-- Gait's tuning."
local NEW_FILE = SIGNATURE
  .. " You can edit this file: a save changes only what was tuned.\nreturn {}\n"

--- A value as it would be written in the file.
---@param value any
---@param key string what errors call it
---@return any
function tuning_file.plain(value, key)
  local kind = core.type(value)
  if kind == "vec" then return { value:unpack() } end
  if kind == "quat" then return { value.x, value.y, value.z, value.w } end
  -- A list of points says all about a spline that has no options.
  if kind == "spline" and value == core.spline(value.points) then
    return tuning_file.plain(value.points, key)
  end
  if type(value) == "userdata" then problem.fail("'%s' cannot be tuned to a %s", key, kind) end
  if kind ~= "table" then return value end
  local copy = {}
  for field, item in next, value do
    copy[tuning_file.plain(field, key)] = tuning_file.plain(item, key)
  end
  return copy
end

local function source_of(value)
  return value ~= nil and data.to_source(tuning_file.plain(value, "the tuning"))
end

--- Whether two values, or two whole tunings, would be written alike.
---@param a any
---@param b any
---@return boolean
function tuning_file.are_equal(a, b) return source_of(a) == source_of(b) end

---@param modules gait.Modules which is to watch the file
---@param path string?
---@return gait.SheetValues
---@return gait.Origin?
function tuning_file.read(modules, path)
  if not (path and modules:watch(path)) then return {} end
  local given = modules:run(path)
  if type(given) ~= "table" then error(path .. ":1: the file must return a table", 0) end
  local _, lines = (modules.texts[path]:match "^.-\nreturn" or ""):gsub("\n", "")
  local origin = { file = path, line = lines + 1 }
  return override_layers.read(given, origin), origin
end

--- What the file would give if it held these bytes.
local function evaluate(world, path, bytes)
  local modules = Modules.new(world.handle, world.folders)
  modules.texts[path] = files.normalise(bytes)
  return tuning_file.read(modules, path)
end

--- A file that has gone since the last reload may be in the middle of a save by an editor.
local function bytes_of(world, path)
  if not core.file_info(path) then return world.catalog.modules.texts[path] or NEW_FILE end
  local text, message = files.read_source(path)
  if not text then error(message, 0) end
  if not text:find(SIGNATURE, 1, true) then
    local format =
      '%s: Gait did not write this file, so it is left alone; to allow it, add the line "%s"'
    error(format:format(path, SIGNATURE), 0)
  end
  return assert(core.read_file(path))
end

--- Reads the file from scratch, as another world or an editor may have changed it, and writes it whole or
--- not at all. Raises a message that names the cause.
---@param world gait.WorldRecord
---@param path string
---@param change fun(saved: gait.SheetValues): gait.SheetValues
---@return gait.SheetValues values that it now holds
function tuning_file.update(world, path, change)
  local bytes = bytes_of(world, path)
  local saved, origin = evaluate(world, path, bytes)
  local values, names = change(saved), {}
  local function write(scope, address, key)
    local value = override_layers.get(values, scope, address, key)
    if tuning_file.are_equal(value, override_layers.get(saved, scope, address, key)) then return end
    local keys = scope == override_layers.EVERYONE and { address, key }
      or { "characters/" .. scope, address, key }
    names[#names + 1] = ("'%s' in %s"):format(key, address)
    bytes = table_source.set(bytes, keys, value) or bytes
  end
  override_layers.each(values, write)
  override_layers.each(saved, function(scope, address, key)
    if override_layers.get(values, scope, address, key) == nil then write(scope, address, key) end
  end)
  if not tuning_file.are_equal(values, (evaluate(world, path, bytes))) then
    local format =
      "the file's code decides a value that was tuned, so it is left alone; edit it for %s"
    problem.raise(origin, nil, format, table.concat(names, ", "))
  end
  local written, failure = atomic_write.write(path, bytes)
  if not written then error(failure, 0) end
  return values
end

return tuning_file
