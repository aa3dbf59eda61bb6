local gait = require "gait"

local ZERO = gait.vec()

--- Tilting moves a ray. One that is at a crease would cross it, tilt the character back, and cross
--- it again for ever; so at rest on still ground, up never turns back.
local function turns_back(self, character, x, y, z)
  local last, yaw = self.last, character.grounded and character.yaw
  if yaw and yaw == last.yaw and not self.has_moved then
    local right, _, forward = character:to_local(x, y, z)
    local last_right, _, last_forward = character:to_local(last.x, last.y, last.z)
    local body = right * last_right + forward * last_forward < -1e-5 and character.ground_body
    if body and not body.moving then return true end
  end
  last.x, last.y, last.z, last.yaw = x, y, z, yaw
  self.has_moved = false
end

---@return number, number, number
local function wanted_up(self, character)
  if self.stop_direction ~= ZERO and not character.grounded then
    return self.stop_direction:unpack()
  end
  local offset, distance, max_angle = self.depth_offset, self.distance, self.max_angle
  local _, x, y, z
  if offset == 0 then
    _, x, y, z = character:ground_below(distance, max_angle)
  else
    x, y, z = character:ground_between(
      offset,
      distance,
      self.ledge_depth,
      self.normalize_direction,
      max_angle
    )
  end
  if x and character.speed > 0 then
    self.has_moved = true
  elseif not x or turns_back(self, character, x, y, z) then
    return character:to_world(0, 1, 0)
  end
  return x, y, z
end

return gait.ability {
  summary = "Turns the character's up toward the ground's normal, and its gravity with it.",
  concurrent = true,
  stays_on_death = true,
  motor = { align_up_to_gravity = false },

  -- stylua: ignore
  params = {
    distance = { 4, min = 0, unit = "m", help = "How far below it looks for ground." },
    depth_offset = { 0, min = 0, max = 100, unit = "m",
      help = "Above 0, it casts two rays this far ahead and behind, instead of its own shape." },
    normalize_direction = { false, help = "Follows the line between the rays' hits, as for stairs." },
    ledge_depth = { 0.75, min = 0, unit = "m",
      help = "A ray's hit this far below the other's is over a ledge, and is ignored." },
    max_angle = { 180, min = 0, max = 180, unit = "°",
      help = "Ground that leans further than this from the original up is ignored." },
    align_smoothing = { 0.2, min = 0, unit = "s", help = "The smoothing time of up; 0 is instant." },
    align_gravity_direction = { true, help = "Keeps gravity opposite to up." },
    stop_direction = { ZERO, help = "If not zero, what up turns toward in the air." },
    airborne_stop_time = { -1, min = -1, unit = "s",
      help = "It stops after this long in the air, until it lands; -1 for never." },
  },
  state = {
    awaits_landing = false,
    holds_gravity = true,
    last = { x = 0, y = 0, z = 0, yaw = false }, -- the normal, when it was last at rest
    has_moved = false, -- since then
  },

  check = function(self, character, report)
    local reach = math.min(report.extent.ahead, report.extent.behind)
    if self.depth_offset <= reach + 1e-6 then return end
    local text = "depth_offset puts its rays beyond the body; make it at most %.2f"
    report.warning(text:format(reach), "depth_offset")
  end,

  can_start = function(self, character)
    return character.grounded or not self.awaits_landing, "it is waiting for a landing"
  end,

  on_start = function(self, character) self.awaits_landing = false end,

  update = function(self, character, dt)
    local limit = self.airborne_stop_time
    if limit >= 0 and character.air_time > math.max(limit - 1e-9, 0) then
      self.awaits_landing = true
      return character:stop(self)
    end
    local x, y, z = wanted_up(self, character)
    x, y, z = character:ease_up(x, y, z, self.align_smoothing, dt)
    if self.align_gravity_direction then
      character:override_gravity(self, -x, -y, -z)
      self.holds_gravity = true
    elseif self.holds_gravity then
      character:override_gravity(self, nil)
      self.holds_gravity = false
    end
  end,
}
