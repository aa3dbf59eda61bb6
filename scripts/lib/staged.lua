-- What the views `fixed` and `rail` share: an eye that the level places, aimed at the character.
local staged = {}

local WITHOUT_A_PLACE = 4 -- metres behind the head

--- A view's `params`: these, and then its own.
---@param own table
---@return table
function staged.params(own)
  -- stylua: ignore
  for name, declaration in pairs {
    body = { false, type = "body", help = "A body in whose space its place is given, such as a ship." },
    aim_time = { 0.15, min = 0, max = 60, unit = "s", help = "The smoothing time of following the character." },
  } do
    own[name] = declaration
  end
  return own
end

--- For a view to declare as `state = { staged = staged.state }`.
staged.state = { earlier_pitch = 0 }

---@param view table
---@param camera gait.Camera
function staged.on_start(view, camera) view.staged.earlier_pitch = camera.pitch end

--- The next view should not begin at this one's pitch.
---@param view table
---@param camera gait.Camera
function staged.on_stop(view, camera) camera.pitch = view.staged.earlier_pitch end

--- The view's `body`, unless that has gone.
---@param view table
---@return gait.Body|false
function staged.body(view) return view.body and not view.body.removed and view.body end

--- Watches from `eye`, which is in the space of that body. With no eye, it follows the character.
---@param view table
---@param camera gait.Camera
---@param eye gait.Vec|false
function staged.place(view, camera, eye)
  local body = staged.body(view)
  if eye then
    camera:watch(body and body:to_world(eye) or eye, view.aim_time)
  else
    camera:orbit(false, 0, WITHOUT_A_PLACE)
  end
end

return staged
