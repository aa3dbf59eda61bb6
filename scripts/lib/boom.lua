-- The parameters that the shipped views share, and a `place` that zooms and follows by them.
local boom = {}

local ZOOM_PER_NOTCH = 0.12
local MAX_TURN_SPEED = 11 -- m/s of the eye; much faster looks like a jump

---@class boom.Defaults
---@field distance number
---@field side? number
---@field float_time? number

--- A view's `params`: those of the boom, and then its own.
---@param defaults boom.Defaults
---@param own? table
---@return table
function boom.params(defaults, own)
  local params = own or {}
  -- stylua: ignore
  for name, declaration in pairs {
    distance = { 4, min = 0, max = 100, unit = "m", help = "How far the camera is behind the pivot." },
    height = { false, type = "number", min = 0, max = 200, unit = "m",
      help = "The pivot's height above the feet. With false, it is at the head." },
    side = { 0, min = -100, max = 100, unit = "m", help = "How far the pivot is to the right of the body." },
    recovery = { 0.25, min = 0, unit = "s", help = "The smoothing time of zoom, and of recovery after a wall." },
    float_time = { 0.08, min = 0, unit = "s", help = "The smoothing time of vertical movement." },
    min_zoom = { 0.4, min = 0.01, max = 1, help = "The nearest zoom, as a fraction of `distance`." },
    max_zoom = { 2, min = 1, max = 100, help = "The furthest zoom, as a multiple of `distance`." },
  } do
    declaration[1] = defaults[name] or declaration[1]
    params[name] = declaration
  end
  return params
end

--- For a view to declare as `state = { boom = boom.state }`.
boom.state = { zoom = 1 }

--- The most degrees that a view should turn by itself on one tick.
---@param view table
---@param dt number
---@return number
function boom.max_turn(view, dt)
  return math.deg(MAX_TURN_SPEED * dt / math.max(view.distance * view.boom.zoom, 1))
end

--- A view's `place`.
---@param view table
---@param camera gait.Camera
---@param character gait.Character
---@param dt number
function boom.place(view, camera, character, dt)
  local zoom, notches = view.boom.zoom, character:axis "zoom"
  if notches ~= 0 then zoom = zoom * math.exp(-ZOOM_PER_NOTCH * notches * dt) end
  if zoom < view.min_zoom then zoom = view.min_zoom end
  if zoom > view.max_zoom then zoom = view.max_zoom end
  view.boom.zoom = zoom
  camera:follow(view.height, view.side, view.distance * zoom, view.float_time, view.recovery)
end

return boom
