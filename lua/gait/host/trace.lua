-- A CSV file with a row for each tick of the player.

local HEADER =
  "tick,x,y,z,velocity_x,velocity_y,velocity_z,yaw,look_yaw,look_pitch,input_x,input_y,grounded\n"
local ROW = "%d" .. (",%.4f"):rep(11) .. ",%d\n"

---@class gait.host.Trace
---@field private file file*?
---@field private path string
---@field private fault string?
local Trace = {}
Trace.__index = Trace

---@param path string? with none, the trace keeps nothing
---@return gait.host.Trace?
---@return string? message
function Trace.open(path)
  if not path then return setmetatable({}, Trace), nil end
  local file, message = io.open(path, "w")
  if not file then return nil, "cannot write " .. message end
  file:write(HEADER)
  return setmetatable({ file = file, path = path }, Trace), nil
end

---@private
---@param done any
---@param message string?
function Trace:check(done, message)
  if not done then self.fault = ("cannot write %s: %s"):format(self.path, message) end
end

---@param world gait.World
function Trace:record(world)
  local player = world.player
  if not (player and self.file) then return end
  local position, velocity, input = player.position, player.velocity, player.input
  -- stylua: ignore
  self:check(self.file:write(ROW:format(
    world.tick,
    position.x, position.y, position.z,
    velocity.x, velocity.y, velocity.z,
    player.yaw, player.look_yaw, player.look_pitch,
    input.x, input.y,
    player.grounded and 1 or 0
  )))
end

function Trace:flush()
  if self.file then self:check(self.file:flush()) end
end

---@return true? written
---@return string? message
function Trace:close()
  if self.file then self:check(self.file:close()) end
  if self.fault then return nil, self.fault end
  return true
end

return Trace
