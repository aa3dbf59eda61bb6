-- Holding on, for abilities that take a character off its feet. What it holds carries it.
local limbs = require "lib.limbs"

local grip = {}

--- For `blocks` and `stops`: the abilities that need free hands or feet, and any others given.
---@param ... string
---@return string[]
function grip.busy(...) return { "height_change", "speed_change", "aim", "use", ... } end

--- For `motor`.
grip.motor = {
  use_gravity = false,
  rotation_speed = 0.3,
  use_root_motion_position = false,
  use_root_motion_rotation = false,
}

--- An ability's `state`: that of its grip and of a passage, and then its own.
---@param own? table
---@return table
function grip.state(own)
  local state = own or {}
  state.held = false -- the body or character that it holds
  state.teleports = 0 -- the character's count of them when it took hold
  state.path = false -- the passage that is under way
  return state
end

--- Takes hold, instead of what it held before.
---@param self table the ability
---@param character gait.Character
---@param other gait.Body|gait.Character
function grip.take(self, character, other)
  if other == self.held then return end
  grip.let_go(self, character)
  self.held, self.teleports = other, character.teleport_count
  character:attach(other, true)
end

--- False once what it held has been removed, or the character has been put somewhere else.
---@param self table
---@param character gait.Character
---@return boolean
function grip.holds(self, character)
  return self.held and not self.held.removed and self.teleports == character.teleport_count
end

---@param self table
---@param character gait.Character
function grip.let_go(self, character)
  if self.held and character.carrier == self.held then character:detach() end
  self.held = false
end

--- Makes a body the platform of a character in the air, which is about to push off from it.
---@param character gait.Character
---@param body gait.Body
function grip.push_off(character, body)
  local spin = body.angular_velocity * math.rad(1)
  local velocity = body.velocity + spin:cross(character.position - body.position)
  -- A body that is moved by its `position` shows no velocity, and is taken for part of the platform.
  if not body.moving or velocity:length() > 0 then character.platform_velocity = velocity end
end

--- An ability's `on_stop`. The speed of a passage that is cut short is not the character's to keep.
---@param self table
---@param character gait.Character
function grip.release(self, character)
  if self.path then
    character:warp_motion(nil)
    character:set_local_velocity(0, 0, 0)
  end
  self.path = false
  if self.held then limbs.release(character) end
  grip.let_go(self, character)
end

return grip
