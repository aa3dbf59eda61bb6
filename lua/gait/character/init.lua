-- A character's life: spawning it, bringing it into line with its plan, saving and removing it.
local Selector = require "gait.scripting.selector"
local abilities = require "gait.character.abilities"
local animation = require "gait.character.animation"
local cameras = require "gait.world.cameras"
local core = require "gait.core"
local data = require "gait.data"
local events = require "gait.world.events"
local instances = require "gait.scripting.instance"
local kinds = require "gait.scripting.kinds"
local listeners = require "gait.character.listeners"
local motor = require "gait.character.motor"
local movement = require "gait.character.movement"
local pending = require "gait.world.pending"
local plans = require "gait.character.plan"
local players = require "gait.input.players"
local problem = require "gait.problem"
local schema = require "gait.schema"
local setup = require "gait.world.setup"
local specs = require "gait.character.spec"
local states = require "gait.character.states"
require "gait.character.parameters"

local characters = {}

---@class gait.CharacterRecord: gait.Member
---@field handle gait.Character
---@field spec gait.Spec what it was made with
---@field plan gait.Spec
---@field abilities gait.Instance[]
---@field listening gait.Instance[]
---@field states? gait.StateSpec[] in effect; nil for none
---@field states_on? table<string, true> as set by `set_state`
---@field motor? gait.Instance
---@field movement? gait.Selector
---@field camera? gait.CameraRecord
---@field spare_camera? gait.CameraRecord the same, kept while a restore has taken it away
---@field animation? gait.Animation
---@field player? gait.Player
---@field equipped? table<integer, string> the item chosen in each slot
---@field shared? table
---@field observers? gait.Observer[]
---@field parameters? table `character.animator`
---@field animator_held? table<string, true> the parameters that active abilities have set

local VEC = { type = "vec" }

--- The keys that place a character, as against those that describe it.
local PLACEMENT = {
  name = { type = "string" },
  position = VEC,
  yaw = { type = "number" },
  up = VEC,
  gravity_direction = VEC,
}

--- Checks a spec against the present catalog, loading all that it and the character's choices need.
---@param world gait.WorldRecord
---@param spec gait.Spec
---@param movement_keys? table<string, any>
---@param view_keys? table<string, any>
---@return gait.Spec
function characters.plan(world, spec, movement_keys, view_keys)
  local plan = plans.with_mods(world.catalog, plans.of(world.catalog, spec))
  if plan.input_map then players.map_of(world.catalog, plan.input_map.key) end
  animation.of(world.catalog, plan)
  if movement_keys then Selector.load_all(movement_keys, "movement", world.catalog) end
  if view_keys then Selector.load_all(view_keys, "view", world.catalog) end
  return plan
end

local function install(character, list)
  character.abilities = list
  character.states = states.in_effect(character)
  abilities.install(character, list)
  abilities.refresh_effects(character)
  movement.follow(character)
  cameras.follow(character)
  animation.follow(character)
  listeners.refresh(character)
end

--- Inside an entry, and outside any of the character's callbacks.
---@param character gait.CharacterRecord
---@param plan gait.Spec
function characters.apply(character, plan)
  local list, before = abilities.match(character, plan), character.plan
  abilities.retire_others(character, list)
  character.plan = plan
  if plan.capsules and before then core.set_capsules(character.handle, plan.capsules) end
  install(character, list)
  core.enforce_priority(character.handle)
  players.follow(character)
  character.world.revision = character.world.revision + 1
end

local function initialise(character)
  character.abilities = character.abilities or data.EMPTY
  character.listening = data.EMPTY
end

---@param character gait.CharacterRecord
function characters.remove(character)
  local world = character.world
  abilities.stop_all(character)
  for _, instance in ipairs(character.listening) do
    instance.timers = nil
  end
  cameras.remove(character)
  players.remove(character)
  core.set_movement(character.handle, nil)
  core.set_abilities(character.handle, data.EMPTY)
  core.remove_character(character.handle)
  world.characters:remove(character)
end

local function create(world, placement, spec, plan)
  local size, defaults = plan.motor or data.EMPTY, kinds.motor.settings
  local position, name = placement.position or core.vec(), placement.name
  local radius, height =
    size.radius or defaults.radius.default, size.height or defaults.height.default
  local id =
    core.add_character(world.handle, position, placement.yaw or 0, radius, height, plan.capsules)
  local birth =
    core.digest(("<jjddd"):pack(id, world.handle.tick, position:unpack()) .. (name or ""))
  local character = world.characters:new_record(id, birth)
  character.name, character.spec = name, spec
  initialise(character)
  world.characters:add(character)
  return character
end

