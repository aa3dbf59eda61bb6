-- A server and its clients in one process, on a simulated network. docs/replication.md describes it.
local conditioner = require "gait.net.conditioner"
local data = require "gait.base.data"
local net = require "gait.net"
local schema = require "gait.base.schema"
local worlds = require "gait.world"

--- A client, with its two directions of the network.
---@class gait.SpecClient: gait.Client
---@field peer integer
---@field up gait.Conditioner to the server
---@field down gait.Conditioner
---@field character? gait.Character its player, in the server's world
---@field messages any[] that it has received
---@field sent any[] that the server has received from it
---@field reason? string for which it has left
---@field dropped? string the reason for which the server has let it go
---@field before_step? fun() gives its input, before each of its steps
---@field after_step? fun()
---@field clock_rate number 1; or a little more or less, for a clock that drifts
---@field spawn? fun(world: gait.World): gait.Character?
---@field number? integer of the scene's player that it has been given
---@field owed number steps

---@class gait.SpecNetwork
---@field server gait.Server
---@field world gait.World the server's
---@field clients gait.SpecClient[]
---@field time number seconds
---@field private options table
---@field private by_peer table<integer, gait.SpecClient>
local Network = {}
Network.__index = Network

local OPTIONS = data.merge({
  scene = { type = "string" },
  build = { type = "function" },
  spawn = { type = "function" },
  world = { type = "raw_table" },
  net = { type = "raw_table" },
}, conditioner.OPTIONS)

local JOIN_SECONDS = 30

---@package
---@return gait.World
function Network:new_world()
  local options = self.options
  if options.scene then return worlds.load(options.scene, options.world) end
  local world = worlds.new(options.world)
  if options.build then options.build(world) end
  return world
end

---@private
---@param direction integer a different one for each
---@return gait.Conditioner
function Network:new_conditioner(direction)
  local conditions = {}
  for key in pairs(conditioner.OPTIONS) do
    conditions[key] = self.options[key]
  end
  conditions.lag, conditions.seed = conditions.lag / 2, conditions.seed << 20 | direction
  return conditioner.new(conditions)
end

--- Starts a client, which joins as the network is stepped.
---@param spawn? fun(world: gait.World): gait.Character? makes its player, in the server's world
---@return gait.SpecClient
function Network:connect(spawn)
  local peer = assert(self.server:accept())
  local client = net.client(self:new_world(), self.options.net) --[[@as gait.SpecClient]]
  client.peer, client.spawn = peer, spawn or self.options.spawn
  client.up, client.down = self:new_conditioner(2 * peer), self:new_conditioner(2 * peer + 1)
  client.messages, client.sent, client.owed, client.clock_rate = {}, {}, 0, 1
  self.by_peer[peer] = client
  table.insert(self.clients, client)
  return client
end

--- Starts a client, and steps until it controls its player.
---@param spawn? fun(world: gait.World): gait.Character
---@return gait.SpecClient
function Network:join(spawn)
  local client = self:connect(spawn)
  local joined = self:step(
    math.ceil(JOIN_SECONDS * self.world.tick_rate),
    function() return client.reason or client:status().character end
  )
  if client.reason or not joined then
    error("the client has not joined: " .. (client.reason or "it was given no character"), 2)
  end
  return client
end

---@private
---@param client gait.SpecClient
function Network:admit(client)
  if client.spawn then
    client.character = client.spawn(self.world)
  elseif self.options.scene then
    client.character, client.number = self.world:add_player()
  end
  self.server:possess(client.peer, client.character)
end

---@private
---@param event gait.NetEvent
function Network:on_server_event(event)
  local client = self.by_peer[event.peer]
  if not client then return end
  if event.type == "joined" and self.server:status(event.peer) then
    self:admit(client)
  elseif event.type == "message" then
    table.insert(client.sent, event.message)
  elseif event.type == "left" then
    client.dropped = event.reason
    if client.number then
      self.world:remove_player(client.number)
    elseif event.character then
      event.character:remove()
    end
  end
end

---@private
function Network:step_server()
  for _, client in ipairs(self.clients) do
    for bytes in client.up:due(self.time) do
      self.server:receive(client.peer, bytes)
    end
  end
  for event in self.server:events() do
    self:on_server_event(event)
  end
  self.world:step()
  for bytes, peer in self.server:packets() do
    if self.by_peer[peer] then self.by_peer[peer].down:push(self.time, bytes) end
  end
end

---@private
---@param client gait.SpecClient
function Network:step_client(client)
  for bytes in client.down:due(self.time) do
    client:receive(bytes)
  end
  client.owed = client.owed + client.clock_rate * client:status().pace
  while client.owed >= 1 do
    client.owed = client.owed - 1
    if client.before_step then client.before_step() end
    client.world:step()
    if client.after_step then client.after_step() end
  end
  for event in client:events() do
    if event.type == "message" then table.insert(client.messages, event.message) end
    client.reason = event.reason or client.reason
  end
  for bytes in client:packets() do
    client.up:push(self.time, bytes)
  end
end

--- Runs ticks of the server. In each, a client takes one step; or now and then, as its pace has it,
--- two or none.
---@param ticks? integer 1 if not given
---@param each? fun(tick: integer): any called after each tick; a true result ends it early
---@return integer? tick on which `each` ended it
function Network:step(ticks, each)
  for tick = 1, ticks or 1 do
    self.time = self.time + 1 / self.world.tick_rate
    self:step_server()
    for _, client in ipairs(self.clients) do
      self:step_client(client)
    end
    if each and each(tick) then return tick end
  end
end

---@class gait.SpecNetworkOptions: gait.Conditions
---@field lag? number milliseconds, of the round trip
---@field scene? string that each world loads; or else
---@field build? fun(world: gait.World) fills each
---@field spawn? fun(world: gait.World): gait.Character? by default, the scene's `add_player`
---@field world? gait.WorldOptions
---@field net? gait.NetOptions

---@param options? gait.SpecNetworkOptions
---@return gait.SpecNetwork
return function(options)
  options = schema.options(OPTIONS, options, "spec.network")
  local self = setmetatable({ options = options, clients = {}, by_peer = {}, time = 0 }, Network)
  self.world = self:new_world()
  self.server = net.server(self.world, options.net)
  if options.scene and self.world.player and not options.spawn then self.world:remove_player(1) end
  return self
end
