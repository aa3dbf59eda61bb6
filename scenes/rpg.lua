-- A village square, to walk round with RPG controls.
local gait = require "gait"
local scenery = require "lib.scenery"
local stage = require "lib.stage"
local tour = require "lib.tour"

local colors, vec = scenery.colors, gait.vec
local START = { 0, 0.03, 14 }
local TREES = { { -15, -15 }, { 16, -16 }, { -12, 13 }, { 13, 14 }, { -22, -2 }, { 22, 0 } }

local VILLAGERS = {
  { { 3, 3 }, { 3, -3 }, { -3, -3 }, { -3, 3 }, color = colors.amber },
  { { -8, -8 }, { -8, 8 }, color = colors.plum },
  { { 8, 8 }, { 8, -8 }, color = colors.teal },
}

local KEYS = {
  rpg_classic = "Classic:  A D  turn    Q E  strafe    (Tab  modern)",
  rpg_modern = "Modern:  A D  strafe    Q E  turn    (Tab  classic)",
}

local function help_for(input_map)
  return {
    "RPG:  W S  walk    F  auto move    Space  jump    Shift  sprint",
    KEYS[input_map],
    "Hold the left button to look round, or the right or middle to turn with the mouse",
  }
end

--- What is kept for each player.
local PLAYER = { input_map = "rpg_classic", help = help_for "rpg_classic" }

local function state_of(self, name) return stage.state_for(self, name, PLAYER) end

--- Its door faces the middle of the square.
local function build_house(world, x, z, roof)
  local yaw = gait.yaw.of_input(-x, z)
  local at, front = vec(x, 0, z), vec(-x, 0, -z):unit()
  scenery.block(world, { at = at, yaw = yaw, size = { 6, 3.2, 5 } })
  local door = { at = at + front * 2.5, yaw = yaw, size = { 1.2, 2.2, 0.1 }, color = colors.bark }
  scenery.block(world, door)
  for side = -1, 1, 2 do
    local eaves, uphill = at + front * 3 * side + { 0, 3.2, 0 }, yaw + 90 + 90 * side
    scenery.ramp(world, { at = eaves, yaw = uphill, size = { 6.8, 2, 3 }, color = roof })
  end
end

local function build_village(world)
  scenery.ground(world, 120)
  scenery.block(world, { at = { 0, -0.48, 0 }, size = { 20, 0.5, 20 }, color = colors.sand })
  scenery.block(world, { at = { 0, -0.485, 0 }, size = { 4, 0.5, 70 }, color = colors.sand })
  local fountain = { at = { 0, 0, 0 }, yaw = 45, size = { 2.6, 0.6, 2.6 }, color = colors.slate }
  scenery.block(world, fountain)
  world:sphere { center = { 0, 1.2, 0 }, radius = 0.7, color = colors.teal }
  scenery.arch(world, { at = { 0, 0, -20 }, width = 4, height = 4 })
  for side = -1, 1, 2 do
    build_house(world, 14 * side, 4, colors.coral)
    build_house(world, 14 * side, -6, colors.blue)
    build_house(world, 7 * side, -14, side > 0 and colors.amber or colors.plum)
    scenery.hill(world, { at = { 24 * side, 0, -38 }, radius = 20, height = 7 + side })
  end
  scenery.trees(world, TREES)
end

return gait.scene {
  summary = "RPG movement and its view, in a village.",
  help = PLAYER.help,
  actions = { "switch" },
  state = { input_map = PLAYER.input_map, legs = {}, guests = {} },

  setup = function(world)
    build_village(world)
    stage.populate(world, VILLAGERS)
  end,

  spawn = function(self, world, number)
    local hero = world:character {
      "humanoid",
      name = stage.name_for(number),
      position = START,
      movement = "rpg",
      input_map = state_of(self, stage.name_for(number)).input_map,
    }
    hero:bind("switch", { "key:tab", "pad:start" })
    world:camera { character = hero, view = { "rpg", allow_free_movement = true }, pitch = -14 }
    return hero
  end,

  leave = function(self, hero) stage.reset(state_of(self, hero.name), PLAYER) end,
  player_help = function(self, hero) return state_of(self, hero.name).help end,

  update = function(self, world)
    for _, hero in ipairs(world:players()) do
      local own = state_of(self, hero.name)
      if hero:pressed "switch" then
        own.input_map = own.input_map == "rpg_classic" and "rpg_modern" or "rpg_classic"
        own.help = help_for(own.input_map)
        hero:set_input_map(own.input_map)
      end
    end
    stage.patrol(world, VILLAGERS, self.legs)
    stage.rescue_players(world, START)
  end,

  demo = {
    { 1.5, ["key:w"] = 1 },
    { 1.4, ["key:e"] = 1 },
    { 1, ["mouse:left"] = 1, ["mouse:x"] = -10 },
    { 0.1, ["key:f"] = 1 },
    { 3.5 },
    { 0.1, ["key:f"] = 1 },
    { 1, ["key:a"] = 1 },
    { 1.4, ["key:w"] = 1 },
    { 1, ["mouse:right"] = 1, ["mouse:x"] = 15 },
    { 0.5, ["mouse:right"] = 1 },
    tour.steer_to("turn", { 0, -18 }),
    { 1 },
  },
}
