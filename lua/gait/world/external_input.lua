-- What reaches a world from outside between two ticks, as data that can be kept and applied again.
local core = require "gait.core"

local external_input = {}

--- `{ "feed", control, value, pad }`, `{ "release" }`, `{ "input", action, value }` for the player,
--- `{ "tune", values }`, or `{ "cut", reason }` for a change that only a snapshot can repeat.
---@alias gait.Input any[]

--- Tells the world's journals, unless a script is doing it: that will happen again by itself.
---@param world gait.WorldRecord
---@param ... any
function external_input.notify(world, ...)
  if not world.journals or core.in_callback(world.handle) then return end
  for journal in next, world.journals do
    journal:note { ... }
  end
end

--- To be called after changing a world in some other way, as a console does.
---@param world gait.World
---@param reason string
function external_input.cut(world, reason)
  external_input.notify(core.record(world, "world"), "cut", reason)
end

--- Calls `look(...)`, and then undoes whatever it has changed, without any journal hearing of either.
---@param world gait.World
---@param look function
---@param ... any
function external_input.harmlessly(world, look, ...)
  local record, before = core.record(world, "world"), world:snapshot()
  local journals = record.journals
  record.journals = nil
  local done, message = pcall(look, ...)
  if select(2, pcall(world.snapshot, world)) ~= before then world:restore(before) end
  record.journals = journals
  if not done then error(message, 0) end
end

--- As `world.player:set_input`, which journals do not hear of.
---@param world gait.World
---@param action string
---@param value number|boolean
function external_input.set_input(world, action, value)
  local player = world.player or error(("the scene has no player for '%s'"):format(action), 0)
  player:set_input(action, value)
  external_input.notify(core.record(world, "world"), "input", action, value)
end

return external_input
