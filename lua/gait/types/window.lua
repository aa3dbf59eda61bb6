---@meta gait.window
-- The native module in src/host. Flat drawing is in pixels from the top left, with colours as
-- 0xRRGGBBAA, and goes over whatever has been drawn so far in the frame.

local windows = {}

--- With no display, the window is off screen whether or not that was asked for.
---@param title string
---@param width integer
---@param height integer
---@param off_screen boolean?
---@return gait.Window?
---@return string? message
function windows.open(title, width, height, off_screen) end

---@return number seconds since some fixed time
function windows.clock() end

---@param seconds number
function windows.sleep(seconds) end

---@class gait.Window
---@field close fun(self: gait.Window)
---@field size fun(self: gait.Window): integer, integer
---@field refresh_rate fun(self: gait.Window): integer? nil when it is off screen
---@field capture_mouse fun(self: gait.Window, captured: boolean)
---@field take_text fun(self: gait.Window, wanted: boolean) typing then gives "text" events, and held keys repeat
---@field present fun(self: gait.Window) shows the frame, and begins another
---@field png fun(self: gait.Window): string the frame so far
---@field pixel fun(self: gait.Window, x: number, y: number): integer, integer, integer
---@field clear fun(self: gait.Window, color: integer)
---@field letter_width fun(self: gait.Window, size: integer): number
---@field forget_looks fun(self: gait.Window) nothing is drawn until it is shown again
---@field show_character fun(self: gait.Window, character: gait.Character, color: gait.VecLike?)
---@field eye fun(self: gait.Window): gait.Vec, gait.Quat that of the last composed frame
---@field drawn_position fun(self: gait.Window, character: gait.Character): gait.Vec
local Window = {}

--- The next event, or nothing:
---
--- - `"key"` or `"mouse"`, a control and its value;
--- - `"motion"`, counts right and down, and the pointer's x and y;
--- - `"pad"`, a control, its value and the pad's id; `"pad_added"` or `"pad_removed"`, and an id;
--- - `"text"`, and what was typed;
--- - `"focus"`, `"blur"` or `"quit"`.
---@return string? kind
---@return any ...
function Window:poll() end

---@param x number
---@param y number
---@param width number
---@param height number
---@param color integer
---@param radius number? of the corners
function Window:rectangle(x, y, width, height, color, radius) end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param color integer
---@param width number?
function Window:line(x1, y1, x2, y2, color, width) end

---@param text string one line
---@param x number
---@param y number
---@param color integer
---@param size integer the height of the line, at most 96
function Window:text(text, x, y, color, size) end

--- A line in the world of the last composed frame, drawn without a depth test.
---@param from gait.VecLike
---@param to gait.VecLike
---@param color integer
---@param width number? pixels
function Window:world_line(from, to, color, width) end

--- Where a point is on the screen in the last composed frame; nothing if it is behind the eye.
---@param point gait.VecLike
---@return number? x
---@return number y
---@return number metres ahead of the eye
function Window:project(point) end

---@param body gait.Body
---@param color gait.VecLike?
---@param model userdata? drawn instead of the body's mesh
---@param scale number? of the model
function Window:show_body(body, color, model, scale) end

--- Keeps the world's poses, to draw from once it has been stepped.
---@param world gait.World
function Window:remember(world) end

--- Builds the draw list of a frame: where everything is, and each rig's pose.
---@param world gait.World
---@param alpha number from 0, for the remembered poses, to 1, for the current ones
---@param camera gait.Camera? with none, it looks down on the characters
---@param pending_yaw number?
---@param pending_pitch number?
---@param back number? metres by which the eye is pulled back
function Window:compose(world, alpha, camera, pending_yaw, pending_pitch, back) end

--- Renders the last composed frame.
---@param smooth boolean anti-aliased
function Window:render(smooth) end

return windows
