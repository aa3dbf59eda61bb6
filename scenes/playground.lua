-- A park in which to try every movement type and view, among characters that run the same scripts.
local furniture = require "lib.furniture"
local gait = require "gait"
local scenery = require "lib.scenery"
local stage = require "lib.stage"
local tour = require "lib.tour"

local colors = scenery.colors
local START = { 0, 0.03, 13 }
local LIFT = { home = { -14, 0.05, -8.4 }, reach = { 0, 4.8, 0 } }
local FERRY = { home = { -14, 4.85, -15.6 }, reach = { 9.4, 0, -3.4 } }

-- stylua: ignore
local STYLES = {
  { title = "Adventure", movement = "adventure",
    keys = "WASD  move    Mouse  look    Right button  aim" },
  { title = "Four Legged", movement = "four_legged", view = "adventure",
    keys = "W S  forward, back    A D  steer    Mouse  look" },
  { title = "RPG", movement = "rpg", input_map = "rpg_classic",
    keys = "W S  walk    A D  turn    Q E  strafe    F  auto move" },
  { title = "Combat", movement = "combat",
    keys = "WASD  move    Mouse  turn" },
  { title = "Top Down", movement = "top_down", input_map = "top_down",
    keys = "WASD  move    Cursor or arrows  face" },
  { title = "Pseudo-3D", movement = "pseudo3d",
    keys = "A D  move" },
}
local FIRST_PERSON = { title = "First person", keys = "WASD  move    Mouse  turn" }
local PICKS = { "style_1", "style_2", "style_3", "style_4", "style_5", "style_6" }

local ROUNDS = {
  { { 0, 0.5 }, { 0, -6 }, { 14, -6 }, { 14, 2 }, { 5, 2 }, color = colors.amber, pace = 1 },
  { { -4, 1.5 }, { -4, 8 }, { -7, 8 }, { -7, 3 }, color = colors.teal },
  { { -9, 10 }, { -18, 12 }, { -12, 16 }, color = colors.plum },
  { { 8.5, 5 }, { 3.8, 5 }, { 3.8, 10 }, { 8.5, 10 }, kind = "horse", near = 2.1 },
}

