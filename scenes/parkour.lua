-- A course that takes every ability of the athlete, against the clock.
local course = require "course.parkour"
local gait = require "gait"
local scenery = require "lib.scenery"
local stage = require "lib.stage"
local tour = require "lib.tour"

local STABLE = { 11, 4.03, -129 }
local KEYS = "WASD  move    Mouse  look    Space  jump    Shift  sprint    C  crouch"

-- Each is reached by standing level with it or beyond, and a fall goes back to the last.
-- stylua: ignore
local STATIONS = {
  { 0, 0, 4, hint = "Vault: run at the low wall and press Space" },
  { 0, 0, -4, hint = "Slide: sprint, and press C before the low roof" },
  { 0, 0, -14, hint = "Mantle: jump at the wall and keep pushing" },
  { 0, 2.2, -19.3, hint = "Roll: press F to tumble under the bar" },
  { 0, 2.2, -23.5, hint = "Dash: sprint, jump, and press Q in the air" },
  { 0, 2.2, -41, hint = "Wall run: sprint and jump along the red wall; Space kicks off it" },
  { 3, 2.2, -64, hint = "Ledge hang: jump for the yellow edge, shimmy right with D, climb with W" },
  { 11, 5.2, -73.3, hint = "Ladder: walk into it" },
  { 11, 8.7, -77.3, hint = "Free climb: push into the green tower, and go round its right corner" },
  { 11, 12.7, -80.5, gives = "glide", hint = "Glide: jump off, then press and hold Space" },
  { 11, 6, -104.5, calls_horse = true, hint = "Knock back: let the bumper throw you in. C dives under the wall" },
  { 11, 4, -125.3, hint = "Ride: E mounts and dismounts, A D steer, Shift gallops over the mud" },
  { 11, 4, -155, hint = "Launch pad: step on the yellow square" },
  { 11, 10.5, -168.5, gives = "fly", hint = "Fly: G takes off, Space rises, C lands. Make for the arch" },
}

--- What is kept for each player.
local PLAYER = { station = 1, started = false, finished = false, help = { STATIONS[1].hint, KEYS } }

local function state_of(self, name) return stage.state_for(self, name, PLAYER) end

--- An earlier player may have left it at the far end of the ride.
local function call_horse(world)
  for _, hero in ipairs(world:players()) do
    if hero:active "ride" then return end
  end
  local horse = world:find "horse"
  if horse.position:distance(STABLE) > horse.radius then horse:teleport(STABLE, 0) end
end

local function arrive(own, hero, number)
  local station = STATIONS[number]
  own.station, own.help = number, { station.hint, KEYS }
  if station.gives then hero:ability(station.gives).enabled = true end
  if station.calls_horse then call_horse(hero.world) end
end

local function has_reached(hero, station)
  local _, y, z = hero:position_xyz()
  return hero.grounded and z <= station[3] and math.abs(y - station[2]) < 0.3
end

local function follow(own, hero)
  for number = own.station + 1, #STATIONS do
    if has_reached(hero, STATIONS[number]) then arrive(own, hero, number) end
  end
  if select(2, hero:position_xyz()) < course.SEA then
    local station = STATIONS[own.station]
    hero:teleport({ station[1], station[2] + 0.03, station[3] }, 0)
  end
  if not own.finished and hero.grounded and hero:inside "finish" then
    own.finished = hero.world.time - (own.started or 0)
    own.help = { ("Course complete in %.1f s"):format(own.finished), KEYS }
    print "course complete"
  end
end

-- What ends each step of the demo.
local function active(name)
  return function(hero) return hero:active(name) end
end
local function over(name)
  return function(hero) return not hero:active(name) end
end
local function past(z)
  return function(hero) return hero.position.z < z end
end
local function above(y)
  return function(hero) return hero.position.y > y end
end
local function landed(hero) return hero.grounded and hero.animator.ability_index < 20 end
local function seated(hero) return hero.animator.ability_int_data == 2 end

local SPRINT, LEAP = { sprint = true }, { sprint = true, jump = true }

