-- Writing the scripts' part of a snapshot. docs/snapshots.md gives the format.
local characters = require "gait.character"
local core = require "gait.core"
local data = require "gait.data"
local files = require "gait.files"
local instances = require "gait.scripting.instance"
local mod_blame = require "gait.mods.blame"
local problem = require "gait.problem"
local wraps = require "gait.mods.wraps"

local snapshots = {}

local DIGEST_BYTES = 8

--- Finds which field of which script is at fault, and raises at its declaration.
local function blame(world, suspects, message)
  for _, instance in ipairs(suspects) do
    for key, value in data.sorted(instance.self) do
      local fine, reason = pcall(core.encode, world.handle, value, true)
      if not fine then
        local format = "the state '%s' of %s cannot be saved: %s"
        local origin = wraps.origin_of_state(instance.script.definition, key)
        local _, raised = pcall(problem.raise, origin, key, format, key, instance.name, reason)
        error(mod_blame.name(world.catalog.modules, raised), 0)
      end
    end
  end
  problem.fail("the world cannot be saved: %s", message)
end

--- Each object is encoded on its own, so that a table which two happen to share changes no hash.
local function encode(world, value, suspects, lenient)
  local done, result = pcall(core.encode, world.handle, value, true, lenient)
  return done and result or blame(world, suspects, result)
end

--- Scripts may change a `surface` in place, but any other trait only by setting it.
local function encode_traits(world, body, lenient)
  local bytes = next(body.traits) and encode(world, body.traits, data.EMPTY, lenient) or false
  if not body.traits.surface then body.encoded = bytes end
  return bytes
end

local function save(world, lenient)
  local saved = { characters = {}, bodies = {}, controls = world.controls }
  saved.parameters = next(world.given_parameters) and world.given_parameters
  for index, character in ipairs(world.characters:list()) do
    local bytes = encode(world, characters.save(character), character.listening, lenient)
    saved.characters[index] = { character.id, character.birth, bytes }
  end
  for index, body in ipairs(world.bodies:list()) do
    local bytes = body.encoded or encode_traits(world, body, lenient)
    saved.bodies[index] = { body.id, body.birth, bytes, body.setup_key }
  end
  saved.scene = world.scene and encode(world, instances.save(world.scene), world.listening, lenient)
  return saved
end

--- By the hash of each mesh, for a world that lacks it to name. Nil if there are none.
local function mesh_files(world)
  local names
  for _, body in ipairs(next(world.mesh_sources) and world.bodies:list() or data.EMPTY) do
    local source = world.mesh_sources[body.traits.mesh]
    if source then
      names = names or {}
      names[body.traits.mesh] = files.name_of(source.asset.path)
    end
  end
  return names
end

---@param world gait.WorldRecord
---@param lenient? boolean state that is not plain data is left out, and is not an error
---@return string
function snapshots.take(world, lenient)
  local saved = save(world, lenient)
  saved.files = mesh_files(world)
  local snapshot = core.snapshot(world.handle, core.encode(world.handle, saved))
  world.catalog.digests[snapshot:byte(-1)] = snapshot:sub(-DIGEST_BYTES)
  return snapshot
end

--- Whether this is one of the world's recent snapshots, made under the scripts that it has now.
---@param world gait.WorldRecord
---@param snapshot any
---@return boolean
function snapshots.is_own(world, snapshot)
  return type(snapshot) == "string"
    and world.catalog.digests[snapshot:byte(-1)] == snapshot:sub(-DIGEST_BYTES)
end

--- It leaves out the names of files, which are only for messages.
---@param world gait.WorldRecord
---@return string
function snapshots.hash(world)
  local bytes = core.encode(world.handle, save(world))
  return ("%016x"):format(core.snapshot(world.handle, bytes, true))
end

return snapshots
