local gait = require "gait"

local function may_take_off(self, character)
  return character.grounded or (not self.jumped and character.air_time <= self.coyote_time)
end

return gait.ability {
  summary = "Jumps: higher while the button is held, and forgiving about when it is pressed.",
  action = "jump",
  buffer = 0.15,
  restarts = true,
  index = 1,

  params = {
    height = { 1.2, min = 0, unit = "m", help = "How high, with the button held." },
    release_gravity = {
      3,
      min = 1,
      help = "Multiplies gravity on the way up once the button is let go.",
    },
    coyote_time = {
      0.12,
      min = 0,
      unit = "s",
      help = "How long after leaving a ledge it can still jump.",
    },
    air_jumps = {
      0,
      type = "integer",
      min = 0,
      help = "How many more jumps it has before it lands.",
    },
    apex_gravity = { 1, min = 0.05, help = "Multiplies gravity near the top; below 1 it hangs." },
    apex_speed = {
      1,
      min = 0,
      unit = "m/s",
      help = "The vertical speed within which it is near the top.",
    },
    fall_gravity = { 1, min = 0.05, help = "Multiplies gravity on the way down." },
  },
  state = { jumped = false, air_jumps_used = 0, gravity_scale = 1, released = false },

  can_start = function(self, character)
    return may_take_off(self, character) or self.air_jumps_used < self.air_jumps,
      "not on the ground"
  end,

  on_start = function(self, character)
    self.air_jumps_used = may_take_off(self, character) and 0 or self.air_jumps_used + 1
    self.jumped, self.released, self.gravity_scale = true, false, character.gravity_scale
    local gravity = character.world.gravity * self.gravity_scale
    local from = character.grounded and math.max(character.vertical_speed, 0) or 0
    character.vertical_speed = from + math.sqrt(2 * gravity * self.height)
  end,

  update = function(self, character, dt)
    if character.grounded and character:active_time(self) > 0 then return character:stop(self) end
    -- A jump that a script started has no button to let go of.
    if character:started_by(self) ~= "manual" and not character:held(self.action) then
      self.released = true
    end
    local speed, factor = character.vertical_speed, 1
    if self.released and speed > 0 then
      factor = self.release_gravity
    elseif math.abs(speed) < self.apex_speed and self.apex_gravity ~= 1 then
      factor = self.apex_gravity
    elseif speed < 0 then
      factor = self.fall_gravity
    end
    character:override(self, "gravity_scale", factor ~= 1 and self.gravity_scale * factor or nil)
  end,

  events = {
    grounded = function(self, character, is)
      if not is then return end
      self.jumped, self.air_jumps_used = false, 0
      character:stop(self)
    end,
  },
}
