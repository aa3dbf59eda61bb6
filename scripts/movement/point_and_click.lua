local gait = require "gait"

local DRAG = 0.5 -- metres that a held cursor must move over the ground, to be a new order

local function under_cursor(self, character, camera)
  local x, y = character:axes("cursor_x", "cursor_y")
  local spread = math.tan(math.rad(camera.field_of_view / 2))
  local direction = camera.rotation * gait.vec(x * spread, y * spread, -1)
  local options = { characters = true, ignore = character, layers = self.layers }
  return character.world:raycast(camera.position, direction, self.range, options)
end

--- A click on a wall means its foot.
local function place_for(character, hit)
  if hit.normal:angle(character.up) <= character.motor.max_slope then return hit.point end
  local before = hit.point + hit.normal * character.radius
  local floor = character.world:raycast(before, -character.up)
  return floor and floor.point or before
end

local function obey(self, character, is_new)
  local navigate, hit =
    character:ability "navigate", under_cursor(self, character, character.camera)
  if not hit then return end
  if not is_new and (navigate.target or hit.point:distance(self.clicked or hit.point) < DRAG) then
    return
  end
  navigate.target, navigate.destination =
    is_new and hit.character or false, place_for(character, hit)
  self.clicked = hit.point
  character:start "navigate"
  character:emit("clicked", hit.point)
end

return gait.movement {
  summary = "Finds its way to whatever is clicked. It needs the ability `navigate`, and a camera.",
  independent_look = true,
  actions = { "move_to", "halt", "cursor_x", "cursor_y" },

  -- stylua: ignore
  params = {
    drags = { true, help = "It follows the cursor while the button is held." },
    layers = { "all", type = "layers", help = "The layers that can be clicked." },
    range = { 200, min = 0, max = 10000, unit = "m", help = "How far from the camera a click reaches." },
  },
  state = { clicked = false },

  check = function(self, character, report)
    if character.camera and not character:ability "navigate" then
      report.error "it needs the ability `navigate`"
    end
  end,

  intent = function(self, character, x, y)
    if not character:ability "navigate" then return x, y end
    if character:pressed "halt" then character:stop "navigate" end
    local is_new = character:pressed "move_to"
    if character.camera and (is_new or self.drags and character:held "move_to") then
      obey(self, character, is_new)
    end
    return x, y
  end,

  yaw = function(self, character, x, y) return character:turn_to_input(x, y), 0 end,
  input = gait.pure(function(self, character, x, y) return 0, gait.input_strength(x, y) end),
}
