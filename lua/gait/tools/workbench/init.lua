-- The workbench: everything in the window that is for making a game and not for playing it.
local Console = require "gait.tools.workbench.console"
local Costs = require "gait.tools.workbench.costs"
local Inspector = require "gait.tools.workbench.inspector"
local LiveTransport = require "gait.tools.workbench.live_transport"
local PlayCapture = require "gait.tools.workbench.play_capture"
local Profiler = require "gait.world.profiler"
local Samples = require "gait.tools.workbench.samples"
local Transport = require "gait.tools.workbench.transport"
local Tuner = require "gait.tools.workbench.tuner"
local Ui = require "gait.tools.workbench.ui"
local camera_view = require "gait.tools.workbench.camera_view"
local commands = require "gait.tools.workbench.commands"
local controls = require "gait.tools.workbench.controls"
local data = require "gait.base.data"
local navigation_view = require "gait.tools.workbench.navigation_view"
local props_view = require "gait.tools.workbench.props_view"
local debug_draw = require "gait.tools.workbench.debug_draw"
local feet_view = require "gait.tools.workbench.feet_view"
local external_input = require "gait.world.external_input"
local ghost_view = require "gait.tools.workbench.ghost_view"
local plots = require "gait.tools.workbench.plots"
local targets_view = require "gait.tools.workbench.targets_view"
local timeline = require "gait.tools.workbench.timeline"

local LEFT_LETTERS, RIGHT_LETTERS, MIN_PLOT_LETTERS = 50, 37, 30
local NOTICE_SECONDS = 4

--- A snapshot larger than this would be felt as a stutter, so no history is kept until it is wanted.
local MAX_UNASKED_BYTES = 128 << 10

---@class gait.Workbench
---@field open boolean whether its panels are shown
---@field world gait.World
---@field game gait.host.Game
---@field devices gait.host.Devices
---@field ui gait.ui.Ui
---@field transport gait.Transport a gait.LiveTransport, in a game that has joined a server
---@field samples gait.Samples
---@field console gait.Console
---@field play_capture gait.PlayCapture
---@field profiler gait.Profiler
---@field costs gait.Costs
---@field ghost? gait.Ghost
---@field marked? integer[] its first and last frames, as far as the history still has them
---@field marking? integer[] the frames between which the pointer is marking one
---@field orbit gait.host.Orbit how the frame has been turned and pulled back while paused
---@field down table<string, boolean> its own keys that are held
---@field private asleep boolean it keeps no history yet
---@field private inspector gait.Inspector
---@field private tuner gait.Tuner
---@field private chosen? gait.Character
---@field private seconds number since it was made
---@field private reloads integer the world's count when last seen
local Workbench = {}
Workbench.__index = Workbench

local TIME_GOES_ON = "The server's time goes on. Play without --join to pause, rewind or record."

---@return any
local function transport_for(self)
  if self.game.is_joined then
    return LiveTransport.new(self.world, function() self:tell(false, TIME_GOES_ON) end)
  end
  return Transport.new(self.world, {
    step = function() self.game:step() end,
    before_tick = function() self.profiler:clear() end,
    resume = function() self:resume() end,
  })
end

--- Joins a game whose world has loaded.
---@param game gait.host.Game
---@param devices gait.host.Devices
---@return gait.Workbench
function Workbench.new(game, devices)
  local world = game.world --[[@as gait.World]]
  local self = setmetatable({ game = game, devices = devices, world = world }, Workbench)
  self.open, self.down, self.seconds, self.reloads = false, {}, 0, world.reloads
  self.ui, self.profiler, self.play_capture =
    Ui.new(devices.window), Profiler.new(world), PlayCapture.new(world)
  self.orbit = { yaw = 0, pitch = 0, back = 0 }
  self.inspector, self.costs = Inspector.new(), Costs.new()
  self.console = Console.new(devices.window, world, function() return self:subject() end)
  self.transport = transport_for(self)
  self.samples = Samples.new(self.transport.history)
  self.asleep = self.transport.history.keyframe_bytes > MAX_UNASKED_BYTES
  if self.asleep then external_input.cut(world, "gap") end
  self.tuner = Tuner.new {
    tell = function(done, message) self:tell(done, message) end,
    type_in = function(text) self:show_console(true, text) end,
  }
  function devices.intercept(...) return controls.take(self, ...) end
  function game.step_world() self:step() end
  return self
end

--- The character that the panels are about.
---@return gait.Character?
function Workbench:subject()
  if self.chosen and not self.chosen.removed then return self.chosen end
  return self.world.player or self.world:characters()[1]
end

