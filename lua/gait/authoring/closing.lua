-- A world that has become garbage is closed before the scripts and animators that it borrows are
-- freed. A program's own finalizer may still hold its handles, and gets an error from them.
local core = require "gait.core"

local closing = {}

local CLOSER = {
  __gc = function(closer)
    if closer.world.closer == closer then core.close(closer.world.handle) end
  end,
}

--- After the world has borrowed something new. Lua finalizes the newest object first.
---@param world gait.WorldRecord
function closing.renew(world) world.closer = setmetatable({ world = world }, CLOSER) end

return closing