return gait.scene {
  summary = "A course that takes every ability of the athlete: parkour, climbing, water, air and a ride.",
  help = PLAYER.help,
  state = {
    station = PLAYER.station,
    started = PLAYER.started,
    finished = PLAYER.finished,
    guests = {},
  },

  setup = function(world)
    course.build(world)
    world:character {
      "horse",
      name = "horse",
      position = STABLE,
      color = scenery.colors.stone,
    }
  end,

  spawn = function(self, world, number)
    local hero = world:character {
      "athlete",
      name = stage.name_for(number),
      position = { 0, 0.03, 4 },
      input_map = "athlete",
      add_abilities = { { "glide", enabled = false }, { "fly", enabled = false, link_range = 20 } },
      states = { { "mud", motor = { speed = 0.8 } } },
    }
    world:camera {
      character = hero,
      view = { "adventure", distance = 5, sees_through = "railing" },
      pitch = -12,
    }
    local own = state_of(self, hero.name)
    own.started = own.started or world.time
    return hero
  end,

  leave = function(self, hero) stage.reset(state_of(self, hero.name), PLAYER) end,
  player_help = function(self, hero) return state_of(self, hero.name).help end,

  update = function(self, world)
    for _, hero in ipairs(world:players()) do
      follow(state_of(self, hero.name), hero)
    end
    stage.rescue(world:find "horse" --[[@as gait.Character]], STABLE)
  end,

  demo = {
    tour.head_for({ 0, -9 }, past(-1.4), SPRINT),
    tour.head_for({ 0, -9 }, past(-4), LEAP),
    tour.head_for({ 0, -19 }, past(-9), SPRINT),
    tour.head_for({ 0, -19 }, over "slide", { crouch = true }),
    tour.head_for({ 0, -22 }, past(-17), SPRINT),
    tour.head_for({ 0, -22 }, past(-19.2), LEAP),
    tour.head_for({ 0, -30 }, past(-21.1)),
    tour.head_for({ 0, -30 }, past(-23.5), { roll = true }),
    tour.head_for({ 0, -45 }, past(-29.7), SPRINT),
    tour.head_for({ 0, -45 }, past(-34), LEAP),
    tour.head_for({ 0, -45 }, landed, { sprint = true, dash = true }),
    tour.head_for({ -2.1, -46.5 }, past(-46), SPRINT),
    tour.head_for({ -2.3, -55 }, past(-47.7), SPRINT),
    tour.head_for({ -2.3, -70 }, active "wall_run", LEAP),
    tour.head_for({ -2.3, -70 }, past(-58.5), SPRINT),
    tour.head_for({ 7, -71 }, landed, LEAP),
    tour.walk_to({ 7.3, -71.2 }, SPRINT),
    tour.head_for({ 7.5, -80 }, past(-72.2)),
    tour.head_for({ 7.5, -80 }, active "ledge_hang", { jump = true }),
    tour.head_for({ 30, -72.6 }, function(hero) return hero.position.x > 10 end, { look_x = 0 }),
    tour.head_for({ 10.5, -80 }, landed),
    tour.head_for({ 11, -77 }, active "ladder"),
    tour.head_for({ 11, -90 }, over "ladder"),
    tour.head_for({ 12.2, -80.3 }, active "free_climb"),
    tour.hold_until({ horizontal = 0.7, forward = 0.7, look_x = -35 }, past(-80.6)),
    tour.hold_until({ forward = 1, look_x = -10 }, over "free_climb"),
    tour.head_for({ 11, -90 }, past(-83.6), SPRINT),
    tour.head_for({ 11, -110 }, past(-87), SPRINT),
    tour.head_for({ 11, -120 }, past(-108), { jump = true }),
    tour.head_for({ 10.6, -113 }, landed),
    tour.head_for({ 10.1, -116 }, active "knock_back"),
    tour.hold_until({}, active "swim"),
    tour.head_for({ 8, -130 }, past(-116.5)),
    tour.head_for({ 8, -130 }, past(-119.8), { crouch = true }),
    tour.head_for({ 9, -130 }, over "swim", { jump = true }),
    tour.head_for({ 9.8, -129 }, past(-127.3)),
    tour.hold_until({ interact = true }, seated),
    tour.steer_to("horizontal", { 12, -157.5 }, SPRINT),
    { 0.2 },
    tour.hold_until({ interact = true }, over "ride"),
    tour.head_for({ 11, -162 }, active "launch_pad"),
    tour.hold_until({}, landed),
    tour.head_for({ 11, -194 }, above(16.3), { fly = true, jump = true }),
    tour.head_for({ 11, -200 }, past(-190.5)),
    tour.hold_until({ crouch = true }, over "fly"),
    { 0.5 },
  },
}
