-- Characters that find their own way: patrols, a crowd, a horse, and a chase over the parkour course.
local course = require "course.parkour"
local gait = require "gait"
local scenery = require "lib.scenery"
local stage = require "lib.stage"
local tour = require "lib.tour"

local colors, vec = scenery.colors, gait.vec

local START, PADDOCK = { 0, 0.03, 20 }, { 15, 0.03, 38 }
local SIGHT, LOST, CAUGHT = 7, 40, 1.5 -- metres
local PATROL_PACE, CHASE_PACE = 0.4, 0.75 -- a player who keeps moving gets away
local CROWD = 24

-- stylua: ignore
local ROUNDS = {
  { { -2, 0, 11 }, { -8, 0, 11 }, { -8, 0, 16 } },
  { { 8, 0, 16 }, { 8, 0, 11 }, { 2, 0, 11 } },
}
-- The middles of the two market squares, which share one door.
local SQUARES = { vec(-12, 0, 26), vec(-12, 0, 37) }

local function build_town(world)
  local function wall(at, size) scenery.block(world, { at = at, size = size, color = colors.slate }) end
  scenery.block(world, { at = { 0, -7, 26 }, size = { 40, 7, 34 }, color = colors.grass })
  for _, middle in ipairs(SQUARES) do
    scenery.block(
      world,
      { at = middle - { 0, 0.48, 0 }, size = { 14, 0.5, 10.6 }, color = colors.sand }
    )
  end
  for side = -1, 1, 2 do
    wall({ -12 + 4.3 * side, 0, 31.5 }, { 7.4, 2.6, 0.4 })
    wall({ 11.5 * side, 0, 9.2 }, { 17, 2.6, 0.4 })
    scenery.block(world, { at = { 5 * side, 0, 13.5 }, size = { 3, 2.6, 2 }, color = colors.coral })
  end
  wall({ -4.2, 0, 37.1 }, { 0.4, 2.6, 11.6 })
  wall({ 12, 0, 33 }, { 12, 2.6, 0.4 })
  scenery.trees(world, { { 9, 26 }, { 14, 21 }, { 3, 36 } })
end

local function send(character, goal)
  local navigate = character:ability "navigate"
  local is_point = gait.type(goal) ~= "character"
  navigate.destination, navigate.target = is_point and goal, not is_point and goal
  character:start "navigate"
end

--- The nearest player who is on the course, or at its gate.
local function trespasser(guard, within)
  local found
  for _, hero in ipairs(guard.world:players()) do
    local distance = hero.position:distance(guard.position)
    if hero.position.z < 9 and distance < within then
      found, within = hero, distance
    end
  end
  return found
end

local function watch(self, guard, index)
  local navigate, round = guard:ability "navigate", ROUNDS[index]
  local hero = trespasser(guard, navigate.target and LOST or SIGHT)
  navigate.pace = hero and CHASE_PACE or PATROL_PACE
  if hero and hero.position:distance(guard.position) < CAUGHT then
    self.catches = self.catches + 1
    hero:teleport(START, 0)
    hero:stop "navigate"
  elseif hero then
    send(guard, hero)
  elseif navigate.target or not guard:active "navigate" then
    self.legs[index] = (self.legs[index] or 0) % #round + 1
    send(guard, round[self.legs[index]])
  end
  if guard.position.y < course.SEA then guard:teleport(round[1]) end
end

local function place_in(square) return square + { 10 * math.random() - 5, 0, 6 * math.random() - 3 } end

return gait.scene {
  summary = "Patrols, a crowd at a door, a horse that comes when called, and a chase over the parkour course.",
  help = {
    "Click  go there, by any move    WASD  take over    V  call the horse",
    "Go north through the gate, and the guards give chase.",
  },
  actions = { "call" },
  state = { legs = {}, catches = 0 },

  setup = function(world)
    course.build(world)
    build_town(world)
    world:character { "horse", name = "horse", position = PADDOCK, color = colors.stone }
    world:find("horse"):ability("navigate").distance = 3
    for index, round in ipairs(ROUNDS) do
      world:character {
        "athlete",
        name = "guard " .. index,
        position = round[1],
        color = colors.blue,
      }
    end
    for index = 1, CROWD do
      local square = SQUARES[index % 2 + 1]
      local position = square + { index // 2 % 4 * 2 - 3, 0.05, index // 8 * 2 - 3 }
      local color = index % 2 == 0 and colors.teal or colors.plum
      local walker = world:character {
        "humanoid",
        name = "walker " .. index,
        position = position,
        color = color,
      }
      walker:ability("navigate").pace, walker:ability("navigate").tolerance = 0.4, 0.5
    end
  end,

  spawn = function(self, world, number)
    local hero = world:character {
      "athlete",
      name = stage.name_for(number),
      position = START,
      movement = "point_and_click",
      input_map = "point_and_click",
    }
    hero:bind("call", { "key:v" })
    world:camera {
      character = hero,
      view = { "top_down", distance = 22, pitch = -55, sees_through = "railing" },
    }
    return hero
  end,

  update = function(self, world)
    for index in ipairs(ROUNDS) do
      watch(self, world:find("guard " .. index), index)
    end
    for index = 1, CROWD do
      local walker = world:find("walker " .. index)
      ---@cast walker gait.Character
      if not walker:active "navigate" then
        send(walker, place_in(SQUARES[walker.position.z < 31.5 and 2 or 1]))
      end
    end
    for _, hero in ipairs(world:players()) do
      if hero:pressed "call" then send(world:find "horse", hero) end
      if hero.position.y < course.SEA then hero:teleport(START, 0) end
    end
  end,

  demo = {
    { 0.1, call = true },
    tour.hold_until({}, function(hero) return not hero.world:find("horse"):active "navigate" end),
    tour.click { 0, 0, 8 },
    tour.click { 0, 0, -6 },
    tour.click { 0, 0, -16 },
    tour.click { 0, 2.2, -27 },
    tour.click { 0, 2.2, -43 },
    tour.hold_until({}, function(hero) return hero.world.scene.catches > 0 end),
  },
}
