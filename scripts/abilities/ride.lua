local gait = require "gait"
local grip = require "lib.grip"
local limbs = require "lib.limbs"
local passage = require "lib.passage"
local saddle = require "lib.saddle"
local walking = require "lib.walking"

local MOUNTING, SEATED, DISMOUNTING = 1, 2, 3 -- what the animator is told
local AT_STIRRUP = 0.2 -- metres from the place to mount, within which it mounts
local BALKED = 0.5 -- likewise, when something keeps it from getting nearer
local REINS_PULL = 0.3 -- metres that a rider with short arms may be drawn out of the saddle
local UNSEATED = 0.25 -- metres from the saddle, beyond which it has been knocked off
local SEAT, HIP = 0.85, 0.94 -- metres above the feet, in the rider that the clips are made for

local function seat_of(self, character)
  local leg, _, hip = character:limb "foot_r"
  return self.seat or leg and SEAT * hip / HIP or SEAT
end

---@return any steed, gait.Character mount
local function steed_of(self)
  return self.mount and not self.mount.removed and self.mount:ability "steed", self.mount
end

local function get_on(self, character)
  local steed, mount = steed_of(self)
  if mount:active(steed) or mount.carrier == character then return character:stop(self, true) end
  local right, up, forward = saddle.seat(character, mount, steed, seat_of(self, character))
  local across = math.sqrt(right * right + forward * forward)
  character:override(self, "use_gravity", false)
  passage.begin(self, character, mount, {
    bearing = gait.yaw.of_input(right, forward),
    facing = saddle.bearing(character, mount),
    seconds = self.mount_time,
    clip = MOUNTING,
    { 0.25, 0.05, 0.3 * across },
    { 0.62, up + 0.08, 0.7 * across },
    { 1, up, across },
  })
  steed.rider = character
  mount:start(steed)
end

--- `bearing` and `level` are as `saddle.way_down` gives them.
local function get_off(self, character, side, bearing, level)
  passage.begin(self, character, self.mount, {
    bearing = bearing,
    facing = saddle.bearing(character, self.mount),
    seconds = self.mount_time,
    clip = DISMOUNTING,
    { 0.38, 0.08, 0.3 * side },
    { 0.75, level + 0.05, 0.7 * side },
    { 1, level, side },
  })
  return "dismount"
end

local function walk(self, character)
  local steed, mount = steed_of(self)
  local right, forward, last = saddle.approach(character, mount, steed)
  local left = math.sqrt(right * right + forward * forward)
  if last and left <= (character.touching_wall and BALKED or AT_STIRRUP) then return "mount" end
  if character:has_lasted(self, self.patience) then return character:stop(self, true) end
  -- It slows down for the stirrup.
  walking.head(character, right, forward, last and math.min(0.3 + left, 1) or 1)
end

--- Returns the mount the rider's stick and buttons; or none, once the reins are dropped.
local function pass_input(character, mount, steed, has_reins)
  mount:set_input("horizontal", has_reins and character:axis "horizontal" or 0)
  mount:set_input("forward", has_reins and character:axis "forward" or 0)
  for _, button in ipairs(steed.buttons) do
    mount:set_input(button, has_reins and character:held(button))
  end
end

local function take_reins(character, mount, steed)
  if character:reaching_local "hand_r" or not character:limb "hand_r" then return end
  local x, y, z = steed.reins:unpack()
  character:reach("hand_l", mount, 1, { offset = { -x, y, z }, pull = REINS_PULL })
  character:reach("hand_r", mount, 1, { offset = { x, y, z }, pull = REINS_PULL })
end

local function sit(self, character, dt)
  local steed, mount = steed_of(self)
  local right, up, forward = saddle.seat(character, mount, steed, seat_of(self, character))
  if right * right + up * up + forward * forward > UNSEATED * UNSEATED then
    return character:stop(self, true)
  end
  local way_down, level
  if character:pressed(self.action) then
    way_down, level = saddle.way_down(character, mount, steed)
  end
  local facing = saddle.bearing(character, mount)
  pass_input(character, mount, steed, not way_down)
  mount.look_yaw = mount.yaw + character:turn_to_look() - facing
  take_reins(character, mount, steed)
  passage.cover(character, dt, right, up, forward)
  character:turn(facing)
  character:set_ability_data(self, SEATED, mount.speed)
  return way_down and get_off(self, character, steed.side, way_down, level)
end

local function climb_on(self, character, dt)
  if not passage.advance(self, character, dt) then return sit(self, character, dt) or "sit" end
end

return gait.ability {
  summary = "Walks to a steed, mounts, passes its input on, and dismounts where there is room.",
  action = "interact",
  when = "grounded",
  index = 12,
  blocks = grip.busy(),
  stops = grip.busy(),
  motor = { use_root_motion_position = false, use_root_motion_rotation = false },

  -- stylua: ignore
  params = {
    reach = { 3, min = 0.1, max = 100, unit = "m", help = "How near the steed has to be." },
    patience = { 4, min = 0, max = 60, unit = "s", help = "How long it tries to walk to the steed." },
    mount_time = { 0.9, min = 0.2, max = 5, unit = "s", help = "How long it takes to get on or off." },
    seat = { false, type = "number", min = 0, max = 100, unit = "m",
      help = "The saddle's height above the rider's feet. With false, it fits a humanoid, or else is 0.85." },
  },
  state = grip.state { mount = false },

  phases = {
    { "walk", index = 0, update = walk },
    { "mount", on_start = get_on, update = climb_on },
    { "sit", update = sit, on_stop = function(self, character) limbs.release(character) end },
    { "dismount", update = passage.finish },
  },

  resume = function(self)
    if self.path then return self.path.clip == MOUNTING and "mount" or "dismount" end
    return self.held and "sit" or "walk"
  end,

  can_start = function(self, character)
    if character:active "steed" then return false, "it is ridden" end
    local mount = saddle.nearest(character, self.reach)
    if not mount then return false, "there is nothing to ride in reach" end
    if not saddle.has_room(character, mount, seat_of(self, character)) then
      return false, "there is no room to mount"
    end
    return saddle.can_walk_to(character, mount), "there is no way to the stirrup"
  end,

  on_start = function(self, character)
    self.mount = saddle.nearest(character, self.reach) or false
    self.teleports = character.teleport_count
  end,

  can_stop = function(self, character)
    local steed = character:phase(self) == "sit" and steed_of(self)
    return not steed or saddle.way_down(character, self.mount, steed),
      "there is no room to dismount"
  end,

  update = function(self, character)
    local steed, mount = steed_of(self)
    local is_lost = not steed or character:phase(self) ~= "walk" and not mount:active(steed)
    if is_lost or self.teleports ~= character.teleport_count then character:stop(self, true) end
  end,

  on_stop = function(self, character)
    if grip.holds(self, character) then saddle.step_clear(character, self.mount) end
    self.mount = false
    grip.release(self, character)
  end,
}
