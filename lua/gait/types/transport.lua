---@meta gait.transport
-- The native module that carries packets over UDP, for the `gait` program.

---@alias gait.EndpointFailure "unknown_host"|"not_one_host"|"not_local"|"port_taken"|"no_socket"

--- One end of some connections. Its peers are numbered from 1, and a number is used again.
---@class gait.Endpoint
local Endpoint = {}

--- The next event, without waiting. With "connect" comes the peer's protocol number, with
--- "disconnect" its reason, which is 0 if it gave none, and with "packet" the bytes.
---@return "connect"|"disconnect"|"packet"|nil kind
---@return integer peer
---@return any detail
function Endpoint:poll() end

--- Sleeps until a datagram or a signal comes, or for this long.
---@param seconds number
function Endpoint:wait(seconds) end

--- Queues a packet, which may be lost or overtaken.
---@param peer integer
---@param bytes string
function Endpoint:send(peer, bytes) end

function Endpoint:flush() end

--- Repeats the reason until the peer has heard it. A "disconnect" event follows.
---@param peer integer
---@param reason integer
function Endpoint:disconnect(peer, reason) end

--- Sends the reason once, and forgets the peer. No event follows.
---@param peer integer
---@param reason integer
function Endpoint:drop(peer, reason) end

--- "HOST:PORT" of a peer, or else of this end.
---@param peer integer?
---@return string
function Endpoint:address(peer) end

--- The size of the datagrams that have come since the last call.
---@return integer
function Endpoint:take_received_bytes() end

--- Drops every peer.
---@param reason integer?
function Endpoint:close(reason) end

local transport = {}

---@param host string
---@param port integer 0 for any that is free
---@param peers integer
---@return gait.Endpoint?
---@return gait.EndpointFailure?
function transport.listen(host, port, peers) end

--- The server is peer 1.
---@param host string
---@param port integer
---@param protocol integer
---@return gait.Endpoint?
---@return gait.EndpointFailure?
function transport.connect(host, port, protocol) end

--- While they are caught, the first Ctrl+C or SIGTERM only makes `interrupted` true.
---@param catches boolean
function transport.catch_interrupts(catches) end

---@return boolean
function transport.interrupted() end

return transport