local function help_for(style)
  return {
    ("%s    (Tab or 1-%d  change style    V  first or third person)"):format(style.title, #STYLES),
    style.keys,
    "Space  jump    Shift  sprint    C  crouch    H  carry    Wheel  zoom",
  }
end

--- What is kept for each player.
local PLAYER = { style = 1, input_map = "default", help = help_for(STYLES[1]) }

local function state_of(self, name) return stage.state_for(self, name, PLAYER) end

local function choose_style(own, hero, number)
  local style = STYLES[number]
  own.style, own.help, own.input_map = number, help_for(style), style.input_map or "default"
  hero:set_movement(style.movement)
  hero:set_input_map(own.input_map)
  hero:set_state("steering", style.movement == "four_legged")
  hero.camera:set_view(style.view or style.movement)
end

--- First person needs the mouse to look with, which not every style's map gives it.
local function toggle_perspective(own, hero)
  if hero.camera.perspective == "first" then return choose_style(own, hero, own.style) end
  own.help, own.input_map = help_for(FIRST_PERSON), "default"
  hero.camera.perspective = "first"
  hero:set_input_map(own.input_map)
  hero:set_state("steering", false)
end

local function take_choices(own, hero)
  for number, action in ipairs(PICKS) do
    if hero:pressed(action) then choose_style(own, hero, number) end
  end
  if hero:pressed "next_style" then choose_style(own, hero, own.style % #STYLES + 1) end
  if hero:pressed "perspective" then toggle_perspective(own, hero) end
end

local function build_terrace(world)
  scenery.block(world, { at = { 0, -0.48, 7 }, size = { 13, 0.5, 17 }, color = colors.sand })
  scenery.block(world, { at = { 0, 0, -7.6 }, size = { 9, 1.8, 7 } })
  scenery.stairs(world, { at = { 0, 0, -0.5 }, count = 9, width = 5 })
  scenery.arch(world, { at = { 0, 1.8, -8.5 }, width = 3.4, height = 3.4 })
  scenery.ramp(
    world,
    { at = { 12.5, 0, -6 }, yaw = -90, size = { 3, 1.8, 8 }, color = colors.teal }
  )
  scenery.arch(world, { at = { -12, 0, 6 }, yaw = 90, width = 1.6, height = 1.35, depth = 3 })
  for step, color in ipairs { colors.amber, colors.coral, colors.plum, colors.blue } do
    local at, size = { -14.6 + 2.1 * step, 0, 4 - 2.6 * step }, { 1.8, 0.45 * step, 1.8 }
    scenery.block(world, { at = at, size = size, yaw = 15 * step, color = color })
  end
end

local function build_rides(world)
  local function platform(name, center, color)
    local size = { 3, 0.3, 3 }
    world:box { name = name, center = center, size = size, color = color, moving = true }
  end
  scenery.block(world, { at = { -14, 0, -12 }, size = { 4, 5, 4 }, color = colors.slate })
  scenery.block(world, { at = { -1, 0, -19 }, size = { 4, 5, 4 }, color = colors.slate })
  platform("lift", LIFT.home, colors.amber)
  platform("ferry", FERRY.home, colors.coral)
  world:cylinder {
    name = "turntable",
    center = { 9.5, 0.1, -1.2 },
    radius = 2.4,
    height = 0.3,
    color = colors.blue,
    angular_velocity = { 0, 30, 0 },
  }
end

local function build_props(world)
  furniture.crate(world, { name = "crate", at = { -2.2, 0.02, 10.5 }, size = 0.6, mass = 8 })
  furniture.crate(world, { at = { -3.8, 0.02, 11 }, size = 1.2, mass = 60, color = colors.coral })
  furniture.barrel(world, { at = { -5.4, 0.02, 11.8 } })
  furniture.ball(world, { at = { -2.4, 0.02, 12.4 }, color = colors.blue })
end

local function build_park(world)
  scenery.ground(world, 120)
  scenery.hill(world, { at = { 24, 0, -28 }, radius = 16, height = 6 })
  scenery.hill(world, { at = { -30, 0, -32 }, radius = 20, height = 8 })
  scenery.hill(world, { at = { 0, 0, -44 }, radius = 15, height = 4 })
  -- stylua: ignore
  scenery.trees(world, {
    { -20, -4 }, { 19, -7 }, { 8, -17 }, { -23, 6 }, { 26, -1 }, { -20, -17 }, { -8, -26 },
    { 24, -28, 6 }, { -22, 18 }, { 31, 8 }, { 7, -28 }, { 4, 27 }, { -9, 25 },
  })
end

return gait.scene {
  summary = "A park in which to try every movement type and view.",
  help = PLAYER.help,
  -- The demo presses top_down's two before a client has been given that style.
  actions = { "face_x", "face_y", "next_style", "perspective", table.unpack(PICKS) },
  state = { style = PLAYER.style, input_map = PLAYER.input_map, legs = {}, guests = {} },

  setup = function(world)
    build_park(world)
    build_terrace(world)
    build_rides(world)
    if world:can_have_props() then build_props(world) end
    stage.populate(world, ROUNDS)
  end,

  spawn = function(self, world, number)
    local hero = world:character {
      "humanoid",
      name = stage.name_for(number),
      position = START,
      input_map = state_of(self, stage.name_for(number)).input_map,
      states = { { "steering", motor = { sideways_multiplier = 0 } } },
    }
    world:camera { character = hero, view = { "adventure", distance = 5 }, pitch = -10 }

    -- Bindings hold through a change of input map.
    for key, action in ipairs(PICKS) do
      hero:bind(action, "key:" .. key)
    end
    hero:bind("next_style", { "key:tab", "pad:start" })
    hero:bind("perspective", { "key:v", "pad:back" })
    return hero
  end,

  leave = function(self, hero) stage.reset(state_of(self, hero.name), PLAYER) end,
  player_help = function(self, hero) return state_of(self, hero.name).help end,

  update = function(self, world)
    for _, hero in ipairs(world:players()) do
      take_choices(state_of(self, hero.name), hero)
    end
    stage.shuttle(world:find "lift", LIFT.home, LIFT.reach, 8)
    stage.shuttle(world:find "ferry", FERRY.home, FERRY.reach, 8)
    stage.patrol(world, ROUNDS, self.legs)
    stage.rescue_players(world, START)
  end,

  demo = {
    tour.walk_to { 1.5, 0 },
    tour.walk_to { 1.5, -5.3 },
    tour.walk_to({ 13, -5.3 }, { sprint = true }),
    { 0.1, style_2 = true },
    tour.steer_to("horizontal", { 16, 2 }),
    { 0.1, style_3 = true },
    tour.steer_to("turn", { 12, 13 }),
    { 0.1, style_4 = true },
    { 1, horizontal = 1 },
    { 0.1, style_5 = true },
    { 1, horizontal = 1, face_y = 1 },
    { 0.1, style_6 = true },
    { 0.6, horizontal = 1, jump = true },
    { 0.1, style_1 = true },
    tour.walk_to { 0, 17 },
    tour.walk_to { 0, 11 },
    { 1 },
  },
}
