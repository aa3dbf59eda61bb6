local floating = require "lib.floating"
local gait = require "gait"
local grip = require "lib.grip"
local ledges = require "lib.ledges"
local moves = require "links.moves"
local stick = require "lib.stick"

local SURFACE, DIVING = 1, 2
local WADING = 0.2 -- metres above the water line at which it stands up
local UNDER = 0.45 -- metres below it at which it has dived
local SPRING = 3 -- 1/s, toward it
local SOUNDING = 2 -- metres below it that are measured
local MAX_WIDTH, MAX_DEPTH = 40, 20 -- metres of water that a path may cross, and rise through
local TURNING = 0.08 -- the motor's `rotation_speed`, in water

--- Metres by which it is lower than it would float, and the water; or nothing.
local function sunk(self, character)
  local from = self.water_line + SOUNDING
  local distance, _, _, _, water = character:probe(0, from, 0, 0, -from, 0, self.inside)
  return distance and SOUNDING - distance, water
end

local function climb_out(self, character)
  local bearing, strength = stick.bearing(character)
  if strength < 0.5 then return false end
  local low, high = WADING, self.water_line + self.max_bank
  return ledges.climb(
    self,
    character,
    self.climb_time,
    ledges.find(character, bearing, 0.15, low, high)
  )
end

local function swim(self, character, dt)
  local depth, water = sunk(self, character)
  if not depth or depth < -WADING then return character:stop(self) end
  grip.take(self, character, water)
  local under, lift = depth > UNDER, floating.lift(self, character)
  if not under and lift >= 0 and climb_out(self, character) then return "climb_up" end
  local rise = lift < 0 and -self.dive_speed
    or math.min(depth * SPRING, lift > 0 and self.dive_speed or self.buoyancy)
  -- Under water it swims where the camera looks, and does not drift up while it swims down.
  local pitch = under and floating.pitch(character) or 0
  if pitch < 0 and lift == 0 and select(2, character:raw_input_xy()) > 0 then rise = 0 end
  floating.steer(self, character, pitch, rise, dt)
  -- A bank that leans would turn its stroke into a rise, and lift it out of the water.
  if depth < 0 and character.sliding then character.vertical_speed = rise end
  character:set_ability_data(self, under and DIVING or SURFACE, 0)
end

return gait.ability {
  summary = "Swims on the surface of deep water, dives, and climbs out at a bank.",
  inside = "water",
  index = 30,
  blocks = grip.busy "wall_jump",
  stops = grip.busy(),
  motor = grip.motor,

  -- stylua: ignore
  params = floating.params {
    speed = { 3, min = 0, max = 100, unit = "m/s", help = "How fast it swims at full stick." },
    dive_speed = { 2.2, min = 0, max = 100, unit = "m/s", help = "How fast the buttons sink or raise it." },
    buoyancy = { 0.9, min = 0, max = 100, unit = "m/s", help = "How fast it drifts back up." },
    response = { 0.25, min = 0, unit = "s", help = "The smoothing time of its velocity." },
    water_line = { 1.3, min = 0.3, max = 100, unit = "m", help = "The water's height above its feet, afloat." },
    max_bank = { 0.8, min = 0, max = 100, unit = "m",
      help = "The highest edge that it climbs out onto, above the water." },
    climb_time = ledges.climb_time,
  },
  state = grip.state(),

  phases = { { "swim", update = swim }, ledges.climb_phase },
  resume = function(self) return self.path and "climb_up" or "swim" end,

  can_start = function(self, character)
    return (sunk(self, character) or -1) > -WADING / 4, "the water is too shallow"
  end,

  on_start = function(self, character) character:override(self, "rotation_speed", TURNING) end,

  on_stop = grip.release,

  links = function(self, character)
    local rise = { -moves.max_drop(character), MAX_DEPTH }
    return {
      { beyond = self.inside, way = "any", rise = rise, distance = { 0, MAX_WIDTH }, cost = 5 },
    }
  end,

  -- It dives under whatever is in its way short of the far bank.
  play_link = function(self, character, link)
    if not character:active(self) then return nil end
    local dives = character.touching_wall and link.left > 4 * character.radius
    local is_under = (sunk(self, character) or 0) > UNDER
    return { [self.sink_action] = dives, [self.rise_action] = is_under and not dives }
  end,
}
