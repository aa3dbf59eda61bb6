-- Cameras and their views. A camera is its character's look source, so a character has at most one.
local Selector = require "gait.scripting.selector"
local blend = require "gait.camera.blend"
local core = require "gait.core"
local data = require "gait.data"
local faults = require "gait.scripting.faults"
local instances = require "gait.scripting.instance"
local kinds = require "gait.scripting.kinds"
local listeners = require "gait.character.listeners"
local pending = require "gait.world.pending"
local perspective = require "gait.camera.perspective"
local plans = require "gait.character.plan"
local problem = require "gait.problem"
local pulses = require "gait.camera.pulses"
local schema = require "gait.schema"
local setup = require "gait.world.setup"
require "gait.camera.look"

local cameras = {}

---@class gait.CameraRecord
---@field handle gait.Camera
---@field character gait.CharacterRecord
---@field entry gait.Entry the view that it was made with
---@field view gait.Selector
---@field state gait.CameraState

--- Plain data, which snapshots hold.
---@class gait.CameraState
---@field cuts? integer the camera's `cut_count`, as of the last picture
---@field field_of_view? number likewise
---@field near? number likewise
---@field lens? number the field of view, on its way to the view's
---@field blend? gait.Blend
---@field pulses? gait.Pulse[]
---@field target? gait.Character|gait.Body|gait.Vec
---@field first? gait.Pair
---@field third? gait.Pair

local OPTIONS = {
  character = { type = "character" },
  view = { type = "raw", default = "adventure" },
  yaw = { type = "number" },
  pitch = { type = "number", min = -90, max = 90 },
}

instances.kinds.view = {
  apply = function(instance)
    instance.shot = instance.shot or {}
    for name in next, kinds.view.settings do
      instance.shot[name] = instances.setting(instance, name)
    end
  end,
  subject = function(instance) return instance.owner.camera.handle, instance.owner.handle end,
}

local function rotate(camera, dt)
  local handle, view = camera.handle, camera.view.current
  handle.follows_motion = false
  perspective.remember(camera)
  if faults.is_suspended(view) then handle:look(dt) end
  faults.call(view, view.script.definition.callbacks.rotate, handle, camera.character.handle, dt)
  local shot = camera.view.current.shot
  core.limit_pitch(handle, shot.min_pitch, shot.max_pitch)
end

--- Each picture starts from the view's settings, so a lens that was set on the camera since the
--- last one has to become the view's.
local function adopt_lens(camera)
  local handle, state, view = camera.handle, camera.state, camera.view.current
  if state.field_of_view and handle.field_of_view ~= state.field_of_view then
    instances.assign(view, { field_of_view = handle.field_of_view })
    state.lens = nil
  end
  if state.near and handle.near ~= state.near then
    instances.assign(view, { near = handle.near })
  end
end

--- A view that has no `place`, or has failed, still follows its character.
local function place(camera, dt)
  local handle, character, view = camera.handle, camera.character.handle, camera.view.current
  local callback = view.script.definition.callbacks.place
  if dt > 0 then core.ride_platform(handle, view.shot.turns_with_platform) end
  adopt_lens(camera)
  local field_of_view = blend.lens(camera, dt) + pulses.advance(camera, dt)
  local shot = view.shot
  core.begin_picture(
    handle,
    field_of_view,
    shot.near,
    shot.collides,
    shot.stays_level,
    shot.sees_through
  )
  faults.call(view, callback, handle, character, dt)
  if not callback or faults.is_suspended(view) then handle:orbit(character.height * 0.9, 0, 4) end
  blend.apply(camera, dt)
  camera.state.field_of_view, camera.state.near = core.finish_picture(handle)
  pulses.shake(camera)
end

local function run_all(step)
  return function(world)
    local dt = world.handle.dt
    for _, camera in ipairs(world.cameras) do
      step(camera, dt)
    end
  end
end

--- The simulation's hooks.
cameras.rotate_all, cameras.place_all = run_all(rotate), run_all(place)

local function set_listed(camera, listed)
  camera.character.camera = listed and camera or nil
  core.bind(camera.handle, listed)
end

