local arguments = require "gait.host.arguments"
local lfs = require "lfs"

--- A name in the current folder that no file has.
---@param scene string
---@return string
local function picture_path(scene)
  local stem = ("%s/gait-%s"):format(lfs.currentdir(), scene:match("[^/]*$"):gsub("%.%w+$", ""))
  local path, number = stem .. ".png", 1
  while lfs.symlinkattributes(path) do
    number = number + 1
    path = ("%s-%d.png"):format(stem, number)
  end
  return path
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

    local trace, fault = require("gait.host.trace").open(options.trace)
    if not trace then return nil, fault end
    require "gait.host.loop"(
      screen,
      options.scene,
      { threads = options.threads, mods = options.mod, trace = trace }
    )
    return trace:close()
  end,
}
