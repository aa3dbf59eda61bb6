-- Steering with nothing underfoot, for swimming and flying.
local gait = require "gait"
local stick = require "lib.stick"

local floating = {}

local LEVEL = 20 -- degrees

--- The parameters of an ability that floats: the two buttons, and then its own.
---@param own table
---@return table
function floating.params(own)
  own.rise_action = { "jump", type = "action", help = "The action held to go up." }
  own.sink_action = { "crouch", type = "action", help = "The action held to go down." }
  return own
end

--- 1 for up, -1 for down and 0 for neither.
---@param self table
---@param character gait.Character
---@return integer
function floating.lift(self, character)
  return (character:held(self.rise_action) and 1 or 0)
    - (character:held(self.sink_action) and 1 or 0)
end

--- The degrees by which going forward climbs. Most cameras look a little down, which is taken as level.
---@param character gait.Character
---@return number
function floating.pitch(character)
  local pitch = character.look_pitch
  return pitch > 0 and pitch or math.min(pitch + LEVEL, 0)
end

--- Eases the velocity toward the stick at the ability's `speed`, in its `response` time.
---@param self table
---@param character gait.Character
---@param pitch number degrees by which going forward climbs
---@param rise number m/s to add
---@param dt number
function floating.steer(self, character, pitch, rise, dt)
  local bearing, strength = stick.bearing(character)
  local ahead = math.max(-1, math.min(select(2, character:raw_input_xy()), 1))
  local climb, level = gait.yaw.rotate(0, self.speed * strength, pitch * ahead)
  local x, z = gait.yaw.rotate(0, level, bearing)
  local right, up, forward = character:local_velocity()
  character:set_local_velocity(
    gait.smooth(right, x, self.response, dt),
    gait.smooth(up, climb + rise, self.response, dt),
    gait.smooth(forward, z, self.response, dt)
  )
end

return floating
