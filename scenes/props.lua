-- A yard of things that push back.
local furniture = require "lib.furniture"
local gait = require "gait"
local scenery = require "lib.scenery"
local stage = require "lib.stage"
local tour = require "lib.tour"

local colors = scenery.colors
local START = { 0, 0.03, 12 }

-- stylua: ignore
local CRATES = {
  { name = "light crate",  at = { -3, 0, 7 }, mass = 5,    size = 0.5, color = colors.sand },
  { name = "crate",        at = { -1.6, 0, 7 }, mass = 20, size = 0.8, color = colors.amber },
  { name = "heavy crate",  at = { 0.4, 0, 7 }, mass = 60,  size = 1.2, color = colors.coral },
  { name = "2-tonne crate", at = { 3, 0, 7 }, mass = 2000, size = 1.6, color = colors.slate },
}

local function build_loose_things(world)
  for _, crate in ipairs(CRATES) do
    furniture.crate(world, crate)
    world:label { position = gait.vec(0, crate.size + 0.4, 0) + crate.at, text = crate.mass .. " kg" }
  end
  for _, at in ipairs { { 6, 0, 5 }, { 6.8, 0, 5.3 }, { 6.3, 0, 4.2 } } do
    furniture.barrel(world, { at = at })
  end
  furniture.ball(world, { name = "ball", at = { -6.5, 0, 3 } })
  for index = 0, 11 do
    local at = { -7.5 + index % 4 * 0.6, 0, 1.5 - index // 4 * 0.6 }
    furniture.crate(world, { at = at, size = 0.2, mass = 0.5, color = colors.plum })
  end
  furniture.stack(world, { at = { -3, 0, 1 }, count = 4, size = 0.5, mass = 3 })
end

local function build_machines(world)
  furniture.door(world, { name = "door", at = { -6.5, 0, -3 } })
  furniture.seesaw(world, { name = "seesaw", at = { -6.5, 0, -9 } })

  scenery.block(world, { at = { 0, 0, -15.5 }, size = { 3, 1.6, 3 } })
  scenery.stairs(world, { at = { -4.7, 0, -15.5 }, yaw = 90, count = 8, width = 3 })
  furniture.rope_bridge(world, { at = { 0, 1.6, -6.8 }, length = 7.2, sag = 0.5 })
  scenery.block(world, { at = { 0, 0, -5.3 }, size = { 3, 1.6, 3 } })
  scenery.stairs(world, { at = { 4.7, 0, -5.3 }, yaw = -90, count = 8, width = 3 })

  furniture.wrecking_ball(world, { name = "wrecking ball", at = { 11, 0, -1 }, degrees = 50 })
  furniture.stack(world, { at = { 10, 0, -1 }, count = 3, size = 0.7, mass = 10 })
end

local function has_started(ability)
  return function(player) return player:active(ability) end
end

return gait.scene {
  summary = "Crates, barrels, a seesaw, a door, a rope bridge and a wrecking ball.",
  help = {
    "WASD  move    Mouse  look    Space  jump    Shift  sprint",
    "H  pick up, put down    Left button  throw    Walk into a prop to push it",
  },

  setup = function(world)
    scenery.ground(world, 80)
    scenery.trees(world, { { -14, 4 }, { -13, -12 }, { 9, -14 }, { 18, -8 }, { 12, 12 } })
    build_loose_things(world)
    build_machines(world)
  end,

  spawn = function(self, world, number)
    local hero = world:character {
      "humanoid",
      name = stage.name_for(number),
      position = START,
      input_map = "default",
    }
    world:camera { character = hero, view = { "adventure", distance = 5 }, pitch = -15 }
    return hero
  end,

  update = function(self, world) stage.rescue_players(world, START) end,

  demo = {
    tour.walk_to { 0.4, 10 },
    tour.head_for({ 0.4, 0 }, has_started "push"),
    tour.walk_to { 0.4, 6 },
    tour.walk_to { 0.4, 9.5 },
    tour.walk_to { -3, 9.5 },
    tour.walk_to { -3, 7.9 },
    { 0.6, carry = true },
    tour.walk_to { -3, 4.5 },
    { 1, use = true },
    tour.walk_to { -6.5, 5 },
    tour.walk_to { -6.5, -15.5 },
    tour.walk_to { 0, -15.5 },
    tour.walk_to { 0, -5.3 },
    tour.walk_to { 6, -5.3 },
    tour.walk_to { 11, -1 },
    { 4 },
  },
}
