-- A horse in a meadow, with poles to weave through, a fence to jump and a hill to cross.
local gait = require "gait"
local scenery = require "lib.scenery"
local stage = require "lib.stage"
local tour = require "lib.tour"

local colors = scenery.colors
local START = { 0, 0, 24 }

local HERD = {
  {
    { -14, 10 },
    { -16, -8 },
    { -30, -8 },
    { -30, 12 },
    kind = "horse",
    near = 4,
    color = colors.stone,
  },
  { { -12, 30 }, { -28, 22 }, { -30, 38 }, kind = "horse", near = 4, color = colors.slate },
}

local function build_course(world)
  for pole = 0, 2 do
    local color = pole % 2 == 0 and colors.coral or colors.amber
    scenery.block(world, { at = { 0, 0, 14 - 11 * pole }, size = { 0.3, 1.6, 0.3 }, color = color })
  end
  scenery.hill(world, { at = { 18, 0, -26 }, radius = 15, height = 3.5 })
  scenery.hill(world, { at = { -22, 0, -48 }, radius = 24, height = 9 })
  scenery.hill(world, { at = { 58, 0, 5 }, radius = 20, height = 7 })
  scenery.fence(world, { at = { 30, 0, 8 }, length = 9, height = 0.7, color = colors.coral })
  scenery.fence(world, { at = { -8, 0, 4 }, yaw = 90, length = 36 })
  -- stylua: ignore
  scenery.trees(world, {
    { 13, 6 }, { 17, 14 }, { -11, -20 }, { 12, -46 }, { 42, -36 }, { -37, 0 }, { 40, 36 },
    { 16, 44 }, { -22, -48, 9 },
  })
end

return gait.scene {
  summary = "Four Legged movement, on a horse.",
  help = {
    "Four Legged: A and D steer. With W alone it comes round to where you look.",
    "W  forward    S  reverse    Shift  gallop    Space  jump    Mouse  look",
    "Tab  steer, or point the way as in Adventure",
  },
  actions = { "switch" },
  state = { legs = {} },

  setup = function(world)
    scenery.ground(world, 180)
    build_course(world)
    stage.populate(world, HERD)
  end,

  spawn = function(self, world, number)
    local horse = world:character {
      "horse",
      name = stage.name_for(number, "horse"),
      position = START,
      input_map = "default",
    }
    horse:bind("switch", { "key:tab", "pad:start" })
    world:camera {
      character = horse,
      view = { "adventure", distance = 6.5, stays_level = true },
      yaw = -20,
      pitch = -12,
    }
    return horse
  end,

  update = function(self, world)
    for _, horse in ipairs(world:players()) do
      if horse:pressed "switch" then
        local movement = assert(horse.movement)
        movement.rotate_to_face_input_direction = not movement.rotate_to_face_input_direction
      end
    end
    stage.patrol(world, HERD, self.legs)
    stage.rescue_players(world, START)
  end,

  demo = {
    tour.steer_to("horizontal", { 2.5, 14 }),
    tour.steer_to("horizontal", { -2.5, 3 }),
    tour.steer_to("horizontal", { 2.5, -8 }),
    tour.steer_to("horizontal", { 18, -26 }, { sprint = true }),
    tour.steer_to("horizontal", { 30, -12 }),
    tour.steer_to("horizontal", { 30, 3 }, { sprint = true }),
    { 1.2, forward = 1, sprint = true, jump = true },
    { 1 },
    { 1.5, forward = -1, horizontal = 1 },
    { 1, look_x = 20 },
  },
}
