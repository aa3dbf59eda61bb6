-- Plays a scene in a window until it is closed.
local Devices = require "gait.host.devices"
local Game = require "gait.host.game"
local Pacer = require "gait.host.pacer"
local hud = require "gait.host.hud"

local BACKDROP = 0x1a2230ff

---@param world gait.World
---@param devices gait.host.Devices
---@return string
local function help_text(world, devices)
  local lines = { table.unpack(world.scene.help) }
  local mouse = devices.captured and "   Esc  free the mouse" or "   Click  take the mouse"
  lines[#lines + 1] = "F1  hide help" .. (devices.pointer and "" or mouse)
  return table.concat(lines, "\n")
end

---@param screen gait.host.Screen
---@param game gait.host.Game
---@param help string?
local function draw(screen, game, help)
  local window = screen.window
  if game.world then
    screen:draw(game.world, game.share)
  else
    window:clear(BACKDROP)
    help = "The scene will start as soon as a save lets it load."
  end
  if help then hud.help(window, help) end
  if game.notice then hud.notice(window, game.notice) end
  if game.fault then
    hud.fault(window, game.fault)
  elseif help and game.advice.text then
    hud.findings(window, game.advice.text)
  end
  window:present()
end

---@param screen gait.host.Screen
---@param scene string
---@param options { threads: integer?, mods: string[], trace: gait.host.Trace }
return function(screen, scene, options)
  local trace = options.trace
  local game = Game.new(scene, {
    threads = options.threads,
    mods = options.mods,
    before_tick = function(world) screen:remember(world) end,
    after_tick = function(world) trace:record(world) end,
    report = function(message) io.stderr:write("gait: ", message, "\n") end,
  })
  local devices, show_help = Devices.new(screen.window), true
  devices.shortcuts["key:f1"] = function() show_help = not show_help end

  local pacer = Pacer.new(screen.window:refresh_rate() --[[@as integer]])
  while true do
    local seconds = pacer:wait()
    devices.world = game.world
    if not devices:poll() then return end
    game:advance(seconds)
    trace:flush()

    local world = game.world
    local camera = world and screen.camera_of(world)
    devices:want_pointer(not camera or camera.view.pointer)
    screen.smooth = not pacer.struggling
    draw(screen, game, world and show_help and help_text(world, devices) or nil)
  end
end
