-- The keys, buttons and pointer events that the workbench takes before the game sees them.
local controls = {}

controls.KEYS = {
  ["key:f2"] = "workbench",
  ["key:f3"] = "console",
  ["key:f4"] = "ghost",
  ["key:f5"] = "pause",
  ["key:f6"] = "back",
  ["key:f7"] = "forward",
  ["key:f8"] = "slow",
  ["key:f9"] = "record",
  ["key:f10"] = "spec",
}

controls.HELP = "F2  workbench    F4  ghost    F5  pause    F6  rewind    F10  play to spec"
controls.JOINED_HELP = "F2  workbench    F3  console"

--- While a gamepad's guide button is held.
local PAD_BUTTONS = {
  ["pad:y"] = "workbench",
  ["pad:x"] = "ghost",
  ["pad:a"] = "pause",
  ["pad:dpleft"] = "back",
  ["pad:dpright"] = "forward",
  ["pad:dpdown"] = "slow",
  ["pad:b"] = "record",
  ["pad:dpup"] = "spec",
}

local ORBIT_DEGREES = 0.15 -- for a count of the mouse
local MAX_PITCH = 75 -- degrees

--- A notch of the wheel multiplies the eye's distance, taking the camera's own to be so many metres.
local ZOOM, USUAL_DISTANCE, MAX_BACK = 1.2, 4, 200

local WINDS = { back = -1, forward = 1 }

--- A key repeats while the console is open, which counts for nothing here.
local function press(bench, control, command, value)
  local is_down = value ~= 0
  if is_down == (bench.down[control] or false) then return true end
  bench.down[control] = is_down
  if WINDS[command] then
    bench.transport:wind(WINDS[command], is_down)
  elseif is_down then
    bench:command(command)
  end
  return true
end

local on = {}

function on.key(bench, control, value)
  local command = controls.KEYS[control]
  if command then return press(bench, control, command, value) end
  if not bench.console.open or value == 0 then return false end
  bench.console:key(control)
  return true
end

function on.text(bench, text)
  if bench.console.open then bench.console:type(text) end
  return true
end

function on.pad(bench, control, value)
  if control == "pad:guide" then bench.down[control] = value ~= 0 end
  local is_ours = bench.down[control] or bench.down["pad:guide"] and value ~= 0
  local command = is_ours and PAD_BUTTONS[control]
  return command and press(bench, control, command, value)
end

--- While it is paused, the mouse moves the frame round the player and leaves the world alone.
function on.motion(bench, right, down, x, y)
  local captured, orbit = bench.devices.captured, bench.orbit
  bench.ui.pointer:move(captured and -1 or x, captured and -1 or y)
  if not (captured and bench.transport.paused) then return bench.ui.pointer:find() ~= nil end
  orbit.yaw = orbit.yaw + ORBIT_DEGREES * right
  orbit.pitch = math.max(-MAX_PITCH, math.min(MAX_PITCH, orbit.pitch - ORBIT_DEGREES * down))
  return true
end

function on.mouse(bench, control, value)
  local button, orbit = control:sub(#"mouse:" + 1), bench.orbit
  if not bench.devices.captured and bench.ui.pointer:press(button, value) then return true end
  if button ~= "wheel" or not bench.transport.paused then return false end
  local distance = (orbit.back + USUAL_DISTANCE) * ZOOM ^ -value
  orbit.back = math.max(0, math.min(MAX_BACK, distance - USUAL_DISTANCE))
  return true
end

function on.blur(bench)
  bench.down = {}
  bench.ui.pointer:let_go()
  bench.transport:let_go()
end
on.pad_removed = on.blur

--- Takes one of a window's events.
---@param bench gait.Workbench
---@param kind string
---@return boolean? taken
function controls.take(bench, kind, ...) return on[kind] and on[kind](bench, ...) end

return controls