---@private
function Workbench:next_subject()
  local characters = self.world:characters()
  self.chosen = characters[data.index_of(characters, self:subject()) % #characters + 1]
  self.samples = Samples.new(self.transport.history)
end

---@param done any
---@param message any
function Workbench:tell(done, message)
  if message then self.game:notify(tostring(message), NOTICE_SECONDS, not done) end
end

---@param name string
function Workbench:command(name)
  if not self:allows(name) then return self:tell(false, TIME_GOES_ON) end
  self:tell(pcall(commands[name], self))
end

---@param command string
---@return boolean
function Workbench:allows(command)
  return not self.game.is_joined or command == "workbench" or command == "console"
end

---@return string
function Workbench:help() return self.game.is_joined and controls.JOINED_HELP or controls.HELP end

---@param open boolean
function Workbench:show(open)
  self.open = open
  self.profiler:clear()
  self.profiler:switch(open)
  if open then self.devices:capture(false) end
end

---@param open boolean
---@param text? string
function Workbench:show_console(open, text)
  self.console:show(open, text)
  if open then self.devices:release() end
end

--- Play is about to go on from an earlier frame.
---@package
function Workbench:resume()
  self.devices:feed_from_rest()
  self.costs:restart(self.profiler)
  for index, number in ipairs(self.marked or data.EMPTY) do
    self.marked[index] = math.min(number, self.transport.history.at)
  end
end

--- One tick of the world, and all that is kept of it.
---@package
function Workbench:step()
  local profiler, history, recorder =
    self.profiler, self.transport.history, self.play_capture.recorder
  if self.asleep and not recorder then return self.world:step() end
  if self.open then
    profiler.subject = self:subject()
    profiler:clear()
  end
  self.world:step()
  local kept, message = pcall(history.record, history)
  if kept and recorder then
    kept, message = pcall(recorder.record, recorder)
  end
  if not kept then
    -- State that cannot be saved leaves a gap in the history, and play goes on.
    external_input.cut(self.world, "gap")
    return self:tell(false, message)
  end
  self.samples:record(self:subject(), profiler.plots, self.game.measure and self.game:measure())
  if self.open then self.costs:record(profiler, self.world.tick_rate) end
end

--- In place of the game's own `advance`.
---@param seconds number since the last frame
function Workbench:advance(seconds)
  local game, transport, play_capture = self.game, self.transport, self.play_capture
  local moved, due = pcall(transport.advance, transport, seconds)
  if not moved then self:tell(false, due) end
  game:advance(seconds, moved and due)
  self.seconds = self.seconds + seconds
  if not transport.paused then
    self.orbit.yaw, self.orbit.pitch, self.orbit.back = 0, 0, 0
  end
  if self.reloads ~= self.world.reloads then
    self.reloads, self.profiler.mistake = self.world.reloads, nil
    self.samples:forget_scripts()
  end
  if self.ghost then self.ghost:update() end
  if not play_capture.recorder then return end
  if transport.paused then play_capture.recorder:flush() end
  -- Ending a recording that can no longer be written tells why.
  if play_capture.recorder.fault then self:command "record" end
end

---@private
function Workbench:draw_panels(area, character)
  local ui, profiler = self.ui, self.profiler
  -- What `why` runs is no part of a tick, so it must not be timed or drawn.
  profiler:switch(false)
  self.inspector:ask(character)
  profiler:switch(true)
  local left, right = ui:column(area, LEFT_LETTERS), ui:column(area, -RIGHT_LETTERS)
  area.x, area.width = area.x + ui.pad, area.width - 2 * ui.pad
  self.inspector:draw(ui, left, character, {
    choose = function(instance) self.tuner:choose(instance) end,
    next_character = function() self:next_subject() end,
  })
  self.costs:draw(ui, right)
  self.tuner:draw(ui, right, character)
  if area.width > MIN_PLOT_LETTERS * ui.letter then
    plots.draw(ui, area, self.samples, self.transport.history)
  end
  if profiler.mistake then ui:show_error(ui:panel(ui:strip(area, -1)), profiler.mistake) end
end

--- Draws over the frame of the world, and gives the room that is left for other things.
---@return gait.ui.Box?
function Workbench:draw()
  local ui, transport, console = self.ui, self.transport, self.console
  ui:begin()
  local is_in_use = self.open or self.ghost or console.open or self.play_capture.recorder
  if not (is_in_use or transport.paused or transport.rate ~= 1) then return nil end
  self.asleep = false
  local width, height = ui.window:size()
  local area = Ui.inset({ x = 0, y = 0, width = width, height = height }, ui.pad, ui.pad)
  local character = self.open and self:subject()
  local ghost, tick_rate = self.ghost, self.world.tick_rate
  if ghost then ghost_view.draw_paths(ui, ghost, self.seconds, tick_rate) end
  local props = character and props_view.near(character) or data.EMPTY
  if character then
    navigation_view.draw(ui, character)
    props_view.draw_outlines(ui, self.world, props)
    props_view.draw_ragdolls(ui, character)
    debug_draw.character(ui, character)
    feet_view.draw(ui.window, character)
    targets_view.draw(ui, character)
    if character.camera then camera_view.draw(ui, character.camera) end
    debug_draw.marks(ui, self.profiler.marks, character)
  end
  timeline(ui, area, self)
  if character then self:draw_panels(area, character) end
  if area.width > MIN_PLOT_LETTERS * ui.letter then props_view.draw_panel(ui, area, props) end
  if ghost then ghost_view.draw_panel(ui, area, ghost, tick_rate) end
  if console.open then console:draw(ui, area) end
  return area
end

--- Last in a frame, so that no notice covers it.
function Workbench:draw_hint() self.ui:draw_hint() end

---@return true? closed
---@return string? message
function Workbench:close()
  self.profiler:switch(false)
  self.transport.history:close()
  local done, message = pcall(self.play_capture.stop, self.play_capture)
  return done or nil, not done and message or nil
end

return Workbench
