-- A game in a window, whose world is a server's client.
local Client = require "gait.tools.net.client"
local Game = require "gait.tools.host.game"
local endpoints = require "gait.tools.net.endpoints"
local join = require "gait.tools.net.join"
local transport = require "gait.transport"

local NOTICE_SECONDS = 1.5

--- The bandwidth that is plotted is the mean over about this long.
local BANDWIDTH_SECONDS = 0.5

---@class gait.net.JoinedGame: gait.host.Game
---@field private client gait.net.Client?
---@field private server string its address
---@field private corrections integer as last measured
---@field private bytes integer likewise
---@field private bits_per_second number
local JoinedGame = setmetatable({}, Game)
JoinedGame.__index = JoinedGame

--- A scene that does not load cannot join, so that is a failure.
---@param scene string
---@param options gait.host.GameOptions
---@param join_options gait.net.JoinOptions
---@return gait.net.JoinedGame
function JoinedGame.new(scene, options, join_options)
  local report = assert(options.report)
  options.report = nil
  local self = setmetatable(Game.new(scene, options) --[[@as gait.net.JoinedGame]], JoinedGame)
  options.report = report
  self.server, self.corrections, self.bytes = endpoints.name_of(join_options.join), 0, 0
  self.is_joined, self.bits_per_second = true, 0
  local opened, result = self.world ~= nil, self.fault
  if opened then
    opened, result = pcall(Client.open, self.world, join.client_options(join_options, report))
  end
  self.client, self.failure = opened and result or nil, not opened and tostring(result) or nil
  -- So that the server is told, and does not keep the player until the timeout.
  transport.catch_interrupts(true)
  return self
end

---@param world gait.World
---@return string[]
function JoinedGame:help(world) return self.client and self.client.help or world.scene.help end

--- For the workbench, after each tick.
---@return table<string, number>
function JoinedGame:measure()
  local client, dt = assert(self.client), 1 / self.world.tick_rate
  local status, bytes = client:status(), client.connection.bytes_received
  local is_corrected, rate = status.corrections > self.corrections, 8 * (bytes - self.bytes) / dt
  self.corrections, self.bytes = status.corrections, bytes
  self.bits_per_second = self.bits_per_second
    + (rate - self.bits_per_second) * dt / BANDWIDTH_SECONDS
  return {
    corrections = is_corrected and 100 * status.last_error or 0,
    bandwidth = self.bits_per_second / 1000,
    ["round trip"] = 1000 * status.round_trip,
  }
end

---@private
function JoinedGame:show_news(client, before)
  if self.world.reloads > before.reloads then
    self.fault = nil
    self:notify("Reloaded", NOTICE_SECONDS)
  end
  if client.mismatch ~= before.mismatch then self.fault = client.mismatch end
  if not client.has_played then self:notify("Joining " .. self.server, NOTICE_SECONDS) end
  if client.has_played and not before.has_played then
    self:notify("Joined " .. self.server, NOTICE_SECONDS)
  end
  local failure = client:failure()
  -- One who has been playing is left with the picture, and the reason over it.
  if failure and client.has_played then self:fail(failure) end
  self.failure = not client.has_played and failure or nil
end

--- Time cannot be held or slowed, as the server goes on.
---@param seconds number since the last frame
function JoinedGame:advance(seconds)
  local client, before_tick = self.client, self.options.before_tick
  if not client then return end
  self:age_notice(seconds)
  local before =
    { reloads = self.world.reloads, mismatch = client.mismatch, has_played = client.has_played }
  client:advance(seconds, function(is_last)
    if is_last and before_tick then before_tick(self.world) end
    self:step()
  end)
  self.alpha = client.connection.metronome.fraction
  self:show_news(client, before)
  if transport.interrupted() then self.failure = "interrupted" end
end

function JoinedGame:close()
  if self.client then self.client:close() end
  transport.catch_interrupts(false)
end

return JoinedGame
