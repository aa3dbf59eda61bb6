-- Plays a scene in a window until it is closed.
local Devices = require "gait.tools.host.devices"
local Game = require "gait.tools.host.game"
local Pacer = require "gait.tools.host.pacer"
local Workbench = require "gait.tools.workbench"
local hud = require "gait.tools.host.hud"
local overwrites = require "gait.tools.host.overwrites"

local BACKDROP = 0x1a2230ff
local ERROR_SECONDS = 10

---@class gait.host.LoopOptions
---@field threads integer?
---@field mods string[]?
---@field rig string?
---@field record string?
---@field trace gait.host.Trace? not yet live
---@field outputs table? the command line, with the paths of those two
---@field new_game? fun(scene: string, options: gait.host.GameOptions): gait.host.Game

---@class gait.host.Loop
---@field game gait.host.Game
---@field devices gait.host.Devices
---@field bench gait.Workbench? once there is a world that can be saved
---@field private screen gait.host.Screen
---@field private options gait.host.LoopOptions
---@field package show_help boolean
---@field private tried integer? the world's count of reloads when the workbench last tried to join
---@field private failure string?
local Loop = {}
Loop.__index = Loop

---@param screen gait.host.Screen
---@param scene string
---@param options gait.host.LoopOptions
---@return gait.host.Loop
function Loop.new(screen, scene, options)
  local self = setmetatable({ screen = screen, options = options, show_help = true }, Loop)
  self.game = (options.new_game or Game.new)(scene, {
    threads = options.threads,
    mods = options.mods,
    rig = options.rig,
    before_tick = function(world) screen:remember(world) end,
    after_tick = options.trace and function(world) options.trace:record(world) end,
    report = function(message) io.stderr:write("gait: ", message, "\n") end,
  })
  self.devices = Devices.new(screen.window)
  self.devices.shortcuts["key:f1"] = function() self.show_help = not self.show_help end
  return self
end

--- Only a world that has loaded can tell which files it reads.
---@private
---@param world gait.World
function Loop:allow_outputs(world)
  local options = self.options
  self.failure = options.outputs and overwrites.find(options.outputs, world)
  if options.trace and not self.failure then options.trace:make_live() end
end

--- A recording that was asked for and cannot be made is a failure; a missing workbench is not.
---@private
---@param world gait.World
function Loop:add_workbench(world)
  self.tried = world.reloads
  local record = self.options.record
  local done, result = pcall(function()
    self.bench = Workbench.new(self.game, self.devices)
    if record then self.bench.play_capture:start(record) end
  end)
  if done then return end
  self.failure = record and tostring(result)
  self.game:notify("There is no workbench, as " .. tostring(result), ERROR_SECONDS, true)
end

---@private
---@param world gait.World
---@return string
function Loop:help_text(world)
  local lines, devices = { table.unpack(self.game:help(world)) }, self.devices
  local mouse = devices.captured and "    Esc  free the mouse" or "    Click  take the mouse"
  lines[#lines + 1] = "F1  hide help" .. (devices.pointer and "" or mouse)
  lines[#lines + 1] = self.bench and self.bench:help()
  return table.concat(lines, "\n")
end

--- Draws a frame, which has then to be presented.
function Loop:draw()
  local game, bench, window, area = self.game, self.bench, self.screen.window, nil
  if game.world then
    self.screen:draw(game.world, game.alpha, bench and bench.orbit)
    local is_covered = bench and (bench.open or bench.console.open)
    if self.show_help and not is_covered then hud.help(window, self:help_text(game.world)) end
    area = bench and bench:draw()
  else
    window:clear(BACKDROP)
    hud.help(window, "The scene will start as soon as a save lets it load.")
  end
  if game.notice then hud.notice(window, game.notice, game.notice_is_bad, area) end
  if game.fault then
    hud.fault(window, game.fault, area)
  elseif self.show_help and game.live_check.text then
    hud.findings(window, game.live_check.text, area)
  end
  if bench then bench:draw_hint() end
end

--- Takes the window's events, and plays on.
---@param seconds number since the last frame
---@return boolean open
function Loop:advance(seconds)
  local game, devices = self.game, self.devices
  local world = game.world
  devices.world = world
  if world and not self.tried then self:allow_outputs(world) end
  self.failure = self.failure or game.failure
  if self.failure then return false end
  if world and not self.bench and self.tried ~= world.reloads then self:add_workbench(world) end
  if self.failure or not devices:poll() then return false end
  local timekeeper = self.bench or game
  timekeeper:advance(seconds)
  if self.options.trace then self.options.trace:flush() end
  local camera = game.world and self.screen.camera_of(game.world)
  devices:want_pointer(not camera or camera.view.pointer)
  return true
end

---@return true? closed
---@return string? message
function Loop:close()
  self.game:close()
  if self.failure then return nil, self.failure end
  if self.bench then return self.bench:close() end
  return true
end

---@return true? played
---@return string? message
function Loop:run()
  local screen = self.screen
  local pacer = Pacer.new(screen.window:refresh_rate() --[[@as integer]])
  while self:advance(pacer:wait()) do
    screen.smooth = not pacer.struggling
    self:draw()
    screen.window:present()
  end
  return self:close()
end

return Loop
