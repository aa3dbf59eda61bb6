-- Opening the transport, with a message for each way in which that fails.
local protocol = require "gait.tools.net.protocol"
local transport = require "gait.transport"

local endpoints = {}

---@class gait.net.Address
---@field host string
---@field port integer

--- A flood of packets must leave time for the tick. This is many times what a full server is sent.
local MAX_EVENTS_PER_POLL = 4096

local FAILURES = {
  unknown_host = "there is no host of that name",
  not_one_host = "that is not the address of one machine; for this one, use 127.0.0.1",
  not_local = "that is not an address of this machine; for all of them, use 0.0.0.0",
  port_taken = "the port is in use, or needs privileges; choose another with --port",
  no_socket = "the system gives no UDP socket",
}

---@param address gait.net.Address
---@return string
function endpoints.name_of(address) return ("%s:%d"):format(address.host, address.port) end

local function opened(verb, address, endpoint, failure)
  return endpoint
    or error(("cannot %s %s: %s"):format(verb, endpoints.name_of(address), FAILURES[failure]), 0)
end

--- It raises if it cannot.
---@param address gait.net.Address
---@param peers integer
---@return gait.Endpoint
function endpoints.listen(address, peers)
  return opened("listen on", address, transport.listen(address.host, address.port, peers))
end

--- It raises if it cannot try.
---@param address gait.net.Address
---@return gait.Endpoint
function endpoints.connect(address)
  return opened("join", address, transport.connect(address.host, address.port, protocol.VERSION))
end

--- For a loop over the events that have come.
---@param endpoint gait.Endpoint
---@return fun(): string?, integer?, any
function endpoints.events(endpoint)
  local count = 0
  return function()
    count = count + 1
    if count <= MAX_EVENTS_PER_POLL then return endpoint:poll() end
  end
end

return endpoints
