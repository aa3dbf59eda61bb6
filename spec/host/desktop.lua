-- A virtual X display, on which `gait play` is driven with real keys and a real pointer.
local scratch = require "gait.spec.folder"
local shell = require "spec.shell"

local WIDTH, HEIGHT = 480, 270

local Desktop = { WIDTH = WIDTH, HEIGHT = HEIGHT }
Desktop.__index = Desktop

function Desktop.start()
  local folder = scratch()
  local log = folder.path .. "/server.log"
  -- stylua: ignore
  local stop_server = shell.start({
    "Xvfb", "-displayfd", 1, "-screen", 0, "1280x720x24", "-fbdir", folder.path, "-noreset",
    "-nolisten", "tcp",
  }, log)
  local number = shell.wait_for(
    "Xvfb",
    function() return ("\n" .. (shell.read(log) or "")):match "\n(%d+)\n" end
  )
  return setmetatable(
    { folder = folder, display = "DISPLAY=:" .. number, stop_server = stop_server },
    Desktop
  )
end

function Desktop:stop()
  self.stop_server()
  self.folder.remove()
end

function Desktop:xdotool(...) return shell.must { "env", self.display, "xdotool", ... } end

--- Plays a scene with a copy of Gait, in `self.copy`, whose scripts may be edited.
function Desktop:play(scene, ...)
  local copy, build = self.folder.path .. "/gait", shell.build
  self.copy, self.trace, self.log = copy, copy .. "/trace.csv", copy .. "/log"
  shell.must { "mkdir", "-p", copy .. "/build" }
  shell.must { "cp", "-r", "lua", "scripts", copy }
  shell.must { "cp", build .. "/gait", copy .. "/build" }
  shell.must { "ln", "-s", build .. "/lib", copy .. "/build" }
  -- stylua: ignore
  self.stop_game = shell.start({
    "env", "-C", copy, "-u", "LUA_PATH_5_4", self.display, "SDL_VIDEODRIVER=x11",
    "build/gait", "play", scene, "--trace", self.trace, ...
  }, self.log)
  -- SDL may replace its first window while it chooses a way to draw.
  shell.wait_for("the first frame", function() return self:pixel(1270, 360) ~= 0 end)
  self.window = self:xdotool("search", "--onlyvisible", "--name", "Gait$")
  self:xdotool("windowsize", self.window, WIDTH, HEIGHT, "mousemove", WIDTH // 2, HEIGHT // 2)
  self:focus()
end

function Desktop:quit()
  if not self.stop_game then return end
  self.stop_game()
  self.stop_game = nil
  shell.must { "rm", "-r", self.copy }
  self:xdotool("keyup", "w", "d", "Shift_L")
  shell.wait_for("the window to go", function() return self:pixel(10, 10) == 0 end)
end

function Desktop:focus() self:xdotool("windowfocus", "--sync", self.window) end

--- Moves the focus to the root window, and the pointer off the game's.
function Desktop:look_away()
  self:xdotool("search", "--maxdepth", 0, "--name", "", "windowfocus", "mousemove", 1000, 600)
end

function Desktop:messages() return shell.read(self.log) or "" end

--- 0xRRGGBB, from the file in which Xvfb keeps the screen.
function Desktop:pixel(x, y)
  local file <close> = assert(io.open(self.folder.path .. "/Xvfb_screen0", "rb"))
  local header = { string.unpack((">I4"):rep(20), file:read(80)) }
  local header_bytes, row_bytes, colors = header[1], header[13], header[20]
  file:seek("set", header_bytes + 12 * colors + y * row_bytes + 4 * x)
  return string.unpack("<I4", file:read(4)) & 0xffffff
end

--- Whether the red panel of a fault is in the window's bottom left corner.
function Desktop:shows_fault()
  local color = self:pixel(11, HEIGHT - 14)
  return color >> 16 > 100 and color >> 8 & 255 < 50
end

--- The player's latest row of the trace, with its `speed` over the ground.
function Desktop:player()
  local rows = shell.read_trace(self.trace)
  local row = rows[#rows]
  if row then row.speed = math.sqrt(row.velocity_x ^ 2 + row.velocity_z ^ 2) end
  return row
end

--- Gives the player once `condition` holds of it.
function Desktop:await(what, condition)
  local fine, result = pcall(shell.wait_for, what, function()
    local player = self:player()
    return player and condition(player) and player
  end)
  return fine and result or error(("%s\n%s"):format(result, self:messages()), 2)
end

--- Gives the player after that many more ticks.
function Desktop:after_ticks(ticks)
  local start = self:await("a tick", function() return true end).tick
  return self:await("more ticks", function(player) return player.tick >= start + ticks end)
end

return Desktop
