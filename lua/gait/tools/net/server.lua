-- A scene served over the transport: clients come, are given a player, and go.
local Metronome = require "gait.tools.net.metronome"
local Topics = require "gait.tools.net.topics"
local core = require "gait.core"
local data = require "gait.base.data"
local endpoints = require "gait.tools.net.endpoints"
local gait = require "gait"
local net = require "gait.net"
local players = require "gait.world.players"
local protocol = require "gait.tools.net.protocol"
local reload = require "gait.world.reload"
local scenes = require "gait.world.scene"

local REASONS = protocol.REASONS

--- Connections beyond the players', so that a latecomer can be told that the server is full.
local SPARE_PEERS = 16

--- A client has loaded its scene before it connects, and has only the files' hashes to read.
local READY_SECONDS = 30

--- A disconnection makes ENet discard what has not been read, such as the reason for it.
local LINGER_SECONDS = 1

--- How often saved files, newly read ones and the players' help are looked for.
local UPKEEP_SECONDS = 0.1

---@class gait.net.ServerOptions
---@field address gait.net.Address
---@field max_players integer
---@field threads integer?
---@field mods string[]?
---@field tell fun(line: string) of who comes and goes
---@field report fun(message: string) of a fault

---@class gait.net.Guest
---@field slot integer the transport's number for it
---@field peer integer the replication layer's
---@field address string
---@field since number when it connected
---@field left_at number?
---@field has_joined boolean?
---@field is_ready boolean?
---@field number integer? once it is a player
---@field character gait.Character?
---@field own gait.net.Topics
---@field sent table<string, gait.net.Page[]> by topic
---@field sending? { pages: gait.net.Page[], next: integer }

---@class gait.net.Server
---@field world gait.World
---@field endpoint gait.Endpoint
---@field private record gait.WorldRecord
---@field private options gait.net.ServerOptions
---@field private replication gait.Server
---@field private topics gait.net.Topics
---@field private update_topics fun()
---@field private metronome gait.net.Metronome
---@field private by_slot table<integer, gait.net.Guest>
---@field private by_peer table<integer, gait.net.Guest>
---@field private clock number seconds
---@field private next_upkeep number
---@field private fault string? of the last reload
local Server = {}
Server.__index = Server

--- It raises if the address cannot be had, or the scene does not load or has no player.
---@param scene string
---@param options gait.net.ServerOptions
---@return gait.net.Server
function Server.open(scene, options)
  local endpoint = endpoints.listen(options.address, options.max_players + SPARE_PEERS)
  local world =
    gait.load(scene, { threads = options.threads, mods = options.mods, on_error = options.report })
  if not world.player then
    error(scene .. ": it has no player to give a client; give it a `spawn`", 0)
  end
  local self = setmetatable({ world = world, endpoint = endpoint, options = options }, Server)
  self.record, self.topics = core.record(world, "world"), Topics.new(world)
  self.by_slot, self.by_peer, self.clock, self.next_upkeep = {}, {}, 0, 0
  self.update_topics, self.metronome = self.topics:follow_files(), Metronome.new(world.tick_rate)
  self.update_topics()
  world:remove_player(1)
  self.replication =
    net.server(world, { max_clients = options.max_players, timeout = protocol.TIMEOUT_SECONDS })
  return self
end

---@private
function Server:admit(slot, version)
  if version ~= protocol.VERSION then
    return self.endpoint:disconnect(slot, REASONS.other_version)
  end
  local peer = self.replication:accept()
  if not peer then return self.endpoint:disconnect(slot, REASONS.full) end
  local guest = {
    slot = slot,
    peer = peer,
    address = self.endpoint:address(slot),
    since = self.clock,
    own = Topics.new(self.world),
    sent = {},
  }
  self.by_slot[slot], self.by_peer[peer] = guest, guest
end

--- It may have gone since the last events were taken.
---@private
function Server:drop(guest, reason)
  if self.replication:status(guest.peer) then self.replication:drop(guest.peer, reason) end
end

---@private
function Server:receive()
  for kind, slot, detail in endpoints.events(self.endpoint) do
    local guest = self.by_slot[slot]
    if kind == "packet" then
      if guest then self.replication:receive(guest.peer, detail) end
    elseif kind == "connect" then
      self:admit(slot, detail)
    elseif guest then
      self.by_slot[slot] = nil
      self:drop(guest, detail == REASONS.closed and "it has quit" or "the connection was lost")
    end
  end
end

