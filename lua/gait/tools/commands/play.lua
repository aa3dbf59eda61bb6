-- `gait play`: a scene in a window, or with no display, its demo and a frame of the end.
local arguments = require "gait.tools.host.arguments"
local lfs = require "lfs"

--- A name in the current folder that no file has.
---@param scene string
---@return string
local function screenshot_path(scene)
  local files = require "gait.base.files"
  local stem = "gait-" .. files.name_of(scene):gsub("%.%w+$", "")
  return files.unused(lfs.currentdir(), stem, "-", ".png")
end

---@param screen gait.host.Screen
---@param options table
---@return true?
---@return string? message
local function play_off_screen(screen, options)
  io.stderr:write "gait: there is no display, so the scene's demo is played off screen\n"
  local player = options.join and require "gait.tools.net.join"
    or require "gait.tools.host.headless"
  local world, message = player.play(options)
  if not world then
    return nil, message --[[@as string]]
  end
  local path = screenshot_path(options.scene)
  screen:draw(world, 1)
  local saved, fault = screen:save(path)
  if saved then print(path) end
  return saved, fault
end

---@param screen gait.host.Screen
---@param options table
---@return true?
---@return string? message
local function play_in_window(screen, options)
  local Loop, Trace = require "gait.tools.host.loop", require "gait.tools.host.trace"
  local settings = {
    threads = options.threads,
    mods = options.mod,
    rig = options.rig,
    record = options.record,
    outputs = options,
    new_game = options.join and function(scene, game_options)
      return require("gait.tools.net.joined_game").new(scene, game_options, options)
    end,
  }
  if not options.trace then return Loop.new(screen, options.scene, settings):run() end
  local trace, fault = Trace.open(options.trace)
  if not trace then return nil, fault end
  settings.trace = trace
  local played, failure = Loop.new(screen, options.scene, settings):run()
  if not trace.is_live then
    trace:discard()
    return played, failure
  end
  local traced, trace_failure = trace:close()
  return played and traced, failure or trace_failure
end

local function run(options)
  local path, missing
  if options.join then
    path, missing = require("gait.tools.net.join").scene_file(options)
  else
    path, missing = arguments.scene_file(options.scene)
  end
  if not path then return nil, missing end
  local mistake = require("gait.tools.host.overwrites").find(options)
  if mistake then return nil, mistake end
  options.scene = path
  local Screen = require "gait.tools.host.screen"
  local screen <close>, message = Screen.open { title = path:match "[^/]*$" .. " - Gait" }
  if not screen then return nil, message end
  if screen.window:refresh_rate() then return play_in_window(screen, options) end
  return play_off_screen(screen, options)
end

---@type gait.Command
return {
  summary = "Play a scene in a window, reloading its scripts as they are saved.",
  examples = {
    "gait play # the project's main scene, or the playground",
    "gait play dungeon.obj # walk round a level",
    "gait play parkour --rig knight.glb # with your own model",
    "gait play --record bug.gaitplay # keep it all, for gait run --input",
    "gait play --join 127.0.0.1:7777 # with others, on a gait serve",
  },

  declare = arguments.declare,

  conflict = arguments.conflict,

  run = run,
}
