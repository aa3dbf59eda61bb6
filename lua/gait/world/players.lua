-- Players who join and leave in play, each under the lowest number that is free.
--
-- A scene's `spawn` makes each one's character. A scene without it has made its players in `setup`,
-- and its code may keep their handles, so those are lent out and never removed. Further players are
-- copies of the first.
local core = require "gait.core"
local data = require "gait.base.data"
local problem = require "gait.base.problem"
local scenes = require "gait.world.scene"
local setup = require "gait.world.setup"

local players = {}

--- A player that `setup` made, as it was before anyone joined.
---@class gait.PlayerTemplate
---@field character gait.Character
---@field spec gait.Spec
---@field name string?
---@field snapshot string
---@field bindings table<string, any>
---@field position gait.Vec
---@field yaw number

--- A new player who would overlap another character is tried on this many rings round the place.
local MAX_RINGS, PLACES_PER_RING = 6, 6

local function templates_of(world)
  if world.player_templates then return world.player_templates end
  local templates = {}
  for number, character in ipairs(world.handle:players()) do
    templates[number] = {
      character = character,
      spec = core.archetype(character).spec,
      name = character.name,
      snapshot = character:snapshot(),
      bindings = character:bindings(),
      position = character.position,
      yaw = character.yaw,
    }
  end
  world.player_templates = templates
  return templates
end

--- The snapshot no longer fits once a reload has given the character another file or rig.
local function return_to_start(character, template)
  if pcall(core.restore, character, template.snapshot) then return end
  character:clear_input()
  character:teleport(template.position, template.yaw)
end

local function copy_of(world, template, number)
  local model, name = template.character, template.name
  local copy =
    core.spawn(world.handle, model.removed and template.spec or core.archetype(model).spec, {
      name = name and (world.handle:find(name) and ("%s %d"):format(name, number) or name),
      position = template.position,
      yaw = template.yaw,
    })
  if not copy.input_map then core.redescribe(copy, nil, template.spec) end
  return_to_start(copy, template)
  for action, bindings in data.sorted(template.bindings) do
    if core.encode(world.handle, bindings) ~= core.encode(world.handle, copy:bindings(action)) then
      copy:bind(action, bindings)
    end
  end
  return copy
end

local function is_taken(world, character)
  for _, taken in next, world.players do
    if taken == character then return true end
  end
  return false
end

--- The scene may have moved the input map to another character since it began.
local function unclaimed_player(world)
  for _, character in ipairs(world.handle:players()) do
    if not is_taken(world, character) then return character end
  end
end

local function lend_or_copy(world, number)
  local templates, waiting = templates_of(world), unclaimed_player(world)
  if not templates[1] then
    problem.fail "the scene has no player: give it a `spawn`, or a character with an input_map"
  end
  if not waiting then return copy_of(world, templates[1], number) end
  for _, template in ipairs(templates) do
    if template.character == waiting then return_to_start(waiting, template) end
  end
  return waiting
end

local function is_crowded(character, position, others)
  for _, other in ipairs(others) do
    local clearance = character.radius + other.radius
    if other ~= character and other.position:distance(position) < 2 * clearance then return true end
  end
  return false
end

--- The ground there, if the character could step across to it.
local function ground_beside(character, offset)
  local world, up, filter = character.world, character.up, { layers = character.solid_layers }
  local waist = character.position + up * (character.height / 2)
  if world:spherecast(waist, character.radius, offset, offset:length(), filter) then return nil end
  local hit = world:raycast(waist + offset, -up, character.height, filter)
  return hit and hit.point
end

local function stand_clear(character)
  local others = character.world:characters()
  if not is_crowded(character, character.position, others) then return end
  local right = character.rotation * core.vec(character.height, 0, 0)
  for ring = 1, MAX_RINGS do
    for place = 0, ring * PLACES_PER_RING - 1 do
      local turn = core.quat(character.up, 360 * place / (ring * PLACES_PER_RING))
      local ground = ground_beside(character, turn * right * ring)
      if ground and not is_crowded(character, ground, others) then
        return character:teleport(ground)
      end
    end
  end
end

local function add(world, number)
  local character = scenes.has_spawn(world) and scenes.spawn(world, number)
    or lend_or_copy(world, number)
  if next(world.players) then stand_clear(character) end
  world.players[number] = character
  return character
end

---@param world gait.WorldRecord
---@return gait.Character
---@return integer number
function players.add(world)
  core.check_between_ticks(world.handle, "add_player")
  local number = 1
  while world.players[number] do
    number = number + 1
  end
  return core.enter(world.handle, add, world, number), number
end

--- What the scene has made for itself stays, without the player's input.
local function let_go(world, character)
  local is_spawned = scenes.has_spawn(world)
  local is_last = not is_spawned and #world.handle:players() == 1
  if not (core.setup_key(character) or is_last) then return core.discard(character) end
  character:clear_input()
  if is_spawned then return character:set_input_map(nil) end
  for _, template in ipairs(templates_of(world)) do
    if template.character == character then return_to_start(character, template) end
  end
end

local function remove(world, number, character)
  if character then scenes.tell_of_leaving(world, character, number) end
  world.players[number] = nil
  setup.remove_for_player(world, number)
  if character and not character.removed then let_go(world, character) end
end

local function check_number(world, number)
  if not world.players[number] then problem.fail("there is no player %s", core.show(number)) end
end

--- A scene may give a player another character, by taking the input map from one and giving it to
--- another. Nil while the player has none.
---@param world gait.WorldRecord
---@param number integer
---@return gait.Character?
function players.character_of(world, number)
  local character = world.players[number]
  if not character or not character.removed and character.input_map then return character end
  local successor = unclaimed_player(world)
  world.players[number] = successor or character
  return successor
end

---@param world gait.WorldRecord
---@param number integer
function players.remove(world, number)
  core.check_between_ticks(world.handle, "remove_player")
  check_number(world, number)
  if not scenes.has_spawn(world) then templates_of(world) end
  core.enter(world.handle, remove, world, number, players.character_of(world, number))
end

return players
