local boom = require "lib.boom"
local gait = require "gait"

local CATCH_UP_TIME = 0.1 -- seconds
local MAX_TRAIL = 60 -- degrees

--- What look input does on this tick: "steer" the character, "orbit" it, or nothing.
local function mode_of(self, camera, character)
  local rotate_input = gait.peek(character.movement, "rotate_input")
  local free, force = self.allow_free_movement, self.forced_rotation_input
  self.forces_rotation = free and rotate_input ~= nil and character:held(force)
  if self.forces_rotation and character:pressed(force) then camera.yaw = character.yaw end

  if character:active "move_towards" then return false end
  if self.forces_rotation or rotate_input and character:held(rotate_input) then return "steer" end
  return (camera.target or free and character:held(self.free_movement_input)) and "orbit" or false
end

--- The camera's yaw is the character's, and two angles more: an `offset` from orbiting, which lasts
--- until the character moves, and the `lead` that steering left it with, which does not last.
local function follow(self, camera, character, dt)
  if self.offset ~= 0 then
    local x, y = character:input_xy()
    if x ~= 0 or y ~= 0 then
      self.offset = gait.smooth(self.offset, 0, self.yaw_snap_damping, dt)
    end
  end
  self.lead = gait.smooth(self.lead, 0, CATCH_UP_TIME, dt)
  local turn = gait.yaw.delta(camera.yaw, character.yaw + self.offset + self.lead)
  local most = dt > 0 and self.teleports == character.teleport_count and boom.max_turn(self, dt)
    or 180
  -- It trails a turn that is too fast for it, but steering must not leave it ever further behind.
  if math.abs(self.lead) > MAX_TRAIL and most < 180 then
    local turned = math.abs(gait.yaw.delta(self.last_yaw, character.yaw))
    local steering = character:movement_limits() * dt
    most = math.max(most, math.min(turned, steering))
  end
  local taken = math.max(-most, math.min(most, turn))
  self.lead, camera.yaw = self.lead + taken - turn, camera.yaw + taken
end

return gait.view {
  summary = "Stays behind the character, and takes the mouse only while a button is held.",
  suits = { "rpg", "four_legged" },
  turns_with_platform = true,
  lock_on_tilt = -15,
  jump_hold = 1.5,

  -- stylua: ignore
  params = boom.params({ distance = 5 }, {
    allow_free_movement = { false,
      help = "Turns on `free_movement_input` and `forced_rotation_input`." },
    free_movement_input = { "free_look", type = "action", help = "Hold to orbit the character." },
    forced_rotation_input = { "force_rotate", type = "action",
      help = "Recentres; hold to turn the character with the camera." },
    yaw_snap_damping = { 0.5, min = 0, unit = "s", help = "How slowly it recentres while the character moves." },
  }),
  state = {
    boom = boom.state,
    teleports = 0,
    last_yaw = 0,
    mode = false,
    forces_rotation = false,
    offset = 0,
    lead = 0,
  },

  on_start = function(self, camera, character)
    self.mode, self.forces_rotation, self.offset, self.lead = false, false, 0, 0
    camera.yaw = character.yaw
  end,

  check = function(self, character, report)
    if self.allow_free_movement then return end
    report.optional(self.free_movement_input)
    report.optional(self.forced_rotation_input)
  end,

  rotate = function(self, camera, character, dt)
    self.mode = mode_of(self, camera, character)
    if self.mode then camera:look(dt) end
  end,

  place = function(self, camera, character, dt)
    local apart = character:turn_to_look()
    if self.mode == "steer" then
      self.offset, self.lead = 0, apart
    elseif self.mode == "orbit" then
      self.offset, self.lead = apart, 0
    else
      follow(self, camera, character, dt)
    end
    self.teleports, self.last_yaw = character.teleport_count, character.yaw
    boom.place(self, camera, character, dt)
  end,
}
