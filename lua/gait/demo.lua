-- Plays a scene's demo: a list of steps, each holding some input on the player for a time.
local data = require "gait.base.data"
local external_input = require "gait.world.external_input"

--- `{ seconds, action = value, ["key:w"] = 1 }`, or `{ seconds, fn }`, where `fn` is asked for such
--- a table before each tick and may end the step early by returning nothing.
---@alias gait.DemoStep table
---@alias gait.DemoFunction fun(world: gait.World, seconds: number): table?
---@alias gait.Demo gait.DemoStep[]|gait.DemoFunction

local FUNCTION_SECONDS, MAX_STEP_SECONDS = 60, 3600

---@class gait.DemoPlayer
---@field private world gait.World
---@field private steps gait.DemoStep[]
---@field private index integer of the step being played
---@field private ticks integer played of that step
---@field private held table<string, number|boolean>
local Player = {}
Player.__index = Player

local demo = {}

---@param step any
---@return string? fault
local function fault_in(step)
  if type(step) ~= "table" then return "must be a table such as { 2, forward = 1 }" end
  local seconds = step[1]
  if type(seconds) ~= "number" or not (seconds > 0 and seconds <= MAX_STEP_SECONDS) then
    return ("must start with its seconds, above 0 and at most %d"):format(MAX_STEP_SECONDS)
  end
  for key, value in pairs(step) do
    if type(key) == "string" then
      if step[2] then return ("has a function, so it cannot also set '%s'"):format(key) end
    elseif key ~= 1 and (key ~= 2 or type(value) ~= "function") then
      return "may have only its seconds, and then named inputs or one function"
    end
  end
end

--- Checks a demo, and gives a player at its start.
---@param world gait.World
---@param steps gait.Demo? by default, the scene's
---@return gait.DemoPlayer
function demo.new(world, steps)
  steps = steps or world.scene and world.scene.demo or {}
  if type(steps) == "function" then steps = { { FUNCTION_SECONDS, steps } } end
  if type(steps) ~= "table" or getmetatable(steps) or (next(steps) and not steps[1]) then
    error("a demo must be a list of steps, or a function", 0)
  end
  for index, step in ipairs(steps) do
    local fault = fault_in(step)
    if fault then error(("step %d of the demo %s"):format(index, fault), 0) end
  end
  return setmetatable({ world = world, steps = steps, index = 1, ticks = 0, held = {} }, Player)
end

---@private
---@param name string an action, or a control such as "key:w"
---@param value number|boolean
function Player:set(name, value)
  if name:find(":", 1, true) then
    self.world:feed(name, value)
  else
    external_input.set_input(self.world, name, value)
  end
end

--- Sets these inputs, and lets go of the rest. All are set on every tick, so that a relative
--- control such as "mouse:x" moves on each.
---@private
---@param inputs table
function Player:hold(inputs)
  for name in data.sorted(self.held) do
    if inputs[name] == nil then self:set(name, 0) end
  end
  self.held = {}
  for name, value in data.sorted(inputs) do
    if type(name) == "string" then
      self:set(name, value)
      self.held[name] = value
    end
  end
end

--- The input of the present step for the next tick, if it is not over.
---@private
---@param step gait.DemoStep
---@return table?
function Player:inputs_of(step)
  local tick_rate = self.world.tick_rate
  if self.ticks >= math.max(1, math.floor(step[1] * tick_rate + 0.5)) then return nil end
  if not step[2] then return step end
  local inputs = self.world:call(step[2], self.world, self.ticks / tick_rate)
  if inputs and type(inputs) ~= "table" then
    error("its function must give a table or nothing", 0)
  end
  return inputs
end

---@private
---@return boolean playing
function Player:find_and_hold()
  while self.steps[self.index] do
    local inputs = self:inputs_of(self.steps[self.index])
    if inputs then
      self.ticks = self.ticks + 1
      self:hold(inputs)
      return true
    end
    self.index, self.ticks = self.index + 1, 0
  end
  return false
end

--- Sets the input for the next tick.
---@param holds_on? boolean leaves the world as its last tick did, where the demo is over
---@return boolean playing false once the demo is over, and has let go of everything
function Player:advance(holds_on)
  local fine, result = pcall(self.find_and_hold, self)
  if not fine then error(("step %d of the demo: %s"):format(self.index, result), 0) end
  if not (result or holds_on) then self:hold {} end
  return result
end

--- Steps the world through a whole demo.
---@param world gait.World
---@param steps gait.Demo? by default, the scene's
function demo.play(world, steps)
  local player = demo.new(world, steps)
  while player:advance() do
    world:step()
  end
end

return demo
