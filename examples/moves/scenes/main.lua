-- A tower to grapple up, a zip line down from it, a rail to grind, and two dummies to hit.
local gait = require "gait"
local scenery = require "lib.scenery"
local stage = require "lib.stage"
local tour = require "lib.tour"
local track = require "lib.track"

local vec, colors = gait.vec, scenery.colors

local START, HOOK, BALLOON = vec(0, 0, 4), vec(0, 7.6, -12), vec(-14, 9, -8)
local LINE = { { 0, 11, -15 }, { 0, 6.4, -30 }, { 0, 3.4, -46 } }
local RAIL =
  { { 0, 0.8, -53 }, { 0, 0.8, -58 }, { 4, 1.6, -65 }, { 11, 1.2, -66 }, { 16, 0.6, -62 } }
local DUMMIES = { { 22, 0, -54 }, { 28, 0.3, -52 } }

local function post(world, top, color)
  local x, y, z = vec(top):unpack()
  world:beam { from = top, to = { x, 0, z }, width = y > 2 and 0.2 or 0.08, color = color }
end

local function build(world)
  scenery.ground(world, 200)
  scenery.block(world, { at = vec(0, 0, -15), size = { 6, 7.2, 6 } })
  scenery.block(world, { at = vec(0, 7.2, -15), size = { 6, 0.8, 6 }, color = colors.amber })
  world:sphere {
    name = "balloon",
    center = BALLOON,
    radius = 1.5,
    moving = true,
    color = colors.coral,
  }
  world:sphere { name = "sight", radius = 0.12, solid = false, color = colors.plum }

  track.add(world, LINE, { layer = "zip_line" }, { color = colors.bark })
  for _, top in ipairs { LINE[1], LINE[#LINE] } do
    for side = -1.5, 1.5, 3 do
      post(world, vec(side, 0, 0) + top, colors.slate)
      world:beam { from = top, to = vec(side, 0, 0) + top, width = 0.2, color = colors.slate }
    end
  end
  track.add(world, RAIL, { layer = "rail" }, { width = 0.12, color = colors.teal })
  for _, top in ipairs(RAIL) do
    post(world, top, colors.slate)
  end
  world:cylinder {
    center = { 29, 0.1, -52 },
    radius = 2.5,
    height = 0.2,
    angular_velocity = { 0, 25, 0 },
    color = colors.sand,
  }
end

--- Shows where the grapple would hook.
local function show_sight(world, hero)
  local hit = world:raycast(hero.position + hero.up, hero.look_direction, 30)
  local is_shown = hit and hero.look_pitch > 0 and not hero:active "grapple"
  world:find("sight").position = is_shown and hit.point or vec(0, -1, 0)
end

local function aim_at_hook(world)
  local hero = world.player
  local way = HOOK - hero.position - hero.up
  local left = 90 - way:angle(hero.up) - hero.look_pitch
  if math.abs(left) > 0.2 then return { look_y = 6 * left } end
end

local function active(name)
  return function(hero) return hero:active(name) end
end
local function is_standing(hero) return hero.grounded and not hero:active "grapple" end

return gait.scene {
  help = {
    "Q  grapple to the purple dot    Space  jump: at the line overhead, or onto the rail",
    "Click or F  attack, three times    T  lock on    WASD  move    Mouse  look",
  },

  setup = function(world)
    build(world)
    for index, place in ipairs(DUMMIES) do
      world:character { "dummy", name = "dummy " .. index, position = place, yaw = -45 }
    end
  end,

  spawn = function(self, world, number)
    local hero = world:character {
      "adventurer",
      name = stage.name_for(number),
      position = START,
      input_map = "controls",
    }
    -- To one side, or the hero would hide what it aims at.
    world:camera { character = hero, view = { "adventure", side = 0.8 } }
    return hero
  end,

  update = function(self, world)
    stage.shuttle(assert(world:find "balloon"), BALLOON, { 0, 0, -16 }, 14)
    stage.rescue_players(world, START)
    if world.player then show_sight(world, world.player) end
  end,

  events = {
    dead = function(self, _, is)
      if is then gait.after(self, 4, "heal") end
    end,
  },
  timers = {
    heal = function(self, world)
      for _, character in ipairs(world:characters()) do
        if character:ability "hurt" then
          character.shared.health, character.dead = 50, false
        end
      end
    end,
  },

  demo = {
    { 3, aim_at_hook },
    { 0.1, ["key:q"] = 1 },
    { 0.5, look_y = -60 },
    tour.hold_until({ forward = 1 }, is_standing),
    tour.walk_to { 0, -16 },
    tour.hold_until({ forward = 1, ["key:space"] = 1 }, active "zip_line"),
    tour.hold_until({}, is_standing),
    tour.walk_to { 0, -52 },
    tour.hold_until({ forward = 1, ["key:space"] = 1 }, active "rail_grind"),
    { 1.5, look_x = 60 },
    tour.hold_until({}, is_standing),
    tour.walk_to { 20, -56.5 },
    { 0.1, ["key:t"] = 1 },
    { 0.1, ["key:f"] = 1 },
    { 0.1 },
    { 0.1, ["key:f"] = 1 },
    { 0.3 },
    { 0.1, ["key:f"] = 1 },
    { 2 },
  },
}
