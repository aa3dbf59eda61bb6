-- `gait play` in a window that is off screen, a frame at a time, with events handed to it.
local Loop = require "gait.tools.host.loop"
local Screen = require "gait.tools.host.screen"
local scenes = require "gait.world.scene"

local WindowSession = {}
WindowSession.__index = WindowSession

function WindowSession.open(scene, width, height)
  local screen = assert(Screen.open { width = width, height = height, off_screen = true })
  screen.smooth = false
  local loop = Loop.new(screen, scenes.locate(scene), { threads = 1 })
  assert(loop:advance(0))
  local self = { screen = screen, loop = loop, game = loop.game, bench = loop.bench }
  self.world = loop.game.world
  return setmetatable(self, WindowSession)
end

function WindowSession:close()
  assert(self.loop:close())
  self.screen:close()
end

function WindowSession:frames(count)
  for _ = 1, count or 1 do
    self.loop:advance(1.0001 / 60)
  end
end

function WindowSession:send(...) self.loop.devices:handle(...) end

--- Holds a key for so many frames.
function WindowSession:press(key, frames)
  self:send("key", "key:" .. key, 1)
  self:frames(frames)
  self:send("key", "key:" .. key, 0)
end

function WindowSession:enter(command)
  self:send("text", command)
  self:press "return"
  return self.bench.console.lines[#self.bench.console.lines][1]
end

--- Where a widget is, at that share of its width.
function WindowSession:place_of(id, share)
  self.bench:draw()
  for _, region in ipairs(self.bench.ui.pointer.regions) do
    if region.id == id then
      local x = region.x + (share or 0.5) * region.width
      return math.floor(x), math.floor(region.y + region.height / 2), region
    end
  end
  error("nothing on the screen is called " .. id, 2)
end

function WindowSession:point_at(id, share)
  local x, y = self:place_of(id, share)
  self:send("motion", 0, 0, x, y)
end

function WindowSession:drag(id, from, to, button)
  self:point_at(id, from)
  self:send("mouse", "mouse:" .. (button or "left"), 1)
  if to then self:point_at(id, to) end
  self:send("mouse", "mouse:" .. (button or "left"), 0)
  self:frames()
end

function WindowSession:click(id, button) self:drag(id, 0.5, nil, button) end

return WindowSession
