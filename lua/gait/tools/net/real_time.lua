-- The loop of a command that has no window to pace it.
local core = require "gait.core"
local transport = require "gait.transport"

--- Calls `advance` with the seconds since the last call, until it gives nothing, or Ctrl+C is
--- pressed. It gives the seconds for which to sleep, unless a packet comes sooner.
---@param endpoint gait.Endpoint
---@param advance fun(seconds: number): number?
---@return boolean finished false if it was interrupted
return function(endpoint, advance)
  transport.catch_interrupts(true)
  local before = core.clock()
  while not transport.interrupted() do
    local now = core.clock()
    local wait = advance(now - before)
    if not wait then break end
    before = now
    endpoint:wait(now + wait - core.clock())
  end
  transport.catch_interrupts(false)
  return not transport.interrupted()
end
