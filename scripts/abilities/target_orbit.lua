local facing = require "lib.facing"
local gait = require "gait"

local MIN_RADIUS = 0.3 -- metres; nearer than this, the target's bearing swings too fast to follow
local SIDEWAYS = 0.2 -- the most forward input, for each unit to the side, that keeps the radius
local REJOIN_DISTANCE = 0.5 -- metres along the circle, in which it makes up for being off it

local function target_of(self, character)
  return self.target or self.use_lock_on_target and character.camera and character.camera.target
end

local function can_orbit(self, character)
  local bearing, distance = facing.locate(character, target_of(self, character))
  if not bearing then return false, "it has no target" end
  if distance < MIN_RADIUS then return false, "it is on top of its target" end
  return facing.is_free(character)
end

return gait.ability {
  summary = "Makes sideways input circle a target at a constant distance, and forward input approach it.",
  concurrent = true,
  when = "moving",
  stop = "automatic",
  blocks = "quick_turn",

  params = {
    target = { false, type = "target", help = "The point, body or character to circle." },
    use_lock_on_target = { true, help = "With no `target`, it takes the camera's." },
    face_target = { true, help = "It faces the target, instead of the way that it travels." },
  },
  state = { radius = false, around = false, teleports = 0 },

  can_start = can_orbit,

  update = function(self, character, dt)
    if not can_orbit(self, character) then return character:stop(self, true) end
    local target, x, y = target_of(self, character), character:raw_input_xy()
    local bearing, distance = facing.locate(character, target)
    local keeps_radius = math.abs(y) <= SIDEWAYS * math.abs(x)
    local is_same = target == self.around and self.teleports == character.teleport_count
    self.around, self.teleports = target, character.teleport_count
    -- It is never far off the circle, unless the target has moved or something has been in the way.
    local outside = keeps_radius and is_same and distance - self.radius or 0
    outside = math.max(-REJOIN_DISTANCE, math.min(outside, REJOIN_DISTANCE))
    self.radius = distance - outside

    local right, _, ahead = character:local_velocity()
    local rate = -math.deg(gait.yaw.rotate(right, ahead, -bearing) / distance) -- of the bearing, °/s
    if keeps_radius then y = math.abs(x) * outside / REJOIN_DISTANCE end
    local travel = bearing + gait.yaw.of_input(x, y) + rate * dt
    local strafes = self.face_target and character.motor.sideways_multiplier > 0
    facing.turn(
      character,
      strafes and bearing or gait.yaw.wrap(travel),
      rate,
      character.yaw + travel
    )
  end,

  on_stop = function(self)
    self.radius, self.around = false, false
  end,
}
