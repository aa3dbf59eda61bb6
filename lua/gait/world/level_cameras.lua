-- The view that a level's marks give to a camera zone.
local core = require "gait.core"
local data = require "gait.base.data"

--- What the node called `name` is to a camera: a rail if it is a spline, or else a fixed place.
local function staging_of(name, places)
  local place = places[name:lower()]
  if not place then
    local format = "its camera '%s' is no node that is marked -viewpoint or -spline%s"
    error(format:format(name, core.suggest(name:lower(), places)), 0)
  end
  return core.type(place) == "spline" and { "rail", path = place } or { "fixed", position = place }
end

--- Raises, with no place, if the marks are wrong. `places` has the level's viewpoints and splines,
--- by name in lower case.
---@param marks gait.Marks
---@param places table<string, gait.Vec|gait.Spline>
---@return table? view for the trigger's key of that name
return function(marks, places)
  if not (marks.view or marks.camera) then
    if marks.priority or marks.blend or marks.view_values then
      error("a camera zone's settings need a 'view' or a 'camera' too", 0)
    end
    return nil
  end
  local view = marks.camera and staging_of(marks.camera, places) or {}
  view[1], view.blend_time = marks.view or view[1], marks.blend
  return data.merge(view, marks.view_values or data.EMPTY)
end
