local coyote = require "lib.coyote"
local gait = require "gait"
local grip = require "lib.grip"
local ledges = require "lib.ledges"
local walls = require "lib.walls"

local REACH = 0.3 -- metres from its shape to a wall that it can hold
local HANDS = 0.3 -- metres from the middle to the outside of each
local TOP_OUT = 1.4 -- metres above the feet at which it climbs over
local MAX_HEIGHT = 50 -- metres of wall that a path may take
local CLIP_SPEED = 1.2 -- m/s at which the clips climb, for an input of 1

--- Whether the wall at a point can be held; nil where there is no wall.
local function is_marked(self, character, bearing, across, up)
  local length = character.radius + REACH + 0.3
  local distance, body = walls.ray(character, bearing, across, up, length)
  if not (distance and body) then return nil end
  return body.layer == self.layer
    or walls.ray(character, bearing, across, up, distance + 0.02, self.layer) ~= nil
end

local function marked_wall(self, character, toward, reach)
  local separation, bearing = walls.find(character, toward, reach)
  return separation and is_marked(self, character, bearing, 0, character.height / 2) and bearing
end

--- False under a top that it could not climb over. Its shape finds a wall with gaps in it, and the
--- ray finds one that overhangs, into which that shape would be lifted.
local function goes_on_up(character, bearing)
  return walls.ray(character, bearing, 0, TOP_OUT - 0.4, character.radius + 3 * REACH)
    or walls.find(character, bearing, 3 * REACH, TOP_OUT - character.radius - 0.2)
end

--- The stick's two parts, less whichever would take it off the marked surface.
local function allowed_input(self, character, bearing)
  local x, y = character:raw_input_xy()
  local scale, middle = 1 / math.max(math.sqrt(x * x + y * y), 1), character.height / 2
  -- Where a hand finds no wall at all there is a corner, which it goes around.
  if is_marked(self, character, bearing, x > 0 and HANDS or -HANDS, middle) == false then x = 0 end
  local next_hold = y > 0 and TOP_OUT - 0.1 or middle - 0.3
  if is_marked(self, character, bearing, 0, next_hold) == false then y = 0 end
  if y > 0 and not goes_on_up(character, bearing) then y = 0 end
  return x * scale, y * scale
end

local function lets_go(self, character, forward)
  return self.held and not grip.holds(self, character)
    or character:pressed(self.drop_action)
    or forward < 0 and character.grounded
end

local function climb(self, character)
  local toward = gait.yaw.delta(character.yaw, self.wall + character.carried_turn)
  local x, y = character:raw_input_xy()
  -- In an inside corner, it crosses to the wall that it has come up against.
  local beside = x ~= 0 and marked_wall(self, character, toward + (x > 0 and 90 or -90), 0.08)
  local separation, bearing, body, tilt = walls.find(character, beside or toward, REACH)
  if not separation or lets_go(self, character, y) then return character:stop(self) end
  grip.take(self, character, body)
  self.wall = character.yaw + bearing
  if y > 0 then
    local top, edge, over =
      ledges.above(character, bearing, separation + character.radius, 0.3, TOP_OUT)
    if ledges.climb(self, character, self.climb_time, top, edge, over, bearing) then
      return "climb_up"
    end
  end
  x, y = allowed_input(self, character, bearing)
  walls.follow(character, bearing, separation, x * self.speed, y * self.speed, tilt)
  walls.hold(character, bearing)
  character:turn(bearing)
  character:edit_input(x * self.speed / CLIP_SPEED, y * self.speed / CLIP_SPEED)
end

return gait.ability {
  summary = "Climbs every way on marked surfaces, round their corners and over their tops.",
  when = { "moving", "touching_wall" },
  index = 29,
  cooldown = 0.4,
  blocks = grip.busy(),
  stops = grip.busy(),
  motor = grip.motor,

  params = {
    layer = { "climbable", help = "The layer of climbable bodies, or of triggers that cover them." },
    speed = { 1.7, min = 0, max = 20, unit = "m/s", help = "How fast it climbs." },
    climb_time = ledges.climb_time,
    drop_action = { "crouch", type = "action", help = "The action that lets go." },
  },
  state = grip.state { wall = 0 }, -- the heading that faces it

  phases = { { "climb", update = climb }, ledges.climb_phase },
  resume = function(self) return self.path and "climb_up" or "climb" end,

  can_start = function(self, character)
    local bearing = marked_wall(self, character, 0, REACH)
    if not bearing or math.abs(bearing) > 50 then
      return false, "there is nothing to climb ahead"
    end
    if not character.grounded then return coyote.is_over(character) end
    local _, forward = character:raw_input_xy()
    if forward < 0.3 then return false, "it is not pushing forward" end
    -- Up and back, as the wall may overhang.
    return not character:sweep(0, 0, 0, 0, 0.3, -0.25), "there is no room above"
  end,

  on_start = function(self, character) self.wall = character.yaw end,

  on_stop = grip.release,

  links = function(self, character)
    local list = {}
    for index, side in ipairs { 1, -1 } do
      list[index] = {
        beyond = self.layer,
        way = "any",
        rise = { character.step_height, MAX_HEIGHT },
        distance = { 0, 4 * character.radius },
        cost = 7 + index,
        style = side,
      }
    end
    return list
  end,

  -- Straight up, and to one side wherever something is in the way.
  play_link = function(self, character, link)
    if character:phase(self) == "climb" then
      local height = character.position.y
      local is_stopped = link.height and height - link.height < self.speed * character.dt / 4
      link.height = height
      return { forward = 1, horizontal = is_stopped and link.style or 0 }
    end
    -- It takes hold only with the stick pushed forward.
    if not link.height then character.look_yaw = link.heading end
  end,
}
