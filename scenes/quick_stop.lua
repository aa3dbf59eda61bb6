-- Two runners on the same input. Only the player has Quick Start, Quick Stop and Quick Turn, so they
-- cover the same ground and differ only in how they look.
local gait = require "gait"
local scenery = require "lib.scenery"
local stage = require "lib.stage"

local colors = scenery.colors
local START, TWIN_START = { 1, 0, 0 }, { -1, 0, 0 }
local MIRRORED = { "horizontal", "forward", "sprint", "jump", "crouch", "aim" }

local function run_and_stop(steps, input)
  input[1] = 1.1
  table.insert(steps, input)
  table.insert(steps, { 1.1, aim = input.aim })
end

local demo = {}
run_and_stop(demo, { forward = 1 })
run_and_stop(demo, { forward = -1, sprint = true })
table.insert(demo, { 1, horizontal = 1 })
run_and_stop(demo, { horizontal = -1 })
run_and_stop(demo, { horizontal = 1, aim = true })
run_and_stop(demo, { horizontal = -1, forward = -1, aim = true })
run_and_stop(demo, { forward = 1, sprint = true })

return gait.scene {
  summary = "Quick Start, Quick Stop and Quick Turn, beside a twin who has none of them.",
  help = {
    "Quick Stop: run, and let go. Your grey twin covers the same ground with no stopping animation.",
    "WASD  move    Shift  sprint    Right button  aim, to stop sideways or backward",
    "Reverse at once for a Quick Turn. Stand for a while for an idle.",
  },

  setup = function(world)
    scenery.ground(world, 120)
    for line = -5, 5 do
      local at = { 0, -0.099, 4 * line }
      scenery.block(world, { at = at, size = { 30, 0.1, 0.12 }, color = colors.stone })
    end
    scenery.trees(world, { { -19, -14 }, { 20, -8 }, { -6, -30 }, { 9, -34 }, { 19, 14 } })
    world:character {
      "humanoid",
      name = "twin",
      position = TWIN_START,
      color = colors.slate,
      remove_abilities = { "quick_start", "quick_stop", "quick_turn", "idle" },
    }
  end,

  spawn = function(self, world, number)
    local hero = world:character {
      "humanoid",
      name = stage.name_for(number),
      position = START,
      input_map = "default",
    }
    world:camera { character = hero, view = { "adventure", distance = 5.5 }, yaw = -25, pitch = -12 }
    return hero
  end,

  update = function(self, world)
    local hero = world.player
    local twin = world:find "twin" --[[@as gait.Character]]
    if hero then twin.look_yaw = hero.look_yaw end
    for _, action in ipairs(MIRRORED) do
      twin:set_input(action, hero and hero:axis(action) or 0)
    end
    stage.rescue_players(world, START)
    stage.rescue(twin, TWIN_START)
  end,

  demo = demo,
}
