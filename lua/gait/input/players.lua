-- Characters that take their actions from devices, through an input map.
--
-- A map is worked out when a control changes, not on each tick, and writes an action only when its
-- value changes. So it costs nothing at rest, and leaves alone what `set_input` has set.
local bindings = require "gait.input.bindings"
local controls = require "gait.input.controls"
local core = require "gait.core"
local data = require "gait.data"
local outside = require "gait.time.outside"
local problem = require "gait.problem"
local schema = require "gait.schema"

local players = {}

---@alias gait.Map table<string, gait.Binding[]>

---@class gait.Player
---@field character gait.CharacterRecord
---@field number integer its place among the players when it joined
---@field rebound gait.Map set in play
---@field map gait.Map
---@field written table<string, number> what the map last gave each action
---@field read fun(control: string): number

local MAX_BASES = 32
local MAX_ACTION_VALUE = core.max_action_value + 0.0
local VALUE, DEVICE =
  { type = "number", min = -1e5, max = 1e5 }, { type = "integer", min = 1, max = 64 }
local ACTION = { type = "action" }

--- An input map with those that it builds on. An action that is false there is unbound.
---@param catalog gait.Catalog
---@param key string
---@param depth? integer
---@return gait.Map
function players.map_of(catalog, key, depth)
  local script = catalog:get("input_map", key)
  if script.checked then return script.checked end
  local source, origin, map = script.definition.source, script.definition.origin, {}
  if depth == MAX_BASES then
    problem.raise(origin, nil, "'%s' builds on itself, in a circle", script.name)
  end
  for action, given in data.sorted(source) do
    if action == 1 then
      local base = catalog:entry("input_map", given, origin)
      data.merge(map, players.map_of(catalog, base.key, (depth or 0) + 1))
    elseif action ~= "name" and action ~= "summary" then
      core.add_action(catalog.world.handle, schema.check(ACTION, action, "action", origin))
      map[action] = given and bindings.check(given, action, origin) or nil
    end
  end
  script.checked = map
  return map
end

--- Unless it says otherwise, a player leaves the keyboard to an earlier one with the same map.
local function has_keyboard(player)
  local entry = player.character.plan.input_map
  if entry.settings.keyboard ~= nil then return entry.settings.keyboard end
  for _, other in ipairs(player.character.world.players) do
    local theirs = other.character.plan.input_map
    if other.number >= player.number then break end
    if theirs and theirs.key == entry.key and theirs.settings.keyboard ~= false then
      return false
    end
  end
  return true
end

--- A control's key in `world.controls`. There is one keyboard and mouse, but there are many pads.
local function slot_of(control, pad)
  return control.on_pad and control.name .. " " .. pad or control.name
end

--- A control's value, or 0 if it is on a device that is not the player's.
local function read_control(player, name)
  local control, character = controls.known[name], player.character
  local chosen = character.plan.input_map.settings.pad or 0
  local value = character.world.controls[slot_of(control, chosen > 0 and chosen or player.number)]
  return value and (control.on_pad or has_keyboard(player)) and value or 0
end

--- Of several bindings, the one pushed furthest wins.
local function value_of(list, read)
  local strongest = 0
  for index = 1, list and #list or 0 do
    local value = bindings.value(list[index], read)
    if math.abs(value) > math.abs(strongest) then strongest = value end
  end
  return math.max(-MAX_ACTION_VALUE, math.min(MAX_ACTION_VALUE, strongest))
end

--- Silently, after a restore, it only notes what the map gives: the actions are already as they were.
local function update(player, silently)
  for action in next, player.map do
    player.written[action] = player.written[action] or 0
  end
  for action, before in next, player.written do
    local value = value_of(player.map[action], player.read)
    player.written[action] = value
    if value ~= before and not silently then player.character.handle:set_input(action, value) end
  end
end

local function update_all(world, silently)
  for _, player in ipairs(world.players) do
    update(player, silently)
  end
end

local function rebuild(player)
  local character = player.character
  local map = players.map_of(character.world.catalog, character.plan.input_map.key)
  player.map = data.merge({}, character.world.catalog.bindings, map, player.rebound)
end

