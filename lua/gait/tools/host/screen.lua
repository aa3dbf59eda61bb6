-- Shows a world in a window, smoothly between its ticks.
local atomic_write = require "gait.base.atomic_write"
local hud = require "gait.tools.host.hud"
local windows = require "gait.window"

local WIDTH, HEIGHT = 1280, 720

--- Degrees and metres by which the frame is moved from the camera.
---@alias gait.host.Orbit { yaw: number, pitch: number, back: number }

---@class gait.host.Screen
---@field window gait.Window
---@field smooth boolean whether edges are anti-aliased
---@field private world gait.World? the one whose looks the window has
---@field private revision integer?
local Screen = {}
Screen.__index = Screen

---@param options { title: string?, width: integer?, height: integer?, off_screen: boolean? }
---@return gait.host.Screen?
---@return string? message
function Screen.open(options)
  local width, height = options.width or WIDTH, options.height or HEIGHT
  local window, message = windows.open(options.title or "Gait", width, height, options.off_screen)
  if not window then return nil, message end
  return setmetatable({ window = window, smooth = true }, Screen), nil
end

function Screen:close() self.window:close() end
Screen.__close = Screen.close

--- The player's camera, or else the first there is.
---@param world gait.World
---@return gait.Camera?
function Screen.camera_of(world)
  if world.player and world.player.camera then return world.player.camera end
  for _, character in ipairs(world:characters()) do
    if character.camera then return character.camera end
  end
end

---@param world gait.World
local function viewpoint(world)
  local camera = Screen.camera_of(world)
  if camera then return camera, world:pending_look(camera) end
end

---@private
---@param world gait.World
function Screen:dress(world)
  if world == self.world and world.revision == self.revision then return end
  self.world, self.revision = world, world.revision
  local window = self.window
  window:forget_looks()
  for _, body in ipairs(world:bodies()) do
    if body.visible then window:show_body(body, body.color, body.model, body.scale) end
  end
  for _, character in ipairs(world:characters()) do
    window:show_character(character, character.color)
  end
end

--- To be called before a tick. Until the next call, frames lie between now and after that tick.
---@param world gait.World
function Screen:remember(world) self.window:remember(world) end

---@param world gait.World
---@param fraction number of the way through the last tick, from 0 to 1
---@param orbit gait.host.Orbit?
function Screen:draw(world, fraction, orbit)
  self:dress(world)
  local camera, yaw, pitch = viewpoint(world)
  if camera and orbit then
    yaw, pitch = yaw + orbit.yaw, pitch + orbit.pitch
  end
  self.window:compose(world, fraction, camera, yaw, pitch, orbit and orbit.back)
  self.window:render(self.smooth)
  hud.labels(self.window, world)
end

--- Writes what has been drawn, and not yet presented, as a PNG.
---@param path string
---@return true? written
---@return string? message
function Screen:save(path) return atomic_write.write(path, self.window:png()) end

return Screen
