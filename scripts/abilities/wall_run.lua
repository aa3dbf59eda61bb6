local coyote = require "lib.coyote"
local gait = require "gait"
local grip = require "lib.grip"
local stick = require "lib.stick"
local walls = require "lib.walls"

local MAX_ANGLE = 50 -- degrees between its travel and the wall
local MAX_TILT = 0.3 -- of a wall's normal, along up
local SAME_WALL = 60 -- degrees, within which another wall counts as the one that it last ran on
local LEFT_WALL, RIGHT_WALL = 1, 2 -- for the animator

--- Whether a wall goes up to a height above the feet, though it may lean away.
local function reaches(character, bearing, separation, height)
  return walls.ray(character, bearing, 0, height, separation + character.radius + MAX_TILT * height)
    ~= nil
end

--- A wall on one side (-1 left, 1 right) of a bearing, that is as tall as the character.
local function wall_beside(self, character, travel, side)
  local separation, bearing, body, tilt = walls.find(character, travel + 90 * side, self.reach)
  if not separation or math.abs(tilt) > MAX_TILT then return end
  if math.abs(gait.yaw.delta(travel + 90 * side, bearing)) > MAX_ANGLE then return end
  if reaches(character, bearing, separation, character.height * 0.8) then
    return separation, bearing, body
  end
end

local function find(self, character)
  local right, _, forward = character:local_velocity()
  for side = -1, 1, 2 do
    local separation, bearing =
      wall_beside(self, character, gait.yaw.of_input(right, forward), side)
    if separation then return side, bearing end
  end
end

local function is_over(self, character, travel)
  return character.grounded
    or character:has_lasted(self, self.duration)
    or self.held and not grip.holds(self, character)
    or stick.along(character, travel) < 0.1
    or walls.in_the_way(character, travel, 0.1)
end

return gait.ability {
  summary = "Runs along a wall that it meets in a fast jump, in a long, low arc.",
  when = { "airborne", "moving" },
  index = 26,
  blocks = grip.busy(),
  stops = grip.busy(),
  motor = grip.motor,

  -- stylua: ignore
  params = {
    min_speed = { 5, min = 0.1, unit = "m/s", help = "The minimum speed at which it can start." },
    speed = { 8, min = 0, max = 100, unit = "m/s", help = "The minimum speed at which it then runs." },
    duration = { 1.6, min = 0, max = 60, unit = "s", help = "Its maximum duration." },
    lift = { 2.6, min = 0, max = 100, unit = "m/s", help = "How fast it rises at first." },
    gravity = { 3.6, min = 0, max = 100, unit = "m/s²", help = "The downward acceleration during the run." },
    reach = { 0.4, min = 0.05, max = 20, unit = "m", help = "How near the wall has to be." },
  },
  state = grip.state {
    side = 1, -- -1 for a wall on the left
    wall = 0, -- the heading that faces it
    pace = 0, -- m/s; 0 until it has taken hold, as only then is its speed against the wall's known
    spent = false, -- it has run on that wall since it last landed
  },

  can_start = function(self, character)
    if character.speed < self.min_speed then return false, "it is too slow" end
    local side, bearing = find(self, character)
    if not side then return false, "there is no wall beside it" end
    if self.spent and math.abs(gait.yaw.delta(self.wall, character.yaw + bearing)) < SAME_WALL then
      return false, "it has already run on this wall"
    end
    local ahead = bearing - 90 * side
    if stick.along(character, ahead) < 0.3 then return false, "it is turning away" end
    if walls.is_ground_near(character, 0.3) then return false, "the ground is too near" end
    if walls.in_the_way(character, ahead, 1) then return false, "there is no room ahead" end
    return coyote.is_over(character)
  end,

  on_start = function(self, character)
    local side, bearing = find(self, character)
    if not side then return character:stop(self) end
    self.side, self.wall, self.spent, self.pace = side, character.yaw + bearing, true, 0
  end,

  update = function(self, character, dt)
    local side = self.side
    local travel = gait.yaw.delta(character.yaw, self.wall + character.carried_turn - 90 * side)
    local separation, bearing, body = wall_beside(self, character, travel, side)
    if not (separation and bearing and body) or is_over(self, character, travel) then
      return character:stop(self)
    end
    grip.take(self, character, body)
    if self.pace == 0 then self.pace = math.max(character.speed, self.speed) end
    self.wall = character.yaw + bearing
    local rise = self.lift - self.gravity * (character:active_time(self) + dt / 2)
    -- On a low wall it levels off, rather than rise past the top.
    if rise > 0 and not reaches(character, bearing, separation, character.height * 0.9) then
      rise = 0
    end
    walls.follow(character, bearing, separation, -side * self.pace, rise)
    character:turn(gait.yaw.wrap(bearing - 90 * side))
    character:edit_input(0, 1)
    character:set_ability_data(self, side < 0 and LEFT_WALL or RIGHT_WALL, 0)
  end,

  on_stop = grip.release,

  events = {
    grounded = function(self, character, is)
      if is then self.spent = false end
    end,
  },
}
