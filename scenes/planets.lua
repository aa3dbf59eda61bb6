-- Small planets, each with its own gravity, and near enough to jump between.
local gait = require "gait"
local scenery = require "lib.scenery"
local stage = require "lib.stage"
local tour = require "lib.tour"

local colors, vec = scenery.colors, gait.vec
local ATMOSPHERE = 3.5 -- metres above the ground, over which a planet's pull fades away

local PLANETS = {
  { center = vec(0, 0, 0), radius = 9, color = colors.grass, rocks = colors.leaf },
  { center = vec(0, 0, -18), radius = 5, color = colors.amber, rocks = colors.coral },
  { center = vec(12, 12, -1), radius = 4, color = colors.blue, rocks = colors.stone },
  { center = vec(-9, 8, -21), radius = 3.5, color = colors.plum, rocks = colors.blossom },
}

local function add_zone(world, center, radius, surface)
  world:sphere {
    center = center,
    radius = radius,
    trigger = true,
    visible = false,
    layer = "gravity",
    surface = surface,
  }
end

local function add_planet(world, planet)
  local center, radius = planet.center, planet.radius
  world:sphere { center = center, radius = radius, color = planet.color }
  add_zone(world, center, radius + ATMOSPHERE, { weight = radius, fade = radius + ATMOSPHERE })
  -- Spread evenly, by the golden angle, but for a clear path round the planet.
  local count = math.floor(radius * radius / 2)
  for index = 1, count do
    local x = 2 * (index - 0.5) / count - 1
    local way = gait.quat({ 1, 0, 0 }, 137.5 * index) * vec(x, math.sqrt(1 - x * x), 0)
    if math.abs(x) * radius > 1.5 then
      local size = 0.35 + index % 3 * 0.15
      world:sphere { center = center + way * radius, radius = size, color = planet.rocks }
    end
  end
end

local function is_on(planet)
  return function(player)
    return player.grounded and player.position:distance(planet.center) < planet.radius + 0.5
  end
end

local function is_under(planet)
  return function(player) return player.up:angle(planet.center - player.position) < 12 end
end

return gait.scene {
  summary = "Gravity zones: small planets to run round and jump between.",
  help = {
    "Planets: each pulls toward its centre. Stand under a neighbour and hold Space to cross to it.",
    "WASD  move    Shift  sprint    Space  jump    Mouse  look",
  },

  setup = function(world)
    for _, planet in ipairs(PLANETS) do
      add_planet(world, planet)
    end
    -- A faint pull, everywhere, so that no one is lost in space.
    add_zone(world, PLANETS[1].center, 500, { weight = 0.01 })
    local runner = world:character {
      "humanoid",
      name = "runner",
      position = PLANETS[3].center + vec(0, PLANETS[3].radius, 0),
      color = colors.teal,
    }
    runner:set_input("forward", 0.5)
  end,

  spawn = function(self, world, number)
    local hero = world:character {
      "humanoid",
      name = stage.name_for(number),
      position = { 0, PLANETS[1].radius, 0 },
      input_map = "default",
      add_abilities = { { "jump", height = 3 } },
    }
    world:camera { character = hero, view = { "adventure", distance = 7 }, pitch = -25 }
    return hero
  end,

  demo = {
    tour.hold_until({ forward = 1 }, is_under(PLANETS[2])),
    { 0.5 },
    tour.hold_until({ jump = true }, is_on(PLANETS[2])),
    { 1 },
    { 5, forward = 1 },
    { 1 },
  },
}
