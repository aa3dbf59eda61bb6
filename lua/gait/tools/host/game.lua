-- A scene being played in real time: fixed ticks for uneven frames, reloading, and faults.
local LiveCheck = require "gait.tools.host.live_check"
local core = require "gait.core"
local gait = require "gait"
local reload = require "gait.world.reload"
local scenes = require "gait.world.scene"

local MAX_CATCH_UP = 0.1 -- seconds of play in one frame; time lost beyond that stays lost
local RELOAD_INTERVAL, RETRY_INTERVAL, NOTICE_SECONDS = 0.03, 0.25, 1.5

---@class gait.host.GameOptions
---@field threads integer?
---@field mods string[]?
---@field rig string?
---@field before_tick fun(world: gait.World)? called before the last tick of each frame
---@field after_tick fun(world: gait.World)?
---@field report fun(message: string)? told of each new fault

---@class gait.host.Game
---@field world gait.World? nil until the scene has loaded
---@field fault string? what is wrong with the scripts, until a save loads
---@field notice string? shown for a moment
---@field notice_is_bad boolean?
---@field step_world fun(world: gait.World) runs one tick
---@field live_check gait.host.LiveCheck
---@field alpha number how far from the last tick but one to the last the frame should be
---@field failure string? why it cannot go on at all
---@field is_joined boolean? its world is a server's client
---@field measure? fun(self: gait.host.Game): table<string, number> more to plot, after a tick
---@field private scene string
---@field protected options gait.host.GameOptions
---@field private faults integer how many there have been
---@field private clock number the seconds of all its frames
---@field private until_check number seconds
---@field private notice_left number seconds
local Game = {}
Game.__index = Game

---@param scene string
---@param options gait.host.GameOptions
---@return gait.host.Game
function Game.new(scene, options)
  local self = setmetatable({ scene = scene, options = options }, Game)
  self.alpha, self.faults, self.notice_left, self.clock = 0, 0, 0, 0
  self.step_world = function(world) world:step() end
  self.live_check = LiveCheck.new(scene, options)
  self:load()
  return self
end

---@protected
---@param message string
function Game:fail(message)
  if message ~= self.fault and self.options.report then self.options.report(message) end
  self.fault, self.notice, self.faults = message, nil, self.faults + 1
end

---@param text string
---@param seconds number
---@param is_bad boolean?
function Game:notify(text, seconds, is_bad)
  self.notice, self.notice_left, self.notice_is_bad = text, seconds, is_bad
end

---@protected
---@param seconds number
function Game:age_notice(seconds)
  self.notice_left = self.notice_left - seconds
  if self.notice_left <= 0 then self.notice = nil end
end

---@private
function Game:load()
  local started, faults = os.clock(), self.faults
  local loaded, result = pcall(gait.load, self.scene, {
    threads = self.options.threads,
    mods = self.options.mods,
    rig = self.options.rig,
    keep_models = true,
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
  local fine, message, is_waiting = reload.when_quiet(core.record(world, "world"), self.clock)
  if is_waiting then return end
  if not fine then
    return self:fail(message --[[@as string]])
  end
  if world.reloads > reloads and self.faults == faults then
    self.fault = nil
    self:notify("Reloaded", NOTICE_SECONDS)
  end
end

---@param world gait.World
---@return string[]
function Game:help(world) return scenes.help(core.record(world, "world"), world.player) end

--- Runs one tick, of a world that has loaded.
function Game:step()
  self.step_world(self.world)
  if self.options.after_tick then self.options.after_tick(self.world) end
end

---@private
---@param world gait.World
---@param seconds number
function Game:play(world, seconds)
  local before_tick = self.options.before_tick
  local rate = world.tick_rate
  local due = self.alpha + math.min(seconds * rate, math.max(1, MAX_CATCH_UP * rate))
  local ticks = math.floor(due)
  self.alpha = due - ticks
  for tick = 1, ticks do
    if tick == ticks and before_tick then before_tick(world) end
    self:step()
  end
end

--- Picks up saved files, and runs the ticks that have fallen due.
---@param seconds number since the last frame
---@param played number|false? seconds of play, if those differ; false holds the world still
function Game:advance(seconds, played)
  self.until_check, self.clock = self.until_check - seconds, self.clock + seconds
  self:age_notice(seconds)
  if self.world then
    if self.until_check <= 0 then self:reload(self.world) end
    if played == false then
      self.alpha = 1
    else
      self:play(self.world, played or seconds)
    end
    self.live_check:follow(self.world, seconds)
  elseif self.until_check <= 0 then
    self:load()
  end
end

function Game.close() end

return Game
