local arguments = require "gait.host.arguments"
local lfs = require "lfs"

--- A name in the current folder that no file has.
---@param scene string
---@return string
local function picture_path(scene)
  local files = require "gait.files"
  local stem = "gait-" .. files.name_of(scene):gsub("%.%w+$", "")
  return files.unused(lfs.currentdir(), stem, "-", ".png")
end

---@param screen gait.host.Screen
---@param options table
---@return true?
---@return string? message
local function play_off_screen(screen, options)
  io.stderr:write "gait: there is no display, so the scene's demo is played off screen\n"
  local world, message = require("gait.host.headless").play(options)
  if not world then return nil, message end
  local path = picture_path(options.scene)
  screen:draw(world, 1)
  local saved, fault = screen:save(path)
  if saved then print(path) end
  return saved, fault
end

---@type gait.Command
return {
  summary = "Play a scene in a window, reloading its scripts as they are saved.",
  examples = {
    "gait play # the project's main scene, or the playground",
    "gait play dungeon.obj # walk round a level",
    "gait play --record bug.gaitplay # keep it all, for gait run --input",
  },

  declare = arguments.declare,

  run = function(options)
    local path, missing = arguments.scene_file(options.scene)
    if not path then return nil, missing end
    options.scene = path
    local Screen = require "gait.host.screen"
    local screen <close>, message = Screen.open { title = path:match "[^/]*$" .. " - Gait" }
    if not screen then return nil, message end
    if not screen.window:refresh_rate() then return play_off_screen(screen, options) end

    local trace, fault = require("gait.host.trace").open(options.trace, true)
    if not trace then return nil, fault end
    local played, failure = require("gait.host.loop")
      .new(screen, options.scene, {
        threads = options.threads,
        mods = options.mod,
        record = options.record,
        trace = trace,
      })
      :run()
    local traced, trace_failure = trace:close()
    return played and traced, failure or trace_failure
  end,
}
