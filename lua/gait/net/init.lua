-- A world as a server or a client, which takes and gives packets. docs/replication.md describes it.
local core = require "gait.core"
local schema = require "gait.base.schema"

local net = {}

local SERVER = 1 -- a client's only peer

---@class gait.NetOptions
---@field max_clients? integer of a server; 64
---@field timeout? number seconds' worth of steps with no packet, after which a peer has left; 10
---@field bandwidth? number bit/s that a server sends each client; 150,000

---@class gait.NetEvent
---@field type "joined"|"message"|"possessed"|"left"
---@field peer integer
---@field message? any
---@field character? gait.Character that a client now controls, or that one which has left had
---@field reason? string for leaving

---@class gait.NetStatus
---@field joined boolean
---@field character? gait.Character
---@field round_trip number seconds
---@field pace number by which a client's host multiplies real time
---@field seen_tick number at which a client saw the others, when it made its latest input
---@field corrections integer how often a client's prediction has been wrong
---@field last_error number metres by which the last of those moved it
---@field replayed_ticks integer
---@field missed_inputs integer ticks for which a server had no input from the client
---@field bytes_sent integer
---@field bytes_received integer
---@field bad_packets integer

---@class gait.Server
---@field world gait.World
local Server = {}
Server.__index = Server

---@class gait.Client
---@field world gait.World
local Client = {}
Client.__index = Client

local function start(class, world, options, where)
  core.net_start(world, class == Client, schema.options(core.net_options, options, where))
  return setmetatable({ world = world }, class)
end

--- From now on, `world:step()` also applies the clients' input and makes their packets.
---@param world gait.World
---@param options? gait.NetOptions
---@return gait.Server
function net.server(world, options) return start(Server, world, options, "net.server") end

--- From now on, `world:step()` predicts the player, and shows the rest as the server has them.
---@param world gait.World built as the server's was
---@param options? gait.NetOptions
---@return gait.Client
function net.client(world, options) return start(Client, world, options, "net.client") end

--- For a transport's new connection.
---@return integer? peer
---@return string? why the server is full
function Server:accept() return core.net_accept(self.world) end

---@param peer integer one that has joined
---@param character gait.Character? nil to let it only watch
function Server:possess(peer, character) core.net_possess(self.world, peer, character) end

---@param peer integer
---@param reason? string
function Server:drop(peer, reason) core.net_drop(self.world, peer, reason) end

---@param peer integer
---@param bytes string
function Server:receive(peer, bytes) core.net_receive(self.world, peer, bytes) end

---@param peer integer
---@param message any plain data
---@return true? sent
---@return string? why
function Server:send(peer, message) return core.net_send(self.world, peer, message) end

---@param peer integer
---@return gait.NetStatus? status nil once it has left
function Server:status(peer) return core.net_status(self.world, peer) end

--- Takes the packets that are to be sent: `for bytes, peer in server:packets() do`.
---@return fun(): string, integer
---@return gait.World
function Server:packets() return core.net_next_packet, self.world end

---@return fun(): gait.NetEvent
---@return gait.World
function Server:events() return core.net_next_event, self.world end

Client.packets, Client.events = Server.packets, Server.events

---@param reason? string
function Client:leave(reason) core.net_drop(self.world, SERVER, reason) end

---@param bytes string
function Client:receive(bytes) core.net_receive(self.world, SERVER, bytes) end

---@param message any plain data
---@return true? sent
---@return string? why
function Client:send(message) return core.net_send(self.world, SERVER, message) end

---@return gait.NetStatus
function Client:status() return core.net_status(self.world, SERVER) end

--- Where it is in the picture, which is not where it is while a correction is being eased out.
---@param object gait.Character|gait.Body|gait.Camera
---@return gait.Vec position
---@return gait.Quat rotation
function Client:drawn(object) return core.net_drawn(self.world, object) end

return net
