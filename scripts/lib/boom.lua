-- The arm that every shipped view hangs its camera on. It shortens at once for a wall and lengthens
-- gently, zooms, and irons out stairs.
local gait = require "gait"

local boom = {}

local HEAD_FRACTION = 0.9 -- of the character's height
local MAX_LAG = 0.5 -- metres
local ZOOM_PER_NOTCH = 0.12

---@class boom.Defaults
---@field distance number
---@field side? number
---@field float_time? number

local function clamp(value, low, high) return value < low and low or value > high and high or value end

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
boom.state = { zoom = 1, lag = 0, x = 0, y = 0, z = 0 }

--- After a teleport, or a spell in another view, there is nothing to ease from.
local function restart_after_break(arm, camera)
  local tick, cuts = camera.character.tick, camera.cut_count
  if arm.tick ~= tick - 1 or arm.cuts ~= cuts then
    arm.lag, arm.height, arm.side, arm.distance, arm.share = 0, nil, nil, nil, nil
  end
  arm.tick, arm.cuts = tick, cuts
end

--- How far the character has risen since the last frame, apart from what its platform did.
local function own_rise(arm, camera, character)
  local x, y, z = character:position_xyz()
  local dx, dy, dz = camera:platform_move()
  local _, rise = character:to_local(x - arm.x - dx, y - arm.y - dy, z - arm.z - dz)
  arm.x, arm.y, arm.z = x, y, z
  return arm.height and rise or 0
end

local function eased_height(view, arm, character, rise, dt)
  local height = view.height or character.height * HEAD_FRACTION
  arm.lag = clamp(gait.smooth(arm.lag + rise, 0, view.float_time, dt), -MAX_LAG, MAX_LAG)
  arm.height = gait.smooth(arm.height or height, height, view.float_time, dt)
  return arm.height - arm.lag
end

--- A view's `place`.
---@param view table
---@param camera gait.Camera
---@param character gait.Character
---@param dt number
function boom.place(view, camera, character, dt)
  local arm = view.boom
  restart_after_break(arm, camera)
  local zoom = arm.zoom * math.exp(-ZOOM_PER_NOTCH * character:axis "zoom" * dt)
  arm.zoom = clamp(zoom, view.min_zoom, view.max_zoom)
  local side, distance = view.side, view.distance * arm.zoom
  arm.side, arm.distance, arm.share = camera:orbit(
    eased_height(view, arm, character, own_rise(arm, camera, character), dt),
    gait.smooth(arm.side or side, side, view.recovery, dt),
    gait.smooth(arm.distance or distance, distance, view.recovery, dt),
    gait.smooth(arm.share or 1, 1, view.recovery, dt)
  )
end

return boom
