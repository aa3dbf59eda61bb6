local coyote = require "lib.coyote"
local gait = require "gait"
local grip = require "lib.grip"
local ledges = require "lib.ledges"
local moves = require "links.moves"
local stick = require "lib.stick"
local walls = require "lib.walls"

local TOLERANCE = 0.35 -- metres by which a ledge may be above or below the hands
local HANDS = 0.3 -- metres from the middle to the outside of each
local TOUCH = 0.08 -- metres from its shape to the other wall of an inside corner
local HOLDS = { 0, -0.05, 0.05 } -- metres from the middle, which at a corner may just miss the top
local SETTLING = 15 -- 1/s, toward hanging with its hands at the ledge
local MAX_SHIMMY = 4 -- metres along a ledge that a path may take
local SAME_PUSH = 30 -- degrees by which the stick may wander, and still be held as it was

local function find(self, character, toward, reach, tolerance, across)
  local low, high = self.height - tolerance, self.height + TOLERANCE
  return ledges.find(character, toward, reach, low, high, across)
end

--- The stick's parts across the wall and toward it. A shimmy goes on for as long as the stick is held
--- as it was, since round a corner the same push would point away from the wall.
local function read_stick(self, character, bearing)
  local angle = gait.yaw.of_input(character:raw_input_xy())
  local _, strength = stick.bearing(character)
  if
    self.side ~= 0
    and strength > 0.3
    and math.abs(gait.yaw.delta(self.push, angle)) < SAME_PUSH
  then
    return self.side * strength, 0
  end
  local across, along = stick.against(character, bearing)
  local sideways = math.abs(across) > 0.3 and math.abs(across) > 2 * math.abs(along)
  self.side, self.push = sideways and (across > 0 and 1 or -1) or 0, angle
  return across, along
end

--- The ledge that it hangs from, as `ledges.find` gives it. In an inside corner, that is the one
--- which it has come up against.
local function follow(self, character, toward)
  if self.side ~= 0 then
    local top, edge, body, bearing, separation =
      find(self, character, toward + 90 * self.side, TOUCH, TOLERANCE)
    if top and math.abs(gait.yaw.delta(toward, bearing)) > 45 then
      return top, edge, body, bearing, separation
    end
  end
  for _, across in ipairs(HOLDS) do
    local top, edge, body, bearing, separation =
      find(self, character, toward, self.reach, self.height / 2, across)
    if top then return top, edge, body, bearing, separation end
  end
end

--- Whether the wall ends on one side (-1 left, 1 right), with room to hang round its corner.
local function has_corner(character, bearing, top, edge, side)
  if walls.ray(character, bearing, side * HANDS, top - 0.05, edge + 0.05) then return false end
  local right, forward = gait.yaw.rotate(side * (HANDS + character.radius + 0.05), 0, bearing)
  local x, z = gait.yaw.rotate(0, edge + 0.1, bearing)
  return not character:sweep(0, 0, 0, right, 0, forward)
    and not character:sweep(right, 0, forward, x, 0, z)
end

--- How far it may go to the side: as the stick asks, while the ledge goes on under the leading hand
--- or round a corner.
local function shimmy(self, character, bearing, top, edge, across)
  if across * self.dead_end <= 0 then self.dead_end = 0 end
  if math.abs(across) < 0.3 or self.dead_end ~= 0 then return 0 end
  local side = across > 0 and 1 or -1
  local goes_on = ledges.above(character, bearing, edge - 0.05, top - 0.2, top + 0.2, side * HANDS)
    or has_corner(character, bearing, top, edge, side)
  return goes_on and across or 0
end

--- A shimmy that has lost the ledge takes its last step back, and goes no further that way.
local function back_up(self, character)
  local right, up, forward = character:local_velocity()
  if self.dead_end ~= 0 or math.abs(right) < 0.1 then return character:stop(self) end
  self.dead_end = right > 0 and 1 or -1
  character:set_local_velocity(-right, -up, -forward)
  character:edit_input(0, 0)
  character:turn(0)
end

