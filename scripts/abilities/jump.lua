local gait = require "gait"
local moves = require "links.moves"

local LATE = 0.2 -- seconds from the end of a link, within which it does not jump again

local function may_take_off(self, character)
  if character.grounded then return true end
  return not character.shared.jumped and character.air_time <= self.coyote_time
end

local function land(self, character)
  character.shared.jumped, self.air_jumps_used = false, 0
  character:stop(self)
end

--- A jump that a script started has no button to let go of.
local function is_let_go(self, character)
  return self.action and character:started_by(self) ~= "manual" and not character:held(self.action)
end

--- What multiplies gravity at this vertical speed.
local function gravity_factor(self, speed)
  if self.released and speed > 0 then return self.release_gravity end
  if math.abs(speed) < self.apex_speed and self.apex_gravity ~= 1 then return self.apex_gravity end
  return speed < 0 and self.fall_gravity or 1
end

return gait.ability {
  summary = "Jumps: higher while the button is held, and forgiving about when it is pressed.",
  start = "press",
  action = "jump",
  buffer = 0.15,
  restarts = true,
  index = 1,

  -- stylua: ignore
  params = {
    height = { 1.2, min = 0, max = 1e4, unit = "m", help = "How high it rises with the button held." },
    release_gravity = { 3, min = 1, max = 30,
      help = "Multiplies gravity on the way up once the button is let go." },
    coyote_time = { 0.12, min = 0, unit = "s", help = "How long it can still jump after leaving a ledge." },
    air_jumps = { 0, type = "integer", min = 0, help = "The extra jumps allowed before it lands." },
    apex_gravity = { 1, min = 0.05, max = 30,
      help = "Multiplies gravity near the top; below 1 it hangs." },
    apex_speed = { 1, min = 0, unit = "m/s", help = "The vertical speed below which `apex_gravity` applies." },
    fall_gravity = { 1, min = 0.05, max = 30, help = "Multiplies gravity on the way down." },
  },
  state = { air_jumps_used = 0, gravity_scale = 1, released = false },
  shared = { jumped = false },

  can_start = function(self, character)
    return may_take_off(self, character) or self.air_jumps_used < self.air_jumps,
      "not on the ground"
  end,

  on_start = function(self, character)
    self.air_jumps_used = may_take_off(self, character) and 0 or self.air_jumps_used + 1
    self.released, self.gravity_scale = false, character.gravity_scale
    character.shared.jumped = true
    local gravity = character.world.gravity * self.gravity_scale
    local from = character.grounded and math.max(character.vertical_speed, 0) or 0
    character.vertical_speed = from + math.sqrt(2 * gravity * self.height)
  end,

  update = function(self, character, dt)
    local speed = character.vertical_speed
    if character.grounded and not character.launched then return land(self, character) end
    if is_let_go(self, character) then self.released = true end
    local factor = gravity_factor(self, speed)
    if speed <= 0 then
      -- The way down belongs to `fall`. If there is gravity left to shape, the jump goes on beside it.
      if factor == 1 and self.fall_gravity == 1 then return character:stop(self) end
      character:override(self, "concurrent", true)
      character:override(self, "index", 0)
    end
    character:override(self, "gravity_scale", factor ~= 1 and self.gravity_scale * factor or nil)
  end,

  events = {
    grounded = function(self, character, is)
      if is and not character.launched then land(self, character) end
    end,
  },

  links = function(self, character)
    local walking, sprinting = moves.jump(character, false, self), moves.jump(character, true, self)
    if not (walking and sprinting) then return {} end
    local list = { walking }
    if sprinting.style.sprint then
      sprinting.distance[1], list[2] = walking.distance[2] / 3, sprinting
    end
    if self.air_jumps > 0 then
      local again, jumps = assert(moves.jump(character, true, self)), 1 + self.air_jumps
      again.rise[2], again.distance[2] = again.rise[2] * jumps, again.distance[2] * jumps
      again.cost, again.style.again = 6, true
      list[#list + 1] = again
    end
    return list
  end,

  play_link = function(self, character, link)
    local actions = moves.take_off(character, link)
    local is_falling = link.jumped and not character.grounded and character.vertical_speed <= 0
    if not (link.style.again and is_falling) then link.pressed_again = false end
    -- For height it jumps again at the top, and for distance as late as it can.
    local is_low = character.position.y < link.to.y + self.height / 4
    local is_short = character.position.y < link.to.y or link.left > character.speed * LATE
    if link.style.again and is_falling and is_low and is_short and not link.pressed_again then
      link.pressed_again = self.air_jumps_used < self.air_jumps
      actions[self.action] = not link.pressed_again
    end
    return actions
  end,
}
