local gait = require "gait"
local grip = require "lib.grip"
local holding = require "lib.holding"
local limbs = require "lib.limbs"

local START_RANGE, KEEP_RANGE = 0.1, 0.3 -- metres; a prop that slides may get a little ahead
local MIN_FACING = 0.7 -- the cosine of 45 degrees
local HAND_HEIGHT = 0.7 -- of the shoulders' height, when it stands upright
local LEAN_TIME = 0.2 -- seconds

local BUSY = grip.busy("quick_start", "quick_stop", "quick_turn", "idle")

--- The heavy prop that it is walking squarely into.
---@return gait.Body|false
---@return string? reason
local function prop_ahead(self, character, range)
  local right, forward = character:input_xy()
  if forward <= math.abs(right) then return false, "it is not walking forward" end
  local distance, _, _, facing, body = character:sweep(0, character.step_height, 0, 0, 0, range)
  if not (distance and body and body.mass) then return false, "there is no prop ahead" end
  if body.mass < self.min_mass then return false, "the prop is light enough to walk into" end
  return -facing > MIN_FACING and body, "it does not face the prop"
end

return gait.ability {
  summary = "Leans into a heavy prop that the character walks against.",
  when = { "grounded", "moving", "pushing" },
  index = 13,
  blocks = BUSY,
  stops = BUSY,

  -- stylua: ignore
  params = {
    min_mass = { 30, min = 0, unit = "kg", help = "It walks into a lighter prop without leaning." },
    speed = { 1.5, min = 0, max = 100, unit = "m/s", help = "Its highest speed while it pushes." },
    strength = { 1, min = 0, max = 100, help = "Multiplies the motor's `push_force`." },
  },
  state = { prop = false },

  can_start = function(self, character)
    local prop, reason = prop_ahead(self, character, START_RANGE)
    return prop ~= false, reason
  end,

  on_start = function(self, character)
    self.prop = prop_ahead(self, character, START_RANGE)
    character:override(self, "push_force", character.push_force * self.strength)
  end,

  update = function(self, character, dt)
    self.prop = character.grounded and prop_ahead(self, character, KEEP_RANGE)
    if not self.prop then return character:stop(self) end
    local arm, shoulder, height = character:limb "hand_r"
    if arm then
      holding.touch(
        character,
        self.prop,
        LEAN_TIME,
        shoulder,
        0,
        HAND_HEIGHT * height,
        character.radius
      )
    end
    local speed = gait.input_strength(character:input_xy()) * character.motor.speed
    if speed > self.speed then character:scale_input(self.speed / speed) end
  end,

  on_stop = function(self, character)
    self.prop = false
    limbs.release(character, limbs.HANDS)
  end,
}
