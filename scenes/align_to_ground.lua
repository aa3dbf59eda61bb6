-- Hills, a ridge and a loop, for a character whose up and gravity follow the ground.
local gait = require "gait"
local scenery = require "lib.scenery"
local stage = require "lib.stage"
local terrain = require "lib.terrain"
local tour = require "lib.tour"

local colors = scenery.colors
local START = { 0, 0, 44 }
local LOOP = { at = { 0, 0.01, -14 }, radius = 6, width = 6, shift = 7, color = colors.coral }
local RIDGE = { { 0, 0 }, { 5, 2 }, { 10, 0 } }
local HERD = { { { -16, 46 }, { -16, 8 }, { -34, 10 }, { -34, 44 }, kind = "horse", near = 4 } }

--- A step that runs the loop, keeping to the middle of a track that drifts to the right.
local function run_loop(past_the_top)
  local function drive(world)
    local player = world.player
    local degrees = math.deg(math.atan(player.up.z, player.up.y))
    if past_the_top and player.position.y < 0.1 or not past_the_top and degrees < -90 then
      return
    end
    local middle = LOOP.shift * (past_the_top and degrees % 360 or math.max(degrees, 0)) / 360
    return { forward = 1, horizontal = 0.2 + 0.3 * (middle - player.position.x), sprint = true }
  end
  return { 10, drive }
end

return gait.scene {
  summary = "Align To Ground, over hills, a ridge and a loop.",
  help = {
    "Align To Ground: up and gravity follow the ground, so you can run the loop, or stand in it.",
    "WASD  move    Shift  sprint    Space  jump    Mouse  look",
    "Tab  sample by the capsule, or by two rays",
  },
  actions = { "switch" },
  state = { legs = {} },

  setup = function(world)
    scenery.ground(world, 160)
    scenery.hill(world, { at = { 0, 0, 30 }, radius = 10, height = 3.5 })
    scenery.hill(world, { at = { -17, 0, 27 }, radius = 11, height = 4 })
    scenery.hill(world, { at = { 22, 0, 14 }, radius = 13, height = 7 })
    terrain.road(world, { at = { 0, 0, 14 }, width = 9, profile = RIDGE, color = colors.sand })
    terrain.loop(world, LOOP)
    scenery.trees(world, { { 12, 42 }, { -9, 2 }, { -14, -22 }, { 20, -12 }, { 4, -40 } })
    stage.populate(world, HERD)
  end,

  spawn = function(self, world, number)
    -- Whoever steps off the top of the loop gets ordinary gravity back, and so comes down.
    local hero = world:character {
      "humanoid",
      name = stage.name_for(number),
      position = START,
      input_map = "default",
      add_abilities = { { "align_to_ground", airborne_stop_time = 1.2, align_smoothing = 0.1 } },
    }
    hero:bind("switch", { "key:tab", "pad:start" })
    world:camera { character = hero, view = { "adventure", distance = 5 }, pitch = -12 }
    return hero
  end,

  update = function(self, world)
    for _, hero in ipairs(world:players()) do
      local align = hero:ability "align_to_ground"
      if align and hero:pressed "switch" then
        align.depth_offset = align.depth_offset == 0 and 0.35 or 0
      end
    end
    stage.patrol(world, HERD, self.legs)
    stage.rescue_players(world, START)
  end,

  demo = {
    tour.hold_until({ forward = 1 }, function(player) return player.position.z < 2 end),
    tour.hold_until(
      { forward = 1, sprint = true },
      function(player) return player.position.z < -13 end
    ),
    run_loop(false),
    run_loop(true),
    { 0.7, forward = 1 },
    { 1.6, look_x = -90 },
  },
}
