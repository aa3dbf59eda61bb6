-- Putting a world back as a snapshot has it, all or nothing.
--
-- A snapshot that the world has just made is sure to fit it. Any other is checked as it is read, and
-- should it still fail half way in, what the world held is put back by the same means.
local cameras = require "gait.world.cameras"
local characters = require "gait.character"
local core = require "gait.core"
local data = require "gait.data"
local forms = require "gait.world.snapshot_forms"
local instances = require "gait.scripting.instance"
local outside = require "gait.time.outside"
local problem = require "gait.problem"
local snapshots = require "gait.world.snapshot"

--- All that a world is to hold, read and with its scripts loaded.
---@class gait.Contents
---@field snapshot string for the simulation's part
---@field bodies { record: gait.BodyRecord, traits: table, setup_key: string? }[]
---@field characters { record: gait.CharacterRecord, saved: table, plan: gait.Spec }[]
---@field scene? table
---@field controls table<string, number>
---@field parameters table<string, boolean>

local function decode_trusted(_, bytes, resolve) return core.decode(bytes, resolve) end

local function decode_checked(part, bytes, resolve)
  local value = core.decode(bytes, resolve)
  local fault = forms[part](value)
  if fault then problem.fail("restore: the snapshot is damaged: %s%s", part, fault) end
  return value
end

local function recall_all(roster, rows)
  local by_id = {}
  for _, row in ipairs(rows) do
    by_id[row[1]] = roster:recall(row[1], row[2])
  end
  return by_id
end

--- Gives what stands for each handle in the scripts' data: a dead one, unless it is among these.
local function resolver(world, character_records, body_records)
  return function(kind, id, alive)
    if kind == "world" then return world.handle end
    local record = alive and (kind == "body" and body_records or character_records)[id]
    if not record then return core.handle(world.handle, kind, id) end
    return kind == "camera" and cameras.record_of(record).handle or record.handle
  end
end

local function check_mesh(world, mesh, files)
  if not mesh or core.has_mesh(world.handle, mesh) then return end
  local name = (files or data.EMPTY)[mesh] or ("%016x"):format(mesh)
  problem.fail("restore: this world lacks the mesh %s", name)
end

local function plan_for(world, saved)
  local movement, camera = saved.movement, saved.camera
  local movements, views = movement and movement.instances, camera and camera.view.instances
  return characters.plan(world, saved.spec, movements, views)
end

--- Changes nothing in the world.
---@return gait.Contents
local function read(world, snapshot, decode)
  local saved = decode("world", core.snapshot_extra(snapshot))
  local character_records = recall_all(world.characters, saved.characters)
  local body_records = recall_all(world.bodies, saved.bodies)
  local resolve = resolver(world, character_records, body_records)
  for _, row in ipairs(saved.bodies) do
    local body, bytes = body_records[row[1]], row[3]
    local traits = body.encoded == bytes and body.traits
      or bytes and decode("body", bytes, resolve)
      or {}
    check_mesh(world, traits.mesh, saved.files)
    row.record, row.traits, row.setup_key = body, traits, row[4]
  end
  for _, row in ipairs(saved.characters) do
    row.record, row.saved = character_records[row[1]], decode("character", row[3], resolve)
    row.plan = plan_for(world, row.saved)
  end
  saved.snapshot, saved.parameters = snapshot, saved.parameters or {}
  saved.scene = saved.scene and decode("scene", saved.scene, resolve)
  return saved
end

local function check_ids(rows, ids)
  for index = 1, math.max(#rows, #ids) do
    if not rows[index] or rows[index].record.id ~= ids[index] then
      problem.fail "restore: the snapshot is damaged: its two parts list different things"
    end
  end
end

local function empty(world)
  cameras.unlist_all(world)
  world.characters:clear()
  world.bodies:clear()
  world.players, world.pending, world.payloads, world.timed = {}, {}, {}, {}
  world.next_timer = 0
  data.clear(world.catalog.specs) -- they name handles by id, and ids may now be given out again
end

--- Fills a world whose simulation has just been restored.
---@param contents gait.Contents
local function fill(world, contents, character_ids, body_ids)
  empty(world)
  check_ids(contents.characters, character_ids)
  check_ids(contents.bodies, body_ids)
  world.controls, world.given_parameters = contents.controls, contents.parameters
  for _, name in ipairs(core.sorted_keys(contents.parameters)) do
    core.add_parameter(world.handle, name)
  end
  for _, row in ipairs(contents.bodies) do
    local body = row.record
    if body.traits ~= row.traits then body.encoded = nil end
    body.name, body.traits, body.setup_key = row.traits.name, row.traits, row.setup_key
    world.bodies:add(body)
  end
  for _, row in ipairs(contents.characters) do
    characters.load(row.record, row.saved, row.plan)
  end
  if world.scene then
    instances.load(world.scene, contents.scene)
    instances.resolve(world.scene)
  end
  core.want_stage(world.handle, "begin", world.scene ~= nil or next(world.timed) ~= nil)
end

--- Loading a character may drop some of its instances, whose `self` a program may be holding.
local function keep_instances(character)
  local abilities, movement = character.abilities, character.movement
  local view = character.camera and character.camera.view
  local movements, views = movement and movement.instances, view and view.instances
  return function()
    character.abilities, character.movement = abilities, movement
    if movement then movement.instances = movements end
    if view then view.instances = views end
  end
end

--- Gives a function that puts back what the world holds now. Nothing is copied, as `fill` replaces
--- the tables that it changes.
local function checkpoint(world)
  ---@type gait.Contents
  local contents = {
    snapshot = core.snapshot(world.handle, ""),
    bodies = {},
    characters = {},
    scene = world.scene and instances.save(world.scene),
    controls = world.controls,
    parameters = world.given_parameters,
  }
  for index, body in ipairs(world.bodies:list()) do
    contents.bodies[index] = { record = body, traits = body.traits, setup_key = body.setup_key }
  end
  local kept = {}
  for index, character in ipairs(world.characters:list()) do
    kept[index] = keep_instances(character)
    contents.characters[index] =
      { record = character, saved = characters.save(character), plan = character.plan }
  end
  return function()
    for _, put_back in ipairs(kept) do
      put_back()
    end
    fill(world, contents, core.restore(world.handle, contents.snapshot))
  end
end

local function restore_stranger(world, snapshot)
  local contents, undo = read(world, snapshot, decode_checked), checkpoint(world)
  local character_ids, body_ids = core.restore(world.handle, snapshot)
  local done, message = pcall(fill, world, contents, character_ids, body_ids)
  if done then return end
  undo()
  error(message, 0)
end

local function restore_own(world, snapshot)
  local contents = read(world, snapshot, decode_trusted)
  fill(world, contents, core.restore(world.handle, snapshot))
end

local function restore(world, snapshot)
  local how = snapshots.is_own(world, snapshot) and restore_own or restore_stranger
  how(world, snapshot)
  outside.tell(world, "cut", "restore")
end

---@param world gait.WorldRecord
---@param snapshot string
return function(world, snapshot) core.enter(world.handle, restore, world, snapshot) end
