-- A scene being played in real time: fixed ticks for uneven frames, reloading, and faults.
local Advice = require "gait.host.advice"
local gait = require "gait"

local MAX_CATCH_UP = 0.1 -- seconds of play in one frame; time lost beyond that stays lost
local RELOAD_INTERVAL, RETRY_INTERVAL, NOTICE_SECONDS = 0.05, 0.25, 1.5

---@class gait.host.GameOptions
---@field threads integer?
---@field mods string[]?
---@field before_tick fun(world: gait.World)? called before the last tick of each frame
---@field after_tick fun(world: gait.World)?
---@field report fun(message: string)? told of each new fault

---@class gait.host.Game
---@field world gait.World? nil until the scene has loaded
---@field fault string? what is wrong with the scripts, until a save loads
---@field notice string? shown for a moment after a reload
---@field advice gait.host.Advice
---@field share number how far from the last tick but one to the last the picture should be
---@field private scene string
---@field private options gait.host.GameOptions
---@field private faults integer how many there have been
---@field private until_check number seconds
---@field private notice_left number seconds
local Game = {}
Game.__index = Game

---@param scene string
---@param options gait.host.GameOptions
---@return gait.host.Game
function Game.new(scene, options)
  local self = setmetatable({ scene = scene, options = options }, Game)
  self.share, self.faults, self.notice_left = 0, 0, 0
  self.advice = Advice.new(scene, options)
  self:load()
  return self
end

---@private
---@param message string
function Game:fail(message)
  if message ~= self.fault and self.options.report then self.options.report(message) end
  self.fault, self.notice, self.faults = message, nil, self.faults + 1
end

---@private
function Game:load()
  local started, faults = os.clock(), self.faults
  local loaded, result = pcall(gait.load, self.scene, {
    threads = self.options.threads,
    mods = self.options.mods,
    on_error = function(message) self:fail(message) end,
  })
  if loaded then
    self.world, self.until_check = result, RELOAD_INTERVAL
    if self.faults == faults then self.fault = nil end
  else
    self:fail(tostring(result))
    -- A large level that fails late must not take all the time.
    self.until_check = math.max(RETRY_INTERVAL, 4 * (os.clock() - started))
  end
end

---@private
---@param world gait.World
function Game:reload(world)
  self.until_check = RELOAD_INTERVAL
  local reloads, faults = world.reloads, self.faults
  local fine, message = world:reload()
  if not fine then
    return self:fail(message --[[@as string]])
  end
  if world.reloads > reloads and self.faults == faults then
    self.fault, self.notice, self.notice_left = nil, "Reloaded", NOTICE_SECONDS
  end
end

---@private
---@param world gait.World
---@param seconds number
function Game:play(world, seconds)
  local before_tick, after_tick = self.options.before_tick, self.options.after_tick
  local rate = world.tick_rate
  local due = self.share + math.min(seconds * rate, math.max(1, MAX_CATCH_UP * rate))
  local ticks = math.floor(due)
  self.share = due - ticks
  for tick = 1, ticks do
    if tick == ticks and before_tick then before_tick(world) end
    world:step()
    if after_tick then after_tick(world) end
  end
end

--- Picks up saved files, and runs the ticks that have fallen due.
---@param seconds number since the last frame
function Game:advance(seconds)
  self.until_check, self.notice_left = self.until_check - seconds, self.notice_left - seconds
  if self.notice_left <= 0 then self.notice = nil end
  if self.world then
    if self.until_check <= 0 then self:reload(self.world) end
    self:play(self.world, seconds)
    self.advice:follow(self.world, seconds)
  elseif self.until_check <= 0 then
    self:load()
  end
end

return Game
