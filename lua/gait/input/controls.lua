-- The names of the keys, buttons and axes that an input map can bind.
local core = require "gait.core"
local problem = require "gait.problem"

local controls = {}

---@class gait.Control
---@field name string
---@field on_pad? boolean
---@field analogue? boolean
---@field relative? boolean gives movement since the last report, not a position
---@field position? boolean tells where something is, and so is never held or let go
---@field partner? string the other axis of its stick

---@type table<string, gait.Control>
controls.known = {}

local function add(device, names, traits)
  for name in names:gmatch "%S+" do
    local control = { name = device .. ":" .. name, on_pad = device == "pad" }
    for key, value in pairs(traits or {}) do
      control[key] = value
    end
    controls.known[control.name] = control
  end
end

-- Keys are named for their place on a US keyboard, whatever the layout in use.
add(
  "key",
  [[
  a b c d e f g h i j k l m n o p q r s t u v w x y z 0 1 2 3 4 5 6 7 8 9 - = [ ] \ # ; ' ` , . /
  f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 return escape backspace tab space capslock
  printscreen scrolllock pause insert home pageup delete end pagedown right left down up numlock
  keypad_0 keypad_1 keypad_2 keypad_3 keypad_4 keypad_5 keypad_6 keypad_7 keypad_8 keypad_9
  keypad_/ keypad_* keypad_- keypad_+ keypad_. keypad_enter application
  left_ctrl left_shift left_alt left_gui right_ctrl right_shift right_alt right_gui
]]
)
add("mouse", "left middle right x1 x2")
add("mouse", "x y wheel", { relative = true })
add("mouse", "cursor_x cursor_y", { position = true })
add(
  "pad",
  [[
  a b x y back guide start leftstick rightstick leftshoulder rightshoulder dpup dpdown dpleft dpright
  misc1 paddle1 paddle2 paddle3 paddle4 touchpad
]]
)
add("pad", "lefttrigger righttrigger", { analogue = true })
for _, stick in ipairs { "left", "right" } do
  add("pad", stick .. "x", { analogue = true, partner = "pad:" .. stick .. "y" })
  add("pad", stick .. "y", { analogue = true, partner = "pad:" .. stick .. "x" })
end

---@param name any in any letter case
---@param origin gait.Origin?
---@return gait.Control
function controls.check(name, origin)
  if type(name) ~= "string" then
    problem.raise(origin, nil, 'a control is a name such as "key:w", not %s', core.show(name))
  end
  return controls.known[name]
    or controls.known[name:lower()]
    or problem.unknown(origin, "control", name, controls.known) --[[@as gait.Control]]
end

return controls
