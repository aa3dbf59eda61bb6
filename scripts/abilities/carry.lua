local gait = require "gait"
local holding = require "lib.holding"
local limbs = require "lib.limbs"

local LIFT_TIME = 0.25 -- seconds
local SLIP_DISTANCE, SLIP_TIME = 0.7, 0.6 -- a prop that stays so many metres off for so long is lost
local LOST_DISTANCE = 3 -- metres at which it is lost at once
local MAX_PITCH = 60 -- degrees, of a throw

-- stylua: ignore
local NEEDS_HANDS = {
  "push", "interact", "aim", "use", "reload", "speed_change", "idle", "vault", "mantle",
  "ledge_hang", "ladder", "free_climb", "wall_run", "roll", "slide", "glide", "ride",
}
local TAKES_HANDS =
  { "interact", "knock_back", "swim", "fly", "ledge_hang", "ladder", "free_climb", "ride" }

local function hands(self, character)
  return character.position + character.up * (character.height * self.hold_height)
end

--- Why it cannot lift a prop that is in reach; or nil.
local function objection(self, character, prop)
  if prop.mass > self.max_mass then
    return ("the prop is too heavy: %g kg, and it can lift %g"):format(prop.mass, self.max_mass)
  end
  if math.max(prop.size:unpack()) > self.max_size then return "the prop is too large" end
  if character.ground_body == prop then return "it is standing on the prop" end
  local from = hands(self, character)
  local way = holding.center(prop) - from
  local hit = way:length() > 0 and character.world:raycast(from, way, way:length())
  if hit and hit.body ~= prop then return "something is in the way" end
end

--- The nearest prop ahead that it can lift.
---@return gait.Body|false
---@return string reason for the nearest that it cannot
local function find_prop(self, character)
  local radius = self.reach / 2
  local low = character.position
    + character.forward * (character.radius + radius)
    + character.up * (radius / 2)
  local high = low + character.up * math.max(character.height - radius, 0)
  local found, reason = false, "there is no prop within reach"
  local nearest, nearest_refused = math.huge, math.huge
  for _, hit in ipairs(character.world:overlap_capsule(low, high, radius)) do
    local prop = assert(hit.body)
    if prop.mass and not prop.hosted then
      local distance = (holding.center(prop) - hands(self, character)):length()
      local refusal = objection(self, character, prop)
      if not refusal and distance < nearest then
        found, nearest = prop, distance
      end
      if refusal and distance < nearest_refused then
        reason, nearest_refused = refusal, distance
      end
    end
  end
  return found, reason
end

local function throw(self, character)
  local prop = self.prop --[[@as gait.Body]]
  local pitch = math.max(0, math.min(character.look_pitch + self.throw_pitch, MAX_PITCH))
  local impulse = math.min(self.throw_impulse, self.throw_speed * prop.mass)
  prop:apply_impulse(character:direction_of(character.yaw, pitch) * impulse)
  self.prop = false
  limbs.release(character, limbs.HANDS)
  character:override(self, "mass", nil)
  character:override(self, "acceleration", nil)
  character:emit("thrown", prop)
end

local function has_busy_hands(character)
  for _, name in ipairs(TAKES_HANDS) do
    if character:ability(name) and character:active(name) then return true end
  end
  return false
end

local function can_hold(self, character)
  if self.prop.removed or character.ground_body == self.prop or has_busy_hands(character) then
    return false
  end
  return (holding.center(self.prop) - hands(self, character)):length() < self.reach + LOST_DISTANCE
end

local function hold(self, character, dt)
  if self.throw_action and character:pressed(self.throw_action) then return "throw" end
  holding.grasp(character, self.prop, LIFT_TIME)
  local height = character.height * self.hold_height
  local distance = holding.steer(character, self.prop, height, self.grip)
  self.slipping = distance > SLIP_DISTANCE and self.slipping + dt or 0
  if self.slipping > SLIP_TIME then character:stop(self, true) end
end

--- Once the prop is up, it walks as it usually does.
local function afoot(phase)
  phase.index, phase.allow_positional_input, phase.allow_rotational_input = 0, true, true
  return phase
end

return gait.ability {
  summary = "Picks up a light prop, carries it, and puts it down or throws it.",
  start = "press",
  stop = "press",
  action = "carry",
  when = "grounded",
  concurrent = true,
  index = 14,
  allow_positional_input = false,
  allow_rotational_input = false,
  animator = { carrying = true },
  blocks = NEEDS_HANDS,
  stops = { "push", "aim", "use", "reload", "speed_change", "idle" },

  -- stylua: ignore
  params = {
    max_mass = { 30, min = 0, unit = "kg", help = "The heaviest prop that it can lift." },
    max_size = { 1.2, min = 0, unit = "m", help = "The longest side that such a prop may have." },
    reach = { 0.9, min = 0.01, max = 100, unit = "m", help = "How far ahead of its capsule a prop may be." },
    hold_height = { 0.6, min = 0, max = 2, help = "Where it holds a prop, as a fraction of its height." },
    multiplier = { 0.75, min = 0, max = 100, help = "Multiplies the processed input." },
    throw_action = { "use", type = "action", help = "The button that throws the prop." },
    throw_speed = { 9, min = 0, max = 1000, unit = "m/s", help = "The speed that it gives to a light prop." },
    throw_impulse = { 90, min = 0, max = 1e6, unit = "N·s", help = "The most that it gives to a heavy one." },
    throw_pitch = { 25, min = -90, max = 90, unit = "°", help = "How far above the look direction it throws." },
  },
  state = { prop = false, grip = false, slipping = 0 },

  -- The durations are those of the humanoid's clips.
  phases = {
    { "stoop", duration = 0.2 },
    { "lift", duration = LIFT_TIME, update = hold },
    afoot { "hold", update = hold },
    afoot { "throw", duration = 0.35, animator = { throwing = true }, on_start = throw },
  },
  resume = function(self) return self.prop and "hold" or "throw" end,

  can_start = function(self, character)
    if has_busy_hands(character) then return false, "its hands are busy" end
    local prop, reason = find_prop(self, character)
    return prop ~= false, reason
  end,

  on_start = function(self, character)
    local prop = find_prop(self, character)
    if not prop then return character:stop(self) end
    self.prop, self.slipping = prop, 0
    self.grip = character.rotation:inverse() * prop.rotation
    character:override(self, "mass", character.mass + prop.mass)
    -- It must not outrun the prop.
    local acceleration = math.min(character.motor.acceleration, character.push_force / prop.mass)
    character:override(self, "acceleration", acceleration)
    character:emit("picked_up", prop)
  end,

  update = function(self, character)
    if not self.prop then return end
    if not can_hold(self, character) then return character:stop(self, true) end
    character:scale_input(self.multiplier)
  end,

  on_stop = function(self, character)
    local prop = self.prop --[[@as gait.Body|false]]
    if prop then limbs.release(character, limbs.HANDS) end
    if prop and not prop.removed then character:emit("dropped", prop) end
    self.prop, self.grip = false, false
  end,
}
