local gait = require "gait"
local grip = require "lib.grip"
local passage = require "lib.passage"
local saddle = require "lib.saddle"
local walking = require "lib.walking"

local WALKING, MOUNTING, SEATED, DISMOUNTING = 0, 1, 2, 3
local AT_STIRRUP, UNSEATED = 0.2, 0.25 -- metres

local function enter(self, character, stage)
  self.stage = stage
  character:override(self, "index", stage == WALKING and 0 or nil)
  character:override(self, "use_gravity", stage == WALKING and character.use_gravity)
end

local function walk_up(self, character, mount, steed)
  local right, forward, last = saddle.approach(character, mount, steed)
  local left = math.sqrt(right * right + forward * forward)
  if not last or left > AT_STIRRUP then
    if character:has_lasted(self, self.patience) then return character:stop(self, true) end
    return walking.head(character, right, forward, last and math.min(0.3 + left, 1) or 1)
  end
  if mount:active(steed) or mount.carrier == character then return character:stop(self, true) end
  local x, up, z = saddle.seat(character, mount, steed, self.seat)
  local across = math.sqrt(x * x + z * z)
  enter(self, character, MOUNTING)
  -- stylua: ignore
  passage.begin(self, character, mount, {
    bearing = gait.yaw.of_input(x, z), facing = saddle.bearing(character, mount),
    seconds = self.mount_time, clip = MOUNTING,
    { 0.25, 0.05, 0.3 * across }, { 0.62, up + 0.08, 0.7 * across }, { 1, up, across },
  })
  steed.rider = character
  mount:start(steed)
end

local function steer(self, character, mount, steed, dt)
  local right, up, forward = saddle.seat(character, mount, steed, self.seat)
  if right * right + up * up + forward * forward > UNSEATED * UNSEATED then
    return character:stop(self, true)
  end
  local bearing, level
  if character:pressed(self.action) then
    bearing, level = saddle.way_down(character, mount, steed)
  end
  local facing, reins = saddle.bearing(character, mount), bearing and 0 or 1
  mount:set_input("horizontal", reins * character:axis "horizontal")
  mount:set_input("forward", reins * character:axis "forward")
  for _, button in ipairs(steed.buttons) do
    mount:set_input(button, not bearing and character:held(button))
  end
  mount.look_yaw = mount.yaw + character:turn_to_look() - facing
  passage.cover(character, dt, right, up, forward)
  character:turn(facing)
  character:set_ability_data(self, SEATED, mount.speed)
  if not bearing then return end
  enter(self, character, DISMOUNTING)
  -- stylua: ignore
  passage.begin(self, character, mount, {
    bearing = bearing, facing = facing, seconds = self.mount_time, clip = DISMOUNTING,
    { 0.38, 0.08, 0.3 * steed.side }, { 0.75, level + 0.05, 0.7 * steed.side }, { 1, level, steed.side },
  })
end

return gait.ability {
  summary = "Walks to a steed, mounts, passes its input on, and dismounts where there is room.",
  action = "interact",
  when = "grounded",
  index = 12,
  blocks = grip.busy(),
  stops = grip.busy(),
  motor = { use_root_motion_position = false, use_root_motion_rotation = false },

  params = {
    reach = { 3, min = 0.1, max = 100, unit = "m", help = "How near the steed has to be." },
    patience = { 4, min = 0, max = 60, unit = "s", help = "How long it tries to walk there." },
    mount_time = { 0.9, min = 0.2, max = 5, unit = "s", help = "To get on, or off." },
    seat = { 0.85, min = 0, max = 100, unit = "m", help = "From the feet up to the saddle." },
  },
  state = grip.state { mount = false, stage = WALKING },

  can_start = function(self, character)
    if character:ability "steed" and character:active "steed" then return false, "it is ridden" end
    local mount = saddle.nearest(character, self.reach)
    if not mount then return false, "there is nothing to ride in reach" end
    return saddle.has_room(character, mount, self.seat), "there is no room to mount"
  end,

  on_start = function(self, character)
    self.mount, self.teleports =
      saddle.nearest(character, self.reach) or false, character.teleport_count
    enter(self, character, WALKING)
  end,

  can_stop = function(self, character)
    local steed = self.stage == SEATED and not self.mount.removed and self.mount:ability "steed"
    return not steed or saddle.way_down(character, self.mount, steed),
      "there is no room to dismount"
  end,

  update = function(self, character, dt)
    local mount = self.mount
    local steed = mount and not mount.removed and mount:ability "steed"
    if not steed or self.teleports ~= character.teleport_count then
      return character:stop(self, true)
    end
    if self.stage == WALKING then return walk_up(self, character, mount, steed) end
    if not mount:active(steed) then return character:stop(self, true) end
    if self.stage == DISMOUNTING then return passage.finish(self, character, dt) end
    if self.stage == MOUNTING and passage.advance(self, character, dt) then return end
    self.stage = SEATED
    steer(self, character, mount, steed, dt)
  end,

  on_stop = function(self, character)
    if grip.holds(self, character) then saddle.step_clear(character, self.mount) end
    self.mount = false
    grip.release(self, character)
  end,
}