local function want_stages(world)
  core.want_stage(world.handle, "look", #world.cameras > 0)
  core.want_stage(world.handle, "place", #world.cameras > 0)
end

--- Keeps the world's list in order of character, so that a restored world's is the same. During a
--- callback the list may be being gone through, so a copy is changed.
local function enlist(camera, listed)
  local character = camera.character
  local world, list = character.world, character.world.cameras
  if core.in_callback(world.handle) then list = table.move(list, 1, #list, 1, {}) end
  local index, high = 1, #list + 1
  while index < high do
    local middle = (index + high) // 2
    if list[middle].character.id < character.id then
      index = middle + 1
    else
      high = middle
    end
  end
  if listed and list[index] ~= camera then table.insert(list, index, camera) end
  if not listed and list[index] == camera then table.remove(list, index) end
  world.cameras = list
  set_listed(camera, listed)
  want_stages(world)
end

--- The character's one camera record, whether or not it is in use.
---@param character gait.CharacterRecord
---@return gait.CameraRecord
function cameras.record_of(character)
  if not character.spare_camera then
    local camera = { character = character, view = Selector.new("view", character) }
    camera.handle = core.handle(character.world.handle, "camera", character.id, camera)
    character.spare_camera = camera
  end
  return character.spare_camera
end

---@param character gait.CharacterRecord
function cameras.follow(character)
  if character.camera then character.camera.view:follow(character.camera.entry) end
end

local function add(world, options)
  local handle = options.character or world.handle.player or world.characters:handles()[1]
  if not handle then problem.fail "a camera needs a character" end
  if handle.world ~= world.handle then problem.fail "that character belongs to another world" end
  local character = core.record(handle, "character")
  local entry = world.catalog:entry("view", options.view)
  for _, state in ipairs(character.plan.states or data.EMPTY) do
    plans.check_state_layer(world.catalog, "view", state.view, entry.key)
  end
  local camera, kept = cameras.record_of(character), character.camera and world.building
  camera.entry = entry
  setup.note_origin(world, camera)
  core.set_camera_active(handle, true)
  enlist(camera, true)
  if not kept then
    handle.look_yaw, handle.look_pitch =
      options.yaw or handle.look_yaw, options.pitch or handle.look_pitch
    camera.view.planned, camera.state = nil, {}
  end
  cameras.follow(character)
  listeners.refresh(character)
  if not kept then place(camera, 0) end
  return camera.handle
end

---@param world gait.WorldRecord
---@param given table?
---@return gait.Camera
function cameras.add(world, given)
  return core.enter(world.handle, add, world, schema.options(OPTIONS, given, "camera"))
end

--- Its handle is never used again.
---@param character gait.CharacterRecord
function cameras.remove(character)
  if not character.camera then return end
  core.set_camera_active(character.handle, false)
  character.camera.view.current.timers = nil
  enlist(character.camera, false)
  character.spare_camera = nil
  listeners.refresh(character)
end

---@param character gait.CharacterRecord
---@return table?
function cameras.save(character)
  local camera = character.camera
  return camera and { entry = camera.entry, view = camera.view:save(), state = camera.state }
end

--- Before a restore, which lists again those that it has.
---@param world gait.WorldRecord
function cameras.unlist_all(world)
  for _, camera in ipairs(world.cameras) do
    set_listed(camera, false)
  end
  world.cameras = {}
  want_stages(world)
end

---@param character gait.CharacterRecord
---@param saved table?
function cameras.load(character, saved)
  if not saved then return end
  local camera = cameras.record_of(character)
  camera.entry, camera.state = saved.entry, saved.state or {}
  camera.view:load(saved.view, saved.entry)
  enlist(camera, true)
end

local members = core.members.camera

members.character = { function(camera) return camera.character.handle end }
members.view = { function(camera) return camera.view.current.self end }

local function choose(camera, given) blend.switch(camera, camera.view:prepare(given)) end

function members.set_view(handle, given)
  local camera = core.record(handle, "camera")
  core.enter(handle.world, choose, camera, given)
end

function members.remove(handle) pending.run(core.record(handle, "camera").character, cameras.remove) end

core.members.character.camera =
  { function(character) return character.camera and character.camera.handle end }

return cameras
