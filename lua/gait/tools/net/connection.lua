-- A client's world and its server, with the transport and any simulated lag between them.
local Conditioner = require "gait.net.conditioner"
local Metronome = require "gait.tools.net.metronome"
local data = require "gait.base.data"
local endpoints = require "gait.tools.net.endpoints"
local net = require "gait.net"
local protocol = require "gait.tools.net.protocol"

local REASONS, SERVER = protocol.REASONS, 1

local CONNECT_SECONDS = 5
local TOPICS = data.set(protocol.TOPICS)

local SILENCE = "the server has stopped answering, and the connection has timed out"

local ENDINGS = {
  [REASONS.none] = "the connection was lost",
  [REASONS.closed] = "the server has shut down",
  [REASONS.full] = "the server is full",
  [REASONS.other_version] = "the server runs another version of Gait",
}

---@class gait.net.ConnectionOptions
---@field address gait.net.Address
---@field lag number? ms, there and back
---@field loss number? percent, each way

---@class gait.net.Connection
---@field replication gait.Client
---@field endpoint gait.Endpoint
---@field metronome gait.net.Metronome
---@field ending string? why it is over
---@field bytes_received integer
---@field seconds_connected number
---@field private world gait.World
---@field private on_topic fun(topic: string, items: any[])
---@field private incoming gait.Conditioner
---@field private outgoing gait.Conditioner
---@field private is_connected boolean?
---@field private clock number seconds
---@field private partial? { topic: string, items: any[], pages: integer }
local Connection = {}
Connection.__index = Connection

--- It raises if the address is of no use.
---@param world gait.World
---@param options gait.net.ConnectionOptions
---@param on_topic fun(topic: string, items: any[]) it may raise, for items that make no sense
---@return gait.net.Connection
function Connection.open(world, options, on_topic)
  return setmetatable({
    endpoint = endpoints.connect(options.address),
    replication = net.client(world, { timeout = protocol.TIMEOUT_SECONDS }),
    metronome = Metronome.new(world.tick_rate),
    -- A delayed packet waits for the next frame too, so all of the lag is put on one direction.
    incoming = Conditioner.new { lag = options.lag, loss = options.loss, seed = 1 },
    outgoing = Conditioner.new { loss = options.loss, seed = 2 },
    world = world,
    on_topic = on_topic,
    clock = 0,
    bytes_received = 0,
    seconds_connected = 0,
  }, Connection)
end

--- The first reason stands.
---@param reason string
function Connection:close(reason)
  self.ending = self.ending or reason
  self.endpoint:close(REASONS.closed)
end

---@private
function Connection:take_page(page)
  local partial = self.partial or { topic = page.topic, items = {}, pages = 0 }
  partial.pages = partial.pages + 1
  assert(TOPICS[page.topic] and page.topic == partial.topic and partial.pages <= protocol.MAX_PAGES)
  table.move(page.items, 1, #page.items, #partial.items + 1, partial.items)
  self.partial = not page.is_last and partial or nil
  if page.is_last then self.on_topic(page.topic, partial.items) end
end

---@private
function Connection:take_events()
  for event in self.replication:events() do
    if self.ending then return end
    if event.type == "left" then
      self:close(event.reason == "timed out" and SILENCE or protocol.printable(event.reason))
    elseif event.type == "message" and not pcall(self.take_page, self, event.message) then
      self:close "the server has sent a message that makes no sense"
    end
  end
end

---@private
---@param arrival number when the waiting packets came, as near as can be told
function Connection:receive(arrival)
  local ending
  for kind, _, detail in endpoints.events(self.endpoint) do
    if kind == "packet" then self.incoming:push(arrival, detail) end
    if kind == "connect" then self.is_connected = true end
    if kind == "disconnect" then ending = ENDINGS[detail] or ENDINGS[REASONS.none] end
  end
  self.bytes_received = self.bytes_received + self.endpoint:take_received_bytes()
  -- The last packets may give a better reason.
  for bytes in self.incoming:due(ending and math.huge or self.clock) do
    self.replication:receive(bytes)
  end
  self:take_events()
  if not (ending or self.is_connected) and self.clock > CONNECT_SECONDS then
    ending = "no server answers there; is `gait serve` running, and on that port?"
  end
  if ending then self:close(ending) end
end

---@private
function Connection:send()
  for bytes in self.replication:packets() do
    self.outgoing:push(self.clock, bytes)
  end
  for bytes in self.outgoing:due(self.clock) do
    self.endpoint:send(SERVER, bytes)
  end
  self.endpoint:flush()
end

--- Takes what has come, and calls `tick` for each one that has fallen due.
---@param seconds number since the last call
---@param tick fun(is_last: boolean) which is to step the world
function Connection:advance(seconds, tick)
  if self.ending then return end
  local was_connected = self.is_connected
  self.clock = self.clock + seconds
  self:receive(self.clock - seconds / 2)
  if self.ending or not was_connected then return end
  self.seconds_connected = self.seconds_connected + seconds
  local ticks = self.metronome:advance(seconds * self.replication:status().pace)
  for count = 1, ticks do
    tick(count == ticks)
    self:take_events()
    if self.ending then return end
  end
  self:send()
end

return Connection
