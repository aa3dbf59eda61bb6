-- The scripts' half of a snapshot. docs/snapshots.md gives the format.
local cameras = require "gait.world.cameras"
local characters = require "gait.character"
local core = require "gait.core"
local data = require "gait.data"
local instances = require "gait.scripting.instance"
local outside = require "gait.time.outside"
local problem = require "gait.problem"

local snapshots = {}

--- Finds which field of which script is at fault, and raises at its declaration.
local function blame(world, suspects, message)
  for _, instance in ipairs(suspects) do
    for key, value in data.sorted(instance.self) do
      local fine, reason = pcall(core.encode, world.handle, value, true)
      if not fine then
        local origin = instance.script.definition.origin
        problem.raise(
          origin,
          key,
          "the state '%s' of %s cannot be saved: %s",
          key,
          instance.name,
          reason
        )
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

--- The names of meshes' files are only for messages, so a hash leaves them out.
local function save(world, lenient, with_files)
  local saved = { characters = {}, bodies = {}, controls = world.controls }
  saved.parameters = next(world.given_parameters) and world.given_parameters
  for _, character in ipairs(world.characters:list()) do
    local bytes = encode(world, characters.save(character), character.listening, lenient)
    table.insert(saved.characters, { character.id, character.birth, bytes })
  end
  for _, body in ipairs(world.bodies:list()) do
    local bytes = next(body.traits) and encode(world, body.traits, data.EMPTY, lenient) or false
    table.insert(saved.bodies, { body.id, body.birth, bytes, body.setup_key })
    local file = with_files and world.mesh_files[body.traits.mesh]
    if file then
      saved.files = saved.files or {}
      saved.files[body.traits.mesh] = file
    end
  end
  saved.scene = world.scene and encode(world, instances.save(world.scene), world.listening, lenient)
  return core.encode(world.handle, saved)
end

---@param world gait.WorldRecord
---@param lenient? boolean state that is not plain data is left out, and is not an error
---@return string
function snapshots.take(world, lenient)
  return core.snapshot(world.handle, save(world, lenient, true))
end

---@param world gait.WorldRecord
---@return string
function snapshots.hash(world)
  return ("%016x"):format(core.snapshot(world.handle, save(world), true))
end

local function recall_all(roster, rows)
  local by_id, previous = {}, 0
  for _, row in ipairs(rows) do
    if row[1] <= previous then problem.fail "restore: the snapshot is damaged" end
    previous = row[1]
    by_id[row[1]] = roster:recall(row[1], row[2])
  end
  return by_id
end

--- Reads everything and loads every script, changing nothing in the world.
local function stage(world, snapshot)
  local saved = core.decode(core.snapshot_extra(snapshot))
  local records = {
    character = recall_all(world.characters, saved.characters),
    body = recall_all(world.bodies, saved.bodies),
  }
  local function resolve(kind, id, alive)
    if kind == "world" then return world.handle end
    local record = alive and records[kind == "camera" and "character" or kind][id]
    if not record then return core.handle(world.handle, kind, id) end
    return kind == "camera" and cameras.record_of(record).handle or record.handle
  end
  for _, row in ipairs(saved.bodies) do
    row.record, row.traits = records.body[row[1]], row[3] and core.decode(row[3], resolve) or {}
    if row.traits.mesh and not core.has_mesh(world.handle, row.traits.mesh) then
      problem.fail(
        "restore: this world lacks the mesh %s",
        (saved.files or data.EMPTY)[row.traits.mesh] or ("%016x"):format(row.traits.mesh)
      )
    end
  end
  for _, row in ipairs(saved.characters) do
    local state = core.decode(row[3], resolve)
    local movements, views =
      state.movement and state.movement.instances, state.camera and state.camera.view.instances
    row.record, row.state, row.plan =
      records.character[row[1]], state, characters.plan(world, state.spec, movements, views)
  end
  for name in data.sorted(saved.parameters or data.EMPTY) do
    core.add_parameter(world.handle, name)
  end
  saved.scene = saved.scene and core.decode(saved.scene, resolve)
  return saved
end

local function restore(world, snapshot)
  local saved = stage(world, snapshot)
  core.restore(world.handle, snapshot)
  outside.tell(world, "cut", "restore")
  cameras.unlist_all(world)
  data.clear(world.catalog.specs) -- they name handles by id, and ids may now be given out again
  for _, roster in ipairs { world.characters, world.bodies } do
    for _, record in next, roster.by_id do
      roster:remove(record)
    end
  end
  world.controls, world.players, world.pending, world.payloads = saved.controls, {}, {}, {}
  world.timed, world.next_timer, world.given_parameters = {}, 0, saved.parameters or {}
  for _, row in ipairs(saved.bodies) do
    row.record.name, row.record.traits, row.record.setup_key = row.traits.name, row.traits, row[4]
    world.bodies:add(row.record)
  end
  for _, row in ipairs(saved.characters) do
    characters.load(row.record, row.state, row.plan)
  end
  if world.scene then
    instances.load(world.scene, saved.scene)
    instances.resolve(world.scene)
  end
  core.want_stage(world.handle, "begin", world.scene ~= nil or next(world.timed) ~= nil)
end

---@param world gait.WorldRecord
---@param snapshot string
function snapshots.restore(world, snapshot) core.enter(world.handle, restore, world, snapshot) end

return snapshots
