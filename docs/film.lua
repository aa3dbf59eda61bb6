-- Draws a scene's demo as numbered frames, 20 a second, for the README's film:
--   ./dev lua docs/film.lua playground 4.8 FOLDER
--   convert -delay 5 FOLDER/*.png -resize 800x -quality 60 docs/images/playground.webp
local Screen = require "gait.tools.host.screen"
local demo = require "gait.demo"
local gait = require "gait"

local TICKS_PER_FRAME = 3

local world, seconds, folder = gait.load(arg[1]), tonumber(arg[2]), arg[3]
local screen <close> = assert(Screen.open { off_screen = true })
local player = demo.new(world)
for tick = 1, seconds * world.tick_rate do
  player:advance()
  world:step()
  if tick % TICKS_PER_FRAME == 0 then
    screen:draw(world, 1)
    assert(screen:save(("%s/%05d.png"):format(folder, tick)))
  end
end
