-- Turns the scripts' part of a snapshot in format 1 into the values that the core keeps today, for
-- src/world/snapshot/format_1.c to check and use.
local core = require "gait.core"
local data = require "gait.base.data"
local files = require "gait.base.files"
local portable = require "gait.authoring.portable"
local problem = require "gait.base.problem"
local rigs = require "gait.authoring.animator.rig"

local EMPTY = data.EMPTY

--- Stands for a field that was set to nil, which is how it is encoded.
local function UNSET() end

local function unless_empty(t) return t and next(t) ~= nil and t or nil end

--- Of an instance: puts its state in its slot, and gives the rest.
local function split(saved, slots, slot)
  saved = saved or EMPTY
  local state = data.merge({}, saved.state)
  for key in next, saved.unset or EMPTY do
    state[key] = UNSET
  end
  slots[slot] = unless_empty(state)
  return unless_empty {
    assigned = saved.assigned,
    overrides = saved.overrides,
    timers = saved.timers,
    suspended = saved.suspended,
  }
end

local function encode_slots(handle, slots)
  return next(slots) and core.encode(handle, slots, true, true)
end

local function selector_of(saved, slots, letter)
  local instances = {}
  for key, instance in next, saved.instances do
    instances[key] = split(instance, slots, letter .. key) or false
  end
  return { current = saved.current, instances = instances }
end

local function camera_of(saved, slots)
  local state, pulses = saved.state or EMPTY, {}
  local blend = state.blend or EMPTY
  local framing = blend.gap or blend.from or EMPTY
  for index, pulse in ipairs(state.pulses or EMPTY) do
    pulses[index] = {
      is_kick = pulse.kind == "kick",
      degrees = pulse.degrees,
      seconds = pulse.seconds,
      elapsed = pulse.elapsed,
    }
  end
  return {
    fields = {
      ["camera.shown.cut_count"] = state.cuts,
      ["camera.shown.near"] = state.near,
      ["camera.shown.field_of_view"] = state.field_of_view,
      ["camera.lens"] = state.lens,
      ["camera.blend.stage"] = blend.gap and 2 or blend.from and 1,
      ["camera.blend.elapsed"] = blend.elapsed,
      ["camera.blend.framing.pivot"] = framing.pivot,
      ["camera.blend.framing.arm"] = framing.arm,
      ["camera.blend.framing.angles"] = framing.angles,
    },
    pulses = pulses,
    attributes = unless_empty { target = state.target, first = state.first, third = state.third },
    view = selector_of(saved.view, slots, "v"),
  }
end

local function attributes_of(saved)
  local equipped, player = {}, saved.player
  for slot, name in next, saved.equipped or EMPTY do
    equipped[name] = slot
  end
  return unless_empty {
    name = saved.name,
    setup_key = saved.setup_key,
    player = player and { number = player.number, rebound = unless_empty(player.rebound) },
    states = saved.states_on,
    equipped = unless_empty(equipped),
  }
end

--- A rig's paths were absolute, or from the working folder. Where the project is now seen from
--- elsewhere, the longest ending of the path that leads to a file in it is taken.
local function portable_name(world, path)
  local project, ending = world.project or ".", path
  if files.is_file(path) and files.really_within(path, project) then
    return portable.name(world, path)
  end
  while ending do
    local found = files.join(project, ending)
    if files.is_file(found) then return portable.name(world, found, ending) end
    ending = ending:match "/(.*)"
  end
  return portable.name(world, path, path)
end

local function character_of(handle, id, generation, bytes)
  local saved, world = core.decode(bytes, handle), core.record(handle, "world")
  saved.spec.rig = saved.spec.rig
    and rigs.with_paths(saved.spec.rig, function(path) return portable_name(world, path) end)
  local slots, abilities = { c = saved.shared and data.merge({}, saved.shared) }, {}
  for name, instance in next, saved.abilities or EMPTY do
    abilities[name] = split(instance, slots, "a" .. name)
  end
  local character = {
    id = id,
    generation = generation,
    description = data.merge({ view = saved.camera and saved.camera.entry }, saved.spec),
    attributes = attributes_of(saved),
    motor = split(saved.motor, slots, "-"),
    abilities = abilities,
    movement = saved.movement and selector_of(saved.movement, slots, "m"),
    camera = saved.camera and camera_of(saved.camera, slots),
  }
  character.state = encode_slots(handle, slots)
  return character
end

local function comes_from(world, hash, file)
  local source = world.mesh_sources[hash]
  return source and source.asset and files.name_of(source.asset.path) == file
end

--- The importers that went with format 1 gave some files other vertices, and so other hashes. What
--- replaces such a mesh is the same body's from that file, or else the whole file's.
local function stand_in(world, bodies, id, file, scale)
  local whole
  for _, body in ipairs(bodies) do
    local hash = core.mesh_of(body)
    if body.scale == scale and comes_from(world, hash, file) then
      if body.id == id then return hash end
      if not world.mesh_sources[hash].nodes then whole = hash end
    end
  end
  return whole
end

local function migrate(record, bytes)
  local handle, bodies = record.handle, record.handle:bodies()
  local saved, slots = core.decode(bytes, handle), {}
  local world = {
    attributes = unless_empty { controls = unless_empty(saved.controls) },
    parameters = saved.parameters,
    scene = { changes = split(saved.scene and core.decode(saved.scene, handle), slots, "s") },
    sources = {},
    bodies = {},
    characters = {},
  }
  world.scene.state = encode_slots(handle, slots)
  for index, row in ipairs(saved.bodies) do
    local attributes = row[3] and core.decode(row[3], handle) or {}
    local file = (saved.files or EMPTY)[attributes.mesh]
    if file and not core.has_mesh(handle, attributes.mesh) then
      world.sources[("%016x"):format(attributes.mesh)] = {
        file = file,
        scale = attributes.scale,
        stand_in = stand_in(record, bodies, row[1], file, attributes.scale or 1),
      }
    end
    attributes.mesh, attributes.setup_key = nil, row[4]
    world.bodies[index] =
      { id = row[1], generation = row[2], attributes = unless_empty(attributes) }
  end
  for index, row in ipairs(saved.characters) do
    world.characters[index] = character_of(handle, table.unpack(row, 1, 3))
  end
  return world
end

---@param world gait.WorldRecord
---@param bytes string
---@return table
return function(world, bytes)
  local done, migrated = pcall(migrate, world, bytes)
  if not done then problem.fail "restore: the snapshot is damaged" end
  return migrated
end
