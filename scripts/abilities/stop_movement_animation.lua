local gait = require "gait"

--- The bearing straight into what would stop it along a bearing. Nothing for a step, a slope that it
--- can walk up, or something that it can push.
local function obstacle(self, character, bearing)
  local step, right, ahead =
    character.step_height, gait.yaw.rotate(0, self.collision_check_distance, bearing)
  local height = math.max(character.height - step, 2 * character.radius)
  local hit, x, up, z, body = character:sweep(0, step, 0, right, 0, ahead, height)
  if not hit or up >= math.cos(math.rad(character.max_slope)) then return nil end
  if body and body.mass or not body and character.push_characters then return nil end
  return gait.yaw.of_input(-x, -z)
end

local function is_blocked(self, character)
  local x, y = character:input_xy()
  if not character.grounded or x == 0 and y == 0 then return false end
  local bearing = gait.yaw.of_input(x, y)
  local wall = obstacle(self, character, bearing)
  if not wall then return false end
  local aside = gait.yaw.delta(wall, bearing)
  if math.abs(aside) <= self.glide_angle then return true end
  -- It would glide along the wall, unless that leads into a corner that turns it back.
  local other = obstacle(self, character, wall + (aside > 0 and 1 or -1) * 89)
  return other ~= nil and gait.yaw.delta(bearing, other) * aside > 0
end

return gait.ability {
  summary = "Drops input that leads straight into a wall, so that it does not run on the spot.",
  concurrent = true,
  when = { "grounded", "moving" },
  stop = "automatic",

  params = {
    collision_check_distance = {
      0.05,
      min = 0.01,
      max = 10,
      unit = "m",
      help = "How near the wall has to be.",
    },
    glide_angle = {
      15,
      min = 0,
      max = 90,
      unit = "°",
      help = "Further than this from head-on, it glides along the wall instead.",
    },
  },

  can_start = function(self, character) return is_blocked(self, character), "the way is clear" end,
  can_stop = function(self, character) return not is_blocked(self, character) end,
  update = function(self, character) character:edit_input(0, 0) end,
}
