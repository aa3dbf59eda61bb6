-- How soon a designer sees a change, in a copy of the playground whose scripts can be saved.
local Game = require "gait.tools.host.game"
local Ghost = require "gait.tools.time.ghost"
local History = require "gait.tools.time.history"
local demo = require "gait.demo"
local files = require "gait.base.files"
local gait = require "gait"
local measure = require "bench.measure"
local new_folder = require "gait.spec.folder"
local windows = require "gait.window"

local FRAME, GHOST_TICKS = 1 / 60, 600
local SCRIPT = "scripts/movement/adventure.lua"

--- Saves fall at this many points of the cycle of polling.
local PHASES = 4

local function shipped(name) return assert(files.read_source(files.join(files.home, name))) end

local function project()
  local scene = "scenes/playground.lua"
  local folder = new_folder { [scene] = shipped(scene), [SCRIPT] = shipped(SCRIPT) }
  return folder, files.join(folder.path, scene)
end

--- The shipped script, but steering at so many degrees a second.
local function save_steering(folder, rate)
  local text, count = shipped(SCRIPT):gsub("(turn_to_input%b()), 0", "%1, " .. rate)
  assert(count == 1, "the benchmark cannot find its place in " .. SCRIPT)
  folder:write(SCRIPT, text)
end

--- Frames come at 60 Hz by the wall clock, as in the window. Each save comes just after one.
local function seconds_to_change(folder, scene, rounds)
  local game = Game.new(scene, { report = error })
  local hero, began, rate, worst = assert(game.world.player), windows.clock(), 0, 0
  local function turn_in_a_frame()
    windows.sleep(began + FRAME - windows.clock())
    local now, yaw, tick = windows.clock(), hero.yaw, game.world.tick
    game:advance(now - began)
    began = now
    return game.world.tick > tick and gait.yaw.delta(yaw, hero.yaw) or 0
  end
  for phase = 1, PHASES do
    local best = math.huge
    for _ = 1, rounds do
      for _ = 1, phase - 1 do
        turn_in_a_frame()
      end
      rate = rate > 0 and -60 or 60
      local saved = windows.clock()
      save_steering(folder, rate)
      repeat
      until turn_in_a_frame() * rate > 0
      best = math.min(best, windows.clock() - saved)
    end
    worst = math.max(worst, best)
  end
  return worst
end

local function seconds_to_redraw(folder, scene, rounds)
  save_steering(folder, 0)
  local world, best = gait.load(scene), math.huge
  local history, player = History.new(world), demo.new(world)
  for _ = 1, GHOST_TICKS do
    player:advance()
    world:step()
    history:record()
  end
  local ghost = Ghost.mark(history, history.first, history.last)
  for round = 1, 3 * rounds do
    save_steering(folder, round)
    assert(world:reload())
    local before = ghost.new
    best = math.min(best, measure.once(function() assert(ghost:update(), ghost.fault) end))
    assert(#ghost.new > GHOST_TICKS and ghost.new[#before] ~= before[#before])
  end
  return best
end

---@param report bench.Report
---@param options bench.Options
return function(report, options)
  local folder <close>, scene = project()
  report:add {
    label = "From saving a script to changed behaviour",
    overall = 1e3 * seconds_to_change(folder, scene, options.rounds),
    format = "%s ms",
    goal = "100 ms",
  }
  report:add {
    label = "A ten-second ghost, redrawn after a save",
    overall = 1e3 * seconds_to_redraw(folder, scene, options.rounds),
    format = "%s ms",
    goal = "50 ms",
  }
end
