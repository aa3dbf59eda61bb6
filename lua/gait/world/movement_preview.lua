-- Asks a movement type what it would do, for the abilities that steer in its place or wait for it.
local core = require "gait.core"
local instances = require "gait.authoring.scripts.instance"
local problem = require "gait.base.problem"

local preview = {}

--- Of two opposite headings one is a quarter turn away or more, so a lesser turn has been limited.
local FREE_TURN = 89.9 -- degrees

local saved_state = {}

--- Calls a callback, and puts back the fields of the script's state that it assigns.
local function try(instance, name, character, x, y)
  local definition, self = instance.script.definition, instance.self
  for key in next, definition.state do
    saved_state[key] = rawget(self, key)
  end
  local first, second = definition.callbacks[name](self, character, x, y, character.world.dt)
  for key in next, definition.state do
    rawset(self, key, saved_state[key])
    saved_state[key] = nil
  end
  return first or 0, second or 0
end

local function measured_turn_rate(instance, character)
  -- On the spot, and then under way, as some steer only while they travel.
  for y = 0, 1 do
    local right_turn, right_steering = try(instance, "yaw", character, 1, y)
    local left_turn, left_steering = try(instance, "yaw", character, -1, y)
    if right_steering ~= left_steering then
      return math.max(math.abs(right_steering), math.abs(left_steering))
    elseif right_turn ~= left_turn then
      local turn, rate =
        math.max(math.abs(right_turn), math.abs(left_turn)), character.world.tick_rate
      if turn >= FREE_TURN then break end
      return turn * (1 - core.exact.pow(1 - character.motor.rotation_speed, 60 / rate)) * rate
    end
  end
  return math.huge
end

local function turn_rate(instance, character)
  local callbacks = instance.script.definition.callbacks
  if not callbacks.max_turn_rate then
    return callbacks.yaw and measured_turn_rate(instance, character) or math.huge
  end
  local rate = callbacks.max_turn_rate(instance.self, character)
  if type(rate) == "number" and rate >= 0 then return rate end
  local format = "max_turn_rate must give 0 or more degrees a second, not %s"
  problem.raise(instance.script.definition.origin, "max_turn_rate", format, core.show(rate))
end

local function find_limits(_, instance, character)
  local rate = turn_rate(instance, character)
  -- One that turns freely can face any way at once, so a sidestep is no more than it could do.
  local strafes = rate == math.huge
    or not instance.script.definition.callbacks.input
    or try(instance, "input", character, 1, 0) ~= 0
  return rate, strafes
end

local function find_turn(_, instance, character)
  if not instance.script.definition.callbacks.yaw then return end
  return try(instance, "yaw", character, character:raw_input_xy())
end

--- Returns nothing if there is no movement type. A mistake in one suspends it, rather than the ability
--- that asked.
local function ask(character, find)
  core.record(character, "character")
  local self = character.movement
  if self then return core.call(self, find, instances.of(self), character) end
end

---@param character gait.Character
---@return number turn_rate degrees a second, or math.huge
---@return boolean strafes
function preview.limits(character)
  local rate, strafes = ask(character, find_limits)
  return rate or math.huge, strafes ~= false
end

---@param character gait.Character
---@return number degrees left to the heading that the movement type asks for
function preview.turn(character) return ask(character, find_turn) or 0 end

return preview
