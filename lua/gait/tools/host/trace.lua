-- A CSV file with a row for each tick of the player.
local atomic_write = require "gait.base.atomic_write"

local HEADER =
  "tick,x,y,z,velocity_x,velocity_y,velocity_z,yaw,look_yaw,look_pitch,input_x,input_y,grounded\n"
local ROW = "%d" .. (",%.4f"):rep(11) .. ",%d\n"

---@class gait.host.Trace
---@field is_live boolean?
---@field private pending gait.AtomicFile
---@field private fault string?
local Trace = {}
Trace.__index = Trace

--- It replaces an old file only once it is whole, or has been made live.
---@param path string
---@return gait.host.Trace?
---@return string? message
function Trace.open(path)
  local pending, message = atomic_write.open(path)
  if not pending then return nil, message end
  local self = setmetatable({ pending = pending }, Trace)
  pending.file:write(HEADER)
  self:flush()
  if not self.fault then return self end
  return nil, select(2, self:close())
end

--- Puts it in place, to be read as it grows.
function Trace:make_live()
  self.fault, self.is_live = self.fault or self.pending.commit(), true
end

---@private
---@param done any
---@param message string?
function Trace:check(done, message)
  if not done then self.fault = message end
end

---@param world gait.World
function Trace:record(world)
  local player = world.player
  if not player then return end
  local position, velocity, input = player.position, player.velocity, player.input
  -- stylua: ignore
  self:check(self.pending.file:write(ROW:format(
    world.tick,
    position.x, position.y, position.z,
    velocity.x, velocity.y, velocity.z,
    player.yaw, player.look_yaw, player.look_pitch,
    input.x, input.y,
    player.grounded and 1 or 0
  )))
end

function Trace:flush() self:check(self.pending.file:flush()) end

--- Leaves whatever file was there before.
function Trace:discard() self.pending.discard() end

---@return true? written
---@return string? message
function Trace:close() return atomic_write.finish(self.pending, self.fault) end

return Trace