---@private
function Server:send()
  for bytes, peer in self.replication:packets() do
    local guest = self.by_peer[peer]
    if guest and self.by_slot[guest.slot] == guest then self.endpoint:send(guest.slot, bytes) end
  end
  self.endpoint:flush()
end

---@private
function Server:spawn(guest)
  local spawned, character, number = pcall(players.add, self.record)
  if not spawned then
    self.options.report(tostring(character))
    return self:drop(guest, "the server's scene could not spawn a player")
  end
  guest.number = number
  self.options.tell(("player %d joined from %s"):format(number, guest.address))
end

---@private
function Server:see_off(guest, reason)
  self:send()
  self.by_peer[guest.peer] = nil
  guest.left_at = self.clock
  if not guest.number then return end
  self.world:remove_player(guest.number)
  self.options.tell(("player %d left: %s"):format(guest.number, protocol.printable(reason)))
end

---@private
function Server:take_events()
  for event in self.replication:events() do
    local guest = self.by_peer[event.peer]
    if guest and event.type == "joined" then
      guest.has_joined = true
    elseif guest and event.type == "left" then
      self:see_off(guest, event.reason)
    elseif guest and event.message == protocol.READY and not guest.is_ready then
      guest.is_ready = true
      self:spawn(guest)
    end
  end
end

---@private
function Server:next_topic(guest)
  for _, topic in ipairs(protocol.TOPICS) do
    local pages = guest.own.pages[topic] or self.topics.pages[topic]
    if pages ~= guest.sent[topic] then
      guest.sent[topic] = pages
      return { pages = pages, next = 1 }
    end
  end
end

--- A client that is slow to read is sent only the newest of each topic, so nothing piles up for it.
---@private
function Server:send_topics(guest)
  guest.sending = guest.sending or self:next_topic(guest)
  while guest.sending do
    local page = guest.sending.pages[guest.sending.next]
    if not self.replication:send(guest.peer, page) then return end
    guest.sending.next = guest.sending.next + 1
    if page.is_last then guest.sending = self:next_topic(guest) end
  end
end

--- One player may be given the character that another has just lost, so all let go first.
---@private
function Server:assign_characters()
  local changed = {}
  for peer, guest in data.sorted(self.by_peer) do
    local character = guest.number and players.character_of(self.record, guest.number)
    if character ~= guest.character then
      if guest.character then self.replication:possess(peer, nil) end
      guest.character, changed[#changed + 1] = character, character and guest
    end
  end
  for _, guest in ipairs(changed) do
    self.replication:possess(guest.peer, guest.character)
  end
end

---@private
function Server:reload()
  local reloads = self.world.reloads
  local fine, message, is_waiting = reload.when_quiet(self.record, self.clock)
  if is_waiting then return end
  if not fine and message ~= self.fault then
    self.options.report(message --[[@as string]])
  end
  self.fault = message
  if self.world.reloads > reloads then self.options.tell "reloaded" end
end

---@private
function Server:keep_up()
  self:reload()
  self.update_topics()
  for slot, guest in next, self.by_slot do
    if guest.left_at and self.clock - guest.left_at > LINGER_SECONDS then
      self.by_slot[slot] = nil
      self.endpoint:drop(slot, REASONS.none)
    end
  end
  for _, guest in data.sorted(self.by_peer) do
    if guest.number then
      guest.own:publish(
        "help",
        scenes.help(self.record, players.character_of(self.record, guest.number))
      )
    elseif self.clock - guest.since > READY_SECONDS then
      self:drop(guest, "it took too long to join")
    end
  end
end

---@private
function Server:tick()
  self:take_events()
  self:assign_characters()
  for _, guest in next, self.by_peer do
    if guest.has_joined then self:send_topics(guest) end
  end
  self.world:step()
  self:send()
end

--- Takes what has come, and runs the ticks that have fallen due.
---@param seconds number since the last call
---@param last_tick integer? not to be passed
---@return number seconds until the next is due
function Server:advance(seconds, last_tick)
  self.clock = self.clock + seconds
  self:receive()
  for _ = 1, math.min(self.metronome:advance(seconds), (last_tick or math.maxinteger) - self.world.tick) do
    self:tick()
  end
  if self.clock >= self.next_upkeep then
    self.next_upkeep = self.clock + UPKEEP_SECONDS
    self:keep_up()
  end
  return self.metronome:seconds_to_next()
end

function Server:close() self.endpoint:close(REASONS.closed) end
Server.__close = Server.close

return Server
