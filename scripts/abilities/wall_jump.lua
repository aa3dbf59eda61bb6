local coyote = require "lib.coyote"
local gait = require "gait"
local grip = require "lib.grip"
local walls = require "lib.walls"

local MIN_ROOM = 0.3 -- metres behind it, and below it

--- The bearing of the nearest wall, all round, and its body.
local function nearest_wall(self, character)
  local min_separation, nearest, wall = math.huge, nil, nil
  for toward = 0, 270, 90 do
    local separation, bearing, body = walls.find(character, toward, self.reach)
    if separation and separation < min_separation then
      min_separation, nearest, wall = separation, bearing, body
    end
  end
  return nearest, wall
end

return gait.ability {
  summary = "Kicks off a wall, a ladder or a wall run, and keeps its speed along the wall.",
  action = "jump",
  when = "airborne",
  buffer = 0.15,
  restarts = true,
  index = 27,
  allow_positional_input = false,
  motor = { rotation_speed = 0.35, use_root_motion_position = false },

  -- stylua: ignore
  params = {
    height = { 1.3, min = 0, max = 1e4, unit = "m", help = "How high it rises." },
    push = { 5, min = 0, max = 100, unit = "m/s", help = "How fast it leaves the wall." },
    duration = { 0.25, min = 0, max = 5, unit = "s", help = "How long before input steers again." },
    reach = { 0.25, min = 0.02, max = 20, unit = "m", help = "How near the wall has to be." },
  },
  state = { heading = 0 },
  shared = { jumped = false },

  can_start = function(self, character)
    local bearing = nearest_wall(self, character)
    if not bearing then return false, "there is no wall in reach" end
    if walls.is_ground_near(character, MIN_ROOM) then return false, "the ground is too near" end
    if walls.in_the_way(character, bearing + 180, MIN_ROOM) then
      return false, "there is no room behind"
    end
    return coyote.is_over(character)
  end,

  on_start = function(self, character)
    local bearing, wall = nearest_wall(self, character)
    if not (bearing and wall) then return character:stop(self) end
    grip.push_off(character, wall)
    local right, _, forward = character:local_velocity()
    local along_wall = gait.yaw.rotate(right, forward, -bearing)
    right, forward = gait.yaw.rotate(along_wall, -self.push, bearing)
    local up = math.sqrt(2 * character.world.gravity * character.gravity_scale * self.height)
    character:set_local_velocity(right, up, forward)
    self.heading = character.yaw + gait.yaw.of_input(right, forward)
    character.shared.jumped = true
  end,

  update = function(self, character, dt)
    if character.grounded or character:has_lasted(self, self.duration) then
      return character:stop(self)
    end
    if not character.facing_look then
      character:turn(gait.yaw.delta(character.yaw, self.heading))
    end
  end,
}