local function join(character, number, rebound)
  local world = character.world
  local player = { character = character, number = number, rebound = rebound, written = {} }
  function player.read(name) return read_control(player, name) end
  character.player = player
  table.insert(world.players, player)
  table.sort(world.players, function(a, b) return a.number < b.number end)
  return player
end

---@param character gait.CharacterRecord
function players.remove(character)
  local player, list = character.player, character.world.players
  if not player then return end
  player.map = data.EMPTY
  update(player)
  character.player = nil
  table.remove(list, data.index_of(list, player))
  update_all(character.world)
end

--- Follows the character's plan. A new player takes the lowest free number.
---@param character gait.CharacterRecord
function players.follow(character)
  if not character.plan.input_map then return players.remove(character) end
  local number = 1
  for _, other in ipairs(character.world.players) do
    if other.number == number then number = number + 1 end
  end
  rebuild(character.player or join(character, number, {}))
  update_all(character.world)
end

---@param character gait.CharacterRecord
---@return table?
function players.save(character)
  local player = character.player
  return player and { number = player.number, rebound = player.rebound }
end

---@param character gait.CharacterRecord
---@param saved table?
function players.load(character, saved)
  character.player = nil
  if not character.plan.input_map then return end
  if not saved then return players.follow(character) end
  for action in next, saved.rebound do
    core.add_action(character.world.handle, action)
  end
  rebuild(join(character, saved.number, saved.rebound))
  update_all(character.world, true)
end

--- Movement counts once: it is what the action would gain if the control held that value.
local function add_motion(player, slot, amount)
  local held = player.character.world.controls
  for action, list in next, player.map do
    local total = 0
    for _, binding in ipairs(list) do
      local before = bindings.value(binding, player.read)
      held[slot] = amount
      total = total + bindings.value(binding, player.read) - before
      held[slot] = nil
    end
    if total ~= 0 then core.motion(player.character.handle, action, total) end
  end
end

local function is_position(slot) return controls.known[slot] and controls.known[slot].position end

local world_members, members = core.members.world, core.members.character

function world_members.feed(handle, name, value, device)
  local world, control = core.record(handle, "world"), controls.check(name)
  value = type(value) == "boolean" and (value and 1 or 0) or schema.check(VALUE, value, "value")
  device = schema.check(DEVICE, device or 1, "device")
  outside.tell(world, "feed", control.name, value, device)
  local slot = slot_of(control, device)
  if not control.relative then
    world.controls[slot] = value ~= 0 and value + 0.0 or nil
    return update_all(world)
  end
  for _, player in ipairs(world.players) do
    add_motion(player, slot, value)
  end
end

function world_members.release_controls(handle)
  local world = core.record(handle, "world")
  outside.tell(world, "release")
  for slot in next, world.controls do
    if not is_position(slot) then world.controls[slot] = nil end
  end
  update_all(world)
end

function world_members.held_controls(handle, device)
  local held, pad = {}, schema.check(DEVICE, device or 1, "device")
  local values = core.record(handle, "world").controls
  for name, control in data.sorted(controls.known) do
    local value = values[slot_of(control, pad)] or 0
    if math.abs(value) >= 0.5 and not control.position then held[#held + 1] = name end
  end
  return held
end

world_members.player =
  { function(world) return world.players[1] and world.players[1].character.handle end }

local function player_of(handle, action)
  local player = core.record(handle, "character").player
    or problem.fail "the character has no input_map"
  local known = core.actions(handle.world)
  if action ~= nil and not known[action] then problem.unknown(nil, "action", action, known) end
  return player --[[@as gait.Player]]
end

function members.bind(handle, action, given)
  local player = player_of(handle, schema.check(ACTION, action, "action"))
  player.rebound[action] = given ~= nil and bindings.check(given or {}, action) or nil
  rebuild(player)
  update(player)
end

function members.bindings(handle, action)
  local map = player_of(handle, action).map
  return (data.copy(action == nil and map or map[action] or {}))
end

members.input_map = {
  function(character)
    local entry = character.plan.input_map
    return entry and character.world.catalog:get("input_map", entry.key).name or nil
  end,
}

return players
