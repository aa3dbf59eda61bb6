local gait = require "gait"
local moves = require "links.moves"
local stick = require "lib.stick"
local walls = require "lib.walls"

local MIN_ROOM = 0.3 -- metres

--- Sets this tick's velocity along the dash's heading, and gives the bearing of that.
local function travel(self, character, speed)
  local bearing = gait.yaw.delta(character.yaw, self.heading)
  local right, forward = gait.yaw.rotate(0, speed, bearing)
  character:set_local_velocity(right, 0, forward)
  return bearing
end

return gait.ability {
  summary = "A burst of speed the way the stick points, on the ground or level through the air.",
  action = "dash",
  buffer = 0.1,
  cooldown = 0.35,
  index = 20,
  allow_positional_input = false,
  motor = { rotation_speed = 0.5 },

  params = {
    distance = { 4, min = 0, max = 100, unit = "m", help = "How far the dash goes." },
    duration = { 0.22, min = 0.02, max = 5, unit = "s", help = "How long the dash lasts." },
    air_dashes = { 1, type = "integer", min = 0, help = "The dashes allowed before it lands." },
  },
  state = {
    heading = 0,
    left = 0, -- metres still to go
    used = 0, -- air dashes since the last landing
    pace = 0, -- m/s to go on at afterwards
  },

  can_start = function(self, character)
    if not character.grounded and self.used >= self.air_dashes then
      return false, "it has to land first"
    end
    local bearing = stick.bearing(character)
    return not walls.in_the_way(character, bearing, MIN_ROOM), "there is no room ahead"
  end,

  on_start = function(self, character)
    self.heading, self.left = character.yaw + stick.bearing(character), self.distance
    self.used = character.grounded and 0 or self.used + 1
    self.pace = math.max(character.speed, character.motor.speed)
  end,

  update = function(self, character, dt)
    if self.left <= 0 then return character:stop(self) end
    local stride = math.min(self.left, self.distance / self.duration * dt)
    self.left, self.heading = self.left - stride, self.heading + character.carried_turn
    local bearing = travel(self, character, stride / dt)
    if not character.facing_look then character:turn(bearing) end
    -- On the ground, gravity is what keeps it on a slope.
    character:override(self, "gravity_scale", not character.grounded and 0 or nil)
  end,

  -- However it ends, the speed of the dash is not the character's to keep.
  on_stop = function(self, character) travel(self, character, self.pace) end,

  events = {
    grounded = function(self, character, is)
      if is then self.used = 0 end
    end,
  },

  links = function(self, character)
    local move = self.action and self.air_dashes > 0 and moves.jump(character, true)
    if not move then return {} end
    -- A dash ends a fall, and so gives the time of a second one.
    move.distance = { move.distance[2] / 2, move.distance[2] * 1.2 + self.distance }
    move.cost = 10
    return { move }
  end,

  -- On the way down: as late as it can, unless it would then go too far.
  play_link = function(self, character, link)
    local actions = moves.take_off(character, link)
    local is_falling = link.jumped and not character.grounded and character.vertical_speed < 0
    local is_low = character.position.y < math.max(link.from.y, link.to.y) + character.step_height
    link.dashed = link.dashed or is_falling and (is_low or link.left < self.distance * 1.5)
    actions[self.action] = link.dashed
    return actions
  end,
}