local function hang(self, character)
  if self.held and not grip.holds(self, character) then return character:stop(self) end
  local toward = self.wall and gait.yaw.delta(character.yaw, self.wall + character.carried_turn)
  local top, edge, body, bearing, separation = follow(self, character, toward or 0)
  if not top then return back_up(self, character) end
  grip.take(self, character, body)
  self.wall = character.yaw + bearing

  local across, along = read_stick(self, character, bearing)
  if along < -0.7 or character:pressed(self.drop_action) or character.grounded then
    character:set_local_velocity(0, 0, 0)
    return character:stop(self)
  end
  local pulls_up = along > 0.7 and character:has_lasted(self, self.pause)
    or character:pressed(self.climb_action)
  if pulls_up and ledges.climb(self, character, self.climb_time, top, edge, body, bearing) then
    return "climb_up"
  end
  across = shimmy(self, character, bearing, top, edge, across) * self.speed
  local settle = (top - self.height) * SETTLING
  walls.follow(character, bearing, separation, across, settle)
  ledges.hold(character, top, edge, bearing)
  character:turn(bearing)
  character:edit_input(across, 0)
end

--- Jumps at the wall beside it, and shimmies until it is under the end of the link.
local function shimmy_across(self, character, link)
  if not link.wall then
    local _, bearing = walls.find(character, 45, 3 * character.radius)
    bearing = bearing or select(2, walls.find(character, -45, 3 * character.radius))
    if not bearing then return nil, nil, 0 end
    link.wall = character.yaw + bearing
  end
  if character:phase(self) == "hang" then
    local way = character:yaw_of(link.to - character.position)
    local across = gait.yaw.rotate(0, link.left, way - link.wall)
    return nil, link.wall + (math.abs(across) < HANDS / 2 and 0 or across > 0 and 90 or -90), 1
  end
  link.hung = link.hung or character:active(self)
  if link.hung then return nil end
  link.jumped = link.jumped or math.abs(gait.yaw.delta(character.yaw, link.wall)) < SAME_PUSH
  return { [link.style.jump] = link.jumped }, link.wall, link.jumped and 1 or 0.1
end

return gait.ability {
  summary = "Catches a ledge as it falls past, shimmies along it, and climbs up or drops.",
  when = "falling",
  index = 25,
  cooldown = 0.4,
  blocks = grip.busy("wall_jump", "mantle"),
  stops = grip.busy(),
  motor = grip.motor,

  -- stylua: ignore
  params = {
    height = { 1.95, min = 0.5, max = 100, unit = "m", help = "The hands' height above the feet." },
    reach = { 0.35, min = 0.05, max = 20, unit = "m", help = "How near the wall has to be." },
    speed = { 1.3, min = 0, max = 100, unit = "m/s", help = "How fast it shimmies." },
    pause = { 0.3, min = 0, unit = "s", help = "How long it hangs before the stick can pull it up." },
    climb_time = ledges.climb_time,
    climb_action = { "jump", type = "action", help = "The action that climbs up." },
    drop_action = { "crouch", type = "action", help = "The action that lets go." },
  },
  state = grip.state {
    wall = false, -- the heading that faces it
    side = 0, -- of a shimmy: -1 left, 1 right
    push = 0, -- the stick's angle as that began
    dead_end = 0, -- the side on which it has lost the ledge, if any
  },

  phases = { { "hang", update = hang }, ledges.climb_phase },
  resume = function(self) return self.path and "climb_up" or "hang" end,

  can_start = function(self, character)
    if stick.along(character, 0) < -0.5 then return false, "it is pulling away" end
    -- In a fast fall, a ledge would pass the hands between two ticks.
    local tolerance = TOLERANCE - character.vertical_speed * character.dt
    local top = find(self, character, 0, self.reach, tolerance)
    if not top then return false, ledges.NONE end
    local sag = math.max(self.height - top, 0) + 0.05
    if walls.is_ground_near(character, sag) then return false, "there is no room to hang" end
    return coyote.is_over(character)
  end,

  on_start = function(self, character)
    self.wall, self.side, self.dead_end = false, 0, 0
  end,

  on_stop = grip.release,

  links = function(self, character)
    local mantled = gait.peek(moves.ability(character, "mantle"), "max_height") or character.radius
    local list = moves.catch(character, mantled, self.height + TOLERANCE, 6)
    local aside, height = moves.jump(character, false)
    if not aside then return list end
    aside.way, aside.rise = "any", { self.height, height + self.height + TOLERANCE }
    aside.distance, aside.run_up, aside.cost = { 4 * character.radius, MAX_SHIMMY }, 0, 12
    aside.style.shimmies = true
    list[#list + 1] = aside
    return list
  end,

  play_link = function(self, character, link)
    if link.style.shimmies then return shimmy_across(self, character, link) end
    return moves.take_off(character, link)
  end,
}
