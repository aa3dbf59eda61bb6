local gait = require "gait"
local grip = require "lib.grip"
local moves = require "links.moves"
local stick = require "lib.stick"
local walls = require "lib.walls"

local MIN_ROOM = 1 -- metres
local MAX_LENGTH = 12 -- metres of low roof that a path may take
local AIR_TIME = 0.2 -- seconds off the ground that end it
local STALLED = 0.5 -- m/s
local CRAWL_STEERING = 4 -- times as sharp under a low roof, so that it can turn out of a dead end

local BUSY = grip.busy()

local function can_stand(self, character)
  local rise = math.max(self.standing_height - character.height, 0)
  return not character:sweep(0, 0, 0, 0, rise, 0), "there is no room to stand"
end

--- m/s² that gravity adds along the ground.
local function downhill_pull(character)
  local depth, x, y, z = character:ground_below(0.1)
  if not depth then return 0 end
  local _, _, fall_ahead = character:to_local(x, y, z)
  return fall_ahead * character.world.gravity * character.gravity_scale
end

--- Whether it has been stopped under the lip of something too low, with room to stand just behind.
local function is_wedged(self, character, bearing)
  if character.speed > STALLED then return false end
  local right, forward = gait.yaw.rotate(0, -character.radius, bearing)
  return not character:sweep(right, 0, forward, 0, self.standing_height - character.height, 0)
end

local function bearing_of_travel(character)
  local right, _, forward = character:local_velocity()
  return gait.yaw.of_input(right, forward)
end

local function steer(self, character, dt)
  local pointing, strength = stick.bearing(character)
  local rate = self.steering * (self.pace > self.end_speed and 1 or CRAWL_STEERING)
  local heading = self.heading + character.carried_turn
  self.heading = gait.yaw.toward(heading, character.yaw + pointing, rate * strength * dt)
end

return gait.ability {
  summary = "Drops from a sprint into a slide, which passes under things and runs on downhill.",
  action = "crouch",
  when = "grounded",
  buffer = 0.15,
  cooldown = 0.3,
  index = 22,
  stops = BUSY,
  motor = { use_root_motion_position = false, use_root_motion_rotation = false },

  -- stylua: ignore
  params = {
    min_speed = { 5.5, min = 0, unit = "m/s", help = "The minimum speed at which a slide can start." },
    boost = { 1.15, min = 0, max = 10, help = "Multiplies the speed as it starts." },
    friction = { 6, min = 0.1, max = 1000, unit = "m/s²", help = "Its deceleration on level ground." },
    end_speed = { 3, min = 0.1, max = 100, unit = "m/s",
      help = "The speed at which it ends, or continues until there is room to stand." },
    steering = { 70, min = 0, max = 1000, unit = "°/s", help = "How fast the stick turns it." },
    height = { 0.8, min = 0.02, max = 200, unit = "m", help = "The capsule's height during the slide." },
  },
  state = { heading = 0, pace = 0, standing_height = 0, backs_out = false },

  blocks = function(self, character, other)
    for _, name in ipairs(BUSY) do
      if name == other then return true end
    end
    return other == "jump" and not can_stand(self, character)
  end,

  can_start = function(self, character)
    if character.speed < self.min_speed then return false, "it is too slow" end
    local blocked = walls.in_the_way(character, bearing_of_travel(character), MIN_ROOM, self.height)
    return not blocked, "there is no room ahead"
  end,

  on_start = function(self, character)
    self.heading = character.yaw + bearing_of_travel(character)
    self.pace, self.standing_height = character.speed * self.boost, character.motor.height
    self.backs_out = false
    character:override(self, "height", self.height)
  end,

  can_stop = can_stand,

  update = function(self, character, dt)
    if character.air_time > AIR_TIME then return character:stop(self, true) end
    self.pace = self.pace + (downhill_pull(character) - self.friction) * dt
    if character.touching_wall then self.pace = math.min(self.pace, character.speed) end
    -- With no room to stand, the stop is refused and it crawls on.
    if self.pace <= self.end_speed and character:stop(self) then return end
    self.pace = math.max(self.pace, self.end_speed)

    steer(self, character, dt)
    local bearing = gait.yaw.delta(character.yaw, self.heading)
    character:turn(bearing)
    character:edit_input(0, 0)
    self.backs_out = self.backs_out or is_wedged(self, character, bearing)
    if character.grounded then
      local right, forward = gait.yaw.rotate(0, self.backs_out and -self.pace or self.pace, bearing)
      character:set_local_velocity(right, 0, forward)
    end
  end,

  links = function(self, character)
    local speed, sprint = moves.sprint(character)
    if speed < self.min_speed or not self.action then return {} end
    local run_up = moves.run_up(character, speed) + MIN_ROOM
    return { moves.under(MAX_LENGTH, run_up, 4, { sprint = sprint }) }
  end,

  play_link = function(self, character, link)
    local actions = { [self.action] = link.along > -MIN_ROOM / 2 }
    if link.style.sprint then actions[link.style.sprint] = true end
    return actions
  end,
}
