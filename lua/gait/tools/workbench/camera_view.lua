-- What the workbench shows of a character's camera: its target, its rail, and a line about it.
local Ui = require "gait.tools.workbench.ui"
local core = require "gait.core"
local debug_draw = require "gait.tools.workbench.debug_draw"

local camera_view = {}

local function name_of(object)
  return core.type(object) ~= "vec" and object.name or core.type(object)
end

--- Its view, how long its arm is, and its zone and its target if it has them.
---@param camera gait.Camera
---@return string
function camera_view.text(camera)
  local text = ("%s %.1f m"):format(camera.view.name, camera.position:distance(camera.pivot))
  if camera.zone then text = text .. ", in " .. name_of(camera.zone) end
  return camera.target and text .. ", on " .. name_of(camera.target) or text
end

local function place_of(target)
  if core.type(target) == "vec" then return target end
  if core.type(target) == "body" then return target.position end
  return target.position + target.up * target.height
end

--- Marks its target, and numbers those that it could take, the best first.
---@param ui gait.ui.Ui
---@param camera gait.Camera
function camera_view.draw(ui, camera)
  debug_draw.splines(ui.window, camera.view)
  for rank, target in ipairs(camera:targets()) do
    debug_draw.label(ui, place_of(target), "target " .. rank, Ui.colors.dim, -1)
  end
  if camera.target then debug_draw.dot(ui.window, place_of(camera.target), Ui.colors.amber, 10) end
end

return camera_view
