local gait = require "gait"
local walls = require "lib.walls"

local LEAST_ROOM = 0.3 -- metres

--- The bearing of the nearest wall, all round.
local function nearest_wall(self, character)
  local least, nearest = math.huge, nil
  for toward = 0, 270, 90 do
    local gap, bearing = walls.find(character, toward, self.reach)
    if gap and gap < least then
      least, nearest = gap, bearing
    end
  end
  return nearest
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
    if character:ground_below(0.3) then return false, "the ground is too near" end
    return not walls.in_the_way(character, bearing + 180, LEAST_ROOM), "there is no room behind"
  end,

  on_start = function(self, character)
    local bearing = nearest_wall(self, character) or 0
    local right, _, forward = character:local_velocity()
    local across, inward = gait.yaw.rotate(right, forward, -bearing)
    -- A wall that is pushing it adds its own speed.
    local outward = self.push + (character.touching_wall and math.max(-inward, 0) or 0)
    right, forward = gait.yaw.rotate(across, -outward, bearing)
    local gravity = character.world.gravity * character.gravity_scale
    character:set_local_velocity(right, math.sqrt(2 * gravity * self.height), forward)
    self.heading = character.yaw + gait.yaw.of_input(right, forward)
    character.shared.jumped = true
  end,

  update = function(self, character, dt)
    if character.grounded or character:has_lasted(self, self.duration) then
      return character:stop(self)
    end
    if not character.facing_look then character:turn(gait.yaw.delta(character.yaw, self.heading)) end
  end,
}
