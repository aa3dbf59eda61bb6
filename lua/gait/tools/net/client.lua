-- A scene that has joined a server. It takes the server's tuning, and keeps its files like the server's.
local Connection = require "gait.tools.net.connection"
local Manifest = require "gait.tools.net.manifest"
local core = require "gait.core"
local endpoints = require "gait.tools.net.endpoints"
local override_layers = require "gait.authoring.scripts.override_layers"
local protocol = require "gait.tools.net.protocol"
local reload = require "gait.world.reload"
local tuning = require "gait.world.tuning"

--- How often saved files, and newly read ones, are looked for.
local UPKEEP_SECONDS = 0.1

--- A save reaches the two ends at different moments, so a difference is told only once it has lasted.
local GRACE_SECONDS = 1.5

local MAX_NAMED_FILES, MAX_HELP_LINES = 8, 20

---@class gait.net.ClientOptions: gait.net.ConnectionOptions
---@field report fun(message: string) of each new `mismatch`

---@class gait.net.Client
---@field world gait.World
---@field connection gait.net.Connection
---@field help string[]? the server's, for this player
---@field mismatch string? the files that have come to differ from the server's, or will not reload
---@field has_played boolean? it has been given a character
---@field private options gait.net.ClientOptions
---@field private manifest gait.net.Manifest
---@field package scene string? the name of the server's
---@field package files any[]? of the server's last load
---@field package theirs gait.ContentHashes? those, and what it has read since
---@field package is_ready boolean?
---@field private until_upkeep number seconds
---@field private unlike_for number seconds
local Client = {}
Client.__index = Client

local function summary(lines)
  local more = #lines - MAX_NAMED_FILES
  return table.concat(lines, "\n", 1, math.min(#lines, MAX_NAMED_FILES))
    .. (more > 0 and ("\nand %d more"):format(more) or "")
end

--- What a client does with each topic.
local on = {}

---@param self gait.net.Client
function on.scene(self, items) self.scene = items[1]:sub(1) end

---@param self gait.net.Client
function on.tuning(self, items)
  local values = {}
  for _, item in ipairs(items) do
    override_layers.parse(item[2])
    override_layers.put(values, item[1]:sub(1), item[2], item[3]:sub(1), item[4])
  end
  tuning.follow(self.world, values)
end

---@param self gait.net.Client
function on.files(self, items)
  self.files, self.theirs = items, Manifest.read(items)
  if not self.is_ready then self:ask_to_play() end
end

---@param self gait.net.Client
function on.later_files(self, items) self.theirs = Manifest.read(items, Manifest.read(self.files)) end

---@param self gait.net.Client
function on.help(self, items)
  self.help = {}
  for index = 1, math.min(#items, MAX_HELP_LINES) do
    self.help[index] = protocol.printable(items[index])
  end
end

--- It raises if the address is of no use.
---@param world gait.World as its scene has set it up
---@param options gait.net.ClientOptions
---@return gait.net.Client
function Client.open(world, options)
  local self = setmetatable({ world = world, options = options }, Client)
  self.manifest, self.until_upkeep, self.unlike_for = Manifest.new(world), 0, 0
  if world.player then world:remove_player(1) end
  self.connection = Connection.open(
    world,
    options,
    function(topic, items) on[topic](self, items) end
  )
  return self
end

---@package
function Client:ask_to_play()
  local connection, own = self.connection, self.manifest:scene()
  if not self.manifest:has_scene(self.scene, self.theirs) then
    local format = "the server plays %s, not %s; name that scene"
    return connection:close(
      format:format(protocol.printable(self.scene:match "[^:]*$"), own:match "[^:]*$")
    )
  end
  local lines = self.manifest:differences(self.theirs)
  if lines[1] then
    return connection:close("your files are not the server's:\n" .. summary(lines))
  end
  self.is_ready = true
  connection.replication:send(protocol.READY)
end

--- Reloads, once the files are as those that the server has loaded.
---@private
---@return string[] lines what stands in the way
function Client:follow_files()
  local stale = self.manifest:differences(self.theirs)
  local is_saved, unlike = self.manifest:saves(self.theirs)
  if unlike[1] then return unlike end
  if not (stale[1] and is_saved) then return stale end
  local fine, message = reload.at_once(core.record(self.world, "world"))
  return fine and self.manifest:differences(self.theirs) or { message }
end

---@private
function Client:keep_up()
  local lines = self:follow_files()
  self.unlike_for = lines[1] and self.unlike_for + UPKEEP_SECONDS or 0
  local mismatch = self.unlike_for > GRACE_SECONDS and summary(lines) or nil
  if mismatch and mismatch ~= self.mismatch then self.options.report(mismatch) end
  self.mismatch = mismatch
end

---@return gait.NetStatus
function Client:status() return self.connection.replication:status() end

--- Takes what has come, and calls `tick` for each one that has fallen due.
---@param seconds number since the last call
---@param tick fun(is_last: boolean) which is to step the world
function Client:advance(seconds, tick)
  self.connection:advance(seconds, function(is_last)
    self.has_played = self.has_played or self:status().character ~= nil
    tick(is_last)
  end)
  self.until_upkeep = self.until_upkeep - seconds
  if self.is_ready and self.until_upkeep <= 0 and not self.connection.ending then
    self.until_upkeep = UPKEEP_SECONDS
    self:keep_up()
  end
end

--- Why the connection has ended, if it has.
---@return string?
function Client:failure()
  local ending, name = self.connection.ending, endpoints.name_of(self.options.address)
  return ending
    and (self.has_played and "disconnected from %s: %s" or "cannot join %s: %s"):format(
      name,
      ending
    )
end

function Client:close() self.connection:close "you have left" end
Client.__close = Client.close

return Client
