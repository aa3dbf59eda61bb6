-- What foot IK is doing: each footprint, and the path by which a foot in the air will reach it.
local Ui = require "gait.tools.workbench.ui"
local core = require "gait.core"

local feet_view = {}

--- A print is green under a planted foot, and amber while its foot is on the way.
---@param window gait.Window
---@param character gait.Character
function feet_view.draw(window, character)
  for _, foot in ipairs(core.footprints(character)) do
    local color = foot.planted and Ui.colors.green or Ui.colors.amber
    for i, corner in ipairs(foot.outline) do
      window:world_line(corner, foot.outline[i % #foot.outline + 1], color, 2)
    end
    for i = 2, #foot.path do
      window:world_line(foot.path[i - 1], foot.path[i], Ui.faded(color, 0xa0), 1.5)
    end
  end
end

return feet_view
