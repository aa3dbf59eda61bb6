-- Times the window's frames at 1280 by 720 while a scene's demo plays, with smooth edges and without.
--
--   ./dev lua bench/frames.lua [SCENE]
local Screen = require "gait.host.screen"
local demo = require "gait.demo"
local gait = require "gait"
local hud = require "gait.host.hud"
local windows = require "gait.window"

local FRAMES = 600

---@param screen gait.host.Screen
---@return number[] milliseconds of each tick and its frame, sorted
local function time_frames(screen)
  local world, times = gait.load(arg[1]), {}
  local player, help = demo.new(world), table.concat(world.scene.help, "\n")
  for frame = 1, FRAMES do
    local start = windows.clock()
    screen.window:poll()
    player:advance()
    screen:remember(world)
    world:step()
    screen:draw(world, 0.5)
    hud.help(screen.window, help)
    screen.window:present()
    times[frame] = 1000 * (windows.clock() - start)
  end
  table.sort(times)
  return times
end

local screen <close> = assert(Screen.open {})
assert(screen.window:refresh_rate(), "this needs a display: try it under xvfb-run")
for _, smooth in ipairs { false, true } do
  screen.smooth = smooth
  local times = time_frames(screen)
  local median, slow = times[FRAMES // 2], times[FRAMES * 95 // 100]
  local line = "%s edges: median %.1f ms (%.0f frames a second), 95th percentile %.1f ms"
  print(line:format(smooth and "smooth" or "plain", median, 1000 / median, slow))
end