--- Whichever of up and gravity is not given starts opposite the other.
local function orient(handle, placement)
  local up, gravity = placement.up, placement.gravity_direction
  if not (up or gravity) then return end
  handle.gravity_direction, handle.up = gravity or -up, up or -gravity
  handle:teleport(placement.position or core.vec(), placement.yaw or 0)
end

local function spawn(world, given)
  local spec = specs.shared(world, specs.check(world.catalog, given, nil, PLACEMENT))
  local placement = {}
  for key, declaration in next, PLACEMENT do
    if given[key] ~= nil then
      placement[key] = schema.check(declaration, given[key], key, nil, "character")
    end
  end
  local plan = characters.plan(world, spec)
  local key, character = setup.claim(world, "character " .. (placement.name or ""))
  if character then
    character.spec = spec
    characters.apply(character, plan)
    return character.handle
  end
  character = create(world, placement, spec, plan)
  setup.keep(character, key)
  pending.remove_if_stopped(character, characters.remove)
  local done, message = pcall(orient, character.handle, placement)
  if done then
    done, message = pcall(characters.apply, character, plan)
  end
  if done then return character.handle end
  characters.remove(character)
  error(message, 0)
end

---@param world gait.WorldRecord
---@param given table?
---@return gait.Character
function characters.spawn(world, given)
  if given ~= nil and type(given) ~= "table" then
    problem.fail("character takes a table, not %s", core.show(given))
  end
  return core.enter(world.handle, spawn, world, given or data.EMPTY)
end

--- What a snapshot holds of a character, beside what the simulation saves itself.
---@param character gait.CharacterRecord
---@return table
function characters.save(character)
  local saved = {
    name = character.name,
    setup_key = character.setup_key,
    spec = character.spec,
    shared = character.shared,
    equipped = character.equipped,
    states_on = next(character.states_on or data.EMPTY) and character.states_on or nil,
    animator_held = next(character.animator_held or data.EMPTY) and character.animator_held or nil,
    motor = character.motor and instances.save(character.motor),
    movement = character.movement and character.movement:save(),
    camera = cameras.save(character),
    player = players.save(character),
  }
  local list = character.abilities
  saved.abilities = list[1] and {}
  for place = 1, #list do
    saved.abilities[list[place].name] = instances.save(list[place])
  end
  return saved
end

--- The reverse of `save`, for a character that the simulation has just restored. It calls no script.
---@param character gait.CharacterRecord
---@param saved table
---@param plan gait.Spec
function characters.load(character, saved, plan)
  initialise(character)
  character.name, character.setup_key, character.spec = saved.name, saved.setup_key, saved.spec
  character.shared, character.states_on, character.plan = saved.shared, saved.states_on, plan
  character.animator_held, character.equipped = saved.animator_held, saved.equipped
  character.world.characters:add(character)
  local list = abilities.match(character, plan)
  local catalog, saved_abilities = character.world.catalog, saved.abilities or data.EMPTY
  for place = 1, #list do
    local instance = list[place]
    instances.adopt(instance, catalog:get("ability", instance.script.key))
    instances.load(instance, saved_abilities[instance.name])
  end
  motor.load(character, saved.motor)
  if saved.movement then
    movement.selector(character):load(saved.movement, plan.movement or nil)
  else
    character.movement = nil
  end
  cameras.load(character, saved.camera)
  install(character, list)
  players.load(character, saved.player)
end

local function respecify(character, changes)
  local spec = data.merge({}, character.spec, changes)
  if changes.abilities then
    spec.add_abilities, spec.remove_abilities = nil, nil
  end
  return spec, characters.plan(character.world, spec)
end

local function change_spec(character, changes)
  local spec, plan = respecify(character, changes)
  character.spec = spec
  characters.apply(character, plan)
end

--- Changes one key of a character's spec. Mistakes are raised at once, even if the change has to wait.
local function changer(key)
  return function(handle, given)
    local character = core.record(handle, "character")
    local changes = { [key] = specs.readers[key](character.world.catalog, given or false) }
    respecify(character, changes)
    pending.run(character, change_spec, changes)
  end
end

local members = core.members.character

members.set_abilities = changer "abilities"
members.set_items = changer "items"
members.set_input_map = changer "input_map"

function members.set_capsules(handle, given)
  local character = core.record(handle, "character")
  local capsules = specs.readers.capsules(character.world.catalog, given)
  if not core.set_capsules(handle, capsules) then return false, "there is no room" end
  character.spec, character.plan = respecify(character, { capsules = capsules })
  return true
end

function members.remove(handle) pending.run(core.record(handle, "character"), characters.remove) end

function members.on(handle, event, call)
  return events.observe(core.record(handle, "character"), event, call)
end

function members.emit(handle, event, ...)
  local character = core.record(handle, "character")
  core.enter(character.world.handle, events.emit, character, event, ...)
end

members.name = { function(character) return character.name end }
members.color = { function(character) return character.plan.color end }

return characters
